// Methods of the host's objects that are linked only into a program that names them.
import { lazyPart } from "../es/module/import.ts";
import { notImplemented } from "./errors.ts";

/** `name` is a row of stdlib/web/globals.ts, such as ".mark". */
export function callPart(name: string, args: unknown[]): unknown {
  const part = lazyPart(name);
  if (part === undefined) throw notImplemented(`Calling ${name}() by a computed name`);
  return $apply(part, undefined, args);
}
