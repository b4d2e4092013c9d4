// The files that an executable has unasked: its modules, its package.json, and what packages read beside themselves.
// stdlib/node/fs/built-in-files.ts offers them where the disk has none.
import { readFileSync } from "node:fs";
import type { Inst } from "../ir/ir.ts";
import type { Constant } from "../ir/types.ts";
import { isInternal, type Module } from "../modules/graph.ts";
import { manifestAbove, packageAssets } from "../modules/nearby-files.ts";
import { isInstalled, packageOf } from "../modules/tsconfig.ts";
import type { Builder } from "./builder.ts";
import { newArray } from "./literals.ts";
import { closureOf, type ModuleUnit } from "./unit.ts";

export function usesFileSystem(units: readonly ModuleUnit[]): boolean {
  return units.some(({ module }) => module.ownPath === "stdlib/node/fs/embedded.ts");
}

/**
 * An array with three items for each file. After its path come a module's text, or a function that has that for its
 * source already, and the text's length; or else a character for each byte, and undefined. The loader needs the
 * package.json of every module.
 */
export function listCarriedFiles(b: Builder, entry: Module, units: readonly ModuleUnit[], hasManifests: boolean): Inst {
  const files = new Map<string, Constant[]>();
  const modules = units.filter(({ module }) => !isInternal(module) && !module.wrapped && module.format !== "script");
  for (const { module, scopes, ir } of modules) {
    const { path, text } = module.source;
    files.set(path, [ir.source ? closureOf(scopes.top) : text, text.length]);
  }
  const paths = hasManifests ? modules.map(({ module }) => module.source.path) : [];
  const folders = new Set([entry.source.path, ...paths].map((path) => path.replace(/[^/]*$/, "package.json")));
  const packages = new Set(paths.filter(isInstalled).map((path) => `${packageOf(path)}/package.json`));
  const manifests = new Set([...folders, ...packages].map(manifestAbove));
  for (const path of [...manifests, ...modules.flatMap(({ module }) => packageAssets(module))])
    if (path && !files.has(path)) files.set(path, [readFileSync(path, "latin1"), undefined]);
  const items = [...files].flatMap(([path, contents]) => [path, ...contents]);
  return newArray(
    b,
    items.map((item) => b.constant(item)),
  );
}
