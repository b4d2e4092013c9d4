// Times the first build of each program in test/npm/cases, and a build after an edit to its own file.
//
//   node scripts/bench-builds.js [NAME…]
//
// The cache starts with only the library in it. Needs npm and an idle machine.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "ingot-builds-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const [cache, output] = [join(folder, "cache"), join(folder, "program")];

function secondsToBuild(entry) {
  const start = performance.now();
  const env = { ...process.env, INGOT_CACHE: cache };
  execFileSync(process.execPath, [join(ROOT, "dist/cli.js"), "build", entry, "-o", output], { env, stdio: "pipe" });
  return ((performance.now() - start) / 1000).toFixed(2);
}

const megabytes = () => (statSync(output).size / 1e6).toFixed(2);

function timeOneLine(text) {
  const entry = join(folder, "one-line.ts");
  writeFileSync(entry, `console.log("${text}");\n`);
  return secondsToBuild(entry);
}

for (const name of ["cases", "package.json"])
  cpSync(join(ROOT, "test/npm", name), join(folder, name), { recursive: true });
execFileSync("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts"], { cwd: folder });

console.log("| Program | First build (s) | After an edit (s) | Size (MB) |\n|---|--:|--:|--:|");
const withLibrary = timeOneLine("first");
const [, , median] = ["a", "b", "c", "d", "e"].map(timeOneLine).toSorted((a, b) => a - b);
console.log(`| One line, with the library | ${withLibrary} | ${median} | ${megabytes()} |`);

const names = process.argv.length > 2 ? process.argv.slice(2) : readdirSync(join(folder, "cases"));
for (const name of names) {
  const own = join(folder, "cases", name);
  const entry = join(
    own,
    readdirSync(own).find((file) => /^main\.[cm]?[jt]s$/.test(file)),
  );
  rmSync(join(cache, "objects"), { recursive: true, force: true });
  const first = secondsToBuild(entry);
  appendFileSync(entry, 'console.log("edited", process.argv.length);\n');
  console.log(`| ${name} | ${first} | ${secondsToBuild(entry)} | ${megabytes()} |`);
}
