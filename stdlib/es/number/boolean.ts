// Boolean (ECMA-262, 20.3).
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { prototypeFor, wrapPrimitive } from "../operations.ts";

function thisBoolean(value: unknown, method: string): boolean {
  if (typeof value === "boolean") return value;
  if ($kindOf(value) === Kind.BooleanObject) return $slot(value, 0);
  throw typeError(`Boolean.prototype.${method} requires that 'this' be a Boolean`);
}

export const BooleanPrototype: object = $builtinObject({
  kind: Kind.BooleanObject,
  slot: false,
  properties: {
    constructor: () => BooleanConstructor,
    toString(this: unknown): string {
      return thisBoolean(this, "toString") ? "true" : "false";
    },
    valueOf(this: unknown): boolean {
      return thisBoolean(this, "valueOf");
    },
  },
});

export const BooleanConstructor: object = $builtinFunction({
  name: "Boolean",
  length: 1,
  prototype: BooleanPrototype,
  call(value: unknown): boolean {
    return !!value;
  },
  construct(this: unknown, value: unknown): object {
    return wrapPrimitive(Kind.BooleanObject, prototypeFor(this, BooleanPrototype), !!value);
  },
});
