// node:path. This is only a table, so that a program gets no more than the files whose names it imports.
export {
  basename,
  delimiter,
  dirname,
  extname,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  sep,
  toNamespacedPath,
} from "./path/functions.ts";
export { matchesGlob } from "./path/glob.ts";
export { posix as default, posix, win32 } from "./path/module.ts";
