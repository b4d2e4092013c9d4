// The internal methods of a proxy (ECMA-262, 10.5): each calls its trap, then checks the result against the target.
import { Attr } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { fromDescriptor, ownDescriptor, toDescriptor } from "../object/descriptor.ts";
import { isObject } from "../operations.ts";
import {
  checkAbsent,
  checkDefined,
  checkDescriptor,
  checkKeys,
  checkRead,
  checkWritten,
  completed,
  trapError,
} from "./invariants.ts";

export function revokedError(operation: string): object {
  return typeError(`Cannot perform '${operation}' on a proxy that has been revoked`);
}

/** Has the methods of ScriptedMethods, with the target for `backing`. */
export class ProxyMethods {
  declare readonly backing: object;
  /** Null once the proxy is revoked. */
  declare handler: Indexable | null;

  /** @fast */
  constructor(target: object, handler: Indexable) {
    this.backing = target;
    this.handler = handler;
  }

  /** @fast */
  private liveHandler(operation: string): Indexable {
    if (this.handler === null) throw revokedError(operation);
    return this.handler;
  }

  getOwn(key: string | symbol): int {
    const handler = this.liveHandler("getOwnPropertyDescriptor");
    const trap = checkTrap(handler.getOwnPropertyDescriptor, handler, "getOwnPropertyDescriptor");
    if (trap === undefined) return $getOwn(this.backing, key);
    const result = $call2(trap, handler, this.backing, key);
    if (result === undefined) {
      checkAbsent("getOwnPropertyDescriptor", "undefined", this.backing, key);
      return -1;
    }
    if (!isObject(result))
      throw trapError(
        "getOwnPropertyDescriptor",
        `trap returned neither object nor undefined for property '${describe(key)}'`,
      );
    const current = ownDescriptor(this.backing, key);
    const isExtensible = $isExtensible(this.backing);
    const reported = completed(toDescriptor(result));
    checkDescriptor(key, reported, current, isExtensible);
    $setFound(reported.value, reported.getter, reported.setter);
    return reported.flags;
  }

  define(key: string | symbol, value: unknown, getter: unknown, setter: unknown, flags: int): boolean {
    const handler = this.liveHandler("defineProperty");
    const trap = checkTrap(handler.defineProperty, handler, "defineProperty");
    if (trap === undefined) return $defineOwn(this.backing, key, value, getter, setter, flags);
    const wanted = { value, getter, setter, flags };
    if (!$call3(trap, handler, this.backing, key, fromDescriptor(wanted))) return false;
    checkDefined(this.backing, key, wanted);
    return true;
  }

  delete(key: string | symbol): boolean {
    const handler = this.liveHandler("deleteProperty");
    const trap = checkTrap(handler.deleteProperty, handler, "deleteProperty");
    if (trap === undefined) return $deleteOwn(this.backing, key);
    if (!$call2(trap, handler, this.backing, key)) return false;
    checkAbsent("deleteProperty", "truish", this.backing, key);
    return true;
  }

  /** @fast */
  get(key: string | symbol, receiver: unknown): unknown {
    const handler = this.liveHandler("get");
    const trap = checkTrap(handler.get, handler, "get");
    if (trap === undefined) return $getWithReceiver(this.backing, key, receiver);
    const value = $call3(trap, handler, this.backing, key, receiver);
    const flags = $getOwn(this.backing, key);
    if (isFixed(flags)) checkRead(key, flags, value);
    return value;
  }

  /** @fast */
  set(key: string | symbol, value: unknown, receiver: unknown): boolean {
    const handler = this.liveHandler("set");
    const trap = checkTrap(handler.set, handler, "set");
    if (trap === undefined) return $setWithReceiver(this.backing, key, value, receiver);
    if (!$apply(trap, handler, [this.backing, key, value, receiver])) return false;
    const flags = $getOwn(this.backing, key);
    if (isFixed(flags)) checkWritten(key, flags, value);
    return true;
  }

