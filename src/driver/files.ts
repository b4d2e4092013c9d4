// Writing files so that a reader sees all of one or nothing, and saying why a write failed.
import { randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";

/** The system's words for a failed call. Any other exception is thrown on. */
export function reasonOf(error: unknown): string {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  if (!reason) throw error;
  return reason;
}

export function temporaryName(path: string): string {
  return `${path}.${randomUUID().slice(0, 8)}.tmp`;
}

export function writeAtomically(path: string, contents: Uint8Array | string, mode = 0o666): void {
  const temporary = temporaryName(path);
  try {
    writeFileSync(temporary, contents, { mode });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
