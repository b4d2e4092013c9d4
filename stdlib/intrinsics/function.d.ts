// Calls. A `list` is a dense array; a hole in it stands for undefined.

declare function $call0(callee: unknown, self: unknown): unknown;
declare function $call1(callee: unknown, self: unknown, a: unknown): unknown;
declare function $call2(callee: unknown, self: unknown, a: unknown, b: unknown): unknown;
declare function $call3(callee: unknown, self: unknown, a: unknown, b: unknown, c: unknown): unknown;
/** With three arguments, and then those in `more`, which has no holes. */
declare function $callMany(
  callee: unknown,
  self: unknown,
  a: unknown,
  b: unknown,
  c: unknown,
  more: readonly unknown[],
): unknown;
declare function $apply(callee: unknown, self: unknown, list: readonly unknown[]): unknown;
declare function $constructWithList(callee: unknown, newTarget: unknown, list: readonly unknown[]): object;
/** @pure */
declare function $isConstructor(value: unknown): boolean;
/** CodeFlag bits. @pure */
declare function $codeFlags(callable: unknown): int;
/** The name that the function was born with. @pure */
declare function $codeName(callable: unknown): string;
/** Undefined unless the function is the program's own. @allocates */
declare function $functionSource(callable: unknown): string | undefined;
declare function $bindFunction(target: unknown, self: unknown, list: readonly unknown[]): object;
/** Undefined unless the function is bound. @pure */
declare function $boundTarget(callable: unknown): Function | undefined;
/** A list with the elements of an array or `arguments`, if reading them could run no code. @reads */
declare function $plainList(value: unknown): readonly unknown[] | undefined;
/** An unmapped `arguments`, which keeps `list`. In a strict function, `callee` is undefined. @allocates */
declare function $createArguments(list: readonly unknown[], callee: unknown): object;
/** The text of the whole file that has one of the program's functions. @pure */
declare function $fileSource(func: Function): string;
/** False if the build has left that text out. @pure */
declare function $hasFileSource(func: Function): boolean;
