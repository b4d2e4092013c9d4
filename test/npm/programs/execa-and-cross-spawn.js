import spawn from "cross-spawn";
import { $, execa, execaSync } from "execa";

console.log(spawn.sync("echo", ["a  b"], { encoding: "utf8" }).stdout);
console.log((await execa("tr", ["a-z", "A-Z"], { input: "quiet" })).stdout, execaSync("printf", ["%s", "now"]).stdout);
console.log((await $`printf ${"b\\na\\n"}`.pipe`sort`).stdout);
for await (const line of execa("seq", ["3"])) console.log("line", line);

for (const [file, args, options] of [
  ["sh", ["-c", "echo no >&2; exit 3"]],
  ["no-such-program"],
  ["sleep", ["9"], { timeout: 20 }],
]) {
  const { exitCode, signal, code, stderr, timedOut } = await execa(file, args, options).catch((error) => error);
  console.log({ exitCode, signal, code, stderr, timedOut });
}
