// The functions of node:fs that block.
import { resolve } from "../path/functions.ts";
import type { GivenOptions } from "./arguments.ts";
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import * as metadata from "./metadata.ts";
import { synchronous } from "./steps.ts";

export const accessSync = (...args: unknown[]) => synchronous(metadata.access, args);
export const chmodSync = (...args: unknown[]) => synchronous(metadata.chmod, args);
export const chownSync = (...args: unknown[]) => synchronous(metadata.chown, args);
export const fchmodSync = (...args: unknown[]) => synchronous(metadata.fchmod, args);
export const fchownSync = (...args: unknown[]) => synchronous(metadata.fchown, args);
export const fstatSync = (...args: unknown[]) => synchronous(metadata.fstat, args);
export const futimesSync = (...args: unknown[]) => synchronous(metadata.futimes, args);
export const lchownSync = (...args: unknown[]) => synchronous(metadata.lchown, args);
export const linkSync = (...args: unknown[]) => synchronous(metadata.link, args);
export const lstatSync = (...args: unknown[]) => synchronous(metadata.lstat, args);
export const lutimesSync = (...args: unknown[]) => synchronous(metadata.lutimes, args);
export const readlinkSync = (...args: unknown[]) => synchronous(metadata.readlink, args);
export const renameSync = (...args: unknown[]) => synchronous(metadata.rename, args);
export const statSync = (...args: unknown[]) => synchronous(metadata.stat, args);
export const statfsSync = (...args: unknown[]) => synchronous(metadata.statfs, args);
export const symlinkSync = (...args: unknown[]) => synchronous(metadata.symlink, args);
export const unlinkSync = (...args: unknown[]) => synchronous(metadata.unlink, args);
export const utimesSync = (...args: unknown[]) => synchronous(metadata.utimes, args);
export const appendFileSync = (...args: unknown[]) => synchronous(contents.appendFile, args);
export const closeSync = (...args: unknown[]) => synchronous(contents.close, args);
export const copyFileSync = (...args: unknown[]) => synchronous(contents.copyFile, args);
export const fdatasyncSync = (...args: unknown[]) => synchronous(contents.fdatasync, args);
export const fsyncSync = (...args: unknown[]) => synchronous(contents.fsync, args);
export const ftruncateSync = (...args: unknown[]) => synchronous(contents.ftruncate, args);
export const openSync = (...args: unknown[]) => synchronous(contents.open, args);
export const readSync = (...args: unknown[]) => synchronous(contents.read, args);
export const readFileSync = (...args: unknown[]) => synchronous(contents.readFile, args);
export const readvSync = (...args: unknown[]) => synchronous(contents.readv, args);
export const truncateSync = (...args: unknown[]) => synchronous(contents.truncate, args);
export const writeSync = (...args: unknown[]) => synchronous(contents.write, args);
export const writeFileSync = (...args: unknown[]) => synchronous(contents.writeFile, args);
export const writevSync = (...args: unknown[]) => synchronous(contents.writev, args);
export const mkdirSync = (...args: unknown[]) => synchronous(directories.mkdir, args);
export const mkdtempSync = (...args: unknown[]) => synchronous(directories.mkdtemp, args);
export const readdirSync = (...args: unknown[]) => synchronous(directories.readdir, args);
export const rmSync = (...args: unknown[]) => synchronous(directories.rm, args);
export const rmdirSync = (...args: unknown[]) => synchronous(directories.rmdir, args);
export const cpSync = (...args: unknown[]) => synchronous(copy.cpNow, args);
export const opendirSync = (...args: unknown[]) => synchronous(dir.opendir, args);
export const existsSync = (...args: unknown[]) => synchronous(metadata.exists, args);

export function mkdtempDisposableSync(prefix: unknown, options?: GivenOptions): object {
  const path = mkdtempSync(prefix, options);
  const whole = resolve(`${path}`);
  const remove = (): void => rmSync(whole, { recursive: true, force: true });
  return { path, remove, [Symbol.dispose]: remove };
}
