import { isAscii, isUtf8, transcode } from "node:buffer";
import { StringDecoder } from "node:string_decoder";

function show(label: string, run: () => unknown): void {
  try {
    console.log(label, run());
  } catch (error: any) {
    console.log(label, error.name, error.code, error.message);
  }
}

const ENCODINGS = ["utf8", "UCS-2", "latin1", "ascii", "hex", "base64", "base64url"] as BufferEncoding[];
const sample = Buffer.from("aé€😀\ud800z?>");
for (const encoding of ENCODINGS) {
  const text = sample.toString(encoding);
  show(encoding, () => [text, Buffer.from(text, encoding), Buffer.byteLength(text, encoding)]);
  const decoder = new StringDecoder(encoding);
  show("byte by byte", () => [...sample].map((byte) => decoder.write(Buffer.of(byte))).concat(decoder.end()).map(escape).join("|"));
}
show("lenient", () => [Buffer.from("YW\nJj-_ZA==YQ", "base64"), Buffer.from("0aFfxx12", "hex"), Buffer.from("abc", "hex")]);
show("invalid", () => Buffer.from([0xc0, 0x80, 0xe2, 0x82, 0x41, 0xf0, 0x9f]).toString());
show("cut short", () => new StringDecoder().end(Buffer.from([0x41, 0xe2, 0x82])));
show("checks", () => [isUtf8(sample), isUtf8(Buffer.of(0xed, 0xa0, 0x80)), isUtf8(Buffer.of(0xc1, 0x81)), isAscii(sample)]);
show("transcode", () => transcode(Buffer.from("é€"), "utf8", "latin1"));

show("from", () => [Buffer.from([257, -1.5, "3"] as any), Buffer.from(new Uint16Array([1, 258])), Buffer.from(new String("x") as any)]);
show("json", () => [JSON.stringify(Buffer.from("hi")), Buffer.from({ type: "Buffer", data: [1] } as any)]);
show("shared", () => {
  const words = new Uint16Array([1, 2, 3]);
  Buffer.from(words.buffer, 2, 2).slice(1).fill(1);
  return [words, Buffer.copyBytesFrom(words, 1)];
});
show("alloc", () => [Buffer.alloc(5, "ab"), Buffer.alloc(3, "ff00", "hex"), Buffer.alloc(4).fill("é", 1), Buffer.alloc(52, 7)]);
show("concat", () => [Buffer.concat([sample, Uint8Array.of(1)], 3), Buffer.concat([Buffer.of(1)], 3), Buffer.concat([])]);
show("species", () => [sample.map((byte) => byte & 1).subarray(-2), sample instanceof Uint8Array, Buffer.isBuffer(Uint8Array.of())]);
show("extras", () => Object.assign(Buffer.from("a"), { tag: "x" }));

const text = Buffer.from("one two one");
show("search", () => [text.indexOf("one", 1), text.lastIndexOf("one", -4), text.indexOf(0x120), text.indexOf("", 99), text.includes("x")]);
show("order", () => [text.compare(sample), text.compare(text, 0, 3, 8), Buffer.compare(text.subarray(0, 2), text), text.equals(text)]);
show("copy", () => [text.copy(text, 1, 0, 5), `${text}`, text.write("€€", 7), text.toString("latin1", 6, 99), Buffer.from("abcd").swap32()]);

const numbers = Buffer.alloc(8);
for (const [type, value] of Object.entries({ Int16: -2, UInt32: 4e9, Float: 1.5, Double: -0.1, BigInt64: -5n, Int: -(2 ** 40) })) {
  for (const order of ["LE", "BE"]) {
    const methods = numbers.fill(0) as any;
    show(type + order, () => [methods[`write${type}${order}`](value, 0, 6), numbers, methods[`read${type}${order}`](0, 6)]);
  }
}

const mistakes: (() => unknown)[] = [
  () => numbers.readUint32LE(5),
  () => numbers.readInt8(0.5),
  () => Buffer.alloc(1).readInt16BE(),
  () => numbers.writeUInt8(256),
  () => numbers.writeBigUInt64LE(-1n),
  () => numbers.writeIntBE(2 ** 47, 0, 6),
  () => numbers.readUIntLE(0, 7),
  () => numbers.toString("utf9" as any),
  () => numbers.write("a", 9),
  () => numbers.fill("zz", "hex"),
  () => numbers.copy(numbers, -1),
  () => numbers.indexOf({} as any),
  () => Buffer.alloc(-1),
  () => Buffer.from(5 as any),
  () => Buffer.from(new ArrayBuffer(2), 3),
  () => Buffer.concat(["a" as any]),
  () => Buffer.alloc(3).swap16(),
];
for (const mistake of mistakes) show("throws", mistake);

const decoder = new TextDecoder();
const marked = new TextEncoder().encode("\ufeffa€");
show("streaming", () => [decoder.decode(marked.subarray(0, 5), { stream: true }), decoder.decode(marked.subarray(5))]);
show("others", () => [new TextDecoder("latin1").decode(Uint8Array.of(0x80, 0xe9)), new TextDecoder("utf-16be").decode(Uint8Array.of(0, 65, 1))]);
show("fatal", () => new TextDecoder("utf8", { fatal: true }).decode(Uint8Array.of(0xff)));
show("encodeInto", () => new TextEncoder().encodeInto("a😀€", new Uint8Array(7)));
show("base64", () => [btoa("hé"), atob("aOk="), atob("*")]);