  has(key: string | symbol): boolean {
    const handler = this.liveHandler("has");
    const trap = checkTrap(handler.has, handler, "has");
    if (trap === undefined) return $hasProperty(this.backing, key);
    if ($call2(trap, handler, this.backing, key)) return true;
    checkAbsent("has", "falsish", this.backing, key);
    return false;
  }

  ownKeys(): (string | symbol)[] {
    const handler = this.liveHandler("ownKeys");
    const trap = checkTrap(handler.ownKeys, handler, "ownKeys");
    if (trap === undefined) return $ownKeys(this.backing);
    return checkKeys(this.backing, $call1(trap, handler, this.backing));
  }

  getPrototype(): object | null {
    const handler = this.liveHandler("getPrototypeOf");
    const trap = checkTrap(handler.getPrototypeOf, handler, "getPrototypeOf");
    if (trap === undefined) return $getPrototype(this.backing);
    const proto = $call1(trap, handler, this.backing);
    if (proto !== null && !isObject(proto)) throw trapError("getPrototypeOf", "trap returned neither object nor null");
    if ($isExtensible(this.backing) || proto === $getPrototype(this.backing)) return proto;
    throw trapError(
      "getPrototypeOf",
      "proxy target is non-extensible but the trap did not return its actual prototype",
    );
  }

  setPrototype(proto: object | null): boolean {
    const handler = this.liveHandler("setPrototypeOf");
    const trap = checkTrap(handler.setPrototypeOf, handler, "setPrototypeOf");
    if (trap === undefined) return $setPrototype(this.backing, proto);
    if (!$call2(trap, handler, this.backing, proto)) return false;
    if ($isExtensible(this.backing) || proto === $getPrototype(this.backing)) return true;
    throw trapError(
      "setPrototypeOf",
      "trap returned truish for setting a new prototype on the non-extensible proxy target",
    );
  }

  isExtensible(): boolean {
    const handler = this.liveHandler("isExtensible");
    const trap = checkTrap(handler.isExtensible, handler, "isExtensible");
    if (trap === undefined) return $isExtensible(this.backing);
    const reported = !!$call1(trap, handler, this.backing);
    if (reported === $isExtensible(this.backing)) return reported;
    throw trapError(
      "isExtensible",
      `trap result does not reflect extensibility of proxy target (which is '${!reported}')`,
    );
  }

  preventExtensions(): boolean {
    const handler = this.liveHandler("preventExtensions");
    const trap = checkTrap(handler.preventExtensions, handler, "preventExtensions");
    if (trap === undefined) return $preventExtensions(this.backing);
    if (!$call1(trap, handler, this.backing)) return false;
    if (!$isExtensible(this.backing)) return true;
    throw trapError("preventExtensions", "trap returned truish but the proxy target is extensible");
  }

  apply(self: unknown, args: unknown[]): unknown {
    const handler = this.liveHandler("apply");
    const trap = checkTrap(handler.apply, handler, "apply");
    return trap === undefined ? $apply(this.backing, self, args) : $call3(trap, handler, this.backing, self, args);
  }

  construct(newTarget: unknown, args: unknown[]): object {
    const handler = this.liveHandler("construct");
    const trap = checkTrap(handler.construct, handler, "construct");
    if (trap === undefined) return $constructWithList(this.backing, newTarget, args);
    const result = $call3(trap, handler, this.backing, args, newTarget);
    if (isObject(result)) return result;
    throw typeError("proxy [[Construct]] must return an object");
  }
}

/** Undefined if the handler has no such trap. */
function checkTrap(trap: unknown, handler: object, name: string): unknown {
  if (typeof trap === "function" || trap === undefined || trap === null) return trap ?? undefined;
  throw typeError(
    `'${describe(trap)}' returned for property '${name}' of object '${describe(handler)}' is not a function`,
  );
}

/** Whether a property with these flags exists and can never change. */
function isFixed(flags: int): boolean {
  return flags >= 0 && !(flags & (Attr.Configurable | Attr.Writable));
}
