// node:sys is the first name of node:util.
export * from "./util.ts";
export { default } from "./util.ts";
