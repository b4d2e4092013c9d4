// The system libraries that a program can reach, and what the executable must hold in order to use them.
import { rootCertificates } from "node:tls";
import type * as ast from "oxc-parser";
import { LIBRARIES, type LibraryName, type SystemLibrary } from "../../stdlib/node/foreign/libraries.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { writeTable } from "../emit/data.ts";
import type { Unit } from "../emit/unit.ts";
import type { Module } from "../modules/graph.ts";
import { forEachNode } from "../modules/walk.ts";
import type { Toolchain } from "./toolchain.ts";

const BINDER = "bindLibrary";

/** With the functions that are bound in each. */
export type UsedLibraries = ReadonlyMap<SystemLibrary, ReadonlySet<string>>;

export interface LibraryLinkage {
  /** What runtime/system/libraries.c reads. */
  readonly source: string;
  readonly linkFlags: readonly string[];
}

export const ALL_LIBRARIES: readonly SystemLibrary[] = Object.values(LIBRARIES);

export function findUsedLibraries(modules: readonly Module[]): UsedLibraries {
  const used = new Map(ALL_LIBRARIES.map((library) => [library, new Set<string>()]));
  for (const { ownPath, source, program } of modules) {
    if (!ownPath || !source.text.includes(`${BINDER}(`)) continue;
    forEachNode(program, (node) => {
      if (node.type !== "CallExpression" || node.callee.type !== "Identifier" || node.callee.name !== BINDER) return;
      const [name, table] = node.arguments as [ast.StringLiteral, ast.ObjectExpression];
      const symbols = used.get(LIBRARIES[name.value as LibraryName])!;
      for (const { key } of table.properties as ast.ObjectProperty[]) symbols.add((key as ast.IdentifierName).name);
    });
  }
  return new Map([...used].filter(([, symbols]) => symbols.size > 0));
}

/** The compiler gives back the bare name of a file that it does not find. */
export function hasArchives(toolchain: Toolchain, { archives }: SystemLibrary): boolean {
  return archives.every((name) => toolchain.ask(`-print-file-name=lib${name}.a`).includes("/"));
}

function missingArchive({ purpose, archives, archivePackage, otherwise }: SystemLibrary): Diagnostic {
  return {
    severity: "warning",
    id: "no-archive",
    message: `Cannot find lib${archives[0]}.a, for ${purpose}: in this executable ${otherwise ?? "their use is an error"}`,
    suggestion: `If the program needs it, install it (on Debian, the package ${archivePackage}) and build again.`,
  };
}

/** The references are weak, since an older version of a library lacks some functions; `-u` pulls in those that it has. */
function linkageOf(used: UsedLibraries): LibraryLinkage {
  const symbols = [...new Set([...used.values()].flatMap((names) => [...names]))];
  const rows = [
    ...[...used.keys()].map(({ file }) => `  {"${file}", ""},\n`),
    ...symbols.map((name) => `  {"${name}", ${name}},\n`),
  ];
  const declarations = symbols.map((name) => `extern void ${name}(void) __attribute__((weak));\n`);
  const table = `const struct { const char *name; const void *address; } program_symbols[] = {\n${rows.join("")}  {0}};\n`;
  const archives = [...used.keys()].flatMap((library) => library.archives.map((name) => `-l${name}`));
  return {
    source: declarations.join("") + table,
    linkFlags: [...symbols.map((name) => `-Wl,-u,${name}`), ...archives],
  };
}

/** For a static executable. */
export function linkArchives(
  used: UsedLibraries,
  toolchain: Toolchain,
  onWarning?: (warning: Diagnostic) => void,
): LibraryLinkage | undefined {
  if (used.size === 0) return undefined;
  const found = new Map([...used].filter(([library]) => hasArchives(toolchain, library)));
  for (const library of used.keys()) if (!found.has(library)) onWarning?.(missingArchive(library));
  return linkageOf(found);
}

/** They serve on a machine that has none of its own. */
export function writeRootCertificates(unit: Unit, used: UsedLibraries): void {
  if (used.has(LIBRARIES.ssl)) writeTable(unit, "program_roots", [unit.bytes(rootCertificates.join("\n"))]);
}

export function describeNeed({ file, package: name, purpose, otherwise }: SystemLibrary): string {
  return `${file} (${name}), for ${purpose}${otherwise ? `; without it ${otherwise}` : ""}`;
}
