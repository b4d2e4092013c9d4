export { mapIteratorNext, setIteratorNext } from "../es/collection/iterator.ts";
