// Objects whose internal methods are written in TypeScript: proxies, module namespaces and mapped arguments.
import { Kind } from "../../../layout/kinds.ts";

/** Slot 0 is where a callable proxy has its code. */
const METHODS_SLOT = 1;

/** The internal methods. Each is that of `backing` until a subclass overrides it. A key is a string or a symbol. */
export class ScriptedMethods {
  readonly backing: object;

  constructor(backing: object) {
    this.backing = backing;
  }

  /** As `$getOwn`: Attr bits or -1, with the fields given to `$setFound`. */
  getOwn(key: string | symbol): int {
    return $getOwn(this.backing, key);
  }

  define(key: string | symbol, value: unknown, getter: unknown, setter: unknown, flags: int): boolean {
    return $defineOwn(this.backing, key, value, getter, setter, flags);
  }

  delete(key: string | symbol): boolean {
    return $deleteOwn(this.backing, key);
  }

  get(key: string | symbol, receiver: unknown): unknown {
    return $getWithReceiver(this.backing, key, receiver);
  }

  set(key: string | symbol, value: unknown, receiver: unknown): boolean {
    return $setWithReceiver(this.backing, key, value, receiver);
  }

  has(key: string | symbol): boolean {
    return $hasProperty(this.backing, key);
  }

  /** The array must be new. */
  ownKeys(): (string | symbol)[] {
    return $ownKeys(this.backing);
  }

  getPrototype(): object | null {
    return $getPrototype(this.backing);
  }

  setPrototype(proto: object | null): boolean {
    return $setPrototype(this.backing, proto);
  }

  isExtensible(): boolean {
    return $isExtensible(this.backing);
  }

  preventExtensions(): boolean {
    return $preventExtensions(this.backing);
  }
}

export function createScripted(methods: ScriptedMethods): object {
  const object = $createWithSlots(Kind.Scripted, null, METHODS_SLOT + 1);
  $setSlot(object, METHODS_SLOT, methods);
  return object;
}

export function scriptedMethods(object: object): ScriptedMethods {
  return $slot(object, METHODS_SLOT);
}
