// Tables: ingot's own files that hold nothing but `export { name } from "./file.ts"` and `export * from "./file.ts"`.
// Whoever wants some of a table's names depends only on the files that provide those.
import { dirname, join } from "node:path";
import type { Program } from "oxc-parser";
import { parseProgram, readSource } from "./parse.ts";
import { type Import, isTypeOnly, readRecords } from "./records.ts";

/** By exported name. The specifiers are made absolute. */
export type Table = ReadonlyMap<string, Import>;

function exportsAgain(node: Program["body"][number]): boolean {
  const isExport = node.type === "ExportNamedDeclaration" || node.type === "ExportAllDeclaration";
  return isExport && node.source?.value.startsWith(".") === true;
}

const parseModule = (path: string): Program => parseProgram(readSource(path), "module");

/** Only the names that the file itself spells. */
function rowsOfStar(specifier: string): [string, Import][] {
  const names = [...readRecords(parseModule(specifier)).exports.keys()].filter((name) => name !== "default");
  return names.map((name) => [name, { specifier, name, span: { start: 0, end: 0 } }]);
}

/** Empty if the file is not a table. */
export function readTable(path: string): Table {
  const program = parseModule(path);
  if (!program.body.every((node) => isTypeOnly(node) || exportsAgain(node))) return new Map();
  const { exports, starExports } = readRecords(program);
  const absolute = (specifier: string): string => join(dirname(path), specifier);
  const rows = new Map(starExports.map(absolute).flatMap(rowsOfStar));
  for (const [name, item] of exports as Map<string, Import>)
    rows.set(name, { ...item, specifier: absolute(item.specifier) });
  return rows;
}
