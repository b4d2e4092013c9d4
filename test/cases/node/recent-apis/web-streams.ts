import { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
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
);
