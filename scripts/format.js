// Formats the TypeScript, JavaScript and C, or with --check says whether that would change anything.
// With paths as arguments, it formats only those.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const check = process.argv.includes("--check");
const named = process.argv.slice(2).filter((arg) => arg !== "--check");
const isC = (path) => /\.[ch]$/.test(path);
const runtime = readdirSync("runtime", { recursive: true }).map((name) => `runtime/${name}`);
const scripts =
  named.length > 0 ? named.filter((path) => !isC(path)) : ["layout", "src", "stdlib", "scripts", "test", "examples"];

function run(tool, flags, paths) {
  if (paths.length === 0) return;
  const { status } = spawnSync(`node_modules/.bin/${tool}`, [...flags, ...paths], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
}

run("oxfmt", check ? ["--check"] : [], scripts);
run("clang-format", check ? ["--dry-run", "--Werror"] : ["-i"], (named.length > 0 ? named : runtime).filter(isC));
