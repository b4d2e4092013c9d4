// Calls, from both sides.
import { Relocation } from "../../lir/image.ts";
import { Address, Bank, bankOf, type Call, Format, Memory, NOWHERE, type Operand, Variable } from "../../lir/lir.ts";
import { Mem } from "./assembler.ts";
import type { Operands } from "./operands.ts";
import { isXmm, Reg, REGISTERS } from "./registers.ts";

/** It is volatile, and passes no argument. */
const TARGET = Reg.R11;
/** Above the saved frame pointer and the return address. */
const FIRST_STACK_ARGUMENT = 16;

interface Transfer {
  readonly to: Reg;
  /** A register that the allocator does not know stands as a variable in it. */
  from: Operand;
}

function inRegister(register: Reg): Variable {
  const variable = new Variable(NOWHERE, isXmm(register) ? Bank.Double : Bank.Word);
  variable.register = register;
  return variable;
}

const IN_REGISTER = Array.from({ length: Reg.Xmm15 + 1 }, (_, register) => inRegister(register));

/** Loads all as if at once. Each source reads one register at most, so a cycle needs only one scratch register. */
function transferAll(o: Operands, pending: Transfer[]): void {
  const isAwaited = (transfer: Transfer): boolean =>
    pending.some((other) => other !== transfer && o.reads(other.from, transfer.to));
  while (pending.length > 0) {
    const ready = pending.findIndex((transfer) => !isAwaited(transfer));
    if (ready >= 0) {
      o.load(pending[ready].to, pending[ready].from);
      pending.splice(ready, 1);
      continue;
    }
    const readers = pending.filter(({ from }) => o.reads(from, pending[0].to));
    const scratch = IN_REGISTER[isXmm(pending[0].to) ? Reg.Xmm15 : Reg.Rax];
    o.copyRegister(scratch.register, pending[0].to);
    for (const reader of readers) {
      const { from } = reader;
      reader.from =
        from instanceof Memory ? new Memory(from.format, from.label, scratch, undefined, 1, from.offset) : scratch;
    }
  }
}

export function receiveParameters(o: Operands, parameters: readonly Variable[]): void {
  const places = REGISTERS.placeArguments(parameters);
  const transfers: Transfer[] = [];
  const onStack = parameters.filter((_, index) => places[index] === Reg.None);
  parameters.forEach((parameter, index) => {
    if (parameter.uses === 0 || places[index] === Reg.None) return;
    if (parameter.register === Reg.None) o.store(parameter, places[index]);
    else transfers.push({ to: parameter.register, from: IN_REGISTER[places[index]] });
  });
  transferAll(o, transfers);
  onStack.forEach((parameter, index) => {
    const place = new Memory(
      Format.I64,
      undefined,
      IN_REGISTER[Reg.Rbp],
      undefined,
      1,
      FIRST_STACK_ARGUMENT + 8 * index,
    );
    if (parameter.uses > 0) o.move(parameter, place);
  });
}

/** Doubles go first, since the address of one may need `Rcx`. */
function loadArguments(o: Operands, { target, args }: Call, places: readonly Reg[]): void {
  const words: Transfer[] = [];
  const doubles: Transfer[] = [];
  for (let index = 0; index < args.length; index++) {
    const [from, to] = [args[index], places[index]];
    if (from !== undefined && to !== Reg.None && o.registerOf(from) !== to)
      (isXmm(to) ? doubles : words).push({ to, from });
  }
  if (!(target instanceof Address)) words.push({ to: TARGET, from: target });
  transferAll(o, doubles);
  transferAll(o, words);
}

function transferControl(o: Operands, { target }: Call, returns: boolean): void {
  if (!(target instanceof Address)) return o.asm.encode(0xff, returns ? 2 : 4, TARGET, 32);
  o.asm.byte(returns ? 0xe8 : 0xe9);
  o.asm.refer(target.label, Relocation.Call32, target.offset - 4);
}

function membersOf(set: number): Reg[] {
  const members: Reg[] = [];
  for (; set !== 0; set &= set - 1) members.push(31 - Math.clz32(set & -set));
  return members;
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
  moveStack(o, -room);
  doubles.forEach((register, index) => o.storeAs(Format.F64, slot(onStack.length + index), register));
  onStack.forEach((arg, index) => {
    if (arg !== undefined)
      o.storeAs(Format.I64, slot(index), o.inRegister(arg, bankOf(arg) === Bank.Word ? Reg.Rax : Reg.Xmm15));
  });
  loadArguments(o, call, places);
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
  loadArguments(o, call, places);
  leaveFrame();
  transferControl(o, call, false);
  return true;
}
