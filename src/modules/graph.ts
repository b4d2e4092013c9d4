// Loads the modules that a program can reach.
import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type * as ast from "oxc-parser";
import { Declarations } from "../desugar/declarations.ts";
import { desugar } from "../desugar/desugar.ts";
import { BuildError, type Source, type Span } from "../diagnostics/diagnostic.ts";
import { addonSource, isAddon } from "./addons.ts";
import { detectExports } from "./commonjs.ts";
import { type DynamicUse, usesOfContexts, usesOfMissingFiles } from "./dynamic-uses.ts";
import { checkJson, type DeclaredFormat, Formats, parseEitherWay } from "./format.ts";
import { checkImports } from "./link.ts";
import { readManifest } from "./manifest.ts";
import { isTypeScript, parseProgram, readSource } from "./parse.ts";
import { type ModuleRecords, readRecords } from "./records.ts";
import type { Mention } from "./requests.ts";
import { queryOf, type RequestKind, Resolver } from "./resolve.ts";
import { scanProgram } from "./scan.ts";
import { StandIns } from "./stand-ins.ts";
import { readTable, type Table } from "./tables.ts";
import { isInstalled, packageOf } from "./tsconfig.ts";
import type { Words } from "./words.ts";

/** A module that may be asked for at run time, by `require` or `import()`. */
export interface LazyRequest {
  readonly kind: RequestKind;
  readonly specifier: string;
  /** As `runtimePath` gives it. */
  readonly path: string;
  /** For `import`. */
  readonly url?: string;
  /** Undefined if only its path is asked for. */
  readonly target: Module | undefined;
}

export interface Module {
  readonly source: Source;
  /** The query and fragment of the URL that it is imported by. An ES module has an instance for each. */
  readonly query: string;
  /** Given for one that is compiled at run time. */
  readonly url?: string;
  /** "core" stands for a module of the core library, which was compiled earlier. */
  readonly format: "module" | "commonjs" | "json" | "script" | "core";
  readonly program: ast.Program;
  readonly records: ModuleRecords;
  /** What it imports, by specifier. An import that only named types is not here. */
  readonly dependencies: Map<string, Module>;
  readonly requests: LazyRequest[];
  hasTopLevelAwait: boolean;
  /** It has `require`, `module` and the rest. As under tsx, so has TypeScript that is not declared to be an ES module. */
  readonly seesCommonJs: boolean;
  /** For one of ingot's own modules, its path from ingot's folder. */
  readonly ownPath?: string;
  /** It is in a package that ingot's own modules use. A program that uses the package too has its own copy. */
  readonly isVendored?: boolean;
  /** For such a module: a name that is the same wherever ingot is installed. */
  readonly vendoredName?: string;
  /** It is one of ingot's own, but its requests are the program's. */
  holdsEntries?: boolean;
  /** As run-time code sees one that was compiled in: with no trace of where its exports come from. */
  readonly isOpaque?: boolean;
  words?: Words;
  dynamicUses?: readonly DynamicUse[];
  /** The CommonJS or JSON module that this one presents to importers. */
  readonly wrapped?: Module;
  /** Why it cannot be compiled. That is an error only if the program cannot do without it. */
  problem?: BuildError;
  /** Why some of its imports could not be loaded. The first is its `problem`. */
  readonly failedImports: BuildError[];
}

export interface LoaderOptions {
  /** ingot's folder. It is left out when the core library itself is loaded. */
  readonly root?: string;
  /** For the files that nothing declares to be CommonJS or an ES module. */
  readonly defaultFormat?: DeclaredFormat;
}

/** Whether it comes with ingot, and so is hidden from the program's stack traces and warnings. */
export function isInternal({ ownPath, isVendored = false }: Module): boolean {
  return ownPath !== undefined || isVendored;
}

/** A program uses only a part of what is not its own. Its own code is all lowered, so that its faults are all reported. */
export function isBorrowed(module: Module): boolean {
  if (module.wrapped) return isBorrowed(module.wrapped);
  return !module.holdsEntries && (isInternal(module) || isInstalled(module.source.path));
}

/** What it imports, wraps or may ask for. */
export function neighboursOf({ dependencies, requests, wrapped }: Module): Module[] {
  return [...dependencies.values(), ...requests.flatMap(({ target }) => target ?? []), ...(wrapped ? [wrapped] : [])];
}

