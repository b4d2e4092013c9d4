// From a specifier to a file, by Node's rules and the additions that TypeScript projects rely on:
// optional extensions, index files, "./a.js" for a.ts, and the `paths` and `baseUrl` of tsconfig.json.
import { existsSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname } from "node:path";
import type { NapiResolveOptions, ResolveResult, ResolverFactory } from "oxc-resolver";
import { BuildError, type Source, type Span, unsupported } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import { nearMisses } from "./near-miss.ts";
import { isTypeScript } from "./parse.ts";
import { isInstalled, Tsconfigs } from "./tsconfig.ts";

export type RequestKind = "import" | "require";

const JAVASCRIPT_FIRST: NapiResolveOptions = {
  extensions: [".js", ".json", ".ts", ".tsx", ".jsx", ".node"],
  extensionAlias: {
    ".js": [".js", ".ts", ".tsx", ".jsx"],
    ".jsx": [".jsx", ".tsx"],
    ".mjs": [".mjs", ".mts"],
    ".cjs": [".cjs", ".cts"],
  },
};

/** A source file wins over the output that an earlier compilation left beside it. */
const TYPESCRIPT_FIRST: NapiResolveOptions = {
  extensions: [".ts", ".tsx", ".js", ".jsx", ".json", ".node"],
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js", ".jsx"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs"],
    ".cjs": [".cts", ".cjs"],
  },
};

function isPath(specifier: string): boolean {
  return /^(?:\.{1,2}(?:\/|$)|\/|file:)/.test(specifier);
}

/** An import's path is a URL: it has escapes, and may end in a query or a fragment. */
function pathOfUrl(specifier: string): string {
  const path = specifier.replace(/[?#].*$/s, "");
  try {
    return path.startsWith("file:") ? path : decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** With the fragment. */
export function queryOf(specifier: string): string {
  if (!isPath(specifier)) return "";
  const { search, hash } = new URL(specifier, "file:///");
  return search + hash;
}

/** Caches what it reads, so it lasts for one build. */
export class Resolver {
  readonly tsconfigs = new Tsconfigs();
  private readonly factories = new Map<string, ResolverFactory>();

  /** The real path of the file, or undefined if there is none. Node's own modules are not files. */
  tryResolve(specifier: string, source: Source, kind: RequestKind = "import"): string | undefined {
    return isBuiltin(specifier) ? undefined : this.search(specifier, source.path, kind).path;
  }

  /** The one of Node's modules, if any, that the "imports" of package.json give for the specifier. */
  builtinFor(specifier: string, source: Source, kind: RequestKind): string | undefined {
    return this.search(specifier, source.path, kind).builtin?.resolved;
  }

  resolve(specifier: string, source: Source, span: Span, kind: RequestKind = "import"): string {
    if (isBuiltin(specifier)) throw unsupported(source, span, `a program that uses "${specifier}"`);
    const { path, error = "" } = this.search(specifier, source.path, kind);
    if (path) return path;

    const folder = dirname(source.path);
    const isMissing = error.startsWith("Cannot find module");
    const isPackage = !isPath(specifier);
    const place = `${isPackage ? "in node_modules, from" : "from"} ${displayPath(folder) || "the current folder"}`;
    const meant = nearMisses(specifier, folder).find((guess) => this.tryResolve(guess, source, kind));
    const advice = isMissing && isPackage && !/^(?:#|node:)/.test(specifier) ? "Is the package installed?" : undefined;
    throw new BuildError("unresolved-import", `Cannot find "${specifier}"`, {
      source,
      span,
      notes: [isMissing ? `Looked ${place}.` : error],
      suggestion: meant ? `Did you mean "${meant}"?` : advice,
    });
  }

  private search(specifier: string, importer: string, kind: RequestKind): ResolveResult {
    const options = this.tsconfigs.optionsFor(importer);
    const conditions = ["node", "module-sync", kind, ...(options?.customConditions ?? [])];
    const request = kind === "import" && isPath(specifier) ? pathOfUrl(specifier) : specifier;
    const attempt = (prefersTypeScript: boolean): ResolveResult => {
      const factory = this.factoryFor(conditions, prefersTypeScript);
      // Only a search from a file consults tsconfig.json.
      return options ? factory.resolveFileSync(importer, request) : factory.sync(dirname(importer), request);
    };
    let result = attempt(isTypeScript(importer));
    // A package that ships its sources is still run from its JavaScript.
    if (result.path && isTypeScript(importer) && isInstalled(result.path)) result = attempt(false);
    // The resolver keeps a query on the path, where `require` takes it as part of the name.
    return result.path && !existsSync(result.path) ? { error: `Cannot find module '${specifier}'` } : result;
  }

  private factoryFor(conditionNames: string[], prefersTypeScript: boolean): ResolverFactory {
    const key = `${prefersTypeScript} ${conditionNames}`;
    let factory = this.factories.get(key);
    if (!factory) {
      const order = prefersTypeScript ? TYPESCRIPT_FIRST : JAVASCRIPT_FIRST;
      factory = this.tsconfigs.factory.cloneWithOptions({
        ...order,
        conditionNames,
        tsconfig: "auto",
        builtinModules: true,
      });
      this.factories.set(key, factory);
    }
    return factory;
  }
}
