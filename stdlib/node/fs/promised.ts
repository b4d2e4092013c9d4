// The functions of node:fs/promises that need no FileHandle.
import type { Buffer } from "../buffer/buffer.ts";
import { resolve } from "../path/functions.ts";
import { type GivenOptions, toBytes, toOptions } from "./arguments.ts";
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import * as metadata from "./metadata.ts";
import { promised, runPromised } from "./steps.ts";

export const access = promised(metadata.access);
export const chmod = promised(metadata.chmod);
export const chown = promised(metadata.chown);
export const lchown = promised(metadata.lchown);
export const link = promised(metadata.link);
export const lstat = promised(metadata.lstat);
export const lutimes = promised(metadata.lutimes);
export const readlink = promised(metadata.readlink);
export const rename = promised(metadata.rename);
export const stat = promised(metadata.stat);
export const statfs = promised(metadata.statfs);
export const symlink = promised(metadata.symlink);
export const unlink = promised(metadata.unlink);
export const utimes = promised(metadata.utimes);
export const copyFile = promised(contents.copyFile);
export const truncate = promised(contents.truncate);
export const mkdir = promised(directories.mkdir);
export const mkdtemp = promised(directories.mkdtemp);
export const readdir = promised(directories.readdir);
export const rm = promised(directories.rm);
export const rmdir = promised(directories.rmdir);
export const cp = promised(copy.cp);
export const opendir = promised(dir.opendir);
export const realpath = promised(metadata.realpathNative);

export async function mkdtempDisposable(prefix: unknown, options?: GivenOptions): Promise<object> {
  const path = await mkdtemp(prefix, options);
  const whole = resolve(`${path}`);
  const remove = (): Promise<void> => rm(whole, { recursive: true, force: true });
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

/** A path, or the descriptor of a FileHandle. */
function toFile(file: unknown): unknown {
  return (file as { fd?: int } | undefined)?.fd ?? file;
}

export function readFile(file: unknown, options?: GivenOptions): Promise<string | Buffer> {
  return runPromised(contents.readFile(toFile(file), options));
}

function isPiecewise(data: unknown): data is AsyncIterable<unknown> {
  return (
    typeof data === "object" &&
    data !== null &&
    !ArrayBuffer.isView(data) &&
    (Symbol.asyncIterator in data || Symbol.iterator in data)
  );
}

async function store(file: unknown, data: unknown, given: GivenOptions, defaultFlag: string): Promise<void> {
  const options = toOptions(given);
  const flag = options.flag || defaultFlag;
  if (!isPiecewise(data)) return runPromised(contents.writeFile(file, data, { ...options, flag }));
  const fd = typeof file === "number" ? file : await runPromised(contents.open(file, flag, options.mode));
  try {
    for await (const piece of data)
      await runPromised(contents.writeAll(fd, toBytes(piece, options.encoding, "data"), options.signal));
    if (options.flush) await runPromised(contents.fsync(fd));
  } finally {
    if (fd !== file) await runPromised(contents.close(fd));
  }
}

export function writeFile(file: unknown, data: unknown, options?: GivenOptions): Promise<void> {
  return store(toFile(file), data, options, "w");
}

export function appendFile(file: unknown, data: unknown, options?: GivenOptions): Promise<void> {
  return store(toFile(file), data, options, "a");
}
