// `Module`, which loads CommonJS. Once this file has been evaluated, every `require` goes through the functions here,
// by the names under which packages replace them.
import { Attr } from "../../../layout/kinds.ts";
import { findCompiler, requireCompiler } from "../../es/dynamic.ts";
import {
  cache,
  modulePrototype,
  notFound,
  recordKey,
  requireEsModule,
  requireFunction,
  searchPaths,
} from "../../es/module/commonjs.ts";
import { evaluateNow } from "../../es/module/evaluate.ts";
import { type Loader, loading } from "../../es/module/loader.ts";
import { findRequest, ModuleRecord, recordsByPath, Status } from "../../es/module/record.ts";
import { notImplemented, requireString } from "../../host/errors.ts";
import type * as Addons from "../addon/load.ts";
import { findLinked } from "../internal/entries.ts";
import { invalidValue } from "../internal/errors.ts";
import { basename, dirname, resolve } from "../path/functions.ts";
import { isBuiltin } from "./builtins.ts";
import { findShared, sharedModules } from "./compiled.ts";
import { disk } from "./files.ts";
import { commonJs, compiledModule, importModule, isCommonJs, link, moduleText, resolveUrl } from "./imports.ts";
import { explainRefusal } from "./places.ts";
import { isRelative, Resolution } from "./resolve.ts";
import { declaredFormat, type Format, parseJson, readText, toJavaScript } from "./sources.ts";
import { urlOfPath } from "./urls.ts";

export interface Module extends Indexable {
  id: string;
  path: string;
  exports: unknown;
  filename: string | null;
  loaded: boolean;
  children: Module[];
  paths?: string[];
  parent: Module | null | undefined;
  load(filename: string): void;
  require(id: unknown): unknown;
  _compile(content: string, filename: string, format?: Format): unknown;
}

type Parent = Module | null | undefined;
type ExtensionHandler = (module: Module, filename: string) => unknown;

function construct(this: Module, id = "", parent?: Parent): void {
  const fields = { id, path: dirname(id), exports: {}, filename: null, loaded: false, children: [] };
  for (const [key, value] of Object.entries(fields)) $defineData(this, key, value, Attr.Default);
  $defineData(this, "parent", parent, Attr.Hidden);
  parent?.children?.push(this);
}

const recordOf = (module: Parent): ModuleRecord | undefined => module?.[recordKey] as ModuleRecord | undefined;

function attach(module: Module, record: ModuleRecord): ModuleRecord {
  record.object = module;
  $defineData(module, recordKey, record, Attr.Configurable);
  return record;
}

/** What the build has resolved needs no search, and can be loaded even by a program that lists no modules. */
function resolveAsBuilt(request: string, parent: Parent): string | undefined {
  const record = recordOf(parent);
  const found = record && findRequest(record, `require ${request}`);
  // The list may lack the namespace of an ES module, which the request has.
  if (found?.record && !findShared(found.path)?.namespace)
    sharedModules().set(found.path, { record: found.record, namespace: found.namespace, variableExports: [] });
  return found?.path;
}

function searchFrom(resolution: Resolution, request: string, parent: Parent): string | undefined {
  const from = resolve(parent?.filename || "[eval]");
  if (request[0] === "/" || isRelative(request)) return resolution.from(from);
  const usual = searchPaths(dirname(from));
  const paths = parent?.paths ?? [];
  // The usual folders stand for those beside the executable too.
  const inPaths = (): string | undefined => resolution.inOwnPackage(from) ?? resolution.inNamedFolders(paths);
  const found = paths.join("\0") === usual.join("\0") ? resolution.from(from) : inPaths();
  return found ?? resolution.inNamedFolders(Module.globalPaths) ?? resolution.inExecutable();
}

