// The two trees that a search for a module can look in. They do without node:fs, which is several times their size.
import { fileError } from "../../host/errors.ts";
import { findInExecutable } from "../fs/built-in-files.ts";
import { FileType, Status } from "../fs/stats.ts";
import { Call, type FileRequest } from "../system/calls.ts";

export type FileKind = "file" | "folder" | undefined;

export interface Tree {
  kindOf(path: string): FileKind;
  /** Of a file that exists. */
  realPath(path: string): string;
  readText(path: string): string;
}

/** In the order of `Status`. To a search, what it may not look at is not there. */
export function statusOf(path: string): Float64Array | undefined {
  const record = new Float64Array(Status.Count);
  return !path.includes("\0") && $fileCall([Call.Stat, path, record]) === 0 ? record : undefined;
}

function checked<Result = int>(result: unknown, syscall: string, path: string): Result {
  if (typeof result === "number" && result < 0) throw fileError(-result, syscall, path);
  return result as Result;
}

function decode(bytes: Uint8Array, length = bytes.length): string {
  return $decodeUtf8(bytes, 0, length);
}

function readAndClose(opened: unknown, path: string): string {
  const descriptor = checked(opened, "open", path);
  const call = (request: FileRequest): int => checked($fileCall(request), "read", path);
  try {
    const record = new Float64Array(Status.Count);
    call([Call.OpenStat, descriptor, record]);
    const bytes = new Uint8Array(record[Status.Size]);
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count)
      count = call([Call.Read, descriptor, bytes.subarray(length), -1]);
    return decode(bytes, length);
  } finally {
    $fileCall([Call.Close, descriptor]);
  }
}

export const disk: Tree = {
  kindOf(path) {
    const status = statusOf(path);
    return status && (status[Status.Mode] >> 12 === FileType.Directory ? "folder" : "file");
  },
  realPath: (path) => decode(new Uint8Array(checked<ArrayBuffer>($fileCall([Call.RealPath, path]), "realpath", path))),
  readText: (path) => readAndClose($fileCall([Call.Open, path, 0, 0]), path),
};

/** The modules that were compiled in, their package.json files, and what was embedded, at their build-time paths. */
export const executable: Tree = {
  kindOf(path) {
    const entry = findInExecutable(path);
    return entry === undefined ? undefined : typeof entry === "number" ? "file" : "folder";
  },
  realPath: (path) => path,
  readText: (path) => readAndClose($openEmbedded(findInExecutable(path) as int), path),
};
