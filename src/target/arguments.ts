// Passing arguments in registers, whatever the processor.
import { Address, Bank, bankOf, type Call, Memory, NOWHERE, type Operand, Variable } from "../lir/lir.ts";

/** What a processor does for these. */
export interface Mover {
  load(to: number, from: Operand): void;
  store(to: Variable, from: number): void;
  move(to: Variable, from: Operand): void;
  /** A register that the allocator does not know stands as a variable in it. */
  variableIn(register: number): Variable;
  /** Of the same kind as the register, and never allocated. */
  scratchFor(register: number): number;
  /** Where the caller has left an argument that no register was free for. */
  stackArgument(index: number): Memory;
}

interface Transfer {
  readonly to: number;
  from: Operand;
}

export function variableInRegister(register: number, bank: Bank): Variable {
  const variable = new Variable(NOWHERE, bank);
  variable.register = register;
  return variable;
}

export function reads(operand: Operand | undefined, register: number): boolean {
  if (operand instanceof Variable) return operand.register === register;
  return operand instanceof Memory && (operand.base?.register === register || operand.index?.register === register);
}

export function membersOf(set: number): number[] {
  const members: number[] = [];
  for (; set !== 0; set &= set - 1) members.push(31 - Math.clz32(set & -set));
  return members;
}

/** Words and doubles each take the next register of their kind, and then go on the stack. */
export function placeInOrder(
  args: readonly (Operand | undefined)[],
  wordRegisters: readonly number[],
  doubleRegisters: readonly number[],
): number[] {
  let [words, doubles] = [0, 0];
  const places: number[] = [];
  for (const arg of args) {
    const isWord = arg === undefined || bankOf(arg) === Bank.Word;
    places.push((isWord ? wordRegisters[words++] : doubleRegisters[doubles++]) ?? NOWHERE);
  }
  return places;
}

/** Loads all as if at once. Each source reads one register at most, so a cycle needs only one scratch register. */
function transferAll(mover: Mover, pending: Transfer[]): void {
  const isAwaited = (transfer: Transfer): boolean =>
    pending.some((other) => other !== transfer && reads(other.from, transfer.to));
  while (pending.length > 0) {
    const ready = pending.findIndex((transfer) => !isAwaited(transfer));
    if (ready >= 0) {
      mover.load(pending[ready].to, pending[ready].from);
      pending.splice(ready, 1);
      continue;
    }
    const [{ to }] = pending;
    const scratch = mover.variableIn(mover.scratchFor(to));
    mover.load(scratch.register, mover.variableIn(to));
    for (const reader of pending.filter(({ from }) => reads(from, to))) {
      const { from } = reader;
      reader.from =
        from instanceof Memory ? new Memory(from.format, from.label, scratch, undefined, 1, from.offset) : scratch;
    }
  }
}

export function receiveParameters(mover: Mover, parameters: readonly Variable[], places: readonly number[]): void {
  const transfers: Transfer[] = [];
  const onStack = parameters.filter((_, index) => places[index] === NOWHERE);
  parameters.forEach((parameter, index) => {
    if (parameter.uses === 0 || places[index] === NOWHERE) return;
    if (parameter.register === NOWHERE) mover.store(parameter, places[index]);
    else transfers.push({ to: parameter.register, from: mover.variableIn(places[index]) });
  });
  transferAll(mover, transfers);
  onStack.forEach((parameter, index) => {
    if (parameter.uses > 0) mover.move(parameter, mover.stackArgument(index));
  });
}

/** Doubles go first, since the address of one may be in a register that takes a word. */
export function loadArguments(mover: Mover, { target, args }: Call, places: readonly number[], callee: number): void {
  const words: Transfer[] = [];
  const doubles: Transfer[] = [];
  for (let index = 0; index < args.length; index++) {
    const [from, to] = [args[index], places[index]];
    if (from === undefined || to === NOWHERE || (from instanceof Variable && from.register === to)) continue;
    (bankOf(from) === Bank.Word ? words : doubles).push({ to, from });
  }
  if (!(target instanceof Address)) words.push({ to: callee, from: target });
  transferAll(mover, doubles);
  transferAll(mover, words);
}
