// Tables: ingot's own files that hold nothing but `export { name } from "./file.ts"`.
// Whoever wants some of a table's names depends only on the files that provide those.
import { dirname, join } from "node:path";
import { parseProgram, readSource } from "./parse.ts";
import { type Import, isTypeOnly, readRecords } from "./records.ts";

/** By exported name. The specifiers are made absolute. */
export type Table = ReadonlyMap<string, Import>;

/** Empty if the file is not a table. */
export function readTable(path: string): Table {
  const program = parseProgram(readSource(path), "module");
  const isTable = program.body.every(
    (node) => isTypeOnly(node) || (node.type === "ExportNamedDeclaration" && node.source?.value.startsWith(".")),
  );
  const rows = isTable ? ([...readRecords(program).exports] as [string, Import][]) : [];
  return new Map(rows.map(([name, item]) => [name, { ...item, specifier: join(dirname(path), item.specifier) }]));
}
