// package.json, and what its "exports" and "imports" make of a specifier.
import { plainError, typeError } from "../internal/errors.ts";
import { basename, dirname, join } from "../path/functions.ts";
import type { Tree } from "./files.ts";

export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly type?: unknown;
  readonly main?: unknown;
  readonly exports?: unknown;
  readonly imports?: unknown;
}

export type Condition = "require" | "import";

const read = new Map<Tree, Map<string, Manifest>>();

function invalidManifest(path: string, detail: string): Error {
  return plainError("ERR_INVALID_PACKAGE_CONFIG", `Invalid package config ${path}.${detail}`);
}

function parseManifest(path: string, text: string): Manifest {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw invalidManifest(path, "");
  }
  if (typeof parsed !== "object" || parsed === null) throw invalidManifest(path, "");
  const { name, version, type, main, exports, imports } = Object.setPrototypeOf(parsed, null) as Manifest;
  return { name, version, type, main, exports: exports ?? undefined, imports: imports ?? undefined };
}

export function readManifest(tree: Tree, folder: string): Manifest | undefined {
  const path = join(folder, "package.json");
  if (!read.has(tree)) read.set(tree, new Map());
  const known = read.get(tree)!;
  if (!known.has(path) && tree.kindOf(path) === "file") known.set(path, parseManifest(path, tree.readText(path)));
  return known.get(path);
}

/** The folder of the installed package that holds the file, or "". */
export function packageRootOf(file: string): string {
  return /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+(?=\/)/.exec(file)?.[0] ?? "";
}

/** The package.json that governs a file. */
export function scopeOf(tree: Tree, file: string): { folder: string; manifest: Manifest } | undefined {
  for (let folder = dirname(file); basename(folder) !== "node_modules"; folder = dirname(folder)) {
    const manifest = readManifest(tree, folder);
    if (manifest) return { folder, manifest };
    if (folder === dirname(folder)) break;
  }
  return undefined;
}

/** Into the package's name, and "." or a path that starts "./". */
export function splitPackageSpecifier(specifier: string): [name: string, subpath: string] | undefined {
  const [, name, rest = ""] = /^((?:@[^/\\%]+\/)?[^./\\%][^/\\%]*)(\/.*)?$/s.exec(specifier) ?? [];
  return name === undefined ? undefined : [name, `.${rest}`];
}

const LEAVES_PACKAGE = /(?:^|[/\\])(?:(?:\.|%2e){1,2}|node_modules)(?:[/\\]|$)/i;
const INVALID_TARGET = "ERR_INVALID_PACKAGE_TARGET";

/** One lookup in a map of a package's exports or imports. */
class MapLookup {
  /** What the key's star stands for. */
  private matched: string | undefined;

  constructor(
    private readonly folder: string,
    private readonly field: "exports" | "imports",
    private readonly key: string,
    private readonly condition: Condition,
  ) {}

  private get manifestPath(): string {
    return join(this.folder, "package.json");
  }

  /** The pattern with the longest start wins, and then the longest. */
  find(map: Record<string, unknown>): string | null | undefined {
    const { key } = this;
    if (Object.hasOwn(map, key) && !key.includes("*")) return this.follow(map[key]);
    const fits = (pattern: string): boolean => {
      const [start, end, more] = pattern.split("*");
      return (
        end !== undefined &&
        more === undefined &&
        key.startsWith(start) &&
        key.endsWith(end) &&
        key.length >= pattern.length
      );
    };
    const [best] = Object.keys(map)
      .filter(fits)
      .toSorted((a, b) => b.indexOf("*") - a.indexOf("*") || b.length - a.length);
    if (best === undefined) return undefined;
    this.matched = key.slice(best.indexOf("*"), key.length - (best.length - best.indexOf("*") - 1));
    return this.follow(map[best]);
  }

  /** Null where the package excludes it, and undefined where no condition holds. */
  private follow(target: unknown): string | null | undefined {
    if (target === null) return null;
    if (typeof target === "string") return this.substitute(target);
    if (Array.isArray(target)) return this.followFirstValid(target);
    if (typeof target !== "object") throw this.invalidTarget(target);
    for (const [name, inner] of Object.entries(target)) {
      if (/^\d+$/.test(name))
        throw invalidManifest(this.manifestPath, ' "exports" cannot contain numeric property keys.');
      const holds = ["default", "node", "node-addons", "module-sync", this.condition].includes(name);
      const found = holds ? this.follow(inner) : undefined;
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private followFirstValid(targets: readonly unknown[]): string | null | undefined {
    let failure: unknown = targets.length === 0 ? null : undefined;
    for (const target of targets) {
      try {
        const found = this.follow(target);
        if (found) return found;
        if (found === null) failure = null;
      } catch (error) {
        if ((error as Indexable).code !== INVALID_TARGET) throw error;
        failure = error;
      }
    }
    if (failure) throw failure;
    return failure as null | undefined;
  }

  /** Gives a path. An import may instead lead to the specifier of a package. */
  private substitute(target: string): string {
    const { matched } = this;
    const filled = matched === undefined ? target : target.replaceAll("*", () => matched);
    if (this.field === "imports" && !/^(?:\.{0,2}\/|[a-z][\w+.-]*:)/i.test(target)) return filled;
    if (!target.startsWith("./") || LEAVES_PACKAGE.test(target.slice(2))) throw this.invalidTarget(target);
    if ((matched !== undefined && LEAVES_PACKAGE.test(matched)) || /%2f|%5c/i.test(filled))
      throw typeError(
        "ERR_INVALID_MODULE_SPECIFIER",
        `Invalid module "${this.key}" request is not a valid match for the "${this.field}" resolution of ${this.manifestPath}`,
      );
    return join(this.folder, decodeURIComponent(filled));
  }

  private invalidTarget(target: unknown): Error {
    const what =
      this.key === "."
        ? `main target ${JSON.stringify(target)} defined`
        : `target ${JSON.stringify(target)} defined for '${this.key}'`;
    return plainError(INVALID_TARGET, `Invalid "${this.field}" ${what} in the package config ${this.manifestPath}`);
  }
}

export function resolveExport(folder: string, exports: unknown, subpath: string, condition: Condition): string {
  const path = join(folder, "package.json");
  const keys = typeof exports === "object" && !Array.isArray(exports) ? Object.keys(exports!) : [""];
  const subpaths = keys.filter((key) => key.startsWith("."));
  if (subpaths.length > 0 && subpaths.length < keys.length)
    throw invalidManifest(path, ` "exports" cannot contain some keys starting with '.' and some not.`);
  const map = subpaths.length === keys.length ? (exports as Record<string, unknown>) : { ".": exports };
  const found = new MapLookup(folder, "exports", subpath, condition).find(map);
  if (found) return found;
  const message =
    subpath === "." ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw plainError("ERR_PACKAGE_PATH_NOT_EXPORTED", `${message} in ${path}`);
}

/** For a specifier that starts with "#". Gives a path, or another specifier. */
export function resolveOwnImport(folder: string, imports: unknown, specifier: string, condition: Condition): string {
  const found = new MapLookup(folder, "imports", specifier, condition).find(Object(imports) as Record<string, unknown>);
  if (found) return found;
  const message = `Package import specifier "${specifier}" is not defined in package ${join(folder, "package.json")}`;
  throw typeError("ERR_PACKAGE_IMPORT_NOT_DEFINED", message);
}
