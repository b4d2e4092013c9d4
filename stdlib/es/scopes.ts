// The names that are found at run time: globals, the properties of a `with` object, and `eval`.
import { Attr, ErrorType } from "../../layout/kinds.ts";
import { globalObject } from "../global.ts";
import { makeError } from "./error/create.ts";
import { refuseDynamicCode } from "./function/function.ts";
import { isObject } from "./operations.ts";
import { symbolUnscopables } from "./symbol/well-known.ts";
import { throwFailedSet } from "./syntax.ts";

function notDefined(name: string): object {
  return makeError(ErrorType.Reference, `${name} is not defined`);
}

export function hasWithBinding(object: Indexable, name: string): boolean {
  if (!$hasProperty(object, name)) return false;
  const unscopables = object[symbolUnscopables];
  return !isObject(unscopables) || !unscopables[name];
}

export function getWithBinding(object: Indexable, name: string, strict: boolean): unknown {
  if ($hasProperty(object, name)) return object[name];
  if (strict) throw notDefined(name);
  return undefined;
}

export function setWithBinding(object: object, name: string, value: unknown, strict: boolean): void {
  if (!$hasProperty(object, name) && strict) throw notDefined(name);
  if (!$setWithReceiver(object, name, value, object) && strict) throwFailedSet(object, name);
}

export function assignGlobal(name: string, value: unknown, strict: boolean): void {
  setWithBinding(globalObject, name, value, strict);
}

export function checkGlobalLexical(name: string): void {
  const attrs = $getOwn(globalObject, name);
  if (attrs >= 0 && !(attrs & Attr.Configurable))
    throw makeError(ErrorType.Syntax, `Identifier '${name}' has already been declared`);
}

export function declareGlobalFunction(name: string, value: unknown): void {
  $defineData(globalObject, name, value, Attr.Writable | Attr.Enumerable);
}

export function declareGlobalVariable(name: string): void {
  if ($getOwn(globalObject, name) < 0) declareGlobalFunction(name, undefined);
}

/** A call with constant text never gets here: that text is compiled. @name eval */
export function evalFunction(text: unknown): unknown {
  return typeof text === "string" ? refuseDynamicCode() : text;
}
