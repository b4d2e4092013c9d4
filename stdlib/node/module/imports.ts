// Finds and reads what `import` asks for at run time.
import type { FoundModule, ImportAttributes, LinkedModule, ModuleText, ReadyModule } from "../../../layout/dynamic.ts";
import { findCompiler, requireCompiler } from "../../es/dynamic.ts";
import { type ModuleRecord, newModule } from "../../es/module/record.ts";
import { notImplemented } from "../../host/errors.ts";
import { plainError, rangeError, typeError } from "../internal/errors.ts";
import { dirname, extname, resolve } from "../path/functions.ts";
import { isBuiltin } from "./builtins.ts";
import { findShared } from "./compiled.ts";
import { explainRefusal } from "./places.ts";
import { isRelative, Resolution } from "./resolve.ts";
import { declaredFormat, parseJson, readText, toJavaScript } from "./sources.ts";
import { splitReference, urlOfPath } from "./urls.ts";
import { presentExports } from "./wrapper.ts";

type Found = ModuleText<ModuleRecord> | ReadyModule<ModuleRecord>;

const SCRIPT_EXTENSIONS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"];
const DATA_URL = /^data:([^,;]*)[^,]*?(;base64)?,(.*)$/s;

/** Set by the class that loads CommonJS, which in turn needs this file. */
export const commonJs: { load?: (path: string) => unknown } = {};

/** By URL: what needs no compiler, and what has been asked for before. */
const linked = new Map<string, LinkedModule<ModuleRecord>>();
const wrappers = new Map<string, ReadyModule<ModuleRecord>>();

