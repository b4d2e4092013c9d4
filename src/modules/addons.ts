// Native add-ons as modules, and the search for those that a package loads by a computed name.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { BuildError, type Source } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/format.ts";
import type { Loader, Module } from "./graph.ts";
import { manifestAbove } from "./nearby-files.ts";
import { readSharedLibrary } from "./shared-library.ts";
import { packageOf } from "./tsconfig.ts";

/** By how their symbols start. An add-on has `napi_` and `node_api_` alone. */
const OTHER_INTERFACES: [RegExp, string][] = [
  [/^(?:_ZNK?2v8|_ZNK?4node|node_module_register)/, "V8's"],
  [/^uv_/, "libuv's"],
];
/** Where the tools that build add-ons leave them. */
const USUAL_FOLDERS = ["build/Release", "prebuilds"];
const MAX_SEARCH_DEPTH = 6;

export const isAddon = (path: string): boolean => path.endsWith(".node");

export function addonRefusal(path: string, reason: string, suggestion?: string): BuildError {
  return new BuildError("native-addon", `Cannot load the native add-on ${displayPath(path)}: ${reason}`, {
    suggestion,
  });
}

/** The module that stands for an add-on. The driver puts its bytes in the executable. */
export function addonSource(path: string): Source {
  const library = readSharedLibrary(path);
  if (!library) throw addonRefusal(path, "it is not a library for 64-bit Linux");
  for (const [pattern, owner] of OTHER_INTERFACES) {
    const symbol = library.importedSymbols.find((name) => pattern.test(name));
    if (symbol) throw addonRefusal(path, `it needs ${owner} own interface (${symbol}), and ingot has only Node-API`);
  }
  return { path, text: "process.dlopen(module, __filename);" };
}

function addonsUnder(folder: string, depth: number): string[] {
  if (depth === 0 || !existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((item) => {
      const path = join(folder, item.name);
      if (!item.isDirectory()) return isAddon(path) ? [path] : [];
      // The second is where a build leaves its own copies.
      return item.name === "node_modules" || item.name === "obj.target" ? [] : addonsUnder(path, depth - 1);
    })
    .toSorted();
}

function optionalDependenciesOf(manifest: string): string[] {
  if (!existsSync(manifest)) return [];
  const { optionalDependencies } = JSON.parse(readFileSync(manifest, "utf8")) as { optionalDependencies?: object };
  return Object.keys(optionalDependencies ?? {});
}

/** Offers each module the add-ons that it could ask for by a name that it works out from the platform. */
export class AddonSearch {
  private readonly foldersWithUsualPlaces = new Set<string>();
  private readonly searched = new Set<Module>();

  constructor(private readonly loader: Loader) {}

  /** Gives the files that any module must then be able to load by their paths, since helpers do the loading. */
  search(module: Module): string[] {
    if (this.searched.has(module) || isAddon(module.source.path) || module.format === "json") return [];
    this.searched.add(module);
    const { path, text } = module.source;
    const installed = packageOf(path);
    const root = installed || dirname(manifestAbove(path) ?? path);
    const manifest = join(root, "package.json");
    const namesAddons = /\.node["'`]/.test(text) && module.requests.every(({ path: each }) => !isAddon(each));
    // A project's own folder may hold add-ons that have nothing to do with this program.
    const asksHelper = installed !== "" || /\brequire\([^)]*\)\(/.test(text);
    const found = namesAddons ? this.offerNearby(module, installed, manifest) : [];
    if (asksHelper && !this.foldersWithUsualPlaces.has(root)) {
      this.foldersWithUsualPlaces.add(root);
      const isBuiltAnywhere = installed !== "" && existsSync(join(root, "binding.gyp"));
      const folders = isBuiltAnywhere ? [root] : USUAL_FOLDERS.map((folder) => join(root, folder));
      found.push(...folders.flatMap((folder) => addonsUnder(folder, MAX_SEARCH_DEPTH)));
    }
    const libraries = found.filter((each) => readSharedLibrary(each));
    for (const each of libraries) this.request(module, each);
    return libraries.length > 0 && existsSync(manifest) ? [...libraries, manifest] : libraries;
  }

  private offerNearby(module: Module, installed: string, manifest: string): string[] {
    const folder = dirname(module.source.path);
    const found = installed ? addonsUnder(installed, MAX_SEARCH_DEPTH) : addonsUnder(folder, 1);
    for (const path of found.filter((each) => readSharedLibrary(each)))
      this.request(module, relative(folder, path).replace(/^(?!\.\.\/)/, "./"));
    for (const name of optionalDependenciesOf(manifest))
      if (isAddon(this.loader.tryResolve(name, module, "require") ?? "")) this.request(module, name);
    return found;
  }

  private request(module: Module, specifier: string): void {
    const isKnown = module.requests.some(
      (each) => each.kind === "require" && each.specifier === specifier && each.target,
    );
    if (!isKnown) this.loader.request(module, { kind: "require", specifier, loads: true });
  }
}
