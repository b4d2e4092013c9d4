// `require` and `module`.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { codedError, requireString } from "../../host/errors.ts";
import { startsWith } from "../../host/text.ts";
import { makeError } from "../error/create.ts";
import { toObject } from "../operations.ts";
import { evaluate, evaluateNow, isAsync } from "./evaluate.ts";
import { createNamespace } from "./namespace.ts";
import { entries, findRequest, folderOf, type ModuleRecord, recordsByPath, type Request, Status } from "./record.ts";

let mainRecord: ModuleRecord | undefined = undefined;
const cache = $createObject(null) as Record<string, Indexable | undefined>;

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

function searchPaths(folder: string): string[] {
  const paths: string[] = [];
  for (; folder !== "/" && folder[0] === "/"; folder = folderOf(folder)) {
    if (folder !== `${folderOf(folder)}/node_modules`) $append(paths, `${folder}/node_modules`);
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
  $defineData(object, "require", (specifier: unknown) => requireFrom(record, specifier), Attr.Hidden);
  if (parent !== undefined) $append(moduleObject(parent).children as object[], object);
  return object;
}

/** A module's variables are static, so it runs once: one that failed throws the same error again. */
export function loadCommonJs(record: ModuleRecord, parent?: ModuleRecord): unknown {
  const object = moduleObject(record, parent);
  if (record.status !== Status.Failed) cache[record.path] = object;
  const isFirst = record.status === Status.New;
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

function requireEsModule(record: ModuleRecord, namespace: Indexable): unknown {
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

function notFound(from: ModuleRecord, specifier: string): object {
  if (startsWith(specifier, "node:"))
    return codedError(ErrorType.Plain, "ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${specifier}`);
  const stack: unknown[] = [];
  let message = `Cannot find module '${specifier}'\nRequire stack:`;
  for (let object: Indexable | undefined = moduleObject(from); object; object = object.parent as Indexable) {
    $append(stack, object.filename);
    message += `\n- ${object.filename}`;
  }
  const error = makeError(ErrorType.Plain, message);
  $defineElement(error, "code", "MODULE_NOT_FOUND");
  $defineElement(error, "requireStack", stack);
  return error;
}

function resolveRequest(from: ModuleRecord, specifier: unknown): Request {
  requireString(specifier, "id");
  const request = findRequest(from, `require ${specifier}`);
  if (request === undefined) throw notFound(from, specifier);
  return request;
}

function requireFrom(from: ModuleRecord, specifier: unknown): unknown {
  const { path, record, namespace } = resolveRequest(from, specifier);
  if (cache[path] !== undefined) return cache[path].exports;
  if (record === undefined) throw notFound(from, specifier as string);
  return namespace === undefined ? loadCommonJs(record(), from) : requireEsModule(record(), namespace());
}

/** Null for a module of Node's, if it is named as one. */
function resolutionPaths(from: ModuleRecord, specifier: unknown): string[] | null {
  requireString(specifier, "request");
  if (startsWith(findRequest(from, `require ${specifier}`)?.path ?? specifier, "node:")) return null;
  return startsWith(specifier, ".") ? [folderOf(from.path)] : searchPaths(folderOf(from.path));
}

export function requireFunction(record: ModuleRecord): object {
  if (record.require !== undefined) return record.require;
  const require = (specifier: unknown): unknown => requireFrom(record, specifier);
  const resolve = (specifier: unknown): unknown => {
    const { path } = resolveRequest(record, specifier);
    return startsWith(path, "node:") ? specifier : path;
  };
  $defineElement(resolve, "paths", (specifier: unknown) => resolutionPaths(record, specifier));
  $defineElement(require, "resolve", resolve);
  $defineElement(require, "main", mainRecord?.object);
  $defineElement(require, "extensions", $createObject(null));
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
