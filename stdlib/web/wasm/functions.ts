// References to functions, and the functions that JavaScript sees for them.
import { FunctionItem, type FunctionType, ValueType } from "#wasm/describe";
import { Attr } from "../../../layout/kinds.ts";

const signatures = new Map<string, Values>();
const references = new WeakMap<object, Values>();

export function storageOf(...items: unknown[]): Values {
  const storage = $newValues(Math.max(items.length, 1), null);
  for (let index = 0; index < items.length; index++) $setItem(storage, index, items[index]);
  return storage;
}

/** The same storage for all equal types. */
export function signatureOf({ params, results }: FunctionType): Values {
  const key = `${params}:${results}`;
  if (!signatures.has(key)) signatures.set(key, storageOf(Uint8Array.from(params), Uint8Array.from(results)));
  return signatures.get(key)!;
}

export const canCross = (type: ValueType): boolean => type !== ValueType.V128 && type !== ValueType.ExnRef;

export function refuseCrossing(): never {
  throw new TypeError("type incompatibility when transforming from/to JS");
}

export function exportFunction(reference: Values): object {
  const known = $item<object | null>(reference, FunctionItem.Exported);
  if (known !== null) return known;
  const signature = $item<Values>(reference, FunctionItem.Signature);
  const [params, results] = [$item<Uint8Array>(signature, 0), $item<Uint8Array>(signature, 1)];
  const isCallable = params.every(canCross) && results.every(canCross);
  const exported = isCallable
    ? (...args: unknown[]): unknown => $callWasm(reference, args)
    : (): never => refuseCrossing();
  $defineData(exported, "length", params.length, Attr.Configurable);
  $defineData(exported, "name", `${$item(reference, FunctionItem.Index)}`, Attr.Configurable);
  $setItem(reference, FunctionItem.Exported, exported);
  references.set(exported, reference);
  return exported;
}

export function referenceOf(value: unknown): Values | undefined {
  return references.get(value as object);
}
