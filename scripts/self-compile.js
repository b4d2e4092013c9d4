// Compiles the compiler's bundle into the executable that dist/cli.js prefers, unless that is already there.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cacheFolder, HOST, TARGETS } from "../dist/index.js";

const NAME = `ingot-${HOST}-${readFileSync("dist/index.digest", "utf8")}`;
const ENTRY = "scripts/self-entry.js";
const FLAGS = ["--no-eval", "--locales=en"];
/** The compiler is built with a profile of itself at work on this. */
const SAMPLE = "examples/server.ts";

function compileIn(folder) {
  // The sample must not be found in the cache, and the library should be.
  const libraries = join(cacheFolder(), "libraries");
  mkdirSync(libraries, { recursive: true });
  symlinkSync(libraries, join(folder, "libraries"));
  const ingot = (args, env) =>
    execFileSync(process.execPath, ["dist/cli.js", ...args], { stdio: "pipe", env: { ...process.env, ...env } });

  const profile = join(folder, "profile");
  const work = [process.execPath, "build", SAMPLE, "-o", join(folder, "sample")];
  ingot(["run", "examples/primes.ts"]);
  ingot(["profile", ENTRY, "-o", profile, ...FLAGS, "--", ...work], { INGOT_CACHE: folder });
  const output = ["-o", join("dist", NAME), "--no-source", "--define", "IS_SELF_COMPILED=true"];
  ingot(["build", ENTRY, "--profile", profile, ...FLAGS, ...output]);
}

for (const name of readdirSync("dist")) if (name.startsWith("ingot-") && name !== NAME) rmSync(join("dist", name));
if (TARGETS.includes(HOST) && !existsSync(join("dist", NAME))) {
  console.error("Compiling ingot with ingot. This takes a minute or two, once.");
  const folder = mkdtempSync(join(tmpdir(), "ingot-self-"));
  try {
    compileIn(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
