// Compiles ESLint and Prettier, and compares each with itself under Node on a project of a few hundred files.
//
//   node scripts/bench-tools.js [--node PATH] [--runs 3]
//
// Fails unless all that is printed is the same. The project is the ES modules of RxJS. Needs npm and an idle machine.
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compile, projectWith } from "./bench/project.js";

const RULES = { "no-unused-vars": "error", "no-undef": "error", "prefer-const": "error", eqeqeq: "warn" };
const TOOLS = {
  eslint: { entry: "node_modules/eslint/bin/eslint.js", args: ["--no-color", "src"] },
  prettier: { entry: "node_modules/prettier/bin/prettier.cjs", args: ["src/**/*.js"] },
};

const { values: options } = parseArgs({
  options: { node: { type: "string", default: process.execPath }, runs: { type: "string", default: "3" } },
});

function timed([program, ...args]) {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd: folder, maxBuffer: 1 << 28 });
  if (error) throw error;
  return { seconds: (performance.now() - start) / 1000, output: `${status}\n${stdout}\n${stderr}` };
}

const folder = projectWith(["eslint@10.16.0", "prettier@3.10.2", "rxjs@7.8.2"]);
cpSync(join(folder, "node_modules/rxjs/dist/esm"), join(folder, "src"), { recursive: true });
writeFileSync(join(folder, "eslint.config.mjs"), `export default ${JSON.stringify([{ rules: RULES }])};`);

for (const [name, { entry, args }] of Object.entries(TOOLS)) {
  const commands = [
    [compile(join(folder, entry), join(folder, name)), ...args],
    [options.node, entry, ...args],
  ];
  const rounds = Array.from({ length: Number(options.runs) }, () => commands.map(timed));
  const [ingot, node] = commands.map((_, index) => Math.min(...rounds.map((round) => round[index].seconds)));
  const isSame = rounds.flat().every(({ output }) => output === rounds[0][1].output);
  const verdict = isSame ? `the same ${rounds[0][1].output.length} characters` : "DIFFERENT OUTPUT";
  console.log(`${name}: ${ingot.toFixed(2)} s, and ${node.toFixed(2)} s under Node; ${verdict}`);
  if (!isSame) process.exitCode = 1;
}
