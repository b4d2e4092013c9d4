// Runs programs under Node and as executables, and finds those that differ.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { Build, REWRITES } from "../../dist/index.js";
import { launcherFor } from "../emulator.js";
import { runEach } from "../run-each.js";
import { PRELUDE, toJavaScript, toTypeScript, withoutNumber } from "./program.js";

const ZEAL = "INGOT_GC=zeal=19,protect,verify";
const NO_FAILURES = "INGOT_FAIL_GUARDS=0";
const MAX_CPU_SECONDS = 10;

/** The C compiler takes a fifth of the time with these, and the C that it is given is the same. */
const UNOPTIMIZED_C = ["-O0"];

/** A way to build, and the settings to run the executable with. */
export const MODES = {
  generic: { flags: "--opt=0", options: { opt: "0" }, settings: [""] },
  exits: {
    flags: "--opt=all --fail-guards=7",
    options: { opt: "all", failGuards: 7 },
    settings: [NO_FAILURES, `${NO_FAILURES} ${ZEAL}`, "", `INGOT_FAIL_GUARDS=23 ${ZEAL}`],
  },
  package: { flags: "--opt=all, as a package", options: { opt: "all" }, settings: [""], isPackage: true },
  cc: { flags: "--backend=cc", options: { backend: "cc", cFlags: UNOPTIMIZED_C }, settings: [""] },
  "cc-optimized": { flags: "--backend=cc --opt=all", options: { backend: "cc", opt: "all" }, settings: ["", ZEAL] },
};

/** For long runs, at under a third of the cost: each back end once, and no verifier. */
export const QUICK_MODES = [
  { ...MODES.exits, options: { ...MODES.exits.options, verify: false }, settings: [NO_FAILURES, ""] },
  { flags: "--backend=cc --opt=0", options: { backend: "cc", opt: "0", verify: false }, settings: [""] },
];

/** How often each rewrite has fired in what was built. */
export const rewrites = new Map(REWRITES.map((name) => [name, 0]));

function countRewrites({ optimized }) {
  for (const graph of optimized?.graphs ?? [])
    for (const [name, times] of graph.rewrites) rewrites.set(name, rewrites.get(name) + times);
}

const outputs = new WeakMap();

function runUnderNode(program) {
  let output = "";
  const console = { log: (line) => (output += `${line}\n`) };
  try {
    runInNewContext(`"use strict";${toJavaScript([...PRELUDE, ...program])}`, { console }, { timeout: 2000 });
  } catch {
    return undefined;
  }
  return /RangeError|ReferenceError|"\d{5}/.test(output) ? undefined : output;
}

/** What Node prints. Undefined if the program is malformed, or runs into a limit that the two need not share. */
export function expectedOutput(program) {
  if (!outputs.has(program)) outputs.set(program, runUnderNode(program));
  return outputs.get(program);
}

/** The executable's argument picks the program to run. A package has no annotations. Returns the entry file. */
export function writeSources(folder, programs, isPackage = false) {
  const [home, extension] = isPackage ? ["node_modules/programs", "mjs"] : [".", "ts"];
  mkdirSync(join(folder, home), { recursive: true });
  const write = (name, program, number) => {
    const text = isPackage ? toJavaScript(program, `_${number}`) : toTypeScript(program, number);
    writeFileSync(join(folder, home, `${name}.${extension}`), text);
  };
  write("prelude", [...PRELUDE, "export { drain, hide, see };"], "");
  programs.forEach((program, index) =>
    write(`p${index}`, [`import { drain, hide, see } from "./prelude.${extension}";`, ...program], index),
  );
  const choices = programs.map(
    (_, index) => `if (chosen === ${index}) await import("./${home}/p${index}.${extension}");\n`,
  );
  writeFileSync(join(folder, "main.ts"), `const chosen = Number(process.argv[2] ?? 0);\n${choices.join("")}`);
  return join(folder, "main.ts");
}

function differenceIn({ output, status }, expected) {
  if (status !== 0) return `ended with status ${status} after: ${output?.trimEnd().split("\n").at(-1)}`;
  const [got, wanted] = [withoutNumber(output).split("\n"), expected.split("\n")];
  const line = wanted.findIndex((text, at) => text !== got[at]);
  if (line < 0) return got.length === wanted.length ? undefined : "printed too much";
  return `line ${line + 1} differs\n  Node:  ${wanted[line]}\n  ingot: ${got[line]}`;
}

async function buildAndCompare(programs, { options, settings, isPackage }) {
  const folder = mkdtempSync(join(tmpdir(), "ingot-fuzz-"));
  const executable = join(folder, "program");
  try {
    const build = await Build.start({ entry: writeSources(folder, programs, isPackage), verify: true, ...options });
    await build.writeExecutable(executable);
    countRewrites(build);
    const differences = programs.map(() => undefined);
    const launcher = launcherFor(executable, options.target);
    for (const setting of settings) {
      runEach(launcher, [...programs.keys()], setting, MAX_CPU_SECONDS).forEach((run, index) => {
        const difference = differenceIn(run, expectedOutput(programs[index]));
        if (difference) differences[index] ??= setting ? `with ${setting}, ${difference}` : difference;
      });
    }
    return differences;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** For each program, how it differs from Node, or undefined. They share one executable, unless that fails to build. */
export async function compare(programs, mode) {
  if (programs.length === 0) return [];
  try {
    return await buildAndCompare(programs, mode);
  } catch (error) {
    const failure = `the build failed: ${error.diagnostic?.notes?.join("\n") ?? error.stack}`;
    if (programs.length === 1) return [failure];
    const half = programs.length >> 1;
    const differences = [
      ...(await compare(programs.slice(0, half), mode)),
      ...(await compare(programs.slice(half), mode)),
    ];
    return differences.some(Boolean) ? differences : differences.with(0, `only with the next programs, ${failure}`);
  }
}

export function withOptions(mode, options) {
  return { ...mode, options: { ...mode.options, ...options } };
}
