// The layouts that the compiler, the standard library and the C runtime share. The build turns each
// enum here into C constants: `Kind.ArrayInt` is `KIND_ARRAY_INT`.

export * from "./builtins.ts";
export * from "./regexp.ts";

/** What a heap cell is: the byte in every header. Ranges of neighbours are tested, so order matters. */
export enum Kind {
  Free,
  Forwarded,
  /** A run of values: elements, a closure's environment, a hash table. Never seen by a program. */
  Values,
  /** A run of words that the collector does not read. */
  Bytes,
  /** Objects that the collector treats weakly keep their references in these. */
  WeakCell,
  Ephemerons,
  String,
  Symbol,
  BigInt,
  // Everything from here on is an object.
  Object,
  Function,
  CallableProxy,
  Proxy,
  /** An exotic object whose internal methods are written in TypeScript, such as a module namespace. */
  Scripted,
  ArrayInt,
  ArrayDouble,
  ArrayAny,
  ArraySparse,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
  ArrayBuffer,
  SharedArrayBuffer,
  // The rest are ordinary objects with internal slots; the kind is their brand.
  StringObject,
  NumberObject,
  BooleanObject,
  SymbolObject,
  BigIntObject,
  Arguments,
  Error,
  Date,
  RegExp,
  Map,
  Set,
  WeakMap,
  WeakSet,
  WeakRef,
  FinalizationRegistry,
  Promise,
  Generator,
  AsyncGenerator,
  ArrayIterator,
  StringIterator,
  RegExpStringIterator,
  MapIterator,
  SetIterator,
  IteratorHelper,
  IteratorWrapper,
  DisposableStack,
  AsyncDisposableStack,
  RawJson,
}

/** A property's attributes and, in a descriptor, which fields are present. */
export enum Attr {
  None = 0,
  Writable = 1,
  Enumerable = 2,
  Configurable = 4,
  /** What an assignment creates. */
  Default = 7,
  /** What a built-in method has. */
  Hidden = 5,
  Accessor = 8,
  HasValue = 16,
  HasWritable = 32,
  HasEnumerable = 64,
  HasConfigurable = 128,
  HasGetter = 256,
  HasSetter = 512,
  /** Every field of a data descriptor is present. */
  HasData = 240,
  /** Every field of an accessor descriptor is present. */
  HasAccessor = 960,
}

/** Facts about a function's code. */
export enum CodeFlag {
  Strict = 1,
  /** Has a `prototype` property from birth. */
  HasPrototype = 2,
  ClassConstructor = 4,
  UsesNewTarget = 8,
  Generator = 16,
  Async = 32,
  Bound = 64,
  Library = 128,
}

/** Why a coroutine stopped. */
export enum Suspension {
  Done,
  /** A generator has bound its parameters. */
  Start,
  Yield,
  /** `yield*` passes on the inner iterator's result object as it is. */
  Delegate,
  Await,
}

/** How a coroutine is resumed. */
export enum Resumption {
  Next,
  Throw,
  Return,
}

/** The errors that the runtime throws. */
export enum ErrorType {
  Plain,
  Type,
  Range,
  Reference,
  Syntax,
}

export enum Limit {
  /** Elements in one storage, which is more than V8 allows. A product of sums of indices then fits in an int64. */
  DenseLength = 0x40000000,
}
