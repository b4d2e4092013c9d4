// Stage 6: the procedures and the data that make up each function of a module.
import { CodeFlag } from "../../layout/kinds.ts";
import type { Func } from "../ir/ir.ts";
import type { ModuleIr } from "../ir/module.ts";
import { word } from "../lir/builder.ts";
import type { Address } from "../lir/lir.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { writeFunctionData, writeModuleData, writeSource, writeTable } from "./data.ts";
import { type Resumable, StubWriter } from "./entries.ts";
import { EntryWriter, ResumableWriter } from "./generic.ts";
import type { Unit } from "./unit.ts";

/** Writes a function's fast versions. Gives the one that a call starts, if that is resumable. */
export type FastWriter = (unit: Unit, program: ProgramPlan, func: Func) => Resumable | undefined;

export function describeResumable(unit: Unit, resumable: Resumable, hasHandlers: boolean): Resumable {
  const { name, frameSize } = resumable;
  writeTable(unit, `resumable_${name}`, [
    unit.address(`resume_${name}`),
    word(frameSize + Number(hasHandlers) * 2 ** 32),
  ]);
  return resumable;
}

function writeResumable(unit: Unit, program: ProgramPlan, func: Func): Resumable {
  const { resumableName: name, frame } = program.of(func);
  unit.add(new ResumableWriter(unit, program, func, `resume_${name}`).write());
  return describeResumable(unit, { name, frameSize: frame!.size }, frame!.hasHandlers);
}

/** Defines `f_NAME`, which is the function's entry, or a class's entry for `new`. */
function writeCode(unit: Unit, program: ProgramPlan, func: Func, writeFast: FastWriter | undefined): void {
  const { frame, fast, hasPlainEntry } = program.of(func);
  const { name } = func;
  const stub = (prefix: string): StubWriter => new StubWriter(unit, program, func, `${prefix}_${name}`);
  if (hasPlainEntry) {
    unit.add(new EntryWriter(unit, program, func, `f_${name}`).write());
    if (frame) writeResumable(unit, program, func);
    return;
  }

  const started = writeFast?.(unit, program, func);
  if (!frame) return;
  const generic = writeResumable(unit, program, func);
  unit.add(stub(fast ? "generic" : "f").frameEntry(started ?? generic));
}

/** Returns the entry for `new`, if the function has one. */
function writeConstructEntry(unit: Unit, program: ProgramPlan, func: Func): Address | undefined {
  const { name, role, flags, fieldCount } = func.info;
  if (flags & CodeFlag.ClassConstructor) return unit.address(`f_${name}`);
  if (role !== "function") return undefined;
  if (fieldCount === 0 || flags & CodeFlag.UsesNewTarget) return unit.address("rt_construct_ordinary");
  unit.add(new StubWriter(unit, program, func, `new_${name}`).constructEntry());
  return unit.address(`new_${name}`);
}

/** `writeFast` is passed in, so that the compiler in an executable, which makes no fast versions, can do without it. */
export function writeModules(
  unit: Unit,
  program: ProgramPlan,
  modules: readonly ModuleIr[],
  writeFast?: FastWriter,
): void {
  for (const module of modules) {
    for (const func of module.funcs) writeCode(unit, program, func, writeFast);
    writeModuleData(unit, module);
  }
  // By now, most names that are keys too have their atoms.
  for (const module of modules) {
    const source = module.source && writeSource(unit, module.source);
    for (const func of module.funcs) {
      const call = unit.address(func.info.flags & CodeFlag.ClassConstructor ? "rt_call_class" : `f_${func.name}`);
      writeFunctionData(unit, func, call, writeConstructEntry(unit, program, func), func.source && source);
    }
  }
  for (const func of program.foreign) writeResumable(unit, program, func);
}
