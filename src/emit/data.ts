// Static data: what describes functions, and a module's variables, symbols and built-in objects. The structures are
// in runtime/cell.h.
import type { Origin } from "../../layout/dynamic.ts";
import { CodeFlag, Kind } from "../../layout/kinds.ts";
import { Mark, Size, Word } from "../../layout/machine.ts";
import type { Func } from "../ir/ir.ts";
import type { BuiltinObject, ModuleIr } from "../ir/module.ts";
import { Address } from "../lir/lir.ts";
import { type StaticValue, stringHash, type Unit, writeShape, writeWord } from "./unit.ts";

const BUILTIN_WORDS = 4;

/** A table of words, for the runtime to find by its name. */
export function writeTable(unit: Unit, name: string, words: readonly (StaticValue | undefined)[]): void {
  const section = unit.image.placeIn(unit.image.linkedConstants);
  unit.define(name, section, () => words.forEach((each) => writeWord(section, each)));
}

/** Constant words that have no name. */
export function writeRecord(unit: Unit, words: readonly (StaticValue | undefined)[]): Address {
  const section = unit.image.placeIn(unit.image.linkedConstants);
  const address = new Address(section.start, section.length);
  for (const each of words) writeWord(section, each);
  return address;
}

export function functionShapeOf(unit: Unit, { info }: Func): Address {
  const index = (info.flags / CodeFlag.Generator) & 3;
  return new Address(unit.address("function_shapes").label, index * Size.Shape);
}

interface CodeFields {
  readonly pointers: readonly [
    call: Address,
    construct?: Address,
    name?: StaticValue,
    source?: Address,
    instanceShape?: Address,
  ];
  readonly start?: number;
  readonly end?: number;
  readonly length?: number;
  readonly flags: number;
  readonly fieldCount?: number;
}

function writeCode(
  unit: Unit,
  name: string,
  { pointers, start = 0, end = 0, length = 0, flags, fieldCount = 0 }: CodeFields,
): Address {
  const section = unit.image.placeIn(unit.image.linkedConstants);
  unit.define(name, section, () => {
    for (let index = 0; index < 5; index++) writeWord(section, pointers[index]);
    section.int32(start);
    section.int32(end);
    for (const half of [length, flags, fieldCount, 0]) section.int16(half);
  });
  return unit.address(name);
}

/** See `Lines` in runtime/cell.h. */
function writeLineStarts(unit: Unit, text: string): Address {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const section = unit.image.linkedConstants;
  const address = new Address(section.start, section.length);
  section.int32(starts.length);
  for (const start of starts) section.int32(start);
  section.align(8);
  return address;
}

export function writeSource(unit: Unit, { path, text, lineOffset = 0, columnOffset = 0 }: Origin): Address {
  const hasText = unit.instruments.source !== false;
  const lines = hasText ? undefined : writeLineStarts(unit, text);
  const [string, packed] = unit.sourceText(hasText ? text : "");
  const address = writeRecord(unit, [unit.bytes(path), string, packed, lines]);
  for (const offset of [lineOffset, columnOffset]) address.label.section!.int32(offset);
  return address;
}

/** `source` is what `writeSource` gave. */
export function writeFunctionData(unit: Unit, func: Func, call: Address, construct?: Address, source?: Address): void {
  const { name, displayName, flags, start, end, length, fieldCount, isStatic } = func.info;
  const instanceShape = func.instanceShape && unit.shape(func.instanceShape);
  const pointers = [call, construct, unit.functionName(displayName), source, instanceShape] as const;
  const code = writeCode(unit, `code_${name}`, { pointers, ...(source && { start, end }), length, flags, fieldCount });
  if (!isStatic) return;
  const cells = unit.image.placeIn(unit.image.cells);
  const words = [unit.header(functionShapeOf(unit, func), Kind.Function), 0, code, Word.Undefined];
  unit.define(`closure_${name}`, cells, () => words.forEach((each) => writeWord(cells, each)));
}

function writeBuiltin(unit: Unit, { name, kind, proto, slot, call, construct, properties }: BuiltinObject): void {
  const cells = unit.image.placeIn(unit.image.cells);
  const { label } = unit.address(`builtin_${name}`);
  const rows = properties.flatMap(({ key, value, setter, attrs }) => [
    unit.key(key),
    unit.constant(value),
    unit.constant(setter),
    attrs,
  ]);
  const table = writeRecord(unit, rows);
  let firstSlot = kind === Kind.ArraySparse ? 0 : unit.constant(slot);
  if (call) {
    const displayName = unit.string(properties.find(({ key }) => key === "name")!.value as string);
    const pointers = [
      unit.address(`f_${call}`),
      construct ? unit.address(`f_${construct}`) : undefined,
      displayName,
    ] as const;
    firstSlot = writeCode(unit, `${label.name}_code`, { pointers, flags: CodeFlag.Library | CodeFlag.Strict });
  }
  unit.define(label.name, cells, () => {
    for (const each of [unit.header(new Address(label, 8 * BUILTIN_WORDS), kind), 0, firstSlot, 0])
      writeWord(cells, each);
    writeShape(cells, {
      proto: unit.constant(proto),
      kind: kind === Kind.ArraySparse ? Kind.ArrayAny : kind,
      words: BUILTIN_WORDS,
      flags: Mark.DictionaryShape | Mark.WatchedShape | Mark.LazyShape,
    });
    writeWord(cells, table);
    writeWord(cells, properties.length);
  });
}

export function writeModuleData(unit: Unit, { variables, symbols, builtins }: ModuleIr): void {
  const { roots, cells } = unit.image;
  for (const { name, initial } of variables)
    unit.define(`var_${name}`, roots, () => writeWord(roots, unit.constant(initial)));
  for (const { name, description, isPrivate } of symbols) {
    unit.define(`symbol_${name}`, cells, () => {
      writeWord(cells, unit.header(unit.address("symbol_shape"), Kind.Symbol, isPrivate ? Mark.Private : 0));
      cells.int32(0);
      cells.int32(stringHash(`@${name}`));
      writeWord(cells, unit.constant(description));
    });
  }
  for (const builtin of builtins) writeBuiltin(unit, builtin);
}
