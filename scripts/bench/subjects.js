// ingot and its peers. `prepare(program, output)` gives the command that runs the program, if the subject has one.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { transformSync } from "esbuild";
import { PROFILED } from "./results.js";

/** The first of the names that is in the folder INGOT_PEERS, or else on the PATH. */
export function findProgram(...names) {
  const folders = [process.env.INGOT_PEERS, ...(process.env.PATH ?? "").split(delimiter)].filter(Boolean);
  return folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find((path) => existsSync(path));
}

function outputOf(command, ...args) {
  const { stdout, stderr } = spawnSync(command, args, { encoding: "utf8" });
  return `${stdout}${stderr}`;
}

const versionOf = (command) => outputOf(command, "--version").split("\n")[0];

function compiled([command, ...args], output) {
  const { status, stderr } = spawnSync(command, args, { encoding: "utf8" });
  if (status !== 0 || !existsSync(output)) throw new Error(stderr);
  return [output];
}

/** Programs with no annotations are also built with a profile, recorded on a tenth of the work. */
function ingot() {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const cli = [process.execPath, join("dist", "cli.js")];
  const build = ({ entry }, output, ...flags) => compiled([...cli, "build", entry, "-o", output, ...flags], output);
  const buildWithProfile = (program, output) => {
    if (program.group !== "untyped" && program.group !== "packages") return undefined;
    const [profile] = compiled(
      [...cli, "profile", program.entry, "-o", `${output}.profile`, "--", "0.1"],
      `${output}.profile`,
    );
    return build(program, output, "--profile", profile);
  };
  return [
    { name: "ingot", version, prepare: build },
    { name: PROFILED, version, prepare: buildWithProfile },
  ];
}

/** Node gets plain JavaScript, so that it is not charged for stripping types. */
function node(path) {
  const prepare = ({ entry }, output) => {
    if (entry.endsWith(".js")) return [path, entry];
    writeFileSync(`${output}.mjs`, transformSync(readFileSync(entry, "utf8"), { loader: "ts" }).code);
    return [path, `${output}.mjs`];
  };
  return { name: "node", version: versionOf(path), prepare };
}

/** Older versions have no ahead-of-time compiler. */
function bun(path) {
  const version = versionOf(path);
  const jit = { name: "bun", version, prepare: ({ entry }) => [path, entry] };
  const prepare = ({ entry }, output) => compiled([path, "compile", entry, "--outfile", output], output);
  return /^\s*compile\s/m.test(outputOf(path, "--help")) ? [jit, { name: "bun compile", version, prepare }] : [jit];
}

function plainC(path) {
  const flags = ["-O3", "-ffp-contract=off", "-fno-math-errno"];
  const prepare = ({ stem }, output) =>
    existsSync(`${stem}.c`) ? compiled([path, ...flags, `${stem}.c`, "-o", output, "-lm"], output) : undefined;
  return { name: "C", version: versionOf(path), prepare };
}

export function findSubjects() {
  const [bunPath, cPath] = [findProgram("bun"), findProgram("cc")];
  const nodePath = findProgram("node26", "node") ?? process.execPath;
  return [...ingot(), node(nodePath), ...(bunPath ? bun(bunPath) : []), ...(cPath ? [plainC(cPath)] : [])];
}
