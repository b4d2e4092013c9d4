// The functions that the runtime calls as HOOK(name), and that lowering calls by name.
export * from "./hooks/array.ts";
export * from "./hooks/async.ts";
export * from "./hooks/collection.ts";
export * from "./hooks/host.ts";
export * from "./hooks/language.ts";
export * from "./hooks/number.ts";
export * from "./hooks/object.ts";
export * from "./hooks/text.ts";
export * from "./hooks/typescript.ts";