/** What it is known by at run time. */
export function runtimePath({ ownPath, vendoredName, source }: Module): string {
  if (ownPath) return `node:${ownPath.replace(/^stdlib\/(node\/)?|\.ts$/g, "")}`;
  return vendoredName ?? source.path;
}

const NO_CODE: ast.Program = { type: "Program", body: [], sourceType: "module", hashbang: null, start: 0, end: 0 };

export function newModule(source: Source, format: Module["format"], program = NO_CODE): Module {
  const records = readRecords(program);
  const seesCommonJs = format === "commonjs";
  return {
    source,
    query: "",
    format,
    program,
    records,
    dependencies: new Map(),
    requests: [],
    failedImports: [],
    hasTopLevelAwait: false,
    seesCommonJs,
  };
}

function asProblem(error: unknown): BuildError {
  if (error instanceof BuildError) return error;
  throw error;
}

/** The module, and all that it imports at any depth. */
export function importedBy(module: Module): Set<Module> {
  const found = new Set([module]);
  for (const each of found) {
    for (const dependency of each.dependencies.values()) found.add(dependency);
    if (each.wrapped) found.add(each.wrapped);
  }
  return found;
}

export class Loader {
  private readonly resolver = new Resolver();
  private readonly formats = new Formats();
  private readonly declarations = new Declarations((specifier, source) =>
    this.tryResolve(specifier, newModule(source, "module"), "import"),
  );
  private readonly byPath = new Map<string, Module>();
  private readonly wrappers = new Map<Module, Module>();
  private readonly tables = new Map<string, Table>();
  private readonly texts = new Map<string, string>();
  private readonly linked = new Set<Module>();
  private readonly sound = new Set<Module>();

  readonly standIns: StandIns | undefined;
  readonly scripts: Module[] = [];

  /** The borrowed modules of an earlier loader that have not been reached yet, with their keys. */
  private readonly kept = new Map<Module, string>();
  private readonly keptByPath = new Map<string, Module>();

  /** It takes the borrowed modules of `earlier` as they are, so none of those may lead to one of the program's own. */
  constructor(
    private readonly options: LoaderOptions,
    earlier?: Loader,
  ) {
    this.standIns = options.root ? new StandIns(options.root) : undefined;
    for (const [key, module] of earlier?.byPath ?? []) {
      if (!isBorrowed(module)) continue;
      this.kept.set(module, key);
      this.keptByPath.set(key, module);
    }
    for (const [wrapped, wrapper] of earlier?.wrappers ?? [])
      if (isBorrowed(wrapped)) this.wrappers.set(wrapped, wrapper);
  }

  get modules(): Module[] {
    return [...this.byPath.values()];
  }

  /** Faults are kept for `problemOf`. */
  load(path: string, from?: Module, query = ""): Module {
    const isVendored = from !== undefined && isInternal(from) && (!this.ownPathOf(path) || path.endsWith(".json"));
    const key = isVendored ? `vendored:${path}` : path + query;
    let module = this.byPath.get(key) ?? this.adopt(this.keptByPath.get(key));
    if (module) return module;
    try {
      const read = this.read(path);
      if (query && read.format !== "module") return this.load(path, from);
      const vendoredName = isVendored ? this.vendoredNameOf(path) : undefined;
      this.byPath.set(key, (module = { ...read, isVendored, vendoredName, query }));
      this.loadRequested(module);
    } catch (error) {
      this.byPath.set(key, (module ??= newModule({ path, text: "" }, "module")));
      module.problem = asProblem(error);
    }
    return module;
  }

  private adopt(root: Module | undefined): Module | undefined {
    const reached = new Set(root && [root]);
    for (const module of reached) {
      const key = this.kept.get(module);
      if (key === undefined && !module.wrapped) continue;
      if (key !== undefined) this.byPath.set(key, module);
      this.kept.delete(module);
      for (const next of neighboursOf(module)) reached.add(next);
    }
    return root;
  }

  urlOf({ source, query }: Module): string {
    return pathToFileURL(source.path).href + query;
  }

  /** For code that is in no file. Only its syntax and its extension say what format it has. */
  loadText({ path, text }: Source): Module {
    this.texts.set(path, text);
    return this.load(path);
  }

