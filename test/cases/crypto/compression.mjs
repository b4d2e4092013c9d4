// Each method of compression, in each form, with its options and its errors.
import { once } from "node:events";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import zlib from "node:zlib";

const { constants: Z } = zlib;
const text = Buffer.from(Array.from({ length: 9000 }, (_, i) => `line ${(i * i) % 977}\n`).join(""));
const fault = (action) => (async () => action())().then(() => "accepted", (error) => `${error.name} ${error.code}: ${error.message}`);
const quick = { params: { [Z.BROTLI_PARAM_QUALITY]: 4 } };
const upper = (name) => name[0].toUpperCase() + name.slice(1);

for (const [pack, unpack, options] of [["gzip", "gunzip"], ["deflate", "unzip"], ["deflateRaw", "inflateRaw"], ["brotliCompress", "brotliDecompress", quick], ["zstdCompress", "zstdDecompress"]]) {
  const packed = zlib[`${pack}Sync`](text, options);
  const later = await promisify(zlib[unpack])(await promisify(zlib[pack])(text, options));
  const parts = [text.subarray(0, 10), text.subarray(10)];
  const streamed = await buffer(Readable.from(parts).pipe(zlib[`create${upper(pack)}`]({ ...options, chunkSize: 64 })).pipe(zlib[`create${upper(unpack)}`]()));
  console.log(pack, packed.length < text.length / 3, [zlib[`${unpack}Sync`](packed), later, streamed].map((each) => each.equals(text)));
  console.log(await fault(() => zlib[`${unpack}Sync`](packed.subarray(0, packed.length >> 1))));
  console.log(await fault(() => promisify(zlib[unpack])("this is not compressed at all")));
  console.log(await fault(() => zlib[`${unpack}Sync`](packed, { maxOutputLength: 100 })));
  const trailed = Buffer.concat([packed, Buffer.alloc(3)]);
  const { buffer: whole, engine } = zlib[`${unpack}Sync`](trailed, { info: true });
  console.log(whole.length, engine.bytesWritten === packed.length, engine.constructor.name);
  console.log(await fault(() => zlib[`${unpack}Sync`](trailed, { rejectGarbageAfterEnd: true })));
}

console.log(`${zlib.gunzipSync(Buffer.concat([zlib.gzipSync("one "), zlib.gzipSync("two")]))}`);
console.log(`${zlib.zstdDecompressSync(Buffer.concat([zlib.zstdCompressSync("one "), zlib.zstdCompressSync("two")]))}`);
const dictionary = text.subarray(0, 500);
console.log(zlib.inflateSync(zlib.deflateSync(text, { dictionary }), { dictionary }).length, await fault(() => zlib.inflateSync(zlib.deflateSync(text, { dictionary }))));
console.log(zlib.zstdDecompressSync(zlib.zstdCompressSync(text, { dictionary }), { dictionary }).length);
for (const options of [{ level: 10 }, { flush: "x" }, { windowBits: 0 }, { dictionary: "x" }]) console.log(await fault(() => zlib.createGzip(options)));
console.log(await fault(() => zlib.createBrotliCompress({ params: { 99: 1 } })));
console.log(await fault(() => zlib.zstdCompressSync("abc", { pledgedSrcSize: 2 })));

const tuned = zlib.createDeflate({ level: 9 });
const output = buffer(tuned);
tuned.write(text);
await promisify(tuned.params.bind(tuned))(0, Z.Z_DEFAULT_STRATEGY);
tuned.end(text);
console.log((await output).length > text.length, zlib.inflateSync(await output).length);

const abandoned = zlib.createGzip();
abandoned.write(text);
await once(abandoned.destroy(), "close");
for (const format of ["gzip", "brotli"]) {
  const round = new Blob(["web ".repeat(50)]).stream().pipeThrough(new CompressionStream(format)).pipeThrough(new DecompressionStream(format));
  console.log(format, (await new Response(round).text()).length);
}
