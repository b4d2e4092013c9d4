// The instructions that only WebAssembly's code has: those that it spells out, and conditional moves.
import { Bank, bankOf, type Instruction, type Operand, type Role } from "../../lir/lir.ts";
import { type Flags, WIDE } from "./assembler.ts";
import { SELECT } from "./integers.ts";
import type { Operands } from "./operands.ts";
import { Reg } from "./registers.ts";

const TEMPORARIES = [Reg.FirstTemporary, Reg.FirstTemporary + 1, Reg.FirstTemporary + 2];

export function writeNative(o: Operands, { result, left, right, native }: Instruction): void {
  const scratch = (operand: Operand, word: Reg, vector: Reg): Reg => (bankOf(operand) === Bank.Word ? word : vector);
  const first = o.inRegister(left!, scratch(left!, Reg.Left, Reg.LeftVector));
  const second = right === undefined ? first : o.inRegister(right, scratch(right, Reg.Right, Reg.RightVector));
  const work = o.workRegister(result, scratch(result!, Reg.Left, Reg.LeftVector));
  const byRole = [work, first, second, ...TEMPORARIES];
  const registerOf = (role: Role | undefined): Reg | undefined => (role === undefined ? role : byRole[role]);
  for (const [code, to, from, other] of native!.steps)
    o.asm.emit(code, byRole[to], registerOf(from), registerOf(other));
  o.store(result, work);
}

/** The comparison has been made. Loading a variable keeps its flags. */
export function writeSelect(o: Operands, { result, choices }: Instruction, holds: Flags): void {
  const [ifTrue, ifFalse] = [o.inRegister(choices![0], Reg.Left), o.inRegister(choices![1], Reg.Right)];
  const work = o.workRegister(result, Reg.Left);
  o.asm.emit(SELECT | WIDE | (holds << 12), work, ifTrue, ifFalse);
  o.store(result, work);
}
