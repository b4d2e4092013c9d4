// node:zlib and node:crypto: whole buffers, callbacks and streams, with damaged input and bad arguments.
import crypto, { createHash, createHmac, randomBytes, randomInt, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import zlib, { constants, crc32, deflateSync, gunzipSync, gzipSync, inflateSync } from "node:zlib";

function attempt(action: () => unknown): void {
  try {
    console.log(action());
  } catch (error) {
    const { name, code, message } = error as Error & { code: string };
    console.log(name, code, message);
  }
}

const text = Array.from({ length: 9000 }, (_, i) => `line ${(i * i) % 1009} é`).join("\n");
const packed = gzipSync(text);
console.log(gzipSync("abcabcabc").toString("hex"), deflateSync("").toString("hex"), crc32(text), crc32("b", crc32("a")));
for (const level of [0, 1, 6, 9]) {
  const raw = zlib.deflateRawSync(text, { level });
  console.log(zlib.inflateRawSync(raw).toString() === text, zlib.unzipSync(deflateSync(text, { level })).length);
}
const dictionary = Buffer.from("a common phrase");
const short = deflateSync("a common phrase!", { dictionary });
attempt(() => inflateSync(short, { dictionary }).toString());
attempt(() => inflateSync(short));
attempt(() => inflateSync(short, { dictionary: Buffer.from("another") }));
attempt(() => zlib.unzipSync(Buffer.concat([gzipSync("one "), gzipSync("two"), Buffer.alloc(3)])).toString());
attempt(() => gunzipSync(Buffer.concat([gzipSync("one"), Buffer.from("junk")])).toString());
attempt(() => gunzipSync(packed.subarray(0, 100)));
attempt(() => gunzipSync(packed.subarray(0, -8), { finishFlush: constants.Z_SYNC_FLUSH }).length);
attempt(() => gunzipSync(packed.with(-6, packed.at(-6)! ^ 1)));
attempt(() => gunzipSync(packed, { maxOutputLength: 1000 }));
attempt(() => gunzipSync("plain text"));
attempt(() => gunzipSync(""));
attempt(() => gzipSync(1 as never));
attempt(() => gzipSync("", { level: 10 }));
console.log(await new Promise((done) => zlib.gunzip(packed, (error, result) => done([error, result.length]))));
console.log(await new Promise((done) => zlib.inflate("nonsense", {}, (error) => done({ ...error }))));

const gzip = zlib.createGzip({ chunkSize: 64 });
const lines = Readable.from(text.split(/(?<=0 é\n)/));
console.log((await buffer(lines.pipe(gzip).pipe(zlib.createGunzip()))).toString() === text, gzip.bytesWritten);
const deflate = zlib.createDeflateRaw();
deflate.write("hello");
await new Promise<void>((done) => deflate.flush(constants.Z_SYNC_FLUSH, done));
console.log(deflate.read(), deflate.constructor.name);
const unread = zlib.createGunzip().end(gzipSync(Buffer.alloc(1 << 19)));
await once(unread, "readable");
await new Promise((done) => setTimeout(done, 20));
console.log("held back:", unread.readableLength < 1 << 18, (await buffer(unread)).length);
console.log((await once(zlib.createGunzip().end(packed.subarray(0, 50)).resume(), "error"))[0].code);

for (const name of ["md5", "SHA1", "sha224", "sha-256", "RSA-SHA384", "sha512", "sha512-256", "sha3-256", "sha3-512"])
  console.log(name, createHash(name).update(text).digest("base64url"), createHmac(name, "key").update("é", "latin1").digest("hex"));
const hash = createHash("sha256").update("61", "hex");
console.log(hash.copy().update(new Uint16Array([1])).digest(), hash.digest("hex") === crypto.hash("sha256", "a"));
console.log(createHash("shake128", { outputLength: 5 }).digest("hex"), await buffer(Readable.from(["a", "b"]).pipe(createHash("md5"))));
console.log(createHmac("sha1", crypto.createSecretKey("6b", "hex")).digest("hex"), crypto.pbkdf2Sync("p", "s", 20, 40, "sha256"));
console.log(await new Promise((done) => crypto.hkdf("sha512", "k", "s", "i", 6, (_, key) => done(key))));
attempt(() => hash.update("more"));
attempt(() => createHash("nope"));
attempt(() => createHmac("nope", ""));
attempt(() => createHash("md5").update(1 as never));
attempt(() => [timingSafeEqual(packed, Buffer.from(packed)), timingSafeEqual(Buffer.of(1), Buffer.of(2))]);
attempt(() => timingSafeEqual(packed, short));

console.log(new Set(randomBytes(1 << 16)).size, [...new Set(Array.from({ length: 500 }, () => randomInt(-1, 2)))].toSorted());
console.log([...crypto.randomFillSync(new Float64Array(4), 1, 2)].map((value) => value !== 0));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.webcrypto.randomUUID()));
console.log(await new Promise((done) => randomBytes(3, (error, bytes) => done([error, bytes.length]))));
attempt(() => randomBytes(-1));
attempt(() => randomInt(3, 3));
attempt(() => crypto.randomFillSync(Buffer.alloc(4), 2, 3));
attempt(() => crypto.getRandomValues(new Float32Array(1) as never));
attempt(() => crypto.getRandomValues(new Uint8Array(65537)));