function resolveFilename(request: string, parent: Parent, _isMain?: boolean, options?: { paths?: unknown }): string {
  const paths = options?.paths;
  if (paths !== undefined && !Array.isArray(paths)) throw invalidValue("options.paths", paths);
  const built = paths ? undefined : resolveAsBuilt(request, parent);
  if (isBuiltin(request)) return request;
  if (built) return built;
  const resolution = new Resolution(request, "require", Object.keys(Module._extensions));
  let found: string | undefined;
  if (!paths) found = request.startsWith("node:") ? undefined : searchFrom(resolution, request, parent);
  for (const folder of paths ?? []) found ??= resolution.from(resolve(folder as string, "[paths]"));
  if (found === undefined) throw explainRefusal(notFound(parent ?? undefined, request) as Error, request);
  return found;
}

function load(request: string, parent: Parent, isMain = false): unknown {
  const filename = Module._resolveFilename(request, parent, isMain);
  const cached = filename.startsWith("node:") ? undefined : Module._cache[filename];
  if (cached !== undefined) {
    if (parent?.children && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  }
  if (isBuiltin(filename)) return requireLinked(importModule("/", filename, {}));
  const module = new Module(filename, parent);
  if (isMain) module.id = ".";
  Module._cache[filename] = module;
  let hasLoaded = false;
  try {
    module.load(filename);
    hasLoaded = true;
  } finally {
    if (!hasLoaded) {
      delete Module._cache[filename];
      if (parent?.children?.includes(module)) parent.children.splice(parent.children.indexOf(module), 1);
    }
  }
  return module.exports;
}

function requireLinked({ record, namespace }: ReturnType<typeof link>): unknown {
  return requireEsModule(record(), namespace() as Indexable);
}

/** The longest one that has a handler. */
function extensionOf(filename: string): string {
  const name = basename(filename);
  for (let dot = name.indexOf(".", 1); dot > 0; dot = name.indexOf(".", dot + 1))
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  return ".js";
}

/** False unless the executable has its code, which can run once, and nothing has stepped in to see its text. */
function runCompiled(module: Module, filename: string): boolean {
  const esModule = compiledModule(urlOfPath(filename), filename);
  if (esModule) module.exports = requireLinked(esModule);
  const record = esModule ? undefined : findShared(filename)?.record();
  const isUsable = record?.status === Status.New && (module._compile === compile || !findCompiler());
  if (isUsable) evaluateNow(attach(module, record));
  return isUsable || esModule !== undefined;
}

function compile(this: Module, content: string, filename: string, format?: Format): unknown {
  const text = toJavaScript(filename, content);
  const linkAsModule = (): void => {
    const url = urlOfPath(filename);
    this.exports = requireLinked(link({ url, read: () => moduleText(url, filename, text) }));
  };
  if (format === "module") return linkAsModule();
  const record = new ModuleRecord(() => {}, "commonjs", filename, []);
  record.status = Status.Evaluated;
  // A module that runs again finds what the build found for it.
  Object.assign(record.requests, findShared(filename)?.record().requests);
  let body: Callable;
  try {
    body = requireCompiler().compileCommonJs({ path: filename, text }, record);
  } catch (error) {
    if (format === undefined && error instanceof SyntaxError && !isCommonJs(filename, text)) return linkAsModule();
    throw error;
  }
  recordsByPath[filename] ??= record;
  return $apply(body, this.exports, [
    this.exports,
    requireFunction(attach(this, record)),
    this,
    filename,
    dirname(filename),
  ]);
}

const extensions: Record<string, ExtensionHandler> = Object.assign(Object.create(null), {
  ".js"(module: Module, filename: string): void {
    if (!runCompiled(module, filename))
      module._compile(
        readText(filename),
        filename,
        /\.[cm]?[jt]s$/.test(filename) ? declaredFormat(filename) : undefined,
      );
  },
  ".json"(module: Module, filename: string): void {
    if (!runCompiled(module, filename)) module.exports = parseJson(filename, readText(filename));
  },
  ".node"(module: Module, filename: string): void {
    if (runCompiled(module, filename)) return;
    const addons = findLinked<typeof Addons>("addon");
    if (!addons) throw notImplemented(`Loading the add-on ${filename}, in a program that was built with none,`);
    addons.loadAddon(module, filename);
  },
});

const statics = {
  _cache: cache as Record<string, Module | undefined>,
  _pathCache: Object.create(null) as Record<string, string>,
  _extensions: extensions,
  globalPaths: ($getVariable("NODE_PATH") ?? "").split(":").filter(Boolean),
  _findPath(request: string, paths: readonly string[] | null): string | false {
    const resolution = new Resolution(request, "require", Object.keys(Module._extensions));
    return (request[0] === "/" ? resolution.from(request) : resolution.inNamedFolders(paths ?? [])) ?? false;
  },
  /** 0 for a file, 1 for a folder, and negative for nothing. */
  _stat: (path: string): int => ["file", "folder"].indexOf(disk.kindOf(path) ?? ""),
  _nodeModulePaths: (from: string): string[] => searchPaths(resolve(from)),
  _resolveLookupPaths(request: string, parent: Parent): string[] | null {
    if (isBuiltin(request)) return null;
    if (isRelative(request)) return [parent?.filename ? dirname(parent.filename) : "."];
    return [...(parent?.paths ?? []), ...Module.globalPaths];
  },
  _load: load,
  _resolveFilename: resolveFilename,
  _initPaths(): void {
    Module.globalPaths = ($getVariable("NODE_PATH") ?? "").split(":").filter(Boolean);
  },
};

export const Module = Object.assign(
  Object.defineProperty(construct, "name", { value: "Module" }),
  statics,
) as unknown as typeof statics & (new (id?: string, parent?: Parent) => Module);

Module.prototype = Object.assign(modulePrototype, {
  load(this: Module, filename: string): void {
    this.filename ??= filename;
    this.paths ??= Module._nodeModulePaths(dirname(filename));
    Module._extensions[extensionOf(filename)](this, filename);
    this.loaded = true;
  },
  require(this: Module, id: unknown): unknown {
    requireString(id, "id");
    if (id === "") throw invalidValue("id", id, "must be a non-empty string");
    return Module._load(id, this, false);
  },
  _compile: compile,
});
$defineData(modulePrototype, "constructor", Module, Attr.Hidden);

commonJs.load = (path) => Module._load(path, undefined, false);

/** The library makes the `module` of a main module, and runs its record. */
function commonJsEntry(path: string, run: (module: Module) => void): ModuleRecord {
  const record: ModuleRecord = new ModuleRecord(() => run(record.object as Module), "commonjs", path, []);
  return record;
}

function fileEntry(given: string): ModuleRecord {
  const path = Module._resolveFilename(given, undefined, true);
  const format = declaredFormat(path) ?? (isCommonJs(path, toJavaScript(path, readText(path))) ? "commonjs" : "module");
  if (format === "module") return importModule(path, urlOfPath(path), {}).record();
  return commonJsEntry(path, (module) => module.load(path));
}

function textEntry(name: string): ModuleRecord {
  const [path, text] = [resolve("[worker eval]"), name.slice("code:".length)];
  if (name.startsWith("code:") && isCommonJs(path, text))
    return commonJsEntry(path, (module) => module._compile(text, path));
  const url = urlOfPath(path);
  return link({ url, read: () => moduleText(url, path, text) }).record();
}

const loader: Loader = {
  Module: Module as unknown as Indexable,
  require: (module, specifier) => $call1((modulePrototype as Module).require, module, specifier),
  resolve(module, specifier, options) {
    requireString(specifier, "request");
    return Module._resolveFilename(specifier, module as Module, false, options as { paths?: unknown } | undefined);
  },
  import: (from, specifier, attributes) => importModule(from.path, specifier, attributes),
  entry: (name) => (name[0] === "/" ? fileEntry(name) : textEntry(name)),
  resolveUrl: (from, specifier) => resolveUrl(from.path, specifier),
};

export default (loading.loader = loader);
