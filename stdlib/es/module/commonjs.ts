// `require` and `module`.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { publishers } from "../../host/channels.ts";
import { codedError, requireString } from "../../host/errors.ts";
import { endsWith, startsWith } from "../../host/text.ts";
import { makeError } from "../error/create.ts";
import { toObject } from "../operations.ts";
import { evaluate, evaluateNow, isAsync } from "./evaluate.ts";
import { findLoader, loading } from "./loader.ts";
import { createNamespace } from "./namespace.ts";
import { defineOnFirstUse } from "./parts.ts";
import { entries, findRequest, folderOf, type ModuleRecord, recordsByPath, type Request, Status } from "./record.ts";

let mainRecord: ModuleRecord | undefined = undefined;
export const cache = $createObject(null) as Record<string, Indexable | undefined>;
/** Under it, a `module` has its record. */
export const recordKey = $newSymbol("record", true);

/** The loader's `Module` takes it over. */
export const modulePrototype: object = createModulePrototype();

function createModulePrototype(): object {
  const prototype = {
    require(this: Indexable, specifier: unknown): unknown {
      return requireFrom(this[recordKey] as ModuleRecord, specifier);
    },
  };
  defineOnFirstUse(
    prototype,
    "constructor",
    () => findLoader()?.Module ?? $getPrototype(prototype)!.constructor,
    Attr.None,
  );
  return prototype;
}

export function mainModule(): Indexable | undefined {
  return mainRecord?.object;
}

export function isMain(record: ModuleRecord): boolean {
  return record === mainRecord;
}

/** Gives undefined for CommonJS; for an ES module, true, or a promise if it may have more to do. */
export function runMainModule(own: ModuleRecord): unknown {
  const record = (mainRecord = entries.main ?? own);
  if (record.kind === "commonjs") return void loadCommonJs(record);
  if (isAsync(record)) return evaluate(record);
  evaluateNow(record);
  return true;
}

export function searchPaths(folder: string): string[] {
  const paths: string[] = [];
  for (; folder !== "/" && folder[0] === "/"; folder = folderOf(folder)) {
    if (!endsWith(folder, "/node_modules")) $append(paths, `${folder}/node_modules`);
  }
  $append(paths, "/node_modules");
  return paths;
}

/** `parent` counts only the first time. */
export function moduleObject(record: ModuleRecord, parent?: ModuleRecord): Indexable {
  if (record.object !== undefined) return record.object;
  const { path } = record;
  const folder = folderOf(path);
  const id = isMain(record) ? "." : path;
  const object = {
    __proto__: modulePrototype,
    id,
    path: folder,
    exports: {},
    filename: path,
    loaded: false,
    children: [],
    paths: searchPaths(folder),
  };
  record.object = object;
  $defineData(
    object,
    "parent",
    parent !== undefined ? moduleObject(parent) : isMain(record) ? null : undefined,
    Attr.Hidden,
  );
  $defineData(object, recordKey, record, Attr.Configurable);
  if (parent !== undefined) $append(moduleObject(parent).children as object[], object);
  return object;
}

/** A module's variables are static, so it runs once: one that failed throws the same error again. The loader may compile it anew. */
export function loadCommonJs(record: ModuleRecord, parent?: ModuleRecord): unknown {
  const object = moduleObject(record, parent);
  const isFirst = record.status === Status.New;
  if (isFirst && record.path[0] === "/") cache[record.path] = object;
  try {
    evaluateNow(record);
  } catch (error) {
    delete cache[record.path];
    throw error;
  }
  if (isFirst) object.loaded = true;
  return object.exports;
}

/** Transpiled code looks for `__esModule` before it takes `default` for the default export. */
function withEsModuleFlag(namespace: Indexable): object {
  const keys = $ownKeys(namespace);
  const names: string[] = [];
  let isPlaced = false;
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (!isPlaced && (typeof key === "symbol" || key > "__esModule")) {
      $append(names, "__esModule");
      isPlaced = true;
    }
    if (typeof key === "string") $append(names, key);
  }
  return createNamespace(names, (index) => names[index] === "__esModule" || namespace[names[index]]);
}

