// What Web IDL gives every interface.
import { inspect } from "../host/inspect/inspect.ts";

/** Makes the members enumerable, and tags the instances. */
export function defineInterface(type: { name: string; prototype: object }): void {
  for (const key of Object.getOwnPropertyNames(type.prototype))
    if (key !== "constructor") Object.defineProperty(type.prototype, key, { enumerable: true });
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
}

/** A missing argument must not pass for the text "undefined". */
export function requireArguments(method: string, count: int, needed: int): void {
  if (count >= needed) return;
  throw new TypeError(`${method}: ${needed} argument${needed > 1 ? "s" : ""} required, but ${count} found.`);
}

/** For a custom inspection: the class's name, and `fields` in place of the private state. */
export function showAs(instance: object, fields: object, depth: number | null, options: object): string {
  const { name } = instance.constructor;
  return depth !== null && depth < 0 ? `[${name}]` : `${name} ${inspect(fields, { ...options, depth })}`;
}

/** The method with which an instance copies itself for `structuredClone`. */
export const kClone = Symbol("kClone");
/** Gives the function that moves an instance into a new one, or undefined if it has been closed or moved. */
export const kTransfer = Symbol("kTransfer");
