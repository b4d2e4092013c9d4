// The global object of a REPL.
import { Console } from "../console.ts";
import { builtinModules } from "../module/builtins.ts";
import { createRequire } from "../module/create-require.ts";
import { Module } from "../module/module.ts";
import { resolve } from "../path/functions.ts";
import { createContext, DONT_CONTEXTIFY } from "../vm/context.ts";

export const publicModules = builtinModules.filter((name) => !name.startsWith("node:"));

function defineHidden(context: object, name: string, value: unknown): void {
  Object.defineProperty(context, name, { value, writable: true, configurable: true });
}

function newGlobalObject(output: object): object {
  const context = createContext(DONT_CONTEXTIFY);
  const host = globalThis as unknown as Indexable;
  for (const name of Object.getOwnPropertyNames(host)) {
    const set = (value: unknown): void => defineHidden(context, name, value);
    if (!Object.hasOwn(context, name))
      Object.defineProperty(context, name, { get: () => host[name], set, configurable: true });
  }
  defineHidden(context, "global", context);
  defineHidden(context, "console", Reflect.construct(Console, [output]));
  return context;
}

/** Each of Node's modules is a global there, which loads it when it is first read. */
export function createReplContext(useGlobal: boolean, output: object): object {
  const context = useGlobal ? globalThis : newGlobalObject(output);
  const require = createRequire(resolve("repl")) as Callable;
  defineHidden(context, "module", Object.assign(new Module("<repl>"), { paths: Module._nodeModulePaths(".") }));
  defineHidden(context, "require", require);
  for (const name of publicModules) {
    const set = (value: unknown): void => defineHidden(context, name, value);
    if (!name.includes("/") && !Object.hasOwn(context, name))
      Object.defineProperty(context, name, { get: () => require(name), set, configurable: true });
  }
  return context;
}
