// zlib.crc32.
import { dataBytes } from "../internal/data.ts";
import { requireIntegerIn } from "../internal/errors.ts";

const POLYNOMIAL = 0xedb88320;

const remainders = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = remainder & 1 ? POLYNOMIAL ^ (remainder >>> 1) : remainder >>> 1;
  return remainder;
});

export function crc32(data: unknown, value: unknown = 0): number {
  const bytes = dataBytes(data, "data");
  requireIntegerIn(value, "value", 0, 0xffffffff);
  let crc = ~value;
  for (let i = 0; i < bytes.length; i++) crc = remainders[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
