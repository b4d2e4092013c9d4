// The entries that `inspect` shows for an object: its properties, and what its internal slots hold.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { previewCollection, previewIterator, yieldsEntries } from "../../es/collection/iterator.ts";
import { sizeOf } from "../../es/collection/table.ts";
import { isEnumerable } from "../../es/object/descriptor.ts";
import { isObject } from "../../es/operations.ts";
import { promiseResult, PromiseState, promiseState } from "../../es/promise/promise.ts";
import { hexText } from "../../es/string/ascii.ts";
import { appendAll, indexOf, min, plural, spaces } from "../text.ts";
import { showNested, showValue } from "./inspect.ts";
import { bytesOf } from "./internals.ts";
import { type Form, layOut } from "./layout.ts";
import { isBuiltInPrototype } from "./names.ts";
import type { Inspection } from "./options.ts";
import { showKey, showPrimitive } from "./primitives.ts";
import { displayWidth } from "./width.ts";

const MAX_PROTOTYPES_SHOWN = 3;

export function keysOf({ options }: Inspection, object: object, skipsIndices: boolean): (string | symbol)[] {
  const keys = $ownKeys(object);
  const shown: (string | symbol)[] = [];
  for (let i = 0; i < keys.length; i++) {
    if (skipsIndices && typeof $toKey(keys[i]) === "number") continue;
    if (options.showHidden || isEnumerable(object, keys[i])) $append(shown, keys[i]);
  }
  return shown;
}

