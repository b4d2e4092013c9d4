// What `ingot` runs. ingot compiled by ingot starts warm, and builds in half the time that it takes under Node. So the
// command is handed to that executable, where scripts/self-compile.js has made one for this system.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { HOST } from "../driver/targets.ts";
import type * as Compiler from "../index.ts";
import { endAs, runAndWait } from "./running.ts";

/** scripts/bundle.js gives it: a digest of the compiler's bundle. */
declare const BUNDLE_DIGEST: string;

const COMPILING_COMMANDS = ["build", "run", "profile", "check"];

const args = process.argv.slice(2);
const executable = fileURLToPath(new URL(`ingot-${HOST}-${BUNDLE_DIGEST}`, import.meta.url));
// Options for Node, such as a larger stack or a profiler, are meant for the compiler.
if (COMPILING_COMMANDS.includes(args[0]) && process.execArgv.length === 0 && existsSync(executable)) {
  process.exitCode = endAs(await runAndWait(executable, [process.execPath, ...args]));
} else {
  // A build is over before V8 has earned back what inlining costs it: this saves a third of the processor time.
  (await import("node:v8")).setFlagsFromString("--no-turbo-inlining");
  const { main } = (await import(new URL("index.js", import.meta.url).href)) as typeof Compiler;
  process.exitCode = await main(args, process.execPath);
}
