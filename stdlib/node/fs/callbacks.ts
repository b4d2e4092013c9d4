// The functions of node:fs that take a callback.
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import * as metadata from "./metadata.ts";
import { PROMISIFIED } from "../util/promisified.ts";
import { type Callback, type Operation, promised, runLater, runPromised, takeCallback, withCallback } from "./steps.ts";

export const access = withCallback(metadata.access);
export const chmod = withCallback(metadata.chmod);
export const chown = withCallback(metadata.chown);
export const fchmod = withCallback(metadata.fchmod);
export const fchown = withCallback(metadata.fchown);
export const fstat = withCallback(metadata.fstat);
export const futimes = withCallback(metadata.futimes);
export const lchown = withCallback(metadata.lchown);
export const link = withCallback(metadata.link);
export const lstat = withCallback(metadata.lstat);
export const lutimes = withCallback(metadata.lutimes);
export const readlink = withCallback(metadata.readlink);
export const rename = withCallback(metadata.rename);
export const stat = withCallback(metadata.stat);
export const statfs = withCallback(metadata.statfs);
export const symlink = withCallback(metadata.symlink);
export const unlink = withCallback(metadata.unlink);
export const utimes = withCallback(metadata.utimes);
export const appendFile = withCallback(contents.appendFile);
export const copyFile = withCallback(contents.copyFile);
export const fdatasync = withCallback(contents.fdatasync);
export const fsync = withCallback(contents.fsync);
export const ftruncate = withCallback(contents.ftruncate);
export const open = withCallback(contents.open);
export const readFile = withCallback(contents.readFile);
export const truncate = withCallback(contents.truncate);
export const writeFile = withCallback(contents.writeFile);
export const mkdir = withCallback(directories.mkdir);
export const mkdtemp = withCallback(directories.mkdtemp);
export const readdir = withCallback(directories.readdir);
export const rm = withCallback(directories.rm);
export const rmdir = withCallback(directories.rmdir);
export const cp = withCallback(copy.cp);
export const opendir = withCallback(dir.opendir);
export const realpath = Object.assign(withCallback(metadata.realpath), {
  native: withCallback(metadata.realpathNative),
});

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
Object.defineProperty(exists, PROMISIFIED, { value: promised(metadata.exists) });

/** The callback gets a count and then the data. `util.promisify` gives an object with those under their names. */
function transfer(
  operation: Operation<[fd: unknown, data: unknown, ...rest: unknown[]], int>,
  countName: string,
  dataName: string,
  complete = (args: unknown[]): unknown[] => args,
): (fd: unknown, ...args: unknown[]) => void {
  const wrapper = (fd: unknown, ...args: unknown[]): void => {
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
