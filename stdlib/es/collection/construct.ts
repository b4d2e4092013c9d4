// Filling a new collection from an iterable.
import { describe, typeError } from "../error/create.ts";
import { isObject } from "../operations.ts";

function adderOf(collection: object, name: string): unknown {
  const adder = (collection as Indexable)[name];
  if (typeof adder === "function") return adder;
  throw typeError(
    `'${describe(adder)}' returned for property '${name}' of object '${describe(collection)}' is not a function`,
  );
}

/** AddEntriesFromIterable, through the collection's `set`. @fast */
export function addEntries(collection: object, iterable: unknown): void {
  const adder = adderOf(collection, "set");
  for (const entry of iterable as Iterable<unknown>) {
    if (!isObject(entry)) throw typeError(`Iterator value ${describe(entry)} is not an entry object`);
    $call2(adder, collection, entry[0], entry[1]);
  }
}

/** Passes each value to the collection's `add`. @fast */
export function addValues(collection: object, iterable: unknown): void {
  const adder = adderOf(collection, "add");
  for (const value of iterable as Iterable<unknown>) $call1(adder, collection, value);
}
