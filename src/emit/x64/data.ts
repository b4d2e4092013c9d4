// The static data of ../data.ts, laid out in an object file. runtime/assembled.c checks the layouts.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { Mark, Size } from "../../../layout/machine.ts";
import type { Func } from "../../ir/ir.ts";
import type { ModuleIr } from "../../ir/module.ts";
import type { FunctionPlan } from "../../prepare/plan.ts";
import { stringHash } from "../c-text.ts";
import { constructEntryOf, functionShapeOf, sourceSymbol } from "../data.ts";
import { atomSymbol } from "../unit.ts";
import { type Relocatable, Relocation } from "./elf.ts";
import type { MachineUnit } from "./unit.ts";

function writePointer(unit: MachineUnit, to: Relocatable, name: string | undefined): void {
  if (name === undefined) to.int64(0);
  else to.address(unit.symbol(name), 0, Relocation.Absolute64);
}

export function layOutFunction(
  unit: MachineUnit,
  func: Func,
  source?: string,
  construct = constructEntryOf(func),
): void {
  const { asm, constants, cells, file } = unit;
  const { name, displayName, flags, start, end, length, fieldCount, isStatic } = func.info;
  if (flags & CodeFlag.ClassConstructor) {
    const entryStart = asm.length;
    asm.jumpToSymbol(unit.symbol("rt_call_class"));
    file.define(`f_${name}`, "function", asm, entryStart);
  }
  const codeStart = constants.length;
  writePointer(unit, constants, `f_${name}`);
  writePointer(unit, constants, construct);
  unit.writeValue(constants, displayName);
  writePointer(unit, constants, source);
  writePointer(unit, constants, func.instanceShape && unit.support.shapeSymbol(func.instanceShape));
  constants.int64(source ? start : 0, source ? end : 0);
  for (const half of [length, flags, fieldCount, 0]) constants.int16(half);
  const code = file.define(`code_${name}`, "data", constants, codeStart);
  if (!isStatic) return;
  const closureStart = unit.startCell("function_shapes", functionShapeOf(func) * Size.Shape, Kind.Function);
  cells.int64(0);
  cells.address(code, 0, Relocation.Absolute64);
  unit.writeValue(cells, undefined);
  file.define(`closure_${name}`, "data", cells, closureStart);
}

export function layOutResumable(unit: MachineUnit, { resumableName, frame }: FunctionPlan): void {
  const { constants } = unit;
  const start = constants.length;
  writePointer(unit, constants, `resume_${resumableName}`);
  constants.int64(frame!.size, Number(frame!.hasHandlers));
  unit.file.define(`resumable_${resumableName}`, "data", constants, start);
}

/** Returns the symbol of its source, if it has one. */
export function layOutModule(unit: MachineUnit, { source, variables, symbols }: ModuleIr): string | undefined {
  const { constants, cells, roots, file } = unit;
  for (const { name, initial } of variables) {
    unit.writeValue(roots, initial);
    file.define(`var_${name}`, "data", roots, roots.length - 8);
  }
  for (const { name, description, isPrivate } of symbols) {
    // A string is a cell too, so it must be made before this one is begun.
    unit.cell(description);
    const start = unit.startCell("symbol_shape", 0, Kind.Symbol, isPrivate ? Mark.Private : 0);
    cells.int64(0, stringHash(`@${name}`));
    unit.writeValue(cells, description);
    file.define(`symbol_${name}`, "data", cells, start);
  }
  if (!source) return undefined;
  const [name, start] = [sourceSymbol(source), constants.length];
  unit.writeText(constants, Buffer.from(source.path));
  constants.address(unit.defineString(`${name}_text`, source.text, false), 0, Relocation.Absolute64);
  file.define(name, "data", constants, start);
  return name;
}

export function layOutAtoms(unit: MachineUnit, listName: string, atoms: Iterable<string>): void {
  const { constants } = unit;
  const start = constants.length;
  for (const text of atoms)
    constants.address(unit.defineString(atomSymbol(text), text, true), 0, Relocation.Absolute64);
  constants.int64(0);
  unit.file.define(listName, "data", constants, start);
}
