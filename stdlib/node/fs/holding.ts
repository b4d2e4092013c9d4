// Keeping a FileHandle's descriptor open while it is in use. Once closed, its number may be given to another file.
import { plainError } from "../internal/errors.ts";

export const kHold = Symbol("hold");
export const kRelease = Symbol("release");

export interface Holdable {
  readonly fd: int;
  [kHold](): void;
  [kRelease](): void;
}

export function isHandle(value: unknown): value is Holdable {
  return typeof value === "object" && value !== null && kHold in value;
}

export async function whileHeld<Result>(
  handle: Holdable,
  syscall: string,
  use: (fd: int) => Promise<Result>,
): Promise<Result> {
  if (!isHandle(handle)) throw plainError("ERR_INTERNAL_ASSERTION", "handle must be an instance of FileHandle");
  if (handle.fd < 0) throw Object.assign(new Error("file closed"), { code: "EBADF", syscall });
  handle[kHold]();
  try {
    return await use(handle.fd);
  } finally {
    handle[kRelease]();
  }
}
