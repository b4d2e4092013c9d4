// Code that is linked only into a program that spells a name. stdlib/web/globals.ts lists it.
import { lazyPart } from "../../es/module/import.ts";
import { notImplemented } from "../../host/errors.ts";

/** `names` are rows of that table for one value. */
export function findPart<Part>(...names: string[]): Part | undefined {
  for (const name of names) {
    const part = lazyPart(`.${name}`);
    if (part !== undefined) return part as Part;
  }
  return undefined;
}

export function requirePart<Part>(name: string): Part {
  const part = findPart<Part>(name);
  if (part === undefined) throw notImplemented(`Reaching ${name} by a computed name`);
  return part;
}