  /** Lets the module ask for another at run time. Gives undefined if there is no such module. */
  request(module: Module, { kind, specifier, loads }: Mention): LazyRequest | undefined {
    const path = this.tryResolve(specifier, module, kind);
    if (!path) return undefined;
    const load = (): Module =>
      kind === "import" ? this.importable(path, module, queryOf(specifier)) : this.load(path, module);
    const target = loads ? load() : undefined;
    if (target?.format === "core") return undefined;
    const unloaded = isBuiltin(specifier) ? specifier.replace(/^(node:)?/, "node:") : path;
    const known = target ? runtimePath(target) : unloaded;
    const url = known.startsWith("node:") ? known : pathToFileURL(known).href + queryOf(specifier);
    module.requests.push({ kind, specifier, path: known, url: kind === "import" ? url : undefined, target });
    return module.requests.at(-1);
  }

  /** A script sees the global declarations of the scripts that ran before it. */
  loadScript(source: Source): Module {
    const module = newModule(source, "script", parseProgram(source, "script"));
    this.loadRequested(module);
    this.scripts.push(module);
    return module;
  }

  /** The first reason why the module, with what it imports, cannot be linked. */
  problemOf(root: Module): BuildError | undefined {
    if (this.sound.has(root)) return undefined;
    const modules = [...importedBy(root)];
    const unloaded = modules.find((module) => module.problem);
    if (unloaded) return unloaded.problem;
    for (const module of modules) {
      if (this.linked.has(module)) continue;
      module.problem = checkImports(module);
      if (module.problem) return module.problem;
      this.linked.add(module);
    }
    for (const module of modules) this.sound.add(module);
    return undefined;
  }

  private ownPathOf(path: string): string | undefined {
    const nearby = this.options.root && relative(this.options.root, path).replaceAll(sep, "/");
    return nearby && /^(stdlib|layout)\//.test(nearby) ? nearby : undefined;
  }

  private vendoredNameOf(path: string): string {
    const folder = packageOf(path);
    const inRoot = relative(this.options.root!, path);
    if (!folder || !/^\.\.|node_modules/.test(inRoot)) return `vendored:${inRoot}`;
    const { name, version } = readManifest(folder);
    return `vendored:${name}@${version}${path.slice(folder.length)}`;
  }

