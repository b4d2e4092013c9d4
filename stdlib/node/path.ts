export * from "./path/posix.ts";
export { default } from "./path/posix.ts";
