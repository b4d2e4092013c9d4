// Threads share a buffer, count in it without losing an update, wake one another, and see it grow.
import { once } from "node:events";
import { MessageChannel, Worker, isMainThread, receiveMessageOnPort, workerData } from "node:worker_threads";

const [COUNTER, GATE, ANSWERED] = [0, 1, 2];

if (isMainThread) {
  const buffer = new SharedArrayBuffer(12, { maxByteLength: 64 });
  const cells = new Int32Array(buffer);
  const start = (data, transferList) => new Worker(new URL(import.meta.url), { workerData: { cells, ...data }, transferList });
  const counters = [start(), start(), start()].map((worker) => once(worker, "exit"));
  Atomics.store(cells, GATE, 1);
  Atomics.notify(cells, GATE);
  await Promise.all(counters);
  console.log(cells);

  // The answer can be read while this thread's event loop stands still.
  const { port1, port2 } = new MessageChannel();
  start({ port: port2 }, [port2]);
  Atomics.wait(cells, ANSWERED, 0);
  console.log(receiveMessageOnPort(port1).message.length, receiveMessageOnPort(port1), cells.length, buffer.growable);

  const keepAlive = setInterval(() => {}, 1000);
  const [woken, late] = [Atomics.waitAsync(cells, GATE, 1), Atomics.waitAsync(cells, ANSWERED, 1, 1)];
  console.log(Atomics.waitAsync(cells, GATE, 0), Atomics.notify(cells, GATE), await woken.value, await late.value);
  clearInterval(keepAlive);

  const big = new BigUint64Array(structuredClone(buffer), 16, 1);
  console.log(Atomics.sub(big, 0, 1n), Atomics.compareExchange(big, 0, -1n, 7n), cells[4], Atomics.wait(cells, 5, 0, 1));
} else if (workerData.port) {
  const { cells, port } = workerData;
  cells.buffer.grow(24);
  port.postMessage("x".repeat(5_000_000));
  Atomics.store(cells, ANSWERED, 1);
  Atomics.notify(cells, ANSWERED);
} else {
  Atomics.wait(workerData.cells, GATE, 0);
  for (let i = 0; i < 50_000; i++) Atomics.add(workerData.cells, COUNTER, 1);
}
