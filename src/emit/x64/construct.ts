// The entry for `new` of a plain function. The runtime's shared one calls the body through a pointer, and a
// processor predicts such a call badly when many constructors go through it.
import { CodeFlag } from "../../../layout/kinds.ts";
import type { Func } from "../../ir/ir.ts";
import { Memory, Reg } from "./assembler.ts";
import type { MachineUnit } from "./unit.ts";

/** The registers of the call, and `Rax` for `rt_arguments`. The new object takes the place of new.target. */
const KEPT = [Reg.Rdi, Reg.Rsi, Reg.Rdx, Reg.Rcx, Reg.R8, Reg.R9, Reg.Rax];
const placeOf = (register: Reg): Memory => Memory.at(Reg.Rsp, 8 * KEPT.indexOf(register));

/** Returns the entry's name, if the function looks like a constructor. */
export function assembleConstructEntry(unit: MachineUnit, { name, info }: Func): string | undefined {
  if (info.role !== "function" || info.fieldCount === 0 || info.flags & CodeFlag.UsesNewTarget) return undefined;
  const { asm } = unit;
  asm.alignWithTraps(16);
  const start = asm.length;
  asm.enter()(KEPT.length);
  asm.move(Reg.Rax, unit.variable("rt_arguments"));
  for (const register of KEPT) asm.store(placeOf(register), register);
  asm.move(Reg.Rdi, Reg.Rsi);
  asm.call(unit.symbol("rt_create_this"));
  asm.store(placeOf(Reg.Rsi), Reg.Rax);
  for (const register of KEPT) asm.move(register, placeOf(register));
  asm.store(unit.variable("rt_arguments"), Reg.Rax);
  asm.call(unit.symbol(`f_${name}`));
  for (const register of [Reg.Rdi, Reg.Rsi]) asm.move(register, placeOf(register));
  asm.move(Reg.Rdx, Reg.Rax);
  asm.call(unit.symbol("rt_end_construction"));
  asm.leaveAndReturn();
  unit.file.define(`new_${name}`, "function", asm, start);
  return `new_${name}`;
}
