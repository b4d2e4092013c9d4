// Web streams keep the standard's order of events, lose no chunk when a pipe stops, and read into the caller's buffers.
const outcome = (promise) => promise.then((value) => value, (error) => `${error.name} ${error.code ?? error.message}`);
const turn = () => new Promise(setImmediate);

for (const make of [
  () => new ReadableStream({}, { highWaterMark: -1 }),
  () => new ReadableStream({ type: "other" }),
  () => new ReadableStream({ pull: 1 }),
  () => new ReadableStream({ type: "bytes" }, { size: () => 1 }),
  () => new ReadableStream({ start: (controller) => controller.enqueue(1) }, { size: () => NaN }),
  () => new ReadableStream().getReader({ mode: "byob" }),
  () => new WritableStream({ type: "bytes" }),
  () => new ReadableStreamDefaultController(),
  () => ReadableStream.from(1),
])
  console.log(await outcome(Promise.try(make)));

{
  // An abort waits for the write that is under way, and rejects those behind it.
  const log = [];
  const writer = new WritableStream({
    write: async (chunk, { signal }) => log.push(`write ${chunk}`, await turn(), signal.aborted),
    abort: (reason) => log.push(`abort ${reason.message}`),
  }).getWriter();
  await writer.ready;
  await turn();
  const all = [writer.write("a"), writer.write("b"), writer.abort(new Error("stop")), writer.closed];
  console.log(await Promise.all(all.map(outcome)), log);
}

{
  // What a stopped pipe has not written can still be read.
  const [written, aborter] = [[], new AbortController()];
  const source = ReadableStream.from([1, 2, 3, 4, 5, 6]);
  const sink = new WritableStream({ write: (chunk) => written.push(chunk) === 2 && aborter.abort() });
  console.log(await outcome(source.pipeTo(sink, { signal: aborter.signal, preventCancel: true, preventAbort: true })));
  console.log([...written, ...(await Array.fromAsync(source))]);
}

{
  let next = 0;
  const pull = (controller) => {
    const request = controller.byobRequest;
    if (next >= 9) {
      controller.close();
      return request.respond(0);
    }
    const count = Math.min(3, request.view.length);
    for (let i = 0; i < count; i++) request.view[i] = ++next;
    request.respond(count);
  };
  const stream = new ReadableStream({ type: "bytes", autoAllocateChunkSize: 2, pull });
  const reader = stream.getReader({ mode: "byob" });
  const view = new Uint16Array(4);
  console.log(await reader.read(view), view.buffer.detached);
  console.log(await reader.read(new Uint8Array(4), { min: 4 }));
  console.log(await outcome(reader.read(new Uint8Array(0))), await outcome(reader.read(new Uint8Array(1), { min: 2 })));
  reader.releaseLock();
  console.log(await Array.fromAsync(stream));
}

{
  // A read that is given up loses none of the bytes that come for it.
  let controller;
  const stream = new ReadableStream({ type: "bytes", start: (given) => (controller = given) });
  const first = stream.getReader({ mode: "byob" });
  const abandoned = outcome(first.read(new Uint8Array(4), { min: 4 }));
  controller.enqueue(new Uint8Array([1, 2]));
  first.releaseLock();
  controller.enqueue(new Uint8Array([3]));
  controller.close();
  const [left, right] = stream.tee();
  const { value } = await left.getReader({ mode: "byob" }).read(new DataView(new ArrayBuffer(3)), { min: 3 });
  console.log(await abandoned, new Uint8Array(value.buffer), Buffer.concat(await Array.fromAsync(right)));
}

{
  const reasons = [];
  const [left, right] = new ReadableStream({ cancel: (reason) => reasons.push(reason) }).tee();
  await Promise.all([right.cancel("right"), left.cancel("left")]);
  const doubling = new TransformStream({
    transform: (chunk, controller) => (chunk > 2 ? controller.terminate() : controller.enqueue(2 * chunk)),
  });
  console.log(reasons, await Array.fromAsync(ReadableStream.from([1, 2, 3, 4]).pipeThrough(doubling)));
}
