// Methods of the host's objects that are linked only into a program that names them.
import { lazyPart } from "../es/module/parts.ts";
import { notImplemented } from "./errors.ts";

/** `name` is a row of stdlib/web/globals.ts, such as ".mark". */
export function linkedPart(name: string): Callable {
  const part = lazyPart(name);
  if (part === undefined) throw notImplemented(`Calling ${name}() by a computed name`);
  return part as Callable;
}

export function callPart(name: string, args: unknown[]): unknown {
  return $apply(linkedPart(name), undefined, args);
}
