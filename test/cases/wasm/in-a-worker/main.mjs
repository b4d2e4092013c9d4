// A module can be sent to a worker, which catches its own traps and can be ended in an endless loop.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

// (memory 1) (func (export "peek") (param i32) (result i32) (i32.load (local.get 0))) (func (export "spin") (loop (br 0)))
const BYTES = "AGFzbQEAAAABCQJgAX8Bf2AAAAMDAgABBQMBAAEHDwIEcGVlawAABHNwaW4AAQoRAgcAIAAoAgALBwADQAwACws=";

if (isMainThread) {
  const module = new WebAssembly.Module(Buffer.from(BYTES, "base64"));
  const worker = new Worker(new URL(import.meta.url), { workerData: module });
  console.log(await once(worker, "message"), await worker.terminate());
} else {
  const { peek, spin } = new WebAssembly.Instance(workerData).exports;
  try {
    peek(peek(0) - 1);
  } catch (error) {
    parentPort.postMessage(`${error}`);
  }
  spin();
}
