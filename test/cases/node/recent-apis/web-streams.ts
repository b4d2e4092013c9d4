import { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { format } from "node:util";
import { deflateSync } from "node:zlib";
import { show } from "./show.ts";

const numbers = () => ReadableStream.from([1, 2, 3]);

await show(
  () =>
    Array.fromAsync(
      ReadableStream.from(["a\ud83d", "\ude00"])
        .pipeThrough(new TextEncoderStream())
        .pipeThrough(new CompressionStream("gzip"))
        .pipeThrough(new DecompressionStream("gzip"))
        .pipeThrough(new TextDecoderStream()),
    ),
  () => {
    const odd = new TransformStream({
      transform: (n, controller) => void (n % 2 && controller.enqueue(-n)),
      flush: (controller) => controller.enqueue("end"),
    });
    return Array.fromAsync(numbers().pipeThrough(odd));
  },
  () => Array.fromAsync(numbers().pipeThrough(new TransformStream({ transform: () => Promise.reject(new Error("bad")) }))),
  async () => {
    const { promise, resolve } = Promise.withResolvers<Error>();
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(1), cancel: resolve });
    const full = new WritableStream({ write: () => Promise.reject(new Error("full")) });
    return [await endless.pipeTo(full).catch(String), (await promise).message, endless.locked];
  },
  async () => {
    let pulls = 0;
    const source = new ReadableStream({ pull: (controller) => controller.enqueue(pulls++) });
    await source.pipeThrough(new TransformStream()).getReader().read();
    await new Promise(setImmediate);
    return pulls < 8;
  },
  () => new Response(Readable.toWeb(Readable.from([Buffer.from("to web")])) as ReadableStream).text(),
  () => text(Readable.fromWeb(new Blob(["from web"]).stream() as never)),
  async () => {
    const seen: string[] = [];
    const sink = new WritableStream({ write: (chunk) => void seen.push(`${chunk}`), close: () => void seen.push("closed") });
    await pipeline(Readable.from(["a", "b"]), Writable.fromWeb(sink));
    return seen;
  },
  async () => {
    const form = new FormData();
    form.append("text", "1\n2");
    form.append("file", new Blob(["xy"], { type: "text/csv" }), 'a".csv');
    const copy = await new Response(form).formData();
    const file = copy.get("file") as File;
    return [copy.get("text"), file.name, file.type, await file.text()];
  },
  async () => {
    const broken = new ReadableStream({ pull: (controller) => controller.error(new Error("broken")) });
    return [await Array.fromAsync(broken).catch(String), broken.locked];
  },
  async () => {
    let wasCanceled = false;
    const unread = new ReadableStream({ cancel: () => void (wasCanceled = true) });
    await unread.values().return!();
    return [wasCanceled, unread.locked];
  },
  () =>
    Promise.all(
      [new ReadableStream(undefined, null!).getReader(), new WritableStream(undefined, null!).getWriter()].map((holder) => {
        const { closed } = holder;
        holder.releaseLock();
        void holder.closed;
        return closed.catch((error) => error.message);
      }),
    ),
  async () => {
    const { promise, resolve } = Promise.withResolvers<ReadableStreamDefaultController>();
    const [branch] = new ReadableStream({ start: (controller) => (controller.enqueue(1), resolve(controller)) }).tee();
    await new Promise(setImmediate);
    (await promise).error(new Error("after the tee"));
    return branch.getReader().closed;
  },
  async () => {
    const { readable, writable } = new TransformStream();
    const written = writable.getWriter().write(1).catch(String);
    await new Promise(setImmediate);
    await readable.cancel(new Error("unwanted"));
    return written;
  },
  () => {
    let room;
    void new ReadableStream({ type: "bytes", start: (controller) => (controller.enqueue(new Uint8Array(3)), (room = controller.desiredSize)) });
    return room;
  },
  () => new Response(new Blob([deflateSync("a"), "junk"]).stream().pipeThrough(new DecompressionStream("deflate"))).text(),
  () => Response.json(1, new Response(null, { status: 404 })).status,
  () => new Request("data:,a", new Request("data:,b", { credentials: "omit" })).credentials,
  async () => format(await new Response(new URLSearchParams("a=1&b=2&a=3")).formData()),
);
