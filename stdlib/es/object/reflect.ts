// Reflect (ECMA-262, 28.1).
import { Attr } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { argumentList, notApplicable } from "../function/function.ts";
import { isObject } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { defineOwn, describeOwnProperty, toDescriptor } from "./descriptor.ts";
import { checkPrototype } from "./object.ts";

function checkTarget(target: unknown, method: string): object {
  if (isObject(target)) return target;
  throw typeError(`Reflect.${method} called on non-object`);
}

function requireConstructor(value: unknown): void {
  if (!$isConstructor(value)) throw typeError(`${describe(value)} is not a constructor`);
}

export const ReflectObject: object = $builtinObject({
  properties: {
    defineProperty(target: unknown, key: unknown, attributes: unknown): boolean {
      return defineOwn(checkTarget(target, "defineProperty"), $toKey(key), toDescriptor(attributes));
    },
    deleteProperty(target: unknown, key: unknown): boolean {
      return $deleteOwn(checkTarget(target, "deleteProperty"), key);
    },
    apply(target: unknown, self: unknown, args: unknown): unknown {
      if (typeof target !== "function") throw notApplicable(target);
      return $apply(target, self, argumentList(args));
    },
    construct(target: unknown, args: unknown, newTarget?: unknown): object {
      if ($argumentCount() < 3) newTarget = target;
      requireConstructor(target);
      requireConstructor(newTarget);
      return $constructWithList(target, newTarget, argumentList(args));
    },
    get(target: unknown, key: unknown, receiver?: unknown): unknown {
      return $getWithReceiver(checkTarget(target, "get"), key, $argumentCount() < 3 ? target : receiver);
    },
    getOwnPropertyDescriptor(target: unknown, key: unknown): object | undefined {
      return describeOwnProperty(checkTarget(target, "getOwnPropertyDescriptor"), key);
    },
    getPrototypeOf(target: unknown): object | null {
      return $getPrototype(checkTarget(target, "getPrototypeOf"));
    },
    has(target: unknown, key: unknown): boolean {
      return $hasProperty(checkTarget(target, "has"), key);
    },
    isExtensible(target: unknown): boolean {
      return $isExtensible(checkTarget(target, "isExtensible"));
    },
    ownKeys(target: unknown): PropertyKey[] {
      return $ownKeys(checkTarget(target, "ownKeys"));
    },
    preventExtensions(target: unknown): boolean {
      return $preventExtensions(checkTarget(target, "preventExtensions"));
    },
    set(target: unknown, key: unknown, value: unknown, receiver?: unknown): boolean {
      return $setWithReceiver(checkTarget(target, "set"), key, value, $argumentCount() < 4 ? target : receiver);
    },
    setPrototypeOf(target: unknown, proto: unknown): boolean {
      return $setPrototype(checkTarget(target, "setPrototypeOf"), checkPrototype(proto));
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Reflect"),
  },
});
