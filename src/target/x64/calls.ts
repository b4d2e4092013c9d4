// Making calls.
import { Relocation } from "../../lir/image.ts";
import {
  Address,
  Bank,
  bankOf,
  type Call,
  Format,
  type Instruction,
  Literal,
  Opcode,
  Test,
  Variable,
} from "../../lir/lir.ts";
import { loadArguments, membersOf } from "../arguments.ts";
import { Mem } from "./assembler.ts";
import type { Operands } from "./operands.ts";
import { Reg, REGISTERS } from "./registers.ts";

/** It is volatile, and passes no argument. */
const TARGET = Reg.R11;

function transferControl(o: Operands, { target }: Call, returns: boolean): void {
  if (!(target instanceof Address)) return o.asm.encode(0xff, returns ? 2 : 4, TARGET, 32);
  o.asm.byte(returns ? 0xe8 : 0xe9);
  o.asm.refer(target.label, Relocation.Call32, target.offset - 4);
}

/** Whether the instruction needs no scratch register but `Rcx` to use its left operand. */
function canReadRax({ opcode, format, test, right }: Instruction): boolean {
  const isTest = (opcode === Opcode.Branch || opcode === Opcode.ExitIf) && format !== Format.F64;
  return (
    opcode === Opcode.Return ||
    (isTest && test < Test.SumOverflows && (typeof right === "number" || right instanceof Literal))
  );
}

/** A call's result that is only tested or returned, at once, stays in `Rax`. */
export function useResultsInPlace(o: Operands, instructions: readonly Instruction[]): void {
  for (let at = 1; at < instructions.length; at++) {
    const [call, user] = [instructions[at - 1], instructions[at]];
    const { result } = call;
    if (call.opcode !== Opcode.Call || !(result instanceof Variable) || result.bank !== Bank.Word) continue;
    if (result.uses !== 1 || user.left !== result || !canReadRax(user)) continue;
    call.result = user.left = o.variableIn(Reg.Rax);
  }
}

export function moveStack(o: Operands, bytes: number): void {
  if (bytes === -8) o.asm.encodeShort(0x50, Reg.Rax);
  else if (bytes === 8) o.asm.encodeShort(0x58, Reg.Rcx);
  else if (bytes !== 0) o.withImmediate(0x83, 0, Reg.Rsp, bytes);
}

/**
 * Saves `live` on the stack, where the collector sees it, and makes the call. `onReturn` runs at the return address.
 * The result is left in `Rax` or `Xmm15`. No vector is in a register across a call, so the low half is enough.
 */
export function writeCall(o: Operands, call: Call, live: number, givesDouble: boolean, onReturn: () => void): void {
  const { asm } = o;
  const places = REGISTERS.placeArguments(call.args);
  const onStack = places.includes(Reg.None) ? call.args.filter((_, index) => places[index] === Reg.None) : [];
  const words = membersOf(live & 0xffff);
  const doubles = membersOf(live & ~0xffff);
  const count = onStack.length + doubles.length;
  const room = 8 * (count + ((count + words.length) & 1));
  const slot = (index: number): Mem => new Mem(Reg.Rsp, 8 * index);

  for (const register of words) asm.encodeShort(0x50, register);
  // The padding is pushed, since an old pointer that was left there would keep its object alive.
  moveStack(o, 8 * count - room);
  moveStack(o, -8 * count);
  doubles.forEach((register, index) => o.storeAs(Format.F64, slot(onStack.length + index), register));
  onStack.forEach((arg, index) => {
    if (arg !== undefined)
      o.storeAs(Format.I64, slot(index), o.inRegister(arg, bankOf(arg) === Bank.Word ? Reg.Rax : Reg.Xmm15));
  });
  loadArguments(o, call, places, TARGET);
  transferControl(o, call, true);
  onReturn();
  if (givesDouble) o.copyRegister(Reg.Xmm15, Reg.Xmm0);
  doubles.forEach((register, index) => o.loadAs(Format.F64, register, slot(onStack.length + index)));
  moveStack(o, room);
  for (let index = words.length - 1; index >= 0; index--) asm.encodeShort(0x58, words[index]);
}

/** Returns false, and writes nothing, if an argument goes on the stack. */
export function writeTailCall(o: Operands, call: Call, leaveFrame: () => void): boolean {
  const places = REGISTERS.placeArguments(call.args);
  if (places.includes(Reg.None)) return false;
  loadArguments(o, call, places, TARGET);
  leaveFrame();
  transferControl(o, call, false);
  return true;
}
