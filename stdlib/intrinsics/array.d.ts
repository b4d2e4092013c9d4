// Arrays.

/** Adds to the end of a dense array that no program has seen yet, whatever its prototypes have. */
declare function $append<T>(array: T[], value: T): void;
/** Makes room in a dense array for `count` elements in all. */
declare function $reserveElements(array: unknown[], count: int): void;
/** Sets the length. False if an element could not be deleted. */
declare function $resizeArray(array: unknown[], length: int): boolean;
/** Gives a sparse array its storage back, if it is otherwise plain. Any other object is left as it is. */
declare function $makeDense(object: object): void;
/**
 * A dense array with no named property of its own, Array.prototype for its prototype, and no elements on
 * its prototypes.
 * @reads @inline
 */
declare function $isPlainArray(value: unknown): value is unknown[];
/** The same, but it may have named properties or be of a subclass, so long as its elements are as free to move. @reads */
declare function $hasPlainElements(value: unknown): value is unknown[];
/** `$hasProperty`, with no call for an element of a dense array. @inline */
declare function $hasIndex(object: object, index: int): boolean;
/** True only if neither the object nor its prototypes have an array index. @reads @inline */
declare function $lacksElements(object: object): boolean;
/** Whether iterating over the value is the same as indexing it. */
declare function $iteratesPlainly(value: unknown): value is unknown[];
/** Whether it was a plain array when it was frozen, and has only been read since. */
declare function $isPlainFrozenArray(value: unknown): boolean;

/** Whether `Array.prototype.constructor` and `Array[Symbol.species]` are the originals. @allocates */
declare function $arraySpeciesIsIntact(): boolean;

// Bulk operations. Every array must be dense, and every range within its array. A hole is copied as a hole.

/** A new array with the same kind of elements. @allocates */
declare function $sliceElements(array: readonly unknown[], from: int, to: int): unknown[];
declare function $appendElements(target: unknown[], source: unknown[]): void;
/** Replaces `count` elements by those of `list`. */
declare function $spliceElements(array: unknown[], start: int, count: int, list: readonly unknown[]): void;
/** Removes the first element, in constant amortized time. There must be one. */
declare function $shiftElement(array: unknown[]): unknown;
/** Filling all of an array with a number unboxes its elements. */
declare function $fillElements(array: unknown[], value: unknown, from: int, to: int): void;
/** Puts undefined in every hole. */
declare function $fillHoles(array: unknown[]): void;
declare function $moveElements(array: unknown[], to: int, from: int, count: int): void;
declare function $reverseElements(array: unknown[]): void;
/** An index, or -1. With `sameValueZero`, NaN finds itself and undefined finds a hole. @allocates */
declare function $findElement(array: unknown[], value: unknown, from: int, sameValueZero: boolean): int;
/** Undefined unless every element is a string, an integer, null, undefined or a hole. @allocates */
declare function $joinElements(array: unknown[], separator: string): string | undefined;

/** Sorts the first `count` items stably. With no comparator, it goes by their strings. */
declare function $mergeSort(items: Values, count: int, comparator: Callable | undefined): void;
