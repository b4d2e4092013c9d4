import { describe, typeError } from "../error/create.ts";
import { ObjectPrototype } from "../object/prototype.ts";
import { isObject, listFromArrayLike } from "../operations.ts";

export function ordinaryHasInstance(constructor: unknown, value: unknown): boolean {
  if (typeof constructor !== "function" || !isObject(value)) return false;
  const proto: unknown = constructor.prototype;
  if (!isObject(proto)) throw typeError(`Function has non-object prototype '${describe(proto)}' in instanceof check`);
  return $inheritsFrom(value, proto);
}

export const FunctionPrototype: object = $builtinFunction({
  name: "",
  length: 0,
  proto: ObjectPrototype,
  call(): void {},
  properties: {
    apply(this: unknown, self: unknown, args: unknown): unknown {
      return $apply(this, self, args === undefined || args === null ? [] : listFromArrayLike(args));
    },
    call(this: unknown, self: unknown, ...args: unknown[]): unknown {
      return $apply(this, self, args);
    },
  },
});