function showAccessor(
  inspection: Inspection,
  receiver: object,
  level: number,
  getter: unknown,
  setter: unknown,
): string {
  const { style, options } = inspection;
  if (getter === undefined)
    return setter === undefined ? style("undefined", "undefined") : style("[Setter]", "special");
  const label = setter === undefined ? "Getter" : "Getter/Setter";
  if (options.getters !== true && options.getters !== (setter === undefined ? "get" : "set"))
    return style(`[${label}]`, "special");
  let shown: string;
  try {
    const value = $call0(getter, receiver);
    shown = showNested(inspection, value, level);
    if (isObject(value)) return `${style(`[${label}]`, "special")} ${shown}`;
  } catch (error) {
    shown = `<Inspection threw (${showNested(inspection, error, level)})>`;
  }
  return `${style(`[${label}:`, "special")} ${shown}${style("]", "special")}`;
}

function showElement(inspection: Inspection, list: object, index: int, level: number): string {
  if ($getOwn(list, index) & Attr.Accessor)
    return showAccessor(inspection, list, level, $foundGetter(), $foundSetter());
  return showNested(inspection, $foundValue(), level);
}

/** A key that `holder` does not own is read as usual, and shown as a hidden one. */
export function showProperty(
  inspection: Inspection,
  holder: Indexable,
  key: string | symbol,
  level: number,
  isInList: boolean,
  receiver: object,
): string {
  const { options } = inspection;
  const attrs = $getOwn(holder, key);
  let shown: string;
  let gap = " ";
  if (attrs >= 0 && attrs & Attr.Accessor) {
    shown = showAccessor(inspection, receiver, level, $foundGetter(), $foundSetter());
  } else {
    const value = attrs < 0 ? holder[key] : $foundValue();
    const step = options.compact === true && !isInList ? 3 : 2;
    inspection.indentation += step;
    shown = showValue(inspection, value, level);
    if (step === 3 && displayWidth(shown) > options.breakLength) gap = `\n${spaces(inspection.indentation)}`;
    inspection.indentation -= step;
  }
  return `${showKey(inspection, key, attrs >= 0 && (attrs & Attr.Enumerable) !== 0)}:${gap}${shown}`;
}

/** For `showHidden`: what the object inherits from the program's own classes, other than methods. */
export function showInherited(inspection: Inspection, object: object, level: number): string[] {
  const entries: string[] = [];
  const taken = appendAll<PropertyKey>(["constructor"], $ownKeys(object));
  let holder = $getPrototype(object);
  $append(inspection.ancestors, object);
  for (let count = 0; count < MAX_PROTOTYPES_SHOWN && holder !== null && !isBuiltInPrototype(holder); count++) {
    const keys = $ownKeys(holder);
    for (let i = 0; i < keys.length; i++) {
      if (indexOf(taken, keys[i]) >= 0 || $getOwn(holder, keys[i]) < 0 || typeof $foundValue() === "function") continue;
      const entry = showProperty(inspection, holder as Indexable, keys[i], level, false, object);
      $append(entries, inspection.options.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
    }
    appendAll(taken, keys);
    holder = $getPrototype(holder);
  }
  inspection.ancestors.length--;
  return entries;
}

export function sortEntries({ options }: Inspection, entries: string[], start: int): void {
  const count = entries.length - start;
  const items = $newValues(count, undefined);
  for (let i = 0; i < count; i++) $setItem(items, i, entries[start + i]);
  const byCodeUnits = (left: string, right: string): int => $compareStrings(left, right);
  $mergeSort(items, count, (typeof options.sorted === "function" ? options.sorted : byCodeUnits) as Callable);
  for (let i = 0; i < count; i++) entries[start + i] = $item(items, i);
}

function noteOmitted(entries: string[], count: number): string[] {
  if (count > 0) $append(entries, `... ${plural(count, "more item")}`);
  return entries;
}

/** The first index from `start` on that has an element, or the length. `keys` are those of a sparse array. */
function endOfHoles(array: unknown[], start: int, keys: PropertyKey[] | undefined): int {
  if (keys === undefined) {
    while (start < array.length && $getOwn(array, start) < 0) start++;
    return start;
  }
  for (let i = 0, index; typeof (index = $toKey(keys[i])) === "number"; i++) if (index > start) return index;
  return array.length;
}

export function showArray(inspection: Inspection, array: unknown[], level: number): string[] {
  const entries: string[] = [];
  const keys = $kindOf(array) === Kind.ArraySparse ? $ownKeys(array) : undefined;
  let index = 0;
  while (index < array.length && entries.length < inspection.maxItems) {
    if ($getOwn(array, index) >= 0) {
      $append(entries, showElement(inspection, array, index++, level));
    } else {
      const end = endOfHoles(array, index, keys);
      $append(entries, inspection.style(`<${plural(end - index, "empty item")}>`, "undefined"));
      index = end;
    }
  }
  return noteOmitted(entries, array.length - index);
}

export function showTypedArray(inspection: Inspection, array: Indexable, length: int, level: number): string[] {
  const entries: string[] = [];
  for (let i = 0; i < min(length, inspection.maxItems); i++) $append(entries, showPrimitive(inspection, array[i]));
  noteOmitted(entries, length - entries.length);
  if (inspection.options.showHidden) {
    const keys = ["BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset"];
    for (let i = 0; i < keys.length; i++)
      $append(entries, `[${keys[i]}]: ${showValue(inspection, array[keys[i]], level)}`);
    const byteLength = showPrimitive(inspection, (array.buffer as Indexable).byteLength);
    $append(entries, `[buffer]: ArrayBuffer { [byteLength]: ${byteLength} }`);
  }
  return entries;
}

export function showBytes(inspection: Inspection, buffer: object): string[] {
  const bytes = bytesOf(buffer);
  if (bytes === undefined) return [inspection.style("(detached)", "special")];
  const count = min(bytes.length, inspection.maxItems);
  let text = "";
  for (let i = 0; i < count; i++) text += (i > 0 ? " " : "") + hexText(bytes[i], 2, false);
  if (count < bytes.length) text += ` ... ${plural(bytes.length - count, "more byte")}`;
  return [`${inspection.style("[Uint8Contents]", "special")}: <${text}>`];
}

export function showCollection(inspection: Inspection, collection: object, level: number): string[] {
  const items = previewCollection(collection, inspection.maxItems);
  const entries: string[] = [];
  for (let i = 0; i < items.length; i++) {
    if ($kindOf(collection) === Kind.Set) {
      $append(entries, showNested(inspection, items[i], level));
    } else {
      const pair = items[i] as unknown[];
      $append(entries, `${showNested(inspection, pair[0], level)} => ${showNested(inspection, pair[1], level)}`);
    }
  }
  return noteOmitted(entries, sizeOf(collection) - items.length);
}

/** `[ first, second ]`, whose brackets are not a level of depth. */
export function showPair(
  inspection: Inspection,
  open: string,
  pair: unknown[],
  level: number,
  indents: boolean,
): string {
  const show = indents ? showNested : showValue;
  const entries = [show(inspection, pair[0], level), show(inspection, pair[1], level)];
  const form: Form = { base: "", open, close: "]", keys: [], contents: undefined, isList: false };
  return layOut(inspection, form, entries, level, pair);
}

export function showIterator(inspection: Inspection, iterator: object, level: number): string[] {
  const items = previewIterator(iterator, Infinity);
  const entries: string[] = [];
  inspection.indentation += 2;
  for (let i = 0; i < min(items.length, inspection.maxItems); i++) {
    const item = items[i];
    const isPair = yieldsEntries(iterator) && isObject(item);
    $append(
      entries,
      isPair ? showPair(inspection, "[", item as never, level, false) : showValue(inspection, item, level),
    );
  }
  inspection.indentation -= 2;
  return noteOmitted(entries, items.length - entries.length);
}

export function showPromise(inspection: Inspection, promise: object, level: number): string[] {
  const state = promiseState(promise);
  if (state === PromiseState.Pending) return [inspection.style("<pending>", "special")];
  const result = showNested(inspection, promiseResult(promise), level);
  return [state === PromiseState.Fulfilled ? result : `${inspection.style("<rejected>", "special")} ${result}`];
}

export function showExports(inspection: Inspection, namespace: Indexable, level: number): string[] {
  const keys = $ownKeys(namespace);
  const entries: string[] = [];
  for (let i = 0; i < keys.length && typeof keys[i] === "string"; i++) {
    try {
      $append(entries, showProperty(inspection, namespace, keys[i], level, false, namespace));
    } catch {
      $append(entries, `${showKey(inspection, keys[i], true)}: ${inspection.style("<uninitialized>", "special")}`);
    }
  }
  return entries;
}
