// The names that are found at run time: the properties of a `with` object, and the variables that `eval` has added.
import { ErrorType, Kind } from "../../layout/kinds.ts";
import { makeError } from "./error/create.ts";
import { isObject } from "./operations.ts";
import { symbolUnscopables } from "./symbol/well-known.ts";
import { throwFailedSet } from "./syntax.ts";

export function notDefined(name: string): object {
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

/** It tells the object that holds a function's added variables from the object of a `with` statement. */
const VariablesPrototype: object = $builtinObject({ proto: null });

export function newVariableObject(): object {
  return $createObject(VariablesPrototype);
}

export function declareVariable(variables: Indexable, name: string): void {
  if (!$hasProperty(variables, name)) variables[name] = undefined;
}

/** The `this` of a call by a name that was found in `holder`. */
export function receiverOfWith(holder: object | undefined): object | undefined {
  return holder === undefined || ($kindOf(holder) === Kind.Object && $getPrototype(holder) === VariablesPrototype)
    ? undefined
    : holder;
}
