// Installs the dependencies, unless they are already as the lockfile has them.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const STAMP = "node_modules/.installed-lockfile";
const lockfile = readFileSync("package-lock.json", "utf8");
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== lockfile) {
  execFileSync("npm", ["ci", "--no-audit", "--no-fund", "--ignore-scripts"], { stdio: "inherit" });
  writeFileSync(STAMP, lockfile);
}
