// Puts a program's native add-ons in its executable, with the libraries that lie beside them.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Diagnostic, Span } from "../diagnostics/diagnostic.ts";
import { writeTable } from "../emit/data.ts";
import type { Unit } from "../emit/unit.ts";
import { addonRefusal, isAddon } from "../modules/addons.ts";
import type { Loader, Module } from "../modules/graph.ts";
import { readSharedLibrary, type SharedLibrary } from "../modules/shared-library.ts";
import { packageOf } from "../modules/tsconfig.ts";
import { forEachNode } from "../modules/walk.ts";
import { MACHINES } from "../target/elf.ts";
import { type System, usesMusl } from "./targets.ts";

const LOADER = "stdlib/node/addon/load.ts";

export interface Addons {
  /** For each add-on: its libraries, each ahead of those that need it, and then its own. */
  readonly embedded: readonly (readonly SharedLibrary[])[];
  readonly exportsNodeApi: boolean;
}

interface AddonOptions {
  readonly static?: boolean;
  readonly onWarning?: (warning: Diagnostic) => void;
}

function fits({ machine, neededLibraries }: SharedLibrary, system: System): boolean {
  const otherLibc = usesMusl(system) ? /^libc\.so\.6$/ : /^libc\.(?:musl|so$)/;
  return machine === MACHINES[system.processor] && !neededLibraries.some((name) => otherLibc.test(name));
}

/** Only what is found relative to a library comes with it. The rest is the system's. */
function withLibraries(addon: SharedLibrary): SharedLibrary[] {
  const ordered: SharedLibrary[] = [];
  const seen = new Set<string>();
  const visit = (library: SharedLibrary, inherited: readonly string[]): void => {
    const origin = /^\$(?:ORIGIN|\{ORIGIN\})/;
    const own = library.searchPath.filter((folder) => origin.test(folder));
    const folders = [
      ...own.map((folder) => resolve(folder.replace(origin, () => dirname(library.path)))),
      ...inherited,
    ];
    for (const name of library.neededLibraries) {
      const path = folders.map((folder) => join(folder, name)).find((each) => existsSync(each));
      if (!path || seen.has(name)) continue;
      seen.add(name);
      const needed = readSharedLibrary(path);
      if (needed?.name !== name)
        throw addonRefusal(addon.path, `the library ${name} beside it does not have that for its soname`);
      visit(needed, folders);
    }
    ordered.push(library);
  };
  visit(addon, []);
  return ordered;
}

/** The modules that can be reached without a request that is spelt inside a `try`, but for the add-ons that have one. */
function indispensable(entry: Module): Set<Module> {
  const found = new Set([entry]);
  const tried: Module[] = [];
  for (const { program, source, dependencies, wrapped, requests, ownPath } of found) {
    if (ownPath) continue;
    const attempts: Span[] = [];
    forEachNode(program, (node) => void (node.type === "TryStatement" && attempts.push(node.block)));
    const attempted = attempts.map(({ start, end }) => source.text.slice(start, end)).join();
    const required = requests.filter(({ specifier }) => !attempted.includes(specifier)).map(({ target }) => target);
    for (const next of [...dependencies.values(), wrapped, ...required]) if (next) found.add(next);
    tried.push(...requests.flatMap(({ specifier, target }) => (target && attempted.includes(specifier) ? target : [])));
  }
  // The search for add-ons offers these under other names too.
  for (const module of tried) if (isAddon(module.source.path)) found.delete(module);
  return found;
}

export function findAddons(loader: Loader, entry: string, system: System, options: AddonOptions): Addons {
  const { modules } = loader;
  const candidates = modules.filter(({ source }) => isAddon(source.path));
  const warn = ({ diagnostic }: { diagnostic: Diagnostic }): void =>
    options.onWarning?.({ ...diagnostic, severity: "warning" });
  // A package may have builds for several interfaces, and choose among them as it runs.
  const hasSubstitute = ({ source }: Module): boolean =>
    candidates.some(
      (other) => !other.problem && dirname(other.source.path) === dirname(source.path) && packageOf(source.path) !== "",
    );
  const embedded: SharedLibrary[][] = [];
  for (const module of candidates) {
    const library = readSharedLibrary(module.source.path);
    if (!library || !fits(library, system)) continue;
    if (module.problem && !hasSubstitute(module) && indispensable(loader.load(entry)).has(module)) throw module.problem;
    if (module.problem) warn(module.problem);
    else if (options.static)
      throw addonRefusal(library.path, "a static executable cannot load libraries", "Build without --static.");
    else embedded.push(withLibraries(library));
  }
  const stranded = embedded.length === 0 && candidates.find(({ problem }) => !problem);
  if (stranded) warn(addonRefusal(stranded.source.path, `it was not built for ${system.triple}`));
  return { embedded, exportsNodeApi: !options.static && modules.some(({ ownPath }) => ownPath === LOADER) };
}

/** The table that runtime/io/addon_files.c reads. */
export function writeAddons(unit: Unit, { embedded }: Addons): void {
  const rows = embedded.flatMap((libraries) => {
    const addon = libraries.at(-1)!;
    return libraries.flatMap((library) => [
      unit.bytes(addon.path),
      library === addon ? 0 : unit.bytes(library.name!),
      unit.bytes(library.contents),
      library.contents.length,
    ]);
  });
  if (rows.length > 0) writeTable(unit, "program_addons", [...rows, 0]);
}
