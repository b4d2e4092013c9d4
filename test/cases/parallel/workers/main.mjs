// Workers: their data, messages, ports, transfers, errors, endings and streams.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { BroadcastChannel, MessageChannel, SHARE_ENV, Worker, setEnvironmentData } from "node:worker_threads";

const start = (task, options = {}) =>
  new Worker(new URL("./tasks.ts", import.meta.url), { ...options, workerData: { task, ...options.workerData } });
const next = async (emitter, type = "message") => (await once(emitter, type))[0];
const ending = (worker) =>
  new Promise((resolve) => {
    let error;
    worker.on("error", (thrown) => (error = thrown)).on("exit", (code) => resolve({ code, error }));
  });

setEnvironmentData("shared", { a: 1 });
const described = await next(start("describe", { argv: [1, "b"], env: { ONLY: 1 }, name: "first" }));
console.log({ ...described, pid: described.pid === process.pid });

const echo = start("echo");
const moved = new Uint8Array([1, 2, 3]);
echo.postMessage({ moved, when: new Date(0), blob: new Blob(["text"]), map: new Map([[1n, /x/]]) }, [moved.buffer]);
const echoed = await next(echo);
console.log(moved.length, echoed, await echoed.blob.text());
const { port1, port2 } = new MessageChannel();
port1.postMessage("waited in the port");
echo.postMessage({ port: port2 }, [port2]);
console.log(await next((await next(echo)).port));
port1.close();
console.log(await echo.terminate(), echo.threadId, await echo.terminate());

const failed = await ending(start("throw"));
console.log(failed.code, failed.error instanceof RangeError, failed.error.message, { ...failed.error });
console.log(await ending(start("exit")));
const hungry = await ending(start("grow", { resourceLimits: { maxOldGenerationSizeMb: 24 } }));
console.log(hungry.code, hungry.error.code);
console.log((await ending(new Worker("./absent.js"))).error.code);

const busy = start("spin");
await next(busy);
console.log(await busy.terminate());

const filter = start("shout", { stdin: true, stdout: true });
filter.stdin.end("abc".repeat(100_000));
const shouted = await text(filter.stdout);
console.log(shouted.length, shouted.slice(-4));
await ending(start("log"));

await ending(start("setVariable", { env: SHARE_ENV }));
console.log(process.env.FROM_WORKER);

const channel = new BroadcastChannel("news");
start("broadcast");
console.log((await next(channel)).data);
channel.close();

console.log(await next(new Worker("require('node:worker_threads').parentPort.postMessage(6 * 7)", { eval: true })));
