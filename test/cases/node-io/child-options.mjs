// The options of node:child_process and the rarer members of process.
import { ChildProcess, exec, execFile, execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { lookup, lookupService } from "node:dns/promises";
import { promisify } from "node:util";

const [, script, role] = process.argv;
if (role) {
  console.log(role, process.execArgv, Object.keys(process.env).filter((name) => name.includes("EXEC_ARGV")));
  process.emitWarning("unwanted");
  await new Promise(setImmediate);
  process.exit();
}

async function show(name, action) {
  try {
    console.log(name, await action());
  } catch (error) {
    console.log(name, "throws", error.name, error.code);
  }
}

const refused = [{ cwd: 1 }, { cwd: "a\0" }, { detached: 1 }, { shell: 1 }, { argv0: 1 }, { timeout: -1 }, { maxBuffer: -1 },
  { killSignal: {} }, { killSignal: "SIGNONE" }, { windowsHide: 1 }, { env: { A: "\0" } }, { stdio: "nope" }, { stdio: ["ipc"] }, { input: 1 }];
for (const options of refused) await show(Object.keys(options)[0], () => spawnSync("true", options).status);
await show("signal", () => spawn("true", { signal: 1 }));
await show("callback", () => execFile("true", [], {}, 1));
await show("no encoding", async () => (await promisify(exec)("printf a", { encoding: undefined })).stdout);
await show("maxBuffer", () => promisify(exec)("printf abcdef", { maxBuffer: 2 }).catch(({ code, stdout }) => [code, stdout]));

await show("a stream that a child has read", async () => {
  const source = spawn("cat");
  const reader = spawn("head", ["-n1"], { stdio: [source.stdout, "ignore", "inherit"] });
  source.stdin.write("first\n");
  await once(reader, "exit");
  source.stdin.end("second\n");
  return `${await once(source.stdout.resume(), "data")}`;
});
await show("ChildProcess", () => {
  const child = new ChildProcess();
  child.spawn({ file: "/bin/sh", args: ["sh", "-c", "exit $N"], envPairs: ["N=7"] });
  return once(child, "close");
});
await show("many at once", async () => {
  const listener = () => {};
  process.on("SIGCHLD", listener);
  const endings = Array.from({ length: 20 }, (_, code) => once(spawn("sh", ["-c", `exit ${code}`]), "exit"));
  process.off("SIGCHLD", listener);
  return (await Promise.all(endings)).map(([code]) => code).join();
});
await show("again", () => spawnSync(process.execPath, ["--no-warnings", script, "one"], { encoding: "utf8" }).output);
await show("again by a shell", () => execSync(`"${process.execPath}" "${script}" two 2>/dev/null`, { encoding: "utf8" }));

await show("umask", () => process.umask("9"));
await show("cpuUsage", () => process.cpuUsage({ user: -1 }));
await show("setgid", () => process.setgid("no such group"));
await show("setuid", () => process.setuid(process.getuid()));
await show("resources", () => {
  const timer = setTimeout(() => {}, 1000);
  const names = process.getActiveResourcesInfo().filter((name) => name === "Timeout");
  clearTimeout(timer);
  return names;
});
await show("capture", async () => {
  setImmediate(() => {
    throw new Error("captured");
  });
  const error = await new Promise((resolve) => process.setUncaughtExceptionCaptureCallback(resolve));
  process.setUncaughtExceptionCaptureCallback(null);
  return error.message;
});
await show("hints", () => lookup("localhost", { hints: 1 << 20 }));
await show("all", () => lookup("localhost", { all: 1 }));
await show("lookupService", async () => typeof (await lookupService("127.0.0.1", 22)).hostname);
process.finalization.register(process.versions, (_, event) => console.log("finalized at", event));
