// zlib.crc32.
import { dataBytes } from "../internal/data.ts";
import { requireIntegerIn } from "../internal/errors.ts";

export function crc32(data: unknown, value: unknown = 0): number {
  const bytes = dataBytes(data, "data");
  requireIntegerIn(value, "value", 0, 0xffffffff);
  return $checksumBytes(bytes, value);
}
