// Reading small files, without node:fs.
import { At, Call, closeDescriptor, DescriptorFlag } from "./calls.ts";

/** Gives the text, or a negated errno. */
export function readSmallFile(path: string): string | int {
  const fd = $systemCall([Call.Open, At.WorkingDirectory, path, DescriptorFlag.CloseOnExec]);
  if (fd < 0) return fd;
  let bytes = new Uint8Array(4096);
  let filled = 0;
  for (let count; (count = $systemCall([Call.Read, fd, bytes.subarray(filled), bytes.length - filled])) > 0;)
    if ((filled += count) === bytes.length) bytes = new Uint8Array(bytes.buffer.transfer(2 * filled));
  closeDescriptor(fd);
  return $decodeUtf8(bytes, 0, filled);
}

/** A file of the kernel's, or nothing if it cannot be read. */
export function readReport(path: string): string {
  const text = readSmallFile(path);
  return typeof text === "string" ? text : "";
}

/** What follows the colon on each line that starts with the name. */
export function valuesIn(report: string, name: string): string[] {
  return report
    .split("\n")
    .filter((line) => line.startsWith(name))
    .map((line) => line.slice(line.indexOf(":") + 1).trim());
}

export function bytesIn(path: string, name: string): number {
  return parseInt(valuesIn(readReport(path), name)[0] ?? "0") * 1024;
}
