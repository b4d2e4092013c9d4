// Times bench/programs under ingot and under whichever peers are installed. docs/performance.md gives the method.
//
//   npm run bench -- [--only REGEX] [--runs N] [--save]    --save writes bench/results.json and the page's figures
//   npm run bench -- --publish                             only writes the page's figures, from bench/results.json
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { arch, cpus, tmpdir, type } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { measure } from "./bench/measure.js";
import { publish } from "./bench/publish.js";
import { PROFILED, summaryTable } from "./bench/results.js";
import { findSubjects } from "./bench/subjects.js";

const PROGRAMS = "bench/programs";
const RESULTS = "bench/results.json";

const { values } = parseArgs({
  options: {
    only: { type: "string", default: "" },
    runs: { type: "string", default: "3" },
    save: { type: "boolean" },
    publish: { type: "boolean" },
  },
});

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function installPackages(group) {
  const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--ignore-scripts"];
  execFileSync("npm", ["install", ...flags], { cwd: join(PROGRAMS, group), stdio: "inherit" });
}

function chosenPrograms() {
  const wanted = new RegExp(values.only);
  const files = readdirSync(PROGRAMS)
    .flatMap((group) => readdirSync(join(PROGRAMS, group)).map((name) => `${group}/${name}`))
    .filter((path) => /\.[jt]s$/.test(path) && wanted.test(path));
  if (files.length === 0) refuse(`No program in ${PROGRAMS} matches ${values.only}`);
  for (const group of new Set(files.map((path) => dirname(path))))
    if (existsSync(join(PROGRAMS, group, "package.json"))) installPackages(group);
  return files.toSorted().map((path) => {
    const [group, name] = path.slice(0, -3).split("/");
    return { group, name, entry: join(PROGRAMS, path), stem: join(PROGRAMS, group, name) };
  });
}

function describeResult({ fault, ms, mb }) {
  return fault ?? `${ms.toFixed(0)} ms${mb === undefined ? "" : `, ${mb.toFixed(0)} MB`}`;
}

function runAll(runs) {
  const scratch = mkdtempSync(join(tmpdir(), "ingot-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  const subjects = findSubjects();
  const rows = chosenPrograms().map((program) => {
    const results = measure(program, subjects, runs, scratch);
    const figures = Object.entries(results).map(([name, result]) => `${name} ${describeResult(result)}`);
    console.log(`${program.group}/${program.name}`.padEnd(28), figures.join(" | "));
    return { group: program.group, name: program.name, results };
  });
  const machine = `${cpus()[0]?.model.trim() ?? "an unknown processor"} (${cpus().length} cores, ${type()} ${arch()})`;
  return { machine, runs, versions: Object.fromEntries(subjects.map(({ name, version }) => [name, version])), rows };
}

if (!values.publish) {
  if (!/^[1-9]\d*$/.test(values.runs)) refuse("--runs takes a positive whole number");
  const record = runAll(Number(values.runs));
  console.log(`\n${summaryTable(record.rows)}`);
  if (record.rows.some(({ results }) => results.ingot.fault ?? results[PROFILED]?.fault)) process.exitCode = 1;
  if (values.save) writeFileSync(RESULTS, `${JSON.stringify(record, null, 1)}\n`);
}
if (values.save || values.publish) publish(JSON.parse(readFileSync(RESULTS, "utf8")));
