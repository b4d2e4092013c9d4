// The functions of node:fs/promises that need no FileHandle.
import { notImplemented } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { throwIfAborted } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import { type GivenOptions, toBytes, toOptions } from "./arguments.ts";
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import { isHandle, whileHeld } from "./holding.ts";
import * as metadata from "./metadata.ts";
import { realpathNative } from "./realpath.ts";
import { promised, runPromised } from "./steps.ts";

export const access = (...args: unknown[]) => promised(metadata.access, args);
export const chmod = (...args: unknown[]) => promised(metadata.chmod, args);
export const chown = (...args: unknown[]) => promised(metadata.chown, args);
export const lchown = (...args: unknown[]) => promised(metadata.lchown, args);
export const link = (...args: unknown[]) => promised(metadata.link, args);
export const lstat = (...args: unknown[]) => promised(metadata.lstat, args);
export const lutimes = (...args: unknown[]) => promised(metadata.lutimes, args);
export const readlink = (...args: unknown[]) => promised(metadata.readlink, args);
export const rename = (...args: unknown[]) => promised(metadata.rename, args);
export const stat = (...args: unknown[]) => promised(metadata.stat, args);
export const statfs = (...args: unknown[]) => promised(metadata.statfs, args);
export const symlink = (...args: unknown[]) => promised(metadata.symlink, args);
export const unlink = (...args: unknown[]) => promised(metadata.unlink, args);
export const utimes = (...args: unknown[]) => promised(metadata.utimes, args);
export const copyFile = (...args: unknown[]) => promised(contents.copyFile, args);
export const truncate = (...args: unknown[]) => promised(contents.truncate, args);
export const mkdir = (...args: unknown[]) => promised(directories.mkdir, args);
export const mkdtemp = (...args: unknown[]) => promised(directories.mkdtemp, args);
export const readdir = (...args: unknown[]) => promised(directories.readdir, args);
export const rm = (...args: unknown[]) => promised(directories.rm, args);
export const rmdir = (...args: unknown[]) => promised(directories.rmdir, args);
export const cp = (...args: unknown[]) => promised(copy.cp, args);
export const opendir = (...args: unknown[]) => promised(dir.opendir, args);
export const realpath = (...args: unknown[]) => promised(realpathNative, args);

export async function mkdtempDisposable(prefix: unknown, options?: GivenOptions): Promise<object> {
  const path = await mkdtemp(prefix, options);
  const whole = resolve(`${path}`);
  const remove = (): Promise<void> => rm(whole, { recursive: true, force: true });
  return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
}

export async function lchmod(): Promise<never> {
  // Only macOS has modes on links.
  throw notImplemented("The lchmod() method");
}

/** `use` gets a path, or the descriptor of a FileHandle. */
function withTarget<Result>(file: unknown, syscall: string, use: (file: unknown) => Promise<Result>): Promise<Result> {
  return isHandle(file) ? whileHeld(file, syscall, use) : use(file);
}

export function readFile(file: unknown, options?: GivenOptions): Promise<string | Buffer> {
  return withTarget(file, "readFile", (target) => runPromised(contents.readFile(target, options)));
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
  contents.checkWriteOptions(options);
  const fd = typeof file === "number" ? file : await runPromised(contents.open(file, flag, options.mode));
  try {
    for await (const piece of data) {
      throwIfAborted(options.signal);
      await runPromised(contents.writeAll(fd, toBytes(piece, options.encoding, "data"), options.signal));
    }
    throwIfAborted(options.signal);
    if (options.flush) await runPromised(contents.fsync(fd));
  } finally {
    if (fd !== file) await runPromised(contents.close(fd));
  }
}

export function writeFile(file: unknown, data: unknown, options?: GivenOptions): Promise<void> {
  return withTarget(file, "writeFile", (target) => store(target, data, options, "w"));
}

export function appendFile(file: unknown, data: unknown, options?: GivenOptions): Promise<void> {
  return withTarget(file, "writeFile", (target) => store(target, data, options, "a"));
}
