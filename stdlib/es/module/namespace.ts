// Module namespace objects (ECMA-262, 10.4.6).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { createScripted, ScriptedMethods, scriptedMethods } from "../proxy/scripted.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";

const EXPORT_ATTRS = Attr.Writable | Attr.Enumerable;

/** The backing object has a property for each export, which holds its index. */
class NamespaceMethods extends ScriptedMethods {
  readonly #read: (index: int) => unknown;

  constructor(backing: object, read: (index: int) => unknown) {
    super(backing);
    this.#read = read;
  }

  static owns(methods: object): boolean {
    return #read in methods;
  }

  override get(key: string | symbol): unknown {
    const found = (this.backing as Indexable)[key];
    return typeof found === "number" ? this.#read(found) : found;
  }

  override getOwn(key: string | symbol): int {
    const attrs = $getOwn(this.backing, key);
    if (attrs >= 0 && typeof key === "string") $setFound(this.get(key), undefined, undefined);
    return attrs;
  }

  override define(key: string | symbol, value: unknown, getter: unknown, setter: unknown, flags: int): boolean {
    if (typeof key === "symbol" || this.getOwn(key) < 0) return super.define(key, value, getter, setter, flags);
    if (flags & (Attr.Configurable | Attr.HasGetter | Attr.HasSetter)) return false;
    if (flags & Attr.HasEnumerable && !(flags & Attr.Enumerable)) return false;
    if (flags & Attr.HasWritable && !(flags & Attr.Writable)) return false;
    return !(flags & Attr.HasValue) || $sameValue(value, $foundValue());
  }

  override set(): boolean {
    return false;
  }
}

/** `names` are sorted, and `read` takes an index among them. */
export function createNamespace(names: readonly string[], read: (index: int) => unknown): object {
  const backing = $createObject(null);
  for (let i = 0; i < names.length; i++) $defineData(backing, names[i], i, EXPORT_ATTRS);
  $defineData(backing, symbolToStringTag, "Module", Attr.None);
  $preventExtensions(backing);
  return createScripted(new NamespaceMethods(backing, read));
}

export function isNamespace(value: unknown): boolean {
  return $kindOf(value) === Kind.Scripted && NamespaceMethods.owns(scriptedMethods(value as object));
}
