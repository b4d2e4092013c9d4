export { StringConstructor as String } from "../es/string/string.ts";
