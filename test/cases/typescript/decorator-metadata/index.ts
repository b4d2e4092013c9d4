export * from "./store.js";
export { default as Cache } from "./store.js";
