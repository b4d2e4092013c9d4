// Intrinsics are the library's way down to the runtime. `$someName` calls the C function `rt_some_name`.
//
// A parameter or result of type `int`, `number` or `boolean` is an int64_t, a double or a bool in C; any
// other is a Value. Nothing is checked, so a caller must pass what is declared. A tag gives the effects:
//
//   @pure       depends on its arguments alone
//   @reads      reads the heap
//   @allocates  reads the heap, and may allocate or throw, but changes nothing that a program can see
//   @mutates    the same, and writes internal slots, storages or buffers
//   no tag      may do anything, such as run JavaScript
//   @inline     (with any of those) is defined in src/emit/ops/intrinsics.ts
//
// The ones in this file, tagged @form, are carried out by the compiler.

/** A whole number within ±2^53, and never negative zero. As an annotation it predicts an unboxed integer. */
type int = number;

/** An object whose properties the library reads by name or index, whatever they hold. */
type Indexable = Record<PropertyKey, unknown>;

type Callable = (this: unknown, ...args: unknown[]) => unknown;

interface BuiltinOptions {
  /** By default, Object.prototype or Function.prototype. */
  proto?: object | null;
  /**
   * Methods, accessors, constants, top-level functions and other built-ins. They are writable, configurable
   * and not enumerable, but for `$withAttrs`. Spreading a namespace import adds each of its exports.
   */
  properties?: object;
}

/**
 * Declares a static object, as the value of a top-level `const` whose name is unique in the library. C
 * finds it as BUILTIN(name). `slot` is its first internal slot.
 * @form
 */
declare function $builtinObject(options: BuiltinOptions & { kind?: int; slot?: unknown }): object;

/**
 * The same for a function with properties. In `construct`, `this` is new.target.
 * @form
 */
declare function $builtinFunction(
  options: BuiltinOptions & { name: string; length: int; call: Function; construct?: Function; prototype?: object },
): object;

/**
 * A built-in's property with other attributes. With `Attr.Accessor`, the values are its getter and setter.
 * @form
 */
declare function $withAttrs(attrs: int, value: unknown, setter?: unknown): unknown;

/**
 * `Symbol[name]`, as the value of a top-level `const`. C finds it as SYMBOL(name).
 * @form
 */
declare function $wellKnownSymbol(name: string): symbol;

/**
 * How many arguments the current function was called with.
 * @form
 */
declare function $argumentCount(): int;
