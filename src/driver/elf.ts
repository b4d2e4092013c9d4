import { readFileSync } from "node:fs";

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
