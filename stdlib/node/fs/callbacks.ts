// The functions of node:fs that take a callback.
import { toDescriptor } from "./arguments.ts";
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import * as metadata from "./metadata.ts";
import { definePromisified, PROMISIFIED } from "../util/promisified.ts";
import {
  type Callback,
  type Operation,
  runLater,
  runPromised,
  takeCallback,
  withCallback,
  withCallbackLast,
} from "./steps.ts";

export const access = (...args: unknown[]) => withCallback(metadata.access, args);
export const chmod = (...args: unknown[]) => withCallbackLast(metadata.chmod, args);
export const chown = (...args: unknown[]) => withCallback(metadata.chown, args);
export const fchmod = (...args: unknown[]) => withCallbackLast(metadata.fchmod, args);
export const fchown = (...args: unknown[]) => withCallbackLast(metadata.fchown, args);
export const fstat = (...args: unknown[]) => withCallback(metadata.fstat, args);
export const futimes = (...args: unknown[]) => withCallbackLast(metadata.futimes, args);
export const lchown = (...args: unknown[]) => withCallback(metadata.lchown, args);
export const link = (...args: unknown[]) => withCallback(metadata.link, args);
export const lstat = (...args: unknown[]) => withCallback(metadata.lstatOrFail, args);
export const lutimes = (...args: unknown[]) => withCallback(metadata.lutimes, args);
export const readlink = (...args: unknown[]) => withCallback(metadata.readlink, args);
export const rename = (...args: unknown[]) => withCallback(metadata.rename, args);
export const stat = (...args: unknown[]) => withCallback(metadata.stat, args);
export const statfs = (...args: unknown[]) => withCallback(metadata.statfs, args);
export const symlink = (...args: unknown[]) => withCallback(metadata.symlink, args);
export const unlink = (...args: unknown[]) => withCallback(metadata.unlink, args);
export const utimes = (...args: unknown[]) => withCallback(metadata.utimes, args);
export const appendFile = (...args: unknown[]) => withCallback(contents.appendFile, args);
export const copyFile = (...args: unknown[]) => withCallback(contents.copyFile, args);
export const fdatasync = (...args: unknown[]) => withCallback(contents.fdatasync, args);
export const fsync = (...args: unknown[]) => withCallback(contents.fsync, args);
export const ftruncate = (...args: unknown[]) => withCallbackLast(contents.ftruncate, args);
export const open = (...args: unknown[]) => withCallback(contents.open, args);
export const readFile = (...args: unknown[]) => withCallback(contents.readFile, args);
export const truncate = (...args: unknown[]) => withCallbackLast(contents.truncate, args);
export const writeFile = (...args: unknown[]) => withCallback(contents.writeFile, args);
export const mkdir = (...args: unknown[]) => withCallback(directories.mkdir, args);
export const mkdtemp = (...args: unknown[]) => withCallback(directories.mkdtemp, args);
export const readdir = (...args: unknown[]) => withCallback(directories.readdir, args);
export const rm = (...args: unknown[]) => withCallback(directories.rm, args);
export const rmdir = (...args: unknown[]) => withCallback(directories.rmdir, args);
export const cp = (...args: unknown[]) => withCallback(copy.cp, args);
export const opendir = (...args: unknown[]) => withCallback(dir.opendir, args);

function throwIfFailed(error: Error | null): void {
  if (error) throw error;
}

export function close(fd: unknown, callback: Callback = throwIfFailed): void {
  runLater(contents.close(fd), takeCallback([callback]));
}

export function exists(path: unknown, callback: unknown): void {
  const answer = takeCallback([callback]);
  runLater(metadata.exists(path), (_, found) => answer(found));
}
definePromisified(exists, (path: unknown) => runPromised(metadata.exists(path)));

/** The callback gets a count and then the data. `util.promisify` gives an object with those under their names. */
function transfer(
  operation: Operation<[fd: unknown, data: unknown, ...rest: unknown[]], int>,
  countName: string,
  dataName: string,
  complete = (args: unknown[]): unknown[] => args,
): (fd: unknown, ...args: unknown[]) => void {
  const wrapper = (fd: unknown, ...args: unknown[]): void => {
    toDescriptor(fd);
    const callback = takeCallback(args);
    const [data, ...rest] = complete(args);
    runLater(operation(fd, data, ...rest), (error, count) => callback(error, count ?? 0, data));
  };
  const promise = async (fd: unknown, ...args: unknown[]): Promise<object> => {
    const [data, ...rest] = complete(args);
    return { [countName]: await runPromised(operation(fd, data, ...rest)), [dataName]: data };
  };
  return Object.defineProperties(wrapper, { name: { value: operation.name }, [PROMISIFIED]: { value: promise } });
}

export const read = transfer(contents.read, "bytesRead", "buffer", contents.withReadBuffer);
export const readv = transfer(contents.readv, "bytesRead", "buffers");
export const write = transfer(contents.write, "bytesWritten", "buffer");
export const writev = transfer(contents.writev, "bytesWritten", "buffers");
