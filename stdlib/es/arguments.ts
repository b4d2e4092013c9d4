// Arguments objects (ECMA-262, 10.4.4). `callee` is undefined for a function that must not reveal it.
import { Attr, Kind } from "../../layout/kinds.ts";
import { slice } from "./array/copy.ts";
import { hasPlainSpecies } from "./array/create.ts";
import { functionCall } from "./function/function.ts";
import { ObjectPrototype } from "./object/prototype.ts";
import { createScripted, ScriptedMethods, scriptedMethods } from "./proxy/scripted.ts";

type ParameterAccessor = (index: int, value?: unknown, writes?: boolean) => unknown;

/** `arguments[index]` past the end, in a function that makes no object. */
export function missingArgument(index: number): unknown {
  return (ObjectPrototype as Indexable)[index];
}

/** `arguments[key]`, in a function that makes no object. */
export function argumentAt(values: readonly unknown[], key: unknown, callee: unknown): unknown {
  if (typeof key !== "number") return ($createArguments(values, callee) as Indexable)[key as string];
  return key >>> 0 === key && key < values.length ? values[key] : missingArgument(key);
}

/** Whether a call with `arguments` first is of the built-in `slice.call`, and would do the same with an array. */
export function isSliceCall(callee: unknown, receiver: unknown): boolean {
  return callee === functionCall && receiver === slice && hasPlainSpecies([]);
}

class MappedMethods extends ScriptedMethods {
  /** By index: whether the element still shares its value with a parameter. */
  readonly #isMapped: boolean[];
  readonly #access: ParameterAccessor;

  constructor(backing: object, isMapped: boolean[], access: ParameterAccessor) {
    super(backing);
    this.#isMapped = isMapped;
    this.#access = access;
  }

  /** -1 if the key is not mapped. */
  #indexOf(key: string | symbol): int {
    const index = $toKey(key);
    return typeof index === "number" && index < this.#isMapped.length && this.#isMapped[index] ? index : -1;
  }

  override get(key: string | symbol, receiver: unknown): unknown {
    const index = this.#indexOf(key);
    return index < 0 ? super.get(key, receiver) : this.#access(index);
  }

  override getOwn(key: string | symbol): int {
    const index = this.#indexOf(key);
    const attrs = super.getOwn(key);
    if (index >= 0) $setFound(this.#access(index), undefined, undefined);
    return attrs;
  }

  override define(key: string | symbol, value: unknown, getter: unknown, setter: unknown, flags: int): boolean {
    const index = this.#indexOf(key);
    if (index >= 0) (this.backing as Indexable)[index] = this.#access(index);
    if (!super.define(key, value, getter, setter, flags)) return false;
    if (index < 0) return true;
    if (flags & Attr.HasValue) this.#access(index, value, true);
    // An accessor is not writable either.
    this.#isMapped[index] = (super.getOwn(key) & Attr.Writable) !== 0;
    return true;
  }

  override delete(key: string | symbol): boolean {
    const index = this.#indexOf(key);
    const isDeleted = super.delete(key);
    if (isDeleted && index >= 0) this.#isMapped[index] = false;
    return isDeleted;
  }
}

/** `layout` has an "m" for each parameter that is mapped. */
export function createMappedArguments(
  values: readonly unknown[],
  callee: unknown,
  layout: string,
  access: ParameterAccessor,
): object {
  const backing = $createArguments(values, callee);
  if (values.length === 0) return backing;
  const isMapped: boolean[] = [];
  for (let i = 0; i < values.length && i < layout.length; i++) $append(isMapped, layout[i] === "m");
  return createScripted(new MappedMethods(backing, isMapped, access));
}

export function isMappedArguments(value: unknown): boolean {
  return $kindOf(value) === Kind.Scripted && $kindOf(scriptedMethods(value as object).backing) === Kind.Arguments;
}
