// Times the builds of the programs in bench/programs/packages, beside those of `bun compile`: the first, one after an edit
// to the program's own file, and the same under `--watch`.
//
//   node scripts/bench-builds.js [NAME…]
//
// Each figure is the best of two, in seconds. Needs npm and an idle machine.
import { execFileSync, spawn } from "node:child_process";
import { on } from "node:events";
import { appendFileSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { cacheFolder } from "../dist/index.js";
import { CLI, projectWith } from "./bench/project.js";
import { findProgram } from "./bench/subjects.js";

const RUNS = 2;
const bun = findProgram("bun");
const folder = projectWith([]);
const [cache, output] = [join(folder, "cache"), join(folder, "program")];
const env = { ...process.env, INGOT_CACHE: cache };
const argsFor = (entry) => [CLI, "build", entry, "-o", output];

async function bestOf(action, prepare = () => {}) {
  let best = Infinity;
  for (let run = 0; run < RUNS; run++) {
    prepare();
    const start = performance.now();
    await action();
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  return best;
}

let editCount = 0;
const edit = (entry) => appendFileSync(entry, `console.log("edit ${editCount++}", process.argv.length);\n`);
const build = (entry) => execFileSync(process.execPath, argsFor(entry), { env, stdio: "pipe" });

async function timeWatching(entry) {
  const child = spawn(process.execPath, [...argsFor(entry), "--watch"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const lines = on(createInterface({ input: child.stderr }), "line");
  const built = async () => {
    for (let line = ""; !line.startsWith("Built"); [line] = (await lines.next()).value)
      if (line.startsWith("Failed")) throw new Error(`${entry} does not build`);
  };
  await built();
  return bestOf(built, () => edit(entry)).finally(() => child.kill());
}

async function measure(entry) {
  const first = await bestOf(
    () => build(entry),
    () => rmSync(join(cache, "objects"), { recursive: true, force: true }),
  );
  const megabytes = statSync(output).size / 1e6;
  const again = await bestOf(
    () => build(entry),
    () => edit(entry),
  );
  const watching = await timeWatching(entry);
  const peer =
    bun && (await bestOf(() => execFileSync(bun, ["compile", entry, "--outfile", output], { stdio: "pipe" })));
  return { first, again, watching, peer, megabytes };
}

cpSync(new URL("../bench/programs/packages", import.meta.url), folder, { recursive: true });
execFileSync("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts"], { cwd: folder });
const all = readdirSync(folder).flatMap((file) => /^(\w+)\.js$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
writeFileSync(join(folder, "one line.js"), 'console.log("hello");\n');
for (const path of [cache, join(cacheFolder(), "libraries")]) mkdirSync(path, { recursive: true });
symlinkSync(join(cacheFolder(), "libraries"), join(cache, "libraries"));

console.log("| Program | First build | After an edit | Under `--watch` | `bun compile` | Size (MB) |");
console.log("|---|--:|--:|--:|--:|--:|");
const ratios = [];
for (const name of ["one line", ...names]) {
  const row = await measure(join(folder, `${name}.js`));
  const cells = Object.values(row).map((value) => value?.toFixed(2) ?? "");
  console.log(`| ${[name, ...cells].join(" | ")} |`);
  if (name !== "one line") ratios.push([row.first / row.peer, row.again / row.peer]);
}
const mean = (column) => Math.exp(ratios.reduce((sum, row) => sum + Math.log(row[column]), 0) / ratios.length);
if (bun)
  console.log(`\nTo bun compile, as geometric means: first ${mean(0).toFixed(2)}, after an edit ${mean(1).toFixed(2)}`);
