// Arrays.

/** Adds to the end of a dense array that no program has seen yet, whatever its prototypes have. */
declare function $append<T>(array: T[], value: T): void;
/** Sets the length. False if an element could not be deleted. */
declare function $resizeArray(array: unknown[], length: int): boolean;
/**
 * A dense array with no named property of its own, Array.prototype for its prototype, and no elements on
 * its prototypes.
 * @reads @inline
 */
declare function $isPlainArray(value: unknown): value is unknown[];
/** Whether iterating over the value is the same as indexing it. */
declare function $iteratesPlainly(value: unknown): value is unknown[];
