// Naming values in error messages, as V8 does. Nothing here runs any code of the program's.
import { Kind } from "../../../layout/kinds.ts";
import { functionText } from "../function/function.ts";
import { builtinTag, objectToString } from "../object/prototype.ts";
import { isObject } from "../operations.ts";
import { isProxy, proxyTarget } from "../proxy/proxy.ts";
import { symbolDescriptiveString } from "../symbol/symbol.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { joinNameAndMessage } from "./error.ts";

const LONGEST_FUNCTION_TEXT = 128;

/** The value of an own or inherited data property. An accessor or a scripted object gives undefined. */
export function peekProperty(object: object, key: PropertyKey): unknown {
  for (let holder: object | null = object; holder !== null; holder = $getPrototype(holder)) {
    if (isProxy(holder) || $kindOf(holder) === Kind.Scripted) return undefined;
    if ($getOwn(holder, key) >= 0) return $foundValue();
  }
  return undefined;
}

function peekString(object: object, key: PropertyKey): string {
  const value = peekProperty(object, key);
  return typeof value === "string" ? value : "";
}

/** Empty if it is not known. */
export function constructorName(object: object): string {
  const constructor = peekProperty(object, "constructor");
  return typeof constructor === "function" ? peekString(constructor, "name") : "";
}

function describeFunction(callable: object): string {
  const text = functionText(callable);
  if (text.length <= LONGEST_FUNCTION_TEXT) return text;
  return `${$substring(text, 0, 111)}...<omitted>...${$substring(text, text.length - 2, text.length)}`;
}

function describeObject(object: object): string {
  while (isProxy(object)) {
    const target = proxyTarget(object);
    if (target === null) return "null";
    object = target;
  }
  if (typeof object === "function") return describeFunction(object);
  if ($kindOf(object) === Kind.Error)
    return joinNameAndMessage(peekString(object, "name"), peekString(object, "message"));
  if (peekProperty(object, "toString") === objectToString) {
    const name = constructorName(object);
    if (name !== "") return `#<${name}>`;
  }
  return `[object ${peekString(object, symbolToStringTag) || builtinTag(object)}]`;
}

export function describe(value: unknown): string {
  if (typeof value === "symbol") return symbolDescriptiveString(value);
  return isObject(value) ? describeObject(value) : `${value}`;
}

/** How V8 names a value that came from no expression: `number 5`, `string "a"`, `object`. */
export function describeWithType(value: unknown): string {
  if (typeof value === "string") return `string "${value}"`;
  const isSpelt = value === null || typeof value === "number" || typeof value === "boolean";
  return isSpelt ? `${typeof value} ${value}` : typeof value;
}
