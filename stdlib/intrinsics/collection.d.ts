// The hash tables of the collections. Keys are compared by SameValueZero.
//
// A `collection` is an object with the slots in stdlib/es/collection/table.ts. Its entries have a key
// and a value if it is a Map, and only a key otherwise. A position is an index into its entries.

/** The position of the key, or 0. @allocates */
declare function $mapFind(collection: unknown, key: unknown): int;
/** @allocates */
declare function $setFind(collection: unknown, key: unknown): int;
/** @mutates */
declare function $mapPut(collection: unknown, key: unknown, value: unknown): void;
/** @mutates */
declare function $setAdd(collection: unknown, key: unknown): void;
/** False if the key was absent. @mutates */
declare function $tableDelete(collection: unknown, key: unknown): boolean;
/** Gives an empty collection the entries of another of its kind. @mutates */
declare function $tableCopy(to: unknown, from: unknown): void;
/**
 * The position of the first entry from `position` on, in the collection's present entries, or 0.
 * `position` is relative to `seen`, which are the entries that the collection had at the time.
 * @mutates
 */
declare function $seekEntry(collection: unknown, seen: Values, position: int): int;
/** The next value of a Map or Set iterator, or `end`. @mutates */
declare function $stepTableOr(iterator: unknown, end: unknown): unknown;
/** Calls a function as `forEach` does. */
declare function $forEachEntry(collection: unknown, callback: Callable, self: unknown): void;

// The table of a WeakMap or WeakSet is an object with the slots in stdlib/es/collection/weak-table.ts.

/** The position of the key's value in the table's pairs, or 0. @reads */
declare function $weakFind(table: unknown, key: unknown): int;
/** The key must be an object or a symbol. @mutates */
declare function $weakPut(table: unknown, key: unknown, value: unknown): void;
/** False if the key was absent. @mutates */
declare function $weakDelete(table: unknown, key: unknown): boolean;

/** A storage whose one item becomes undefined once nothing else refers to it. @allocates */
declare function $newWeakCell(target: unknown): Values;
/** Whether that has happened to any since the last call. @mutates */
declare function $weakCellsWereCleared(): boolean;
