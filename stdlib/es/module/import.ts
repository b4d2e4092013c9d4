// `import()`, `import.meta`, and the globals that evaluate a module when they are first read.
import { Attr, ErrorType } from "../../../layout/kinds.ts";
import { globalObject } from "../../global.ts";
import { codedError, notImplemented } from "../../host/errors.ts";
import { includes, slice, split, startsWith } from "../../host/text.ts";
import { typeError } from "../error/create.ts";
import { isEnumerable } from "../object/descriptor.ts";
import { isObject } from "../operations.ts";
import { promiseResolve, rejectPromise } from "../promise/promise.ts";
import { isMain } from "./commonjs.ts";
import { evaluate, evaluateNow } from "./evaluate.ts";
import { findRequest, folderOf, type ModuleRecord } from "./record.ts";

const FILE_ROOT = "file://";

function checkOptions(options: unknown): void {
  if (options === undefined) return;
  if (!isObject(options)) throw typeError("The second argument of import() must be an object");
  const attributes = options.with;
  if (attributes === undefined) return;
  if (!isObject(attributes)) throw typeError("The 'options.with' must be an object");
  const keys = $ownKeys(attributes);
  for (let i = 0; i < keys.length; i++) {
    if (typeof keys[i] === "string" && isEnumerable(attributes, keys[i]) && typeof attributes[keys[i]] !== "string")
      throw typeError("Import attribute value must be a string");
  }
}

function notFound(from: ModuleRecord, specifier: string): object {
  if (startsWith(specifier, "node:"))
    return codedError(ErrorType.Plain, "ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${specifier}`);
  const what = specifier[0] === "." || specifier[0] === "/" ? "module" : "package";
  return codedError(
    ErrorType.Plain,
    "ERR_MODULE_NOT_FOUND",
    `Cannot find ${what} '${specifier}' imported from ${from.path}`,
  );
}

export function importDynamically(from: ModuleRecord, given: unknown, options: unknown): object {
  const promise = $newPromise();
  try {
    const specifier = `${given}`;
    checkOptions(options);
    const load = (): object => {
      const request = findRequest(from, `import ${specifier}`);
      if (request?.record === undefined) throw notFound(from, specifier);
      const loaded = $newPromise();
      $performThen(evaluate(request.record()), request.namespace, undefined, loaded);
      return loaded;
    };
    // A job of its own, so that no other module is in the middle of being evaluated.
    $performThen(promiseResolve(undefined), load, undefined, promise);
  } catch (error) {
    rejectPromise(promise, error);
  }
  return promise;
}

function hasScheme(specifier: string): boolean {
  const colon = $indexOfText(specifier, ":", 0);
  return colon > 0 && !includes($substring(specifier, 0, colon), "/");
}

/** `folder` is a URL with no slash at its end. */
function followPath(folder: string, segments: string[]): string {
  let url = folder;
  for (let i = 0; i < segments.length; i++) {
    if (segments[i] !== "." && segments[i] !== "..") url += `/${segments[i]}`;
    else if (segments[i] === ".." && url !== FILE_ROOT) url = folderOf(url);
  }
  const last = segments[segments.length - 1];
  return last === "." || last === ".." ? `${url}/` : url;
}

/** A path or a URL resolves whether or not there is such a file. */
function resolveFrom(from: ModuleRecord, url: string, specifier: string): string {
  const known = findRequest(from, `import ${specifier}`)?.url;
  if (known !== undefined) return known;
  if (hasScheme(specifier)) return specifier;
  const segments = split(specifier, "/");
  if (specifier[0] === "/") return followPath(FILE_ROOT, slice(segments, 1, segments.length));
  if (segments[0] !== "." && segments[0] !== "..") throw notFound(from, specifier);
  return followPath(folderOf(url), segments);
}

export function importMeta(record: ModuleRecord, url: string): object {
  if (record.meta !== undefined) return record.meta;
  const meta = $createObject(null) as Indexable;
  const resolve = (specifier: unknown): string => resolveFrom(record, url, `${specifier}`);
  meta.dirname = folderOf(record.path);
  meta.filename = record.path;
  meta.main = isMain(record);
  meta.resolve = resolve;
  meta.url = url;
  return (record.meta = meta);
}

function exportOf(record: () => ModuleRecord, read: () => unknown): unknown {
  evaluateNow(record());
  return read();
}

/** An accessor that gives way to a plain property at its first use. */
function defineOnFirstUse(holder: object, key: string, make: () => unknown, attrs: int): void {
  const set = (value: unknown): unknown => {
    $defineOwn(holder, key, value, undefined, undefined, attrs | Attr.Hidden | Attr.HasData);
    return value;
  };
  const get = (): unknown => set(make());
  $defineOwn(holder, key, undefined, get, set, attrs | Attr.Configurable | Attr.HasAccessor);
}

const ENUMERABLE_GLOBALS = " atob btoa crypto fetch navigator structuredClone ";

/** `name` may be that of a global's property, as in "process.features". */
export function defineLazyGlobal(name: string, record: () => ModuleRecord, read: () => unknown): void {
  const dot = $indexOfText(name, ".", 0);
  const holder = dot < 0 ? globalObject : ((globalObject as Indexable)[$substring(name, 0, dot)] as object);
  const attrs = includes(ENUMERABLE_GLOBALS, ` ${name} `) ? Attr.Enumerable : Attr.None;
  defineOnFirstUse(holder, $substring(name, dot + 1, name.length), () => exportOf(record, read), attrs);
}

/** `names` has spaces between them. */
export function defineUnlinkedGlobals(names: string): void {
  const list = split(names, " ");
  for (let i = 0; i < list.length; i++) {
    const name = list[i];
    const refuse = (): never => {
      throw notImplemented(`Reaching the global ${name} by a name that the program never spells`);
    };
    defineOnFirstUse(globalObject, name, refuse, Attr.None);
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

/** What stdlib/web/globals.ts exports under a name that starts with a dot, or undefined if it is not linked in. */
export function lazyPart(name: string): unknown {
  return parts[name]?.();
}
