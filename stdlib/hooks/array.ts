export { arraySpecies } from "../es/array/array.ts";
export { arrayIteratorNext, arrayValues } from "../es/array/iterator.ts";
export { closeIterator, closeIteratorQuietly } from "../es/iterator/protocol.ts";
