// Code that is linked only into a program that spells a name. stdlib/web/globals.ts lists it.
import { lazyPart, linkedPart } from "../../es/module/parts.ts";
import { notImplemented } from "../../host/errors.ts";

export function findPart<Part>(name: string): Part | undefined {
  return linkedPart(`.${name}`) as Part | undefined;
}

export function requirePart<Part>(name: string, feature = name): Part {
  const part = lazyPart(`.${name}`) as Part | undefined;
  if (part === undefined) throw notImplemented(`Reaching ${feature} by a computed name`);
  return part;
}

/** Stands for a function or a class that is not linked in. Where the executable has the compiler, its first use makes it. */
export function deferred(name: string, find: () => Function): Function {
  function standIn(this: unknown, ...args: unknown[]): unknown {
    const target: unknown = new.target;
    const made = find();
    standIn.prototype = made.prototype;
    return target
      ? Reflect.construct(made, args, target === standIn ? made : (target as Function))
      : made.apply(this, args);
  }
  return Object.defineProperty(standIn, "name", { value: name });
}

/** An object of a module's functions, which that table lists under each of their names; or else stand-ins for them. */
export function linkedFunctions<Part>(module: string, ...names: string[]): Part {
  const standIn = (name: string): Function =>
    deferred(name, () => requirePart<Record<string, Function>>(name, `${module}.${name}`)[name]);
  return (
    names.map(findPart<Part>).find(Boolean) ?? (Object.fromEntries(names.map((name) => [name, standIn(name)])) as Part)
  );
}