/** `from` is the path of the importer. */
export function resolveUrl(from: string, specifier: string): string {
  if (isBuiltin(specifier)) return specifier.replace(/^(?:node:)?/, "node:");
  const scheme = /^[a-z][a-z\d+.-]*:/i.exec(specifier)?.[0];
  if (scheme === "data:") return specifier;
  if (scheme === "node:") throw plainError("ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${specifier}`);
  if (scheme && scheme !== "file:") {
    const message = "Only URLs with a scheme in: file, data, and node are supported by the default ESM loader.";
    throw plainError("ERR_UNSUPPORTED_ESM_URL_SCHEME", `${message} Received protocol '${scheme}'`);
  }
  const isPath = scheme !== undefined || specifier[0] === "/" || isRelative(specifier);
  const [request, query] = isPath ? splitReference(specifier) : [specifier, ""];
  if (from[0] !== "/" && request[0] !== "/")
    throw typeError(
      "ERR_UNSUPPORTED_RESOLVE_REQUEST",
      `Failed to resolve module specifier "${specifier}" from "${from}"`,
    );
  const resolution = new Resolution(request, "import");
  const path = resolution.from(from) ?? resolution.inExecutable();
  if (path) return path[0] === "/" ? urlOfPath(path) + query : path;
  const missing = resolve(dirname(from), request);
  const error = plainError(
    "ERR_MODULE_NOT_FOUND",
    `Cannot find ${isPath ? `module '${missing}'` : `package '${specifier}'`} imported from ${from}`,
  );
  throw isPath ? Object.assign(explainRefusal(error, missing), { url: urlOfPath(missing) }) : error;
}

function checkAttributes(url: string, attributes: ImportAttributes): void {
  const isJson = /^data:application\/json|^file:[^?#]*\.json(?:[?#]|$)/.test(url);
  const { type } = attributes;
  for (const [key, value] of Object.entries(attributes)) {
    if (key !== "type" || value !== "json")
      throw typeError(
        "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
        `Import attribute "${key}" with value "${value}" is not supported`,
      );
  }
  if (isJson && type === undefined)
    throw typeError("ERR_IMPORT_ATTRIBUTE_MISSING", `Module "${url}" needs an import attribute of "type: json"`);
  if (!isJson && type !== undefined)
    throw typeError("ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "${url}" is not of type "json"`);
}

export function moduleText(url: string, path: string, text: string): ModuleText<ModuleRecord> {
  return {
    url,
    path: url,
    text,
    find: (specifier, attributes) => findModule(path, specifier, attributes),
    newRecord: (run, kind, dependencies) => newModule(run, kind, path, dependencies),
  };
}

/** The names that Node's lexer finds in it, and in the modules whose exports it passes on. */
function exportNamesOf(root: string): string[] {
  const compiler = findCompiler();
  // Then only `import()` can be asking, and the module is about to run anyway.
  if (!compiler) return Object.keys(Object(commonJs.load!(root)));
  const paths = new Set([root]);
  const names: string[] = [];
  for (const path of paths) {
    const { exports, reexports } = compiler.detectExports(toJavaScript(path, readText(path)));
    for (const name of exports) names.push(name);
    for (const specifier of reexports) {
      const next = isBuiltin(specifier) ? undefined : new Resolution(specifier, "require").from(path);
      if (next && /\.c?[jt]s$/.test(next)) paths.add(next);
    }
  }
  return names;
}

function wrapperOf(url: string, path: string): ReadyModule<ModuleRecord> {
  if (!wrappers.has(url)) {
    const names = /\.(?:json|node)$/.test(path) ? [] : ["module.exports", ...exportNamesOf(path)];
    wrappers.set(
      url,
      presentExports(url, names, () => commonJs.load!(path)),
    );
  }
  return wrappers.get(url)!;
}

function fromBase64(text: string): string {
  const bytes = Uint8Array.fromBase64(decodeURIComponent(text));
  return $decodeUtf8(bytes, 0, bytes.length);
}

function readDataUrl(url: string): Found {
  const [, type, isBase64, body = ""] = DATA_URL.exec(url) ?? [];
  const text = isBase64 ? fromBase64(body) : body.replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent);
  if (type === "application/json") return presentExports(url, [], () => parseJson(url, text));
  if (/^(?:text|application)\/javascript$/.test(type)) return moduleText(url, url, text);
  throw rangeError("ERR_UNKNOWN_MODULE_FORMAT", `Unknown module format: ${type} for URL ${url}`);
}

/** Undefined unless it was compiled in as an ES module. */
export function compiledModule(url: string, path: string): ReadyModule<ModuleRecord> | undefined {
  const shared = findShared(path);
  if (shared?.namespace) return { ...shared, namespace: shared.namespace, url };
  if (!shared || shared.record().kind === "commonjs") return undefined;
  throw new Error(`This executable has only the exports of ${path} that its build saw in use. Build it with --eval`);
}

/** Whether text of no declared format is CommonJS, as it is unless it parses only as a module. */
export function isCommonJs(path: string, text: string): boolean {
  if (!/\b(?:import|export|await|const|let|class)\b/.test(text)) return true;
  const { compiler, compileCommonJs } = requireCompiler();
  if (!compiler.parsesAsModule(text)) return true;
  try {
    compileCommonJs({ path, text }, {});
    return true;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

function readModule(url: string): Found {
  if (url.startsWith("data:")) return readDataUrl(url);
  if (url.startsWith("node:")) {
    const found = compiledModule(url, url) ?? findCompiler()?.findOwn(url).read();
    if (!found) throw notImplemented(`Reaching ${url} by a computed name`);
    return found;
  }
  const [path, query] = splitReference(url);
  const compiled = query === "" ? compiledModule(url, path) : undefined;
  if (compiled) return compiled;
  const extension = extname(path);
  if (extension === ".json" || findShared(path)?.record().kind === "commonjs") return wrapperOf(url, path);
  if (!SCRIPT_EXTENSIONS.includes(extension))
    throw typeError("ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "${extension}" for ${path}`);
  const format = declaredFormat(path);
  if (format === "commonjs") return wrapperOf(url, path);
  const text = toJavaScript(path, readText(path));
  return format === undefined && isCommonJs(path, text) ? wrapperOf(url, path) : moduleText(url, path, text);
}

function findModule(from: string, specifier: string, attributes: ImportAttributes): FoundModule<ModuleRecord> {
  const url = resolveUrl(from, specifier);
  checkAttributes(url, attributes);
  return { url, read: () => readModule(url) };
}

export function link({ url, read }: FoundModule<ModuleRecord>): LinkedModule<ModuleRecord> {
  if (linked.has(url)) return linked.get(url)!;
  const found = read();
  linked.set(url, "text" in found ? requireCompiler().compiler.link({ url, read: () => found }) : found);
  return linked.get(url)!;
}

export function importModule(
  from: string,
  specifier: string,
  attributes: ImportAttributes,
): LinkedModule<ModuleRecord> {
  return link(findModule(from, specifier, attributes));
}
