// The instructions that only WebAssembly's code has: those that it names by their encoding, and conditional moves.
import { Bank, bankOf, type Instruction, Memory, type Operand } from "../../lir/lir.ts";
import type { Flags, RegOrMem } from "./assembler.ts";
import type { Operands } from "./operands.ts";
import { Reg } from "./registers.ts";

const CMOV = 0x0f40;

/** A variable on the stack is loaded first, since most of these want their memory aligned. */
function source(o: Operands, operand: Operand): RegOrMem {
  return operand instanceof Memory
    ? o.addressOf(operand)
    : o.inRegister(operand, bankOf(operand) === Bank.Word ? Reg.Rcx : Reg.Xmm14);
}

export function writeNative(o: Operands, { result, left, right, native }: Instruction): void {
  const { code, immediate, isWide, writesOperand } = native!;
  const encode = (register: Reg, operand: RegOrMem): void => {
    o.asm.encode(code, register, operand, isWide ? 64 : 32, immediate === undefined ? 0 : 1);
    if (immediate !== undefined) o.asm.byte(immediate);
  };
  if (result instanceof Memory) return encode(o.inRegister(left!, Reg.Xmm15), o.addressOf(result));
  const work = o.workRegister(
    result,
    result!.bank === Bank.Word ? Reg.Rax : Reg.Xmm15,
    left === right ? undefined : right,
  );
  if (right !== undefined) o.load(work, left!);
  if (writesOperand) encode(o.inRegister(left!, Reg.Xmm15), work);
  else encode(work, left === right ? work : source(o, right ?? left!));
  o.store(result, work);
}

/** The comparison has been made. Loading a variable keeps its flags. */
export function writeSelect(o: Operands, { result, choices }: Instruction, holds: Flags): void {
  const [ifTrue, ifFalse] = choices!;
  const work = o.workRegister(result, Reg.Rax);
  const hasTrue = ifTrue.register === work;
  if (!hasTrue) o.load(work, ifFalse);
  o.asm.encode(CMOV | (hasTrue ? holds ^ 1 : holds), work, o.placeOf(hasTrue ? ifFalse : ifTrue));
  o.store(result, work);
}
