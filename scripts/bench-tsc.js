// Compiles the TypeScript compiler, and compares it with itself under Node on a project with and without type errors.
//
//   node scripts/bench-tsc.js [--node PATH] [--bun PATH] [--runs 3] [--no-profile]
//
// Fails unless all that is printed and emitted is the same, byte for byte. The project is the source of RxJS; the
// profile is recorded on that of Zod. Needs npm, GNU time and an idle machine.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { CLI, projectWith } from "./bench/project.js";

const PACKAGES = ["typescript@5.9.3", "rxjs@7.8.2", "zod@4.6.7"];
const TSC = "node_modules/typescript/lib/tsc.js";
const SETTINGS = { strict: true, target: "es2022", module: "nodenext", declaration: true, sourceMap: true, types: [] };
/** RxJS was not written for these. */
const STRICTER = { noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, noImplicitOverride: true };

const { values: options } = parseArgs({
  options: {
    node: { type: "string", default: process.execPath },
    bun: { type: "string" },
    runs: { type: "string", default: "3" },
    "no-profile": { type: "boolean" },
  },
});
const folder = projectWith(PACKAGES);

function addProject(name, from, settings = {}) {
  const filter = (path) => !/^(tests|benchmarks|tsconfig.*)$/.test(basename(path));
  cpSync(join(folder, "node_modules", from, "src"), join(folder, name, "src"), { recursive: true, filter });
  const compilerOptions = { ...SETTINGS, ...settings, outDir: "out" };
  writeFileSync(join(folder, name, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"] }));
}

function timed(command, env = {}) {
  const meter = join(folder, "time.txt");
  const settings = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, ...env } };
  const { error, ...result } = spawnSync("time", ["-o", meter, "-f", "%e %U %S %M", ...command], settings);
  if (error) throw error;
  const [seconds, user, system, kilobytes] = readFileSync(meter, "utf8")
    .trim()
    .split("\n")
    .at(-1)
    .split(" ")
    .map(Number);
  const figures = `${seconds.toFixed(2)} s, ${(user + system).toFixed(2)} s of CPU, ${Math.round(kilobytes / 1024)} MB`;
  return { ...result, seconds, figures };
}

/** Its cache holds only the library, so that the time is that of a first build of the program. */
function ingot(title, args) {
  const cache = join(folder, "cache");
  rmSync(join(cache, "objects"), { recursive: true, force: true });
  const { status, stderr, figures } = timed([process.execPath, CLI, ...args], { INGOT_CACHE: cache });
  if (status !== 0) throw new Error(`${title} failed:\n${stderr}`);
  console.log(`${title}: ${figures}`);
}

function compileProject(command, project) {
  const out = join(folder, project, "out");
  rmSync(out, { recursive: true, force: true });
  const run = timed([...command, "-p", project]);
  const hash = createHash("sha256").update(JSON.stringify([run.status, run.stdout, run.stderr]));
  const files = readdirSync(out, { recursive: true }).filter((name) => statSync(join(out, name)).isFile());
  for (const name of files.toSorted()) hash.update(name).update(readFileSync(join(out, name)));
  const errors = run.stdout.match(/error TS/g)?.length ?? 0;
  return { ...run, errors, work: `${errors} errors, ${files.length} files emitted`, digest: hash.digest("hex") };
}

function compare(subjects, project, hasErrors) {
  const runs = new Map(Object.keys(subjects).map((name) => [name, []]));
  for (let round = 0; round < Number(options.runs); round++)
    for (const [name, results] of runs) results.push(compileProject(subjects[name], project));
  const bestOf = (name) => runs.get(name).toSorted((a, b) => a.seconds - b.seconds)[0];
  const node = bestOf("Node");
  if (node.errors > 0 !== hasErrors) throw new Error(`The project "${project}" has ${node.errors} errors`);
  console.log(`\n${project}: ${node.work}`);
  for (const [name, results] of runs) {
    const isSame = results.every(({ digest }) => digest === node.digest);
    const { figures, seconds } = bestOf(name);
    const ratio = (seconds / node.seconds).toFixed(2);
    console.log(`  ${name}: ${figures}, ${ratio} of Node's time${isSame ? "" : ", DIFFERENT OUTPUT"}`);
    if (!isSame) process.exitCode = 1;
  }
}

addProject("clean", "rxjs");
addProject("faulty", "rxjs", STRICTER);
addProject("training", "zod");
writeFileSync(join(folder, "empty.js"), "");

ingot("Building the library", ["build", "empty.js"]);
ingot("Building tsc", ["build", TSC, "-o", "tsc"]);
const subjects = { Node: [options.node, TSC], ingot: ["./tsc"] };
if (options.bun) {
  const { status, stderr, figures } = timed([options.bun, "compile", TSC, "--outfile", "tsc-bun"]);
  if (status !== 0) throw new Error(`bun compile failed:\n${stderr}`);
  console.log(`Building tsc with bun compile: ${figures}`);
  subjects["bun compile"] = ["./tsc-bun"];
}
if (!options["no-profile"]) {
  ingot("Recording a profile", ["profile", TSC, "-o", "tsc.profile", "--", "-p", "training"]);
  ingot("Building tsc with it", ["build", TSC, "--profile", "tsc.profile", "-o", "tsc-profiled"]);
  subjects["ingot with a profile"] = ["./tsc-profiled"];
}
compare(subjects, "clean", false);
compare(subjects, "faulty", true);
