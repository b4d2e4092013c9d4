// Takes a module's imports from the object that a program gives, and checks their types.
import {
  areSameTypes,
  ExternalKind,
  FunctionItem,
  type GlobalType,
  type Import,
  isReference,
  type Limits,
  ValueType,
  type WasmModule,
} from "#wasm/describe";
import { LinkError } from "./errors.ts";
import { type TagRecord, tags } from "./exceptions.ts";
import { referenceOf, signatureOf } from "./functions.ts";
import { type GlobalRecord, globals } from "./global.ts";
import { memories, type MemoryRecord } from "./memory.ts";
import { type TableRecord, tables } from "./table.ts";
import { Cell, fromJavaScript } from "./values.ts";

/** By kind, in the module's order. */
export interface Imported {
  readonly functions: unknown[];
  readonly tables: TableRecord[];
  readonly memories: MemoryRecord[];
  readonly globals: GlobalRecord[];
  readonly tags: TagRecord[];
}

const placeOf = ({ module, name }: Import, position: int): string => `Import #${position} "${module}" "${name}"`;

/** Reading may run the program's code, so it is done when the call is made. */
export function readImports({ imports }: WasmModule, given: unknown, caller: string): unknown[] {
  if (Object(given) !== given && (given !== undefined || imports.length > 0))
    throw new TypeError(`WebAssembly.${caller}(): Imports argument must be present and must be an object`);
  return imports.map(({ module, name }, position) => {
    const namespace = (given as Indexable)[module];
    if (Object(namespace) === namespace) return (namespace as Indexable)[name];
    throw new TypeError(
      `WebAssembly.${caller}(): Import #${position} "${module}": module is not an object or function`,
    );
  });
}

function fits({ size, maximum = Infinity }: TableRecord | MemoryRecord, wanted: Limits): boolean {
  return size >= wanted.minimum && maximum <= (wanted.maximum ?? Infinity);
}

function toGlobal(value: unknown, { type, isMutable }: GlobalType): GlobalRecord | undefined {
  const record = globals.find(value);
  if (record) return record.cell.type === type && record.isMutable === isMutable ? record : undefined;
  const isNumber = type > ValueType.V128 && typeof value === (type === ValueType.I64 ? "bigint" : "number");
  const isFittingReference =
    type === ValueType.ExternRef || (isReference(type) && (value === null || referenceOf(value)));
  return !isMutable && (isNumber || isFittingReference)
    ? { cell: new Cell(type).write(fromJavaScript(type, value)), isMutable }
    : undefined;
}

/** Gives what is wrong with the value, or else adds it. */
function addImport(
  imported: Imported,
  module: WasmModule,
  { kind, index }: Import,
  value: unknown,
): string | undefined {
  if (kind === ExternalKind.Function) {
    const reference = referenceOf(value);
    if (typeof value !== "function") return "function import requires a callable";
    if (reference && $item(reference, FunctionItem.Signature) !== signatureOf(module.typeOfFunction(index)))
      return "imported function does not match the expected type";
    imported.functions.push(value);
  } else if (kind === ExternalKind.Table) {
    const table = tables.find(value);
    if (!table) return "table import requires a WebAssembly.Table";
    if (table.element !== module.tables[index].element || !fits(table, module.tables[index]))
      return "imported table does not match the expected type";
    imported.tables.push(table);
  } else if (kind === ExternalKind.Memory) {
    const memory = memories.find(value);
    if (!memory) return "memory import must be a WebAssembly.Memory object";
    if (!fits(memory, module.memories[index])) return "imported memory does not match the expected limits";
    imported.memories.push(memory);
  } else if (kind === ExternalKind.Global) {
    const global = toGlobal(value, module.globals[index]);
    if (!global) return "imported global does not match the expected type";
    imported.globals.push(global);
  } else {
    const tag = tags.find(value);
    if (!tag) return "tag import requires a WebAssembly.Tag";
    if (!areSameTypes(tag.params, module.types[module.tags[index]].params))
      return "imported tag does not match the expected type";
    imported.tags.push(tag);
  }
  return undefined;
}

export function linkImports(module: WasmModule, values: readonly unknown[], caller: string): Imported {
  const imported: Imported = { functions: [], tables: [], memories: [], globals: [], tags: [] };
  module.imports.forEach((item, position) => {
    const problem = addImport(imported, module, item, values[position]);
    if (problem) throw new LinkError(`WebAssembly.${caller}(): ${placeOf(item, position)}: ${problem}`);
  });
  return imported;
}
