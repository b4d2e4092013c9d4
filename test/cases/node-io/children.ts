// Child processes: pipes, exit statuses, signals and limits.
import { exec, execFileSync, execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

const large = "x".repeat(900_000);
console.log(execFileSync("cat", { input: large, encoding: "utf8" }) === large);
console.log(execSync("echo $NAME; pwd", { cwd: "/", env: { NAME: "né" } }).toString());
execSync("echo inherited", { stdio: "inherit" });
for (const { status, signal, error, stdout } of [
  spawnSync("sh", ["-c", "echo out; exit 3"]),
  spawnSync("sleep", ["5"], { timeout: 20, killSignal: "SIGKILL" }),
  spawnSync("no-such-program"),
])
  console.log(status, signal, error?.message, stdout);
console.log(spawnSync("yes", { maxBuffer: 10 }).error?.message);
try {
  execSync("echo bad >&2; exit 2", { stdio: "pipe" });
} catch (error: any) {
  console.log(error.status, JSON.stringify(error.message));
}

const cat = spawn("cat");
let received = 0;
cat.stdout.on("data", (chunk) => (received += chunk.length));
console.log(cat.stdin.write(large));
cat.stdin.end();
console.log(await once(cat, "close"), received);

const source = spawn("echo", ["piped"]);
const sink = spawn("tr", ["a-z", "A-Z"], { stdio: [source.stdout, "pipe", "inherit"] });
console.log(`${await sink.stdout!.toArray()}`);

const sleeper = spawn("sleep", ["5"], { stdio: "ignore" });
console.log(sleeper.kill(), await once(sleeper, "exit"), sleeper.kill(), sleeper.stdout);

const absent = spawn("no-such-program", ["a"]).on("error", (error: any) => console.log(error.message, error.spawnargs));
console.log(await new Promise((resolve) => absent.on("close", resolve)));

for (const [line, options] of [
  ["echo a; echo b >&2; exit 4", {}],
  ["exec sleep 5", { timeout: 20 }],
  ["exec yes", { maxBuffer: 4 }],
  ["exec sleep 5", { signal: AbortSignal.abort() }],
] as const) {
  const [error, stdout] = await new Promise<any[]>((resolve) => exec(line, options, (...args) => resolve(args)));
  console.log(error.code, error.signal, JSON.stringify([error.message, stdout]));
}
