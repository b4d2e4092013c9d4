// What `inspect` calls an object: its class and its tag.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { isEnumerable } from "../../es/object/descriptor.ts";
import { builtinTag } from "../../es/object/prototype.ts";
import { symbolToStringTag } from "../../es/symbol/well-known.ts";
import { inspect } from "./inspect.ts";
import type { Inspection } from "./options.ts";

export interface Names {
  /** Null for an object with no prototype. */
  readonly className: string | null;
  readonly tag: string;
}

/** The value of an own data property. */
export function ownValue(object: object, key: PropertyKey): unknown {
  return $getOwn(object, key) < 0 ? undefined : $foundValue();
}

export function isBuiltInPrototype(object: object): boolean {
  const constructor = ownValue(object, "constructor");
  return $kindOf(constructor) === Kind.Function && ($codeFlags(constructor) & CodeFlag.Library) !== 0;
}

function isInstance(value: object, constructor: Function): boolean {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

/** Empty if there is none, or if its getter throws. */
function readTag(value: Indexable): string {
  try {
    const tag = value[symbolToStringTag];
    return typeof tag === "string" ? tag : "";
  } catch {
    return "";
  }
}

/** For an object that no constructor claims. */
export function fallbackName(value: Indexable): string {
  return readTag(value) || builtinTag(value);
}

function classNameOf(inspection: Inspection, value: object, level: number): string | null {
  for (let holder: object | null = value; holder !== null; holder = $getPrototype(holder)) {
    const constructor = ownValue(holder, "constructor");
    if (typeof constructor === "function" && constructor.name !== "" && isInstance(value, constructor))
      return `${constructor.name}`;
  }
  const proto = $getPrototype(value);
  if (proto === null) return null;
  if (level > inspection.depth) return `${builtinTag(value)} <Complex prototype>`;
  const protoName =
    classNameOf(inspection, proto, level + 1) ??
    inspect(proto, { ...inspection.options, customInspect: false, depth: -1 });
  return `${builtinTag(value)} <${protoName}>`;
}

function tagOf(inspection: Inspection, value: Indexable): string {
  const tag = readTag(value);
  if (tag === "") return "";
  const isListed = inspection.options.showHidden
    ? $getOwn(value, symbolToStringTag) >= 0
    : isEnumerable(value, symbolToStringTag);
  return isListed ? "" : tag;
}

export function namesOf(inspection: Inspection, value: Indexable, level: number): Names {
  return { className: classNameOf(inspection, value, level), tag: tagOf(inspection, value) };
}

/** Whether the tag is a whole word of the class's name, as "Map" is of "MapCache". */
function containsWord(name: string, word: string): boolean {
  const at = $indexOfText(name, word, 0);
  if (at < 0) return false;
  const next = at + word.length < name.length ? name[at + word.length] : "A";
  return next >= "A" && next <= "Z";
}

/** Such as `Cache(2) [Map]`. `fallback` names an object with no prototype. */
export function title({ className, tag }: Names, fallback: string, size: string): string {
  const name = className === null ? `[${fallback}${size}: null prototype]` : className + size;
  const repeatsName = className === null ? tag === fallback : containsWord(className, tag);
  return tag === "" || repeatsName ? name : `${name} [${tag}]`;
}

export function tagSuffix({ className, tag }: Names): string {
  return tag === "" || tag === className ? "" : ` [${tag}]`;
}
