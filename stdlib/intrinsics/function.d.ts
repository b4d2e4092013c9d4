// Calls. A `list` is a dense array with no holes.

declare function $call0(callee: unknown, self: unknown): unknown;
declare function $call1(callee: unknown, self: unknown, a: unknown): unknown;
declare function $call2(callee: unknown, self: unknown, a: unknown, b: unknown): unknown;
declare function $call3(callee: unknown, self: unknown, a: unknown, b: unknown, c: unknown): unknown;
declare function $apply(callee: unknown, self: unknown, list: readonly unknown[]): unknown;
declare function $constructWithList(callee: unknown, newTarget: unknown, list: readonly unknown[]): object;
/** @pure */
declare function $isConstructor(value: unknown): boolean;
/** CodeFlag bits. @pure */
declare function $codeFlags(callable: unknown): int;
