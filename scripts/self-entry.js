// The entry of ingot when it is compiled by ingot. dist/cli.js starts it, with the path of Node ahead of the arguments.
import { join } from "node:path";
import { endAs, runAndWait } from "../src/cli/running.ts";

const CHECK_MILLISECONDS = 1000;

// A kill that the launcher cannot pass on must not leave `--watch` running.
const launcher = process.ppid;
setInterval(() => process.ppid !== launcher && process.kill(process.pid), CHECK_MILLISECONDS).unref();

const [node, ...args] = process.argv.slice(2);
// The parser is an add-on, and a system may refuse to load one from memory. With an option, the launcher stays in Node.
const underNode = ["--no-turbo-inlining", join(process.execPath, "../cli.js"), ...args];
process.exitCode = await import("../dist/index.js").then(
  ({ main }) => main(args, node),
  async () => endAs(await runAndWait(node, underNode)),
);
