export { regExpLiteral, regExpOfPattern } from "../es/regexp/instance.ts";
export { foldCase } from "../es/unicode/case.ts";
export { stringIteratorNext } from "../es/string/iterator.ts";
