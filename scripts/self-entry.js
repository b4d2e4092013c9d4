// The entry of ingot when it is compiled by ingot. dist/cli.js starts it, with the path of Node ahead of the arguments.
import { main } from "../dist/index.js";

const CHECK_MILLISECONDS = 1000;

// A kill that the launcher cannot pass on must not leave `--watch` running.
const launcher = process.ppid;
setInterval(() => process.ppid !== launcher && process.kill(process.pid), CHECK_MILLISECONDS).unref();

const [node, ...args] = process.argv.slice(2);
process.exitCode = await main(args, node);
