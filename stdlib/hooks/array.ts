export { arraySpecies } from "../es/array/array.ts";
export { arrayEntries, arrayIteratorNext, arrayKeys, arrayValues } from "../es/array/iterator.ts";
export { closeIterator, closeIteratorQuietly } from "../es/iterator/protocol.ts";
export { iteratorItself } from "../es/iterator/iterator.ts";
