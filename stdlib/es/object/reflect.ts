// Reflect (ECMA-262, 28.1).
import { Attr } from "../../../layout/kinds.ts";
import { argumentList, notApplicable } from "../function/function.ts";
import { requireConstructor, requireObject } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { defineOwn, describeOwnProperty, toDescriptor } from "./descriptor.ts";
import { checkPrototype } from "./object.ts";

export const ReflectObject: object = $builtinObject({
  properties: {
    defineProperty(target: unknown, key: unknown, attributes: unknown): boolean {
      return defineOwn(requireObject(target, "Reflect.defineProperty"), $toKey(key), toDescriptor(attributes));
    },
    deleteProperty(target: unknown, key: unknown): boolean {
      return $deleteOwn(requireObject(target, "Reflect.deleteProperty"), key);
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
      return $getWithReceiver(requireObject(target, "Reflect.get"), key, $argumentCount() < 3 ? target : receiver);
    },
    getOwnPropertyDescriptor(target: unknown, key: unknown): object | undefined {
      return describeOwnProperty(requireObject(target, "Reflect.getOwnPropertyDescriptor"), key);
    },
    getPrototypeOf(target: unknown): object | null {
      return $getPrototype(requireObject(target, "Reflect.getPrototypeOf"));
    },
    has(target: unknown, key: unknown): boolean {
      return $hasProperty(requireObject(target, "Reflect.has"), key);
    },
    isExtensible(target: unknown): boolean {
      return $isExtensible(requireObject(target, "Reflect.isExtensible"));
    },
    ownKeys(target: unknown): PropertyKey[] {
      return $ownKeys(requireObject(target, "Reflect.ownKeys"));
    },
    preventExtensions(target: unknown): boolean {
      return $preventExtensions(requireObject(target, "Reflect.preventExtensions"));
    },
    set(target: unknown, key: unknown, value: unknown, receiver?: unknown): boolean {
      return $setWithReceiver(
        requireObject(target, "Reflect.set"),
        key,
        value,
        $argumentCount() < 4 ? target : receiver,
      );
    },
    setPrototypeOf(target: unknown, proto: unknown): boolean {
      return $setPrototype(requireObject(target, "Reflect.setPrototypeOf"), checkPrototype(proto));
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Reflect"),
  },
});
