// The compiler, for modules that the build did not see. src/driver/entries.ts links it.
export { compileModule, validateModule } from "#wasm/compile";
