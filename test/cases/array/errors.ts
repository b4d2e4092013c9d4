// The errors of arrays, buffers, views and iterators read as they do under Node.
const bytes: any = new Uint8Array(4);
const gone = new Uint8Array(4);
gone.buffer.transfer();
const list: any = [1];
const attempts: (() => unknown)[] = [
  () => new Array(-1),
  () => [].reduce((a) => a),
  () => list.map(3),
  () => list.sort(1),
  () => list.with(5, 0),
  () => list.flatMap(),
  () => Array.from(undefined as any),
  () => Array.from({ length: 2 ** 32 }),
  () => (Object.freeze([1]) as number[]).push(1),
  () => (Object.freeze([1]) as number[]).pop(),
  () => (Object.freeze([2, 1]) as number[]).sort(),
  () => new ArrayBuffer(-1),
  () => new ArrayBuffer(2 ** 50),
  () => new ArrayBuffer(2, { maxByteLength: 1 }),
  () => new ArrayBuffer(1, { maxByteLength: 2 }).resize(3),
  () => new ArrayBuffer(1).resize(1),
  () => (Uint8Array as any)(1),
  () => new Uint8Array(-1),
  () => new Int32Array(bytes.buffer, 1),
  () => new Int32Array(new ArrayBuffer(5)),
  () => new Int32Array(bytes.buffer, 8),
  () => new Int32Array(bytes.buffer, -4),
  () => new Int32Array(bytes.buffer, 0, 2),
  () => new BigInt64Array(bytes),
  () => bytes.set([1, 2], 3),
  () => bytes.with(9, 1),
  () => bytes.fill.call([], 1),
  () => gone.fill(1),
  () => gone.buffer.slice(0),
  () => new DataView(bytes),
  () => new DataView(bytes.buffer, 5),
  () => new DataView(bytes.buffer, 0, 5),
  () => new DataView(bytes.buffer).getFloat64(0),
  () => Uint8Array.fromHex("0g"),
  () => Uint8Array.fromBase64("a"),
  () => Uint8Array.fromBase64("a*"),
  () => Uint8Array.fromBase64("ab==", { lastChunkHandling: "strict" }),
  () => bytes.toBase64({ alphabet: "other" }),
  () => list.values().take(-1),
  () => list.values().map(1),
  () => list.values().flatMap(() => 1).next(),
  () => [].values().reduce((a) => a),
  () => Iterator.from(1 as any),
  () => new (Iterator as any)(),
];
for (const attempt of attempts) {
  try {
    console.log("no error", attempt());
  } catch (error) {
    console.log(String(error));
  }
}