  private read(path: string): Module {
    const ownPath = this.ownPathOf(path);
    if (ownPath && !/^stdlib\/(node|web|dynamic)\//.test(ownPath))
      return { ...newModule({ path, text: "" }, "core"), ownPath };
    if (isAddon(path)) {
      const standIn = addonSource(path);
      return newModule(standIn, "commonjs", parseProgram(standIn, "commonjs"));
    }
    const text = this.texts.get(path);
    const source = text === undefined ? (this.standIns?.read(path) ?? readSource(path)) : { path, text };
    if (!this.options.root) return newModule(source, "module", parseProgram(source, "module"));
    if (path.endsWith(".json")) return { ...newModule(checkJson(source), "json"), seesCommonJs: true };

    const isBareText = text !== undefined && !path.endsWith(".mjs");
    const otherwise = isInstalled(path) ? undefined : this.options.defaultFormat;
    const declared = isBareText ? undefined : (this.formats.declaredFor(path) ?? otherwise);
    const parsed = parseEitherWay(source, declared);
    const options = ownPath ? undefined : this.resolver.tsconfigs.optionsFor(path);
    const program = desugar(parsed.program, source, options, this.declarations);
    const module = newModule(source, parsed.format, program);
    return { ...module, ownPath, seesCommonJs: module.seesCommonJs || (isTypeScript(path) && declared !== "module") };
  }

  /** One of Node's modules is the file of that name in stdlib/node. A vendored package gets it for a polyfill too. */
  private builtinPath(specifier: string, { isVendored, source }: Module, kind: RequestKind): string | undefined {
    const target = (specifier.startsWith("#") && this.resolver.builtinFor(specifier, source, kind)) || specifier;
    const name = isVendored ? target.replace(/\/$/, "") : target;
    const file = (isBuiltin(name) || name.startsWith("node:")) && `node/${name.replace(/^node:/, "")}.ts`;
    const path = file && this.options.root && join(this.options.root, "stdlib", file);
    return path && (existsSync(path) || this.standIns?.moduleAt(path)) ? path : undefined;
  }

  tryResolve(specifier: string, from: Module, kind: RequestKind): string | undefined {
    return this.builtinPath(specifier, from, kind) ?? this.resolver.tryResolve(specifier, from.source, kind);
  }

  private loadRequested(module: Module): void {
    const { source, program, records } = module;
    const scan = scanProgram(program, source);
    module.words = scan.words;
    module.hasTopLevelAwait = scan.hasTopLevelAwait;
    if (isTypeScript(source.path))
      for (const local of records.imports.keys()) if (!scan.names.has(local)) records.imports.delete(local);
    for (const { specifier, span, locals } of records.requests) {
      try {
        if (!locals || locals.some((local) => records.imports.has(local))) this.loadImport(module, specifier, span);
      } catch (error) {
        module.failedImports.push(asProblem(error));
      }
    }
    const missing = scan.requests.filter((mention) => !this.request(module, mention));
    const named = [...records.requests, ...scan.requests];
    if (!isInternal(module))
      module.dynamicUses = [
        ...scan.dynamicUses,
        ...usesOfMissingFiles(missing, source),
        ...usesOfContexts(named, source),
      ];
    if (module.failedImports.length > 0) throw module.failedImports[0];
  }

  private loadImport(module: Module, specifier: string, span: Span): void {
    const { source, records } = module;
    const builtin = this.builtinPath(specifier, module, "import");
    if (builtin && existsSync(builtin) && this.importFromTable(module, specifier, builtin)) return;
    const target = this.importable(
      builtin ?? this.resolver.resolve(specifier, source, span),
      module,
      queryOf(specifier),
    );
    if (target.format === "core" && !module.ownPath)
      throw new BuildError("private-module", `"${specifier}" is private to ingot`, { source, span });
    module.dependencies.set(specifier, target);
    // TypeScript is usually run in a way that can import any property of CommonJS or JSON by name.
    if (!target.wrapped || !isTypeScript(source.path)) return;
    for (const item of [...records.imports.values(), ...records.exports.values()]) {
      if (typeof item !== "string" && item.specifier === specifier && item.name !== undefined)
        target.records.exports.set(item.name, `%export ${item.name}`);
    }
  }

  /** Points the imports past the file at `path`, if it is a table that has all of their names. */
  private importFromTable({ records, dependencies }: Module, specifier: string, path: string): boolean {
    if (!this.tables.has(path)) this.tables.set(path, readTable(path));
    const table = this.tables.get(path)!;
    const items = [...records.imports].filter(([, item]) => item.specifier === specifier);
    const wantsAll = records.requests.some((request) => request.specifier === specifier && !request.locals);
    if (wantsAll || !items.every(([, { name }]) => name !== undefined && name !== "default" && table.has(name)))
      return false;
    for (const [local, { name, span }] of items) {
      const row = table.get(name!)!;
      records.imports.set(local, { ...row, span });
      dependencies.set(row.specifier, this.load(row.specifier));
    }
    return true;
  }

  /** The module as an importer sees it. */
  private importable(path: string, from: Module, query: string): Module {
    const wrapped = this.load(path, from, query);
    if (wrapped.format !== "commonjs" && wrapped.format !== "json") return wrapped;
    let wrapper = this.wrappers.get(wrapped);
    if (wrapper) return wrapper;
    const { isVendored, vendoredName } = wrapped;
    wrapper = { ...newModule({ path, text: "" }, "module"), wrapped, isVendored, vendoredName };
    this.wrappers.set(wrapped, wrapper);
    const follow = (specifier: string, requirer: Module): Module | undefined => {
      const next = this.tryResolve(specifier, requirer, "require");
      return next === undefined ? undefined : this.load(next, requirer);
    };
    const named = wrapped.format === "json" ? [] : ["module.exports", ...detectExports(wrapped, follow)];
    for (const name of ["default", ...named]) wrapper.records.exports.set(name, `%export ${name}`);
    return wrapper;
  }
}

/** Loads the core library. */
export function loadModules(entries: readonly string[]): Module[] {
  const loader = new Loader({});
  const all = {
    ...newModule({ path: "", text: "" }, "module"),
    dependencies: new Map(entries.map((path) => [path, loader.load(path)])),
  };
  const problem = loader.problemOf(all);
  if (problem) throw problem;
  return [...importedBy(all)].slice(1);
}
