// Function and Function.prototype (ECMA-262, 20.2).
import { Attr, CodeFlag, Kind } from "../../../layout/kinds.ts";
import { createFunction } from "../dynamic.ts";
import { describe, typeError } from "../error/create.ts";
import { ObjectPrototype } from "../object/prototype.ts";
import { isObject, listFromArrayLike } from "../operations.ts";
import { symbolHasInstance } from "../symbol/well-known.ts";

export function isClass(value: unknown): boolean {
  return $kindOf(value) === Kind.Function && ($codeFlags(value) & CodeFlag.ClassConstructor) !== 0;
}

export function functionText(callable: object): string {
  return $functionSource(callable) ?? `function ${$codeName(callable)}() { [native code] }`;
}

export function ordinaryHasInstance(constructor: unknown, value: unknown): boolean {
  if (typeof constructor !== "function") return false;
  const target = $boundTarget(constructor);
  if (target !== undefined) return value instanceof target;
  if (!isObject(value)) return false;
  const proto: unknown = constructor.prototype;
  if (!isObject(proto)) throw typeError(`Function has non-object prototype '${describe(proto)}' in instanceof check`);
  return $inheritsFrom(value, proto);
}

/** @name [Symbol.hasInstance] */
export function functionHasInstance(this: unknown, value: unknown): boolean {
  return ordinaryHasInstance(this, value);
}

/** The arguments in an array-like object. The result may be that object, so it must be used at once. */
export function argumentList(value: unknown): readonly unknown[] {
  return $plainList(value) ?? listFromArrayLike(value);
}

export function notApplicable(value: unknown): object {
  const type =
    value === null
      ? "null"
      : value === undefined
        ? "undefined"
        : `${typeof value === "object" ? "an" : "a"} ${typeof value}`;
  return typeError(`Function.prototype.apply was called on ${describe(value)}, which is ${type} and not a function`);
}

/** @name apply */
export function functionApply(this: unknown, self: unknown, args: unknown): unknown {
  if (typeof this !== "function") throw notApplicable(this);
  return args === undefined || args === null ? $call0(this, self) : $apply(this, self, argumentList(args));
}

/** @name call */
export function functionCall(
  this: unknown,
  self: unknown,
  a?: unknown,
  b?: unknown,
  c?: unknown,
  ...rest: unknown[]
): unknown {
  const count = $argumentCount();
  if (count <= 1) return $call0(this, self);
  if (count === 2) return $call1(this, self, a);
  if (count === 3) return $call2(this, self, a, b);
  return count === 4 ? $call3(this, self, a, b, c) : $callMany(this, self, a, b, c, rest);
}

/** As in V8, `caller` and `arguments` of a plain sloppy function can be read. They are always null. */
export const ThrowTypeError: object = $builtinFunction({
  name: "",
  length: 0,
  call(this: unknown): null {
    const isPlainSloppy =
      $kindOf(this) === Kind.Function && ($codeFlags(this) & ~CodeFlag.UsesNewTarget) === CodeFlag.HasPrototype;
    if (isPlainSloppy) return null;
    throw typeError(
      "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them",
    );
  },
  properties: { length: $withAttrs(Attr.None, 0), name: $withAttrs(Attr.None, "") },
});

export const FunctionPrototype: object = $builtinFunction({
  name: "",
  length: 0,
  proto: ObjectPrototype,
  call(): void {},
  properties: {
    constructor: () => FunctionConstructor,
    apply: functionApply,
    bind(this: unknown, self: unknown, ...args: unknown[]): object {
      if (typeof this !== "function") throw typeError("Bind must be called on a function");
      return $bindFunction(this, self, args);
    },
    call: functionCall,
    toString(this: unknown): string {
      if (typeof this !== "function") throw typeError("Function.prototype.toString requires that 'this' be a Function");
      return functionText(this);
    },
    arguments: $withAttrs(Attr.Accessor | Attr.Configurable, ThrowTypeError, ThrowTypeError),
    caller: $withAttrs(Attr.Accessor | Attr.Configurable, ThrowTypeError, ThrowTypeError),
    [symbolHasInstance]: $withAttrs(Attr.None, functionHasInstance),
  },
});

export const FunctionConstructor: object = $builtinFunction({
  name: "Function",
  length: 1,
  prototype: FunctionPrototype,
  call(...args: unknown[]): object {
    return createFunction("function", undefined, args);
  },
  construct(this: unknown, ...args: unknown[]): object {
    return createFunction("function", this, args);
  },
});
