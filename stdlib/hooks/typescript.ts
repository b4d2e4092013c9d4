export { throwCircularJson, throwJsonSyntaxError } from "../es/json/errors.ts";
export { enumerableStringKeys, prepareForJson, prepareJsonRoot, proxiedArrayLength } from "../es/json/stringify.ts";
