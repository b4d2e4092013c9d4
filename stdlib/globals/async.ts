export { PromiseConstructor as Promise } from "../es/promise/constructor.ts";
