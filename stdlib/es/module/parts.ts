// The globals, and the parts of core objects, that evaluate a module when they are first read.
import { Attr } from "../../../layout/kinds.ts";
import { globalObject } from "../../global.ts";
import { notImplemented } from "../../host/errors.ts";
import { includes, split } from "../../host/text.ts";
import { findCompiler } from "../dynamic.ts";
import { evaluateNow } from "./evaluate.ts";
import type { ModuleRecord } from "./record.ts";

export function exportOf(record: () => ModuleRecord, read: () => unknown): unknown {
  evaluateNow(record());
  return read();
}

/** An accessor that gives way to a plain property at its first use. */
export function defineOnFirstUse(holder: object, key: string, make: () => unknown, attrs: int): void {
  const set = (value: unknown): unknown => {
    $defineOwn(holder, key, value, undefined, undefined, attrs | Attr.Hidden | Attr.HasData);
    return value;
  };
  const get = (): unknown => set(make());
  $defineOwn(holder, key, undefined, get, set, attrs | Attr.Configurable | Attr.HasAccessor);
}

const ENUMERABLE_GLOBALS = " atob btoa crypto fetch navigator structuredClone ";

/** The names that `defineGlobal` or `defineUnlinkedGlobals` has been given. */
export const lazyGlobals = $createObject(null) as Record<string, true | undefined>;

/** `name` may be that of a global's property, as in "process.features". */
export function defineGlobal(name: string, make: () => unknown): void {
  lazyGlobals[name] = true;
  const dot = $indexOfText(name, ".", 0);
  const holder = dot < 0 ? globalObject : ((globalObject as Indexable)[$substring(name, 0, dot)] as object);
  const attrs = includes(ENUMERABLE_GLOBALS, ` ${name} `) ? Attr.Enumerable : Attr.None;
  defineOnFirstUse(holder, $substring(name, dot + 1, name.length), make, attrs);
}

export function defineLazyGlobal(name: string, record: () => ModuleRecord, read: () => unknown): void {
  defineGlobal(name, () => exportOf(record, read));
}

/** `names` has spaces between them. */
export function defineUnlinkedGlobals(names: string): void {
  const list = split(names, " ");
  for (let i = 0; i < list.length; i++) {
    const name = list[i];
    const compile = (): unknown => {
      const compiler = findCompiler();
      if (compiler === undefined)
        throw notImplemented(`Reaching the global ${name} by a name that the program never spells`);
      return compiler.compileGlobal(name);
    };
    lazyGlobals[name] = true;
    defineOnFirstUse(globalObject, name, compile, Attr.None);
  }
}

const parts = $createObject(null) as Record<string, (() => unknown) | undefined>;

export function defineLazyPart(name: string, record: () => ModuleRecord, read: () => unknown): void {
  parts[name] = () => exportOf(record, read);
}

/** src/lower/carried-files.ts describes the list. */
export function defineCarriedFiles(list: () => unknown[]): void {
  parts[".carriedFiles"] = list;
}

/** `SharedModules` in stdlib/node/module/compiled.ts describes the list. */
export function defineLoader(record: () => ModuleRecord, read: () => unknown, list: () => unknown[]): void {
  defineLazyPart(".loader", record, read);
  parts[".sharedModules"] = list;
}

/** What stdlib/web/globals.ts exports under a name that starts with a dot, or undefined if it is not linked in. */
export function linkedPart(name: string): unknown {
  return parts[name]?.();
}

/** The same, for a part that is wanted now. An executable that has the compiler can make any. */
export function lazyPart(name: string): unknown {
  return name in parts ? linkedPart(name) : findCompiler()?.compileGlobal(name);
}
