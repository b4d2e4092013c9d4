export { RegExpConstructor as RegExp } from "../es/regexp/regexp.ts";
export { StringConstructor as String } from "../es/string/string.ts";
export * from "../es/string/uri.ts";
