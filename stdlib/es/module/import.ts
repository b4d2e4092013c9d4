// `import()` and `import.meta`.
import type { ImportAttributes } from "../../../layout/dynamic.ts";
import { ErrorType } from "../../../layout/kinds.ts";
import { publishers } from "../../host/channels.ts";
import { codedError } from "../../host/errors.ts";
import { includes, slice, split, startsWith } from "../../host/text.ts";
import { typeError } from "../error/create.ts";
import { isEnumerable } from "../object/descriptor.ts";
import { isObject } from "../operations.ts";
import { promiseResolve, rejectPromise } from "../promise/promise.ts";
import { isMain } from "./commonjs.ts";
import { evaluate } from "./evaluate.ts";
import { findLoader, type Importable } from "./loader.ts";
import { findRequest, folderOf, type ModuleRecord } from "./record.ts";

const FILE_ROOT = "file://";

function attributesOf(options: unknown): ImportAttributes {
  const found = $createObject(null) as Record<string, string>;
  if (options === undefined) return found;
  if (!isObject(options)) throw typeError("The second argument of import() must be an object");
  const attributes = options.with;
  if (attributes === undefined) return found;
  if (!isObject(attributes)) throw typeError("The 'options.with' must be an object");
  const keys = $ownKeys(attributes);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    if (typeof key !== "string" || !isEnumerable(attributes, key)) continue;
    const value = attributes[key];
    if (typeof value !== "string") throw typeError("Import attribute value must be a string");
    found[key] = value;
  }
  return found;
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

function findImported(from: ModuleRecord, specifier: string, attributes: ImportAttributes): Importable {
  const request = findRequest(from, `import ${specifier}`);
  if (request?.record !== undefined) return request as Importable;
  const loader = findLoader();
  if (loader === undefined) throw notFound(from, specifier);
  return loader.import(from, specifier, attributes);
}

export function importDynamically(from: ModuleRecord, given: unknown, options: unknown): object {
  if (publishers.import === undefined || typeof given !== "string") return startImport(from, given, options);
  return publishers.import(() => startImport(from, given, options), given, from.path);
}

function startImport(from: ModuleRecord, given: unknown, options: unknown): object {
  const promise = $newPromise();
  try {
    const specifier = `${given}`;
    const attributes = attributesOf(options);
    const load = (): unknown => {
      if (from.importer !== undefined) return from.importer(specifier, attributes);
      const request = findImported(from, specifier, attributes);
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
  if (segments[0] === "." || segments[0] === "..") return followPath(folderOf(url), segments);
  const loader = findLoader();
  if (loader === undefined) throw notFound(from, specifier);
  return loader.resolveUrl(from, specifier);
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
