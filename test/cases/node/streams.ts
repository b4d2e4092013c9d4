import { once } from "node:events";
import Stream, { duplexPair, PassThrough, Readable, Transform, Writable } from "node:stream";
import { buffer, json, text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";

class Upper extends Transform {
  override _transform(chunk: Buffer, _encoding: string, done: (error: null, data: string) => void): void {
    done(null, chunk.toString().toUpperCase());
  }
}

await pipeline(Readable.from(["to ", "standard ", "output\n"]), new Upper(), process.stdout, { end: false });
console.log(process.stdout instanceof Writable, new Upper() instanceof Stream, new PassThrough().readableHighWaterMark);

const slow = new Writable({ highWaterMark: 4, write: (_chunk, _encoding, done) => setImmediate(done) });
console.log(slow.write("ab"), slow.write("cd"), slow.writableLength, await once(slow, "drain"));
await finished(slow.end());
slow.write("late", (error: any) => console.log(error.code, error.message));

const euro = Buffer.from("€");
console.log(await text(Readable.from([euro.subarray(0, 1), euro.subarray(1)])), await json(Readable.from(["[1,", "2]"])));
console.log(await Readable.from([1, 2, 3, 4]).filter((n) => n % 2 === 0).map(async (n) => n * 10).toArray());

const source = new PassThrough();
const failing = new Writable({ write: (_chunk, _encoding, done) => done(new Error("full")) });
source.write("x");
await pipeline(source, failing).catch((error) => console.log(error.message, source.destroyed));
await pipeline(new PassThrough(), new PassThrough(), { signal: AbortSignal.abort() }).catch((error) => console.log(error.code));

const [near, far] = duplexPair();
near.end("across");
console.log(await buffer(far));
