// Code that is linked only into a program that spells a name. stdlib/web/globals.ts lists it.
import { lazyPart } from "../../es/module/import.ts";
import { notImplemented } from "../../host/errors.ts";
import { unimplemented } from "./stand-ins.ts";

export function findPart<Part>(name: string): Part | undefined {
  return lazyPart(`.${name}`) as Part | undefined;
}

/** An object of a module's functions, which that table lists under each of their names; or else stand-ins for them. */
export function linkedFunctions<Part>(module: string, ...names: string[]): Part {
  const standIns = names.map((name) => [name, unimplemented(`Reaching ${module}.${name} by a computed name`)]);
  return names.map(findPart<Part>).find(Boolean) ?? Object.fromEntries(standIns);
}

export function requirePart<Part>(name: string): Part {
  const part = findPart<Part>(name);
  if (part === undefined) throw notImplemented(`Reaching ${name} by a computed name`);
  return part;
}
