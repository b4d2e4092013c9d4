export { regExpLiteral, regExpOfPattern } from "../es/regexp/instance.ts";
export { foldCase } from "../es/unicode/case.ts";
export { stringIteratorNext } from "../es/string/iterator.ts";
export { throwCircularJson, throwJsonSyntaxError } from "../es/json/errors.ts";
export { prepareForJson, prepareJsonRoot, proxiedArrayLength } from "../es/json/stringify.ts";
