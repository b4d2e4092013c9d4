// node:path/win32.
export * from "./windows.ts";
export { posix, win32 as default, win32 } from "./module.ts";
