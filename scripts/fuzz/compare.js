// Runs programs under Node and as executables, and finds those that differ.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { Build } from "../../dist/index.js";
import { PRELUDE, toJavaScript, toTypeScript } from "./program.js";

const ZEAL = { INGOT_GC: "zeal=20,protect,verify" };

/** A way to build, and the environments to run the executable in. */
export const MODES = {
  generic: { flags: "--opt=0", options: { opt: "0" }, environments: [{}] },
  fast: { flags: "--opt=all", options: { opt: "all" }, environments: [{}, ZEAL] },
  exits: { flags: "--opt=all --fail-guards=13", options: { opt: "all", failGuards: 13 }, environments: [{}, ZEAL] },
};

/** What Node prints. Undefined if the program is malformed, or runs into a limit that the two need not share. */
export function expectedOutput(program) {
  let output = "";
  const console = { log: (line) => (output += `${line}\n`) };
  try {
    runInNewContext(`"use strict";${toJavaScript([...PRELUDE, ...program])}run();`, { console }, { timeout: 2000 });
  } catch {
    return undefined;
  }
  return /RangeError|ReferenceError|"\d{5}/.test(output) ? undefined : output;
}

/** The executable's argument picks the program to run. Returns the entry file. */
export function writeSources(folder, programs) {
  mkdirSync(folder, { recursive: true });
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("prelude.ts", toTypeScript([...PRELUDE, "export { hide, see };"], ""));
  programs.forEach((program, index) =>
    write(
      `p${index}.ts`,
      toTypeScript(['import { hide, see } from "./prelude.ts";', ...program, "export { run };"], index),
    ),
  );
  const imports = programs.map((_, index) => `import { run as run${index} } from "./p${index}.ts";\n`);
  write("main.ts", `${imports.join("")}[${programs.map((_, index) => `run${index}`)}][process.argv[2] ?? 0]();\n`);
  return join(folder, "main.ts");
}

function differenceIn(executable, index, expected, environment) {
  const env = { ...process.env, ...environment };
  const { stdout, status, signal } = spawnSync(executable, [index], { encoding: "utf8", timeout: 20_000, env });
  const prefix = environment.INGOT_GC ? `with INGOT_GC=${environment.INGOT_GC}, ` : "";
  if (status !== 0) return `${prefix}ended with ${signal ?? `status ${status}`}`;
  if (stdout === expected) return undefined;
  const [got, wanted] = [stdout.split("\n"), expected.split("\n")];
  const line = wanted.findIndex((text, at) => text !== got[at]);
  return `${prefix}line ${line + 1} differs\n  Node:  ${wanted[line]}\n  ingot: ${got[line]}`;
}

/** For each program, how it differs from Node, or undefined. They share one executable, unless that fails to build. */
export async function compare(programs, mode, disabledPasses = []) {
  const folder = mkdtempSync(join(tmpdir(), "ingot-fuzz-"));
  const executable = join(folder, "program");
  try {
    const build = await Build.start({
      entry: writeSources(folder, programs),
      verify: true,
      disabledPasses,
      ...mode.options,
    });
    if (mode.fault) for (const graph of build.optimized.graphs) graph.allInsts().forEach(mode.fault);
    await build.writeExecutable(executable);
    return programs.map((program, index) => {
      const expected = expectedOutput(program);
      return mode.environments.map((each) => differenceIn(executable, index, expected, each)).find(Boolean);
    });
  } catch (error) {
    if (programs.length === 1) return [`the build failed: ${error.diagnostic?.notes?.join("\n") ?? error.stack}`];
    const differences = [];
    for (const program of programs) differences.push(...(await compare([program], mode, disabledPasses)));
    return differences;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
