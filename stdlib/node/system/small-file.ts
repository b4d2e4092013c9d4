// Reading a small file, without node:fs.
import { Call, closeDescriptor } from "./calls.ts";

/** Gives the text, or a negated errno. */
export function readSmallFile(path: string | Uint8Array): string | int {
  const fd = $fileCall([Call.Open, path, $systemFlag("O_RDONLY"), 0]) as int;
  if (fd < 0) return fd;
  let bytes = new Uint8Array(4096);
  let filled = 0;
  let count;
  while ((count = $readSome(fd, bytes.subarray(filled))) > 0)
    if ((filled += count) === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(2 * filled));
  closeDescriptor(fd);
  return count < 0 ? count : $decodeUtf8(bytes, 0, filled);
}
