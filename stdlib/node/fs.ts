// node:fs. This is only a table, so that a program gets no more than the files whose names it imports.
export { accessSync, appendFileSync, chmodSync, chownSync, closeSync, copyFileSync, cpSync, existsSync, fchmodSync, fchownSync, fdatasyncSync, fstatSync, fsyncSync, ftruncateSync, futimesSync, globSync, lchownSync, linkSync, lstatSync, lutimesSync, mkdirSync, mkdtempSync, openSync, opendirSync, readSync, readFileSync, readdirSync, readlinkSync, readvSync, realpathSync, renameSync, rmSync, rmdirSync, statSync, statfsSync, symlinkSync, truncateSync, unlinkSync, utimesSync, writeSync, writeFileSync, writevSync } from "./fs/sync.ts";
export { access, appendFile, chmod, chown, close, copyFile, cp, exists, fchmod, fchown, fdatasync, fstat, fsync, ftruncate, futimes, glob, lchown, link, lstat, lutimes, mkdir, mkdtemp, open, openAsBlob, opendir, read, readFile, readdir, readlink, readv, realpath, rename, rm, rmdir, stat, statfs, symlink, truncate, unlink, utimes, write, writeFile, writev } from "./fs/callbacks.ts";
export { constants } from "./fs/constants.ts";
export { Dir } from "./fs/dir.ts";
export { Dirent, Stats } from "./fs/stats.ts";
export { createReadStream, createWriteStream, ReadStream, WriteStream } from "./fs/streams.ts";
export { unwatchFile, watch, watchFile } from "./fs/watch.ts";
export { default as promises } from "./fs/promises-module.ts";
export { default } from "./fs/module.ts";
