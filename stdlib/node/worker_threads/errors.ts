// Takes what a worker threw to its parent. Unlike in a message, an error keeps its name and its other properties.
import { Kind } from "../../../layout/kinds.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { structuredClone } from "../../web/structured-clone.ts";

const ERROR_TYPES = [TypeError, RangeError, URIError, SyntaxError, ReferenceError, EvalError, Error];

export type PackedError =
  | { form: "error"; type: int; properties: [key: string, value: PackedError, isEnumerable: boolean][] }
  | { form: "symbol"; description: string }
  | { form: "value"; value: unknown };

/** Its own and those that it inherits from the program's classes, with each getter's value. */
function packProperties(error: object, type: int, seen: Set<unknown>): [string, PackedError, boolean][] {
  const properties = new Map<string, [string, PackedError, boolean]>();
  const end = ERROR_TYPES[type].prototype;
  for (let holder = error; holder !== null && holder !== end; holder = Object.getPrototypeOf(holder)) {
    for (const key of Object.getOwnPropertyNames(holder)) {
      try {
        const value = (error as Indexable)[key];
        if (typeof value === "function" || seen.has(value) || properties.has(key)) continue;
        properties.set(key, [key, packError(value, seen), Object.prototype.propertyIsEnumerable.call(holder, key)]);
      } catch {
        // A getter that throws has no value to send.
      }
    }
  }
  return [...properties.values()];
}

export function packError(thrown: unknown, seen = new Set<unknown>()): PackedError {
  if (typeof thrown === "symbol") return { form: "symbol", description: thrown.description ?? "" };
  const type = $kindOf(thrown) === Kind.Error ? ERROR_TYPES.findIndex((each) => thrown instanceof each) : -1;
  if (type >= 0)
    return { form: "error", type, properties: packProperties(thrown as object, type, new Set(seen).add(thrown)) };
  try {
    return { form: "value", value: structuredClone(thrown) };
  } catch {
    return { form: "value", value: inspect(thrown) };
  }
}

export function unpackError(packed: PackedError): unknown {
  if (packed.form === "value") return packed.value;
  if (packed.form === "symbol") return Symbol.for(packed.description);
  const error = new ERROR_TYPES[packed.type]();
  delete error.stack;
  for (const [key, value, enumerable] of packed.properties)
    Object.defineProperty(error, key, { value: unpackError(value), enumerable, writable: true, configurable: true });
  return error;
}
