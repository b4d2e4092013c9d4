// node:fs/promises. This is only a table, so that a program gets no more than the files whose names it imports.
export { constants } from "./constants.ts";
export { open } from "./file-handle.ts";
export {
  access,
  appendFile,
  chmod,
  chown,
  copyFile,
  cp,
  lchmod,
  lchown,
  link,
  lstat,
  lutimes,
  mkdir,
  mkdtemp,
  mkdtempDisposable,
  opendir,
  readFile,
  readdir,
  readlink,
  realpath,
  rename,
  rm,
  rmdir,
  stat,
  statfs,
  symlink,
  truncate,
  unlink,
  utimes,
  writeFile,
} from "./promised.ts";
export { default } from "./promises-module.ts";
export { iterateGlob as glob } from "./glob.ts";
export { iterateChanges as watch } from "./watch.ts";