export function requireEsModule(record: ModuleRecord, namespace: Indexable): unknown {
  if (isAsync(record)) {
    const message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
    throw codedError(ErrorType.Plain, "ERR_REQUIRE_ASYNC_MODULE", message);
  }
  const isBuiltin = startsWith(record.path, "node:");
  if (record.status === Status.Evaluating && !isBuiltin)
    throw codedError(
      ErrorType.Plain,
      "ERR_REQUIRE_CYCLE_MODULE",
      `Cannot require() ES Module ${record.path} in a cycle.`,
    );
  evaluateNow(record);
  if (isBuiltin) return "default" in namespace ? namespace.default : namespace;
  if ("module.exports" in namespace) return namespace["module.exports"];
  if (!("default" in namespace) || "__esModule" in namespace) return namespace;
  return (record.required ??= withEsModuleFlag(namespace));
}

export function notFound(from: Indexable | undefined, specifier: string): object {
  if (startsWith(specifier, "node:"))
    return codedError(ErrorType.Plain, "ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${specifier}`);
  const stack: unknown[] = [];
  let message = `Cannot find module '${specifier}'${from ? "\nRequire stack:" : ""}`;
  for (let object = from; object; object = object.parent as Indexable) {
    $append(stack, object.filename || object.id);
    message += `\n- ${object.filename || object.id}`;
  }
  const error = makeError(ErrorType.Plain, message);
  $defineElement(error, "code", "MODULE_NOT_FOUND");
  $defineElement(error, "requireStack", stack);
  return error;
}

/** Undefined if the loader must see to it. ingot's own modules are hidden from its hooks. */
function knownRequest(from: ModuleRecord, specifier: unknown): Request | undefined {
  if (loading.loader !== undefined && from.path[0] === "/") return undefined;
  requireString(specifier, "id");
  const request = findRequest(from, `require ${specifier}`);
  if (request === undefined && findLoader() === undefined) throw notFound(moduleObject(from), specifier);
  return request;
}

function requireFrom(from: ModuleRecord, specifier: unknown): unknown {
  const request = knownRequest(from, specifier);
  const cached = request && cache[request.path];
  if (cached !== undefined) return cached.exports;
  const record = request?.record?.();
  if (record && request!.namespace) return requireEsModule(record, request!.namespace());
  // One that has run, and has left the cache, runs again.
  const isSpent = record === undefined || (record.status !== Status.New && record.path[0] === "/");
  const loader = isSpent ? findLoader() : undefined;
  if (loader !== undefined) return loader.require(moduleObject(from), specifier);
  if (record === undefined) throw notFound(moduleObject(from), specifier as string);
  return loadCommonJs(record, from);
}

/** Null for a module of Node's, if it is named as one. */
function resolutionPaths(from: ModuleRecord, specifier: unknown): string[] | null {
  requireString(specifier, "request");
  if (startsWith(findRequest(from, `require ${specifier}`)?.path ?? specifier, "node:")) return null;
  return startsWith(specifier, ".") ? [folderOf(from.path)] : searchPaths(folderOf(from.path));
}

export function requireFunction(record: ModuleRecord): object {
  if (record.require !== undefined) return record.require;
  const load = (specifier: unknown): unknown =>
    loading.loader === undefined || record.path[0] !== "/"
      ? requireFrom(record, specifier)
      : $call1(moduleObject(record).require, record.object, specifier);
  const require = (specifier: unknown): unknown =>
    publishers.require ? publishers.require(() => load(specifier), specifier, record.path) : load(specifier);
  const resolve = (specifier: unknown, options: unknown): unknown => {
    const path = options !== undefined && findLoader() ? undefined : knownRequest(record, specifier)?.path;
    if (path === undefined) return findLoader()!.resolve(moduleObject(record), specifier, options);
    return startsWith(path, "node:") ? specifier : path;
  };
  $defineElement(resolve, "paths", (specifier: unknown) => resolutionPaths(record, specifier));
  $defineElement(require, "resolve", resolve);
  $defineElement(require, "main", mainRecord?.object);
  defineOnFirstUse(
    require,
    "extensions",
    () => findLoader()?.Module._extensions ?? $createObject(null),
    Attr.Enumerable,
  );
  $defineElement(require, "cache", cache);
  return (record.require = require);
}

/** For `createRequire`: the `require` of the module at `path`, if that has started. */
export function requireFunctionAt(path: string): object | undefined {
  const record = recordsByPath[path];
  return record && requireFunction(record);
}

/** What an ES module gets for a name that it imports from CommonJS. */
export function commonJsExport(exports: unknown, name: string): unknown {
  try {
    return $getOwn(toObject(exports), name) < 0 ? undefined : (exports as Indexable)[name];
  } catch {
    // Node too takes a getter that throws for undefined.
    return undefined;
  }
}

export function exportJson(module: Indexable, text: string): void {
  module.exports = $parseJson(text, false);
}
