// What an executable needs in order to instantiate a module that is compiled already.
export { decodeModule } from "./decode.ts";
export * from "./layout.ts";
export * from "./module.ts";
