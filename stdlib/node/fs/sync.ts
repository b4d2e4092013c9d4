// The functions of node:fs that block.
import { resolve } from "../path/functions.ts";
import type { GivenOptions } from "./arguments.ts";
import * as contents from "./contents.ts";
import * as copy from "./copy.ts";
import * as dir from "./dir.ts";
import * as directories from "./directories.ts";
import * as metadata from "./metadata.ts";
import { synchronous } from "./steps.ts";

export const accessSync = synchronous(metadata.access);
export const chmodSync = synchronous(metadata.chmod);
export const chownSync = synchronous(metadata.chown);
export const fchmodSync = synchronous(metadata.fchmod);
export const fchownSync = synchronous(metadata.fchown);
export const fstatSync = synchronous(metadata.fstat);
export const futimesSync = synchronous(metadata.futimes);
export const lchownSync = synchronous(metadata.lchown);
export const linkSync = synchronous(metadata.link);
export const lstatSync = synchronous(metadata.lstat);
export const lutimesSync = synchronous(metadata.lutimes);
export const readlinkSync = synchronous(metadata.readlink);
export const renameSync = synchronous(metadata.rename);
export const statSync = synchronous(metadata.stat);
export const statfsSync = synchronous(metadata.statfs);
export const symlinkSync = synchronous(metadata.symlink);
export const unlinkSync = synchronous(metadata.unlink);
export const utimesSync = synchronous(metadata.utimes);
export const appendFileSync = synchronous(contents.appendFile);
export const closeSync = synchronous(contents.close);
export const copyFileSync = synchronous(contents.copyFile);
export const fdatasyncSync = synchronous(contents.fdatasync);
export const fsyncSync = synchronous(contents.fsync);
export const ftruncateSync = synchronous(contents.ftruncate);
export const openSync = synchronous(contents.open);
export const readSync = synchronous(contents.read);
export const readFileSync = synchronous(contents.readFile);
export const readvSync = synchronous(contents.readv);
export const truncateSync = synchronous(contents.truncate);
export const writeSync = synchronous(contents.write);
export const writeFileSync = synchronous(contents.writeFile);
export const writevSync = synchronous(contents.writev);
export const mkdirSync = synchronous(directories.mkdir);
export const mkdtempSync = synchronous(directories.mkdtemp);
export const readdirSync = synchronous(directories.readdir);
export const rmSync = synchronous(directories.rm);
export const rmdirSync = synchronous(directories.rmdir);
export const cpSync = synchronous(copy.cp);
export const opendirSync = synchronous(dir.opendir);
export const existsSync = synchronous(metadata.exists);
export const realpathSync = Object.assign(synchronous(metadata.realpath), {
  native: synchronous(metadata.realpathNative),
});

export function mkdtempDisposableSync(prefix: unknown, options?: GivenOptions): object {
  const path = mkdtempSync(prefix, options);
  const whole = resolve(`${path}`);
  const remove = (): void => rmSync(whole, { recursive: true, force: true });
  return { path, remove, [Symbol.dispose]: remove };
}
