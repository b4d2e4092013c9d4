// v8.serialize writes the bytes that Node does, and v8.deserialize reads them back or refuses them.
import v8, { DefaultDeserializer, DefaultSerializer, Deserializer, Serializer, deserialize, serialize } from "node:v8";

const cycle = { name: "loop" };
cycle.self = [cycle, new Map([[cycle, new Set([cycle])]])];
const error = new RangeError("bad", { cause: { code: 7 } });
error.stack = "RangeError: bad";
const values = [
  [undefined, null, true, false, 0, -1, 2 ** 31 - 1, "x"],
  [-0, NaN, 2 ** 31, 1.5, "x"],
  [1.5, 2],
  ["", "é", "€", "a€", "\ud800"],
  [0n, -1n, 2n ** 64n, 255n],
  { 1: "index", "01": "name", nested: { deep: [] }, ["__proto__"]: 1 },
  Object.assign([], { 0: 1, 5: 2, extra: true }),
  [new Date(86400000), /a+/dgimsy, Object(1), Object("s"), Object(true), Object(3n)],
  [Buffer.from("hi"), new Uint16Array([1, 2]), new DataView(new ArrayBuffer(2)), new BigInt64Array([-1n])],
  new ArrayBuffer(2, { maxByteLength: 8 }),
  cycle,
  error,
];
for (const value of values) {
  const bytes = serialize(value);
  console.log(bytes.toString("hex"), deserialize(bytes));
}

for (const value of [() => {}, Symbol("s"), new WeakMap(), Promise.resolve()]) {
  try {
    serialize({ value });
  } catch ({ name, message }) {
    console.log(name, message);
  }
}
for (const hex of ["", "ff63", "ff0f", "ff0f2205", "ff0f5e00", "ff0f41ffffffff0f", "ff0f4201005642000500", "ff0f6f7b01"]) {
  try {
    console.log(deserialize(Buffer.from(hex, "hex")));
  } catch ({ message }) {
    console.log(hex, message);
  }
}

const whole = new Uint8Array([1, 2, 3, 4]);
const moved = new ArrayBuffer(1);
const serializer = new Serializer();
serializer.writeHeader();
serializer.transferArrayBuffer(3, moved);
serializer.writeValue([whole, new Uint16Array(whole.buffer, 2), moved]);
serializer.writeUint32(300);
serializer.writeUint64(0xffffffff, 5);
serializer.writeDouble(0.25);
serializer.writeRawBytes(Buffer.from("end"));
const written = serializer.releaseBuffer();
const deserializer = new Deserializer(written);
deserializer.transferArrayBuffer(3, moved);
deserializer.readHeader();
const [bytes, halves, same] = deserializer.readValue();
console.log(written.toString("hex"), deserializer.getWireFormatVersion(), bytes.buffer === halves.buffer, same === moved);
console.log(deserializer.readUint32(), deserializer.readUint64(), deserializer.readDouble(), deserializer.readRawBytes(3));
console.log(v8.DefaultSerializer === DefaultSerializer, new DefaultDeserializer(written) instanceof Deserializer);
