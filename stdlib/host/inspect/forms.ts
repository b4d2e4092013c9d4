// Chooses the form in which `inspect` shows each kind of object.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { yieldsEntries } from "../../es/collection/iterator.ts";
import { sizeOf } from "../../es/collection/table.ts";
import { describe } from "../../es/error/describe.ts";
import { isClass } from "../../es/function/function.ts";
import { isNamespace } from "../../es/module/namespace.ts";
import { symbolIterator } from "../../es/symbol/well-known.ts";
import { appendAll } from "../text.ts";
import {
  keysOf,
  showArray,
  showBytes,
  showCollection,
  showExports,
  showIterator,
  showPromise,
  showTypedArray,
} from "./contents.ts";
import { isError, showError } from "./errors.ts";
import { dateText, isArguments, regExpText } from "./internals.ts";
import type { Form } from "./layout.ts";
import { fallbackName, type Names, tagSuffix, title } from "./names.ts";
import { type Inspection, withoutColor } from "./options.ts";
import { showPrimitive } from "./primitives.ts";

function braced(heading: string, keys: Form["keys"], contents: Form["contents"]): Form {
  return { base: "", open: heading === "" ? "{" : `${heading} {`, close: "}", keys, contents, isList: false };
}

/** With no properties, the base alone is shown, in this style. */
function based(inspection: Inspection, base: string, keys: Form["keys"], style?: string): Form {
  const shown = keys.length === 0 && style !== undefined ? inspection.style(base, style) : base;
  return { base: shown, open: "{", close: "}", keys, contents: undefined, isList: false };
}

function listForm(inspection: Inspection, list: Indexable, names: Names, isTyped: boolean): Form {
  const length = isTyped ? $viewLength(list) : (list.length as int);
  const isPlain = names.className === "Array" && names.tag === "";
  const open = isPlain ? "[" : `${title(names, isTyped ? fallbackName(list) : "Array", `(${length})`)} [`;
  const { showHidden } = inspection.options;
  // Listing the keys takes time for each element.
  const keys = $hasNamedProperties(list) ? keysOf(inspection, list, true) : showHidden && !isTyped ? ["length"] : [];
  const contents = (level: number): string[] =>
    isTyped ? showTypedArray(inspection, list, length, level) : showArray(inspection, list as never, level);
  return { base: "", open, close: "]", keys, contents: length > 0 || showHidden ? contents : undefined, isList: true };
}

function classText(value: Indexable, names: Names): string {
  const { className } = names;
  let text = `class ${($getOwn(value, "name") >= 0 && value.name) || "(anonymous)"}`;
  if (className !== "Function" && className !== null) text += ` [${className}]`;
  const parent = className === null ? "[null prototype]" : ($getPrototype(value) as Indexable).name;
  return `[${text}${tagSuffix(names)}${parent ? ` extends ${parent}` : ""}]`;
}

function functionText(value: Indexable, names: Names): string {
  if (isClass(value)) return classText(value, names);
  const flags = $codeFlags(value);
  const type = `${flags & CodeFlag.Async ? "Async" : ""}${flags & CodeFlag.Generator ? "Generator" : ""}Function`;
  const { className } = names;
  const { name } = value;
  const label = name === "" ? " (anonymous)" : `: ${typeof name === "string" ? name : describe(name)}`;
  const text = `[${type}${className === null ? " (null prototype)" : ""}${label}]`;
  return (className === type || className === null ? text : `${text} ${className}`) + tagSuffix(names);
}

function wrapperForm(inspection: Inspection, wrapper: object, names: Names): Form {
  const value = $slot(wrapper, 0);
  const type = ["String", "Number", "Boolean", "Symbol", "BigInt"][$kindOf(wrapper) - Kind.StringObject];
  const { className } = names;
  const subclass = className === type ? "" : ` (${className ?? "null prototype"})`;
  const base = `[${type}${subclass}: ${showPrimitive({ ...inspection, style: withoutColor }, value)}]${tagSuffix(names)}`;
  return based(inspection, base, keysOf(inspection, wrapper, typeof value === "string"), typeof value);
}

function withTitle(names: Names, usual: string, text: string): string {
  const heading = title(names, usual, "");
  return heading === usual ? text : `${heading} ${text}`;
}

function iterableForm(inspection: Inspection, value: Indexable, names: Names, kind: Kind): Form | undefined {
  if (kind >= Kind.ArrayInt && kind <= Kind.BigUint64Array)
    return listForm(inspection, value, names, kind > Kind.ArraySparse);
  if (kind === Kind.Map || kind === Kind.Set) {
    const size = sizeOf(value);
    const heading = title(names, kind === Kind.Map ? "Map" : "Set", `(${size})`);
    const contents = (level: number): string[] => showCollection(inspection, value, level);
    return braced(heading, keysOf(inspection, value, false), size > 0 ? contents : undefined);
  }
  if (kind !== Kind.MapIterator && kind !== Kind.SetIterator) return undefined;
  const heading = `[${kind === Kind.MapIterator ? "Map" : "Set"} ${yieldsEntries(value) ? "Entries" : "Iterator"}]`;
  return braced(heading, keysOf(inspection, value, false), (level) => showIterator(inspection, value, level));
}

export function formOf(inspection: Inspection, value: Indexable, names: Names): Form {
  const kind = $kindOf(value);
  if (kind !== Kind.Object && (names.className === null || $hasProperty(value, symbolIterator))) {
    const form = iterableForm(inspection, value, names, kind);
    if (form !== undefined) return form;
  }
  if (kind >= Kind.StringObject && kind <= Kind.BigIntObject && names.className !== "Object")
    return wrapperForm(inspection, value, names);
  if (isNamespace(value))
    return braced("[Module: null prototype]", [], (level) => showExports(inspection, value, level));
  const keys = keysOf(inspection, value, false);
  if (kind === Kind.Function) return based(inspection, functionText(value, names), keys, "special");
  if (isArguments(value)) return braced("[Arguments]", keys, undefined);
  if (names.className === "Object") return braced(names.tag === "" ? "" : title(names, "Object", ""), keys, undefined);
  if (isError(value)) return based(inspection, showError(inspection, value, names, keys), keys);
  const heading = title(names, kind === Kind.Object ? "Object" : fallbackName(value), "");
  switch (kind) {
    case Kind.RegExp:
      return based(inspection, withTitle(names, "RegExp", regExpText(value)), keys, "regexp");
    case Kind.Date:
      return based(inspection, withTitle(names, "Date", dateText(value)), keys, "date");
    case Kind.ArrayBuffer:
    case Kind.SharedArrayBuffer:
      return braced(heading, appendAll<string | symbol>(["byteLength"], keys), () => showBytes(inspection, value));
    case Kind.DataView:
      return braced(heading, appendAll<string | symbol>(["byteLength", "byteOffset", "buffer"], keys), undefined);
    case Kind.Promise:
      return braced(heading, keys, (level) => showPromise(inspection, value, level));
    case Kind.WeakMap:
    case Kind.WeakSet:
      return braced(heading, keys, () => [inspection.style("<items unknown>", "special")]);
    default:
      return braced(heading, keys, undefined);
  }
}
