import { BroadcastChannel, getEnvironmentData, isMainThread, parentPort, threadId, threadName, workerData } from "node:worker_threads";

const tasks: Record<string, () => unknown> = {
  describe() {
    const { argv, env, pid } = process;
    const shared = getEnvironmentData("shared");
    parentPort!.postMessage({ isMainThread, threadId, threadName, args: argv.slice(2), env: { ...env }, pid, shared });
  },
  echo: () => parentPort!.on("message", (value) => parentPort!.postMessage(value, value.port ? [value.port] : [])),
  throw() {
    throw Object.assign(new RangeError("too far"), { code: "E_FAR" });
  },
  exit: () => process.exit(300),
  grow() {
    for (const kept: object[] = []; ; ) kept.push({ text: `${kept.length}` });
  },
  spin() {
    parentPort!.postMessage("spinning");
    for (;;);
  },
  shout: () => process.stdin.map((chunk) => `${chunk}`.toUpperCase()).pipe(process.stdout),
  log: () => console.log("logged by a worker", { value: 1 }),
  setVariable: () => (process.env.FROM_WORKER = "set by a worker"),
  broadcast() {
    const channel = new BroadcastChannel("news");
    channel.postMessage("from a worker");
    channel.close();
  },
};
tasks[workerData.task]();
