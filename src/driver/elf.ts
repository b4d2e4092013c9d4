// What the driver reads of an object file.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";

/** The number by which ELF knows the processor that an object is for. */
export function machineOf(path: string): number {
  const field = Buffer.alloc(2);
  const file = openSync(path, "r");
  readSync(file, field, { position: 0x12 });
  closeSync(file);
  return field.readUInt16LE();
}

/** The bytes of machine code in a 64-bit little-endian ELF object. */
export function codeSize(path: string): number {
  const EXECUTABLE = 4n;
  const file = readFileSync(path);
  const [table, entrySize, count] = [
    Number(file.readBigUInt64LE(0x28)),
    file.readUInt16LE(0x3a),
    file.readUInt16LE(0x3c),
  ];
  let size = 0;
  for (let at = table; at < table + count * entrySize; at += entrySize) {
    if (file.readBigUInt64LE(at + 8) & EXECUTABLE) size += Number(file.readBigUInt64LE(at + 32));
  }
  return size;
}
