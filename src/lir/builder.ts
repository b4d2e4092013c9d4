// Builds a procedure, in the manner of an assembler with as many registers as it likes.
import { remember } from "../ir/remember.ts";
import { below, Chain, Comparison, type Condition, equal, less, Negation } from "./conditions.ts";
import {
  Address,
  Bank,
  bankOf,
  bankOfFormat,
  BasicBlock,
  bytesOf,
  type Call,
  type Exit,
  Format,
  Instruction,
  Literal,
  LOCALS,
  Memory,
  Opcode,
  type Operand,
  type Procedure,
  type SourcePlace,
  Variable,
} from "./lir.ts";

/** How often a rare path is taken to run, next to the path that it leaves. */
const COLD_SHARE = 1 / 32;
/** Up to this many cases are tried one by one. */
const MAX_LINEAR_CASES = 3;
/** Some processors pay more for a jump whose target varies than for the few tests of a search. */
const MIN_CASES_FOR_TABLE = 17;
const MAX_TABLE_ROWS_A_CASE = 8;

export type Destination = BasicBlock | Exit;
export type Case = readonly [value: number, target: BasicBlock];

const words = new Map<bigint, Literal>();
const doubles = new Map<bigint, Literal>();

/** Any 64 bits. Equal ones are the same object. */
export function word(value: number | bigint): Literal | number {
  if (typeof value === "number" && value === (value | 0)) return value | 0;
  const signed = BigInt.asIntN(64, BigInt(value));
  if (signed === BigInt.asIntN(32, signed)) return Number(signed);
  const bits = BigInt.asUintN(64, signed);
  return remember(words, bits, () => new Literal(bits, Bank.Word));
}

/** Equal literals are one object, so that a target pools them. A process that compiles without end drops them. */
export function limitLiterals(count: number): void {
  for (const literals of [words, doubles]) if (literals.size > count) literals.clear();
}

export function bitsOfDouble(value: number): bigint {
  return Number.isNaN(value) ? 0x7ff8n << 48n : new BigUint64Array(Float64Array.of(value).buffer)[0];
}

export function doubleOfBits(bits: bigint): Literal {
  return remember(doubles, bits, () => new Literal(bits, Bank.Double));
}

export const double = (value: number): Literal => doubleOfBits(bitsOfDouble(value));

export class Builder {
  block = new BasicBlock(1, false);
  /** What new instructions stand for in the source. */
  place: SourcePlace | undefined = undefined;
  private isOpen = true;

  constructor(
    readonly procedure: Procedure,
    private readonly isPositionIndependent: boolean,
  ) {
    procedure.blocks.push(this.block);
  }

  variable(bank = Bank.Word): Variable {
    const { variables } = this.procedure;
    const variable = new Variable(variables.length, bank);
    variables.push(variable);
    return variable;
  }

  parameter(bank = Bank.Word): Variable {
    const variable = this.variable(bank);
    this.procedure.parameters.push(variable);
    return variable;
  }

  /** Words on the stack, for as long as the procedure runs. */
  reserve(count: number): Memory {
    const offset = this.procedure.localBytes;
    this.procedure.localBytes += 8 * count;
    return new Memory(Format.I64, undefined, LOCALS, undefined, 1, offset);
  }

  // Operands.

  /** The operand as it is now, in a variable. */
  hold(operand: Operand): Variable {
    return operand instanceof Variable ? operand : this.copy(operand);
  }

  copy(operand: Operand, bank = bankOf(operand)): Variable {
    return this.move(this.variable(bank), operand);
  }

  memory(format: Format, base: Operand, offset = 0): Memory {
    if (base instanceof Address) return new Memory(format, base.label, undefined, undefined, 1, base.offset + offset);
    return new Memory(format, undefined, this.hold(base), undefined, 1, offset);
  }

  indexed(format: Format, base: Operand, index: Operand, offset = 0, scale = Math.min(8, bytesOf(format))): Memory {
    if (typeof index === "number" && Math.abs(index) < 1 << 24)
      return this.memory(format, base, offset + index * scale);
    if (base instanceof Address && !this.isPositionIndependent)
      return new Memory(format, base.label, undefined, this.hold(index), scale, base.offset + offset);
    return new Memory(format, undefined, this.hold(base), this.hold(index), scale, offset);
  }

  // Instructions.

  emit(opcode: Opcode, format: Format, result?: Variable | Memory, left?: Operand, right?: Operand): Instruction {
    const instruction = new Instruction(opcode, format, result, left, right, this.place);
    // What follows a terminator goes into a block that nothing reaches.
    if (!this.isOpen) this.bind(this.newBlock());
    this.block.instructions.push(instruction);
    return instruction;
  }

  move<Place extends Variable | Memory>(to: Place, from: Operand): Place {
    if (to !== from) this.emit(Opcode.Move, Format.I64, to, from);
    return to;
  }

  /** A vector's operation takes the format of its lanes. */
  compute(opcode: Opcode, format: Format, left: Operand, right?: Operand, bank = bankOf(left)): Variable {
    const result = this.variable(bank);
    this.emit(opcode, format, result, left, right);
    return result;
  }

  add(left: Operand, right: Operand, format = Format.I64): Operand {
    return right === 0 && format === Format.I64 ? left : this.compute(Opcode.Add, format, left, right);
  }

  subtract(left: Operand, right: Operand, format = Format.I64): Operand {
    return right === 0 && format === Format.I64 ? left : this.compute(Opcode.Subtract, format, left, right);
  }

  multiply(left: Operand, right: Operand, format = Format.I64): Variable {
    return this.compute(Opcode.Multiply, format, left, right);
  }

  and(left: Operand, right: Operand, format = Format.I64): Variable {
    return this.compute(Opcode.And, format, left, right);
  }

  or(left: Operand, right: Operand, format = Format.I64): Variable {
    return this.compute(Opcode.Or, format, left, right);
  }

  increase(place: Variable | Memory, amount: Operand): void {
    this.emit(Opcode.Add, Format.I64, place, place, amount);
  }

  /** The low bits of a word, as the format reads them. */
  extend(value: Operand, format: Format): Operand {
    if (value instanceof Memory && bytesOf(value.format) >= bytesOf(format)) return value.plus(0, format);
    return this.compute(Opcode.Move, format, this.hold(value));
  }

  addressOf(memory: Memory): Operand {
    if (!memory.base && !memory.index) return new Address(memory.label!, memory.offset);
    return this.compute(Opcode.AddressOf, Format.I64, memory, undefined, Bank.Word);
  }

  toDouble(integer: Operand, format = Format.I64): Operand {
    if (typeof integer === "number") return double(integer);
    return this.compute(Opcode.WordToDouble, format, integer, undefined, Bank.Double);
  }

  truncate(number: Operand): Variable {
    return this.compute(Opcode.DoubleToWord, Format.I64, number, undefined, Bank.Word);
  }

  /** `format` is that of the result in C. */
  call(call: Call, format = Format.I64): Variable {
    const result = this.variable(bankOfFormat(format));
    this.emit(Opcode.Call, format, result).call = call;
    return result;
  }

  // Blocks.

  newBlock(): BasicBlock {
    return new BasicBlock(this.block.frequency, this.block.isCold);
  }

  newColdBlock(): BasicBlock {
    return this.block.isCold ? this.newBlock() : new BasicBlock(this.block.frequency * COLD_SHARE, true);
  }

  /** Goes on in the block. The present one falls into it, unless it has ended. */
  bind(block: BasicBlock): void {
    this.jump(block);
    this.procedure.blocks.push(block);
    this.block = block;
    this.isOpen = true;
  }

  terminate(opcode: Opcode, successors: BasicBlock[] = [], operand?: Operand): Instruction {
    const instruction = this.emit(opcode, Format.I64, undefined, operand);
    this.block.successors = successors;
    this.isOpen = false;
    return instruction;
  }

  jump(to: Destination): void {
    if (!this.isOpen) return;
    if (to instanceof BasicBlock) this.terminate(Opcode.Jump, [to]);
    else this.terminate(Opcode.Exit).exit = to;
  }

  return(value: Operand): void {
    this.terminate(Opcode.Return, [], value);
  }

  tailCall(call: Call): void {
    this.terminate(Opcode.TailCall).call = call;
  }

  // Conditions.

  jumpIf(condition: Condition, to: Destination): void {
    this.jumpWhen(condition, true, to);
  }

  jumpUnless(condition: Condition, to: Destination): void {
    this.jumpWhen(condition, false, to);
  }

  private jumpWhen(condition: Condition, sense: boolean, to: Destination): void {
    if (condition instanceof Comparison) return this.compareAndJump(condition, sense, to);
    if (typeof condition === "boolean") return condition === sense ? this.jump(to) : undefined;
    if (typeof condition === "function") return this.jumpWhen(condition(), sense, to);
    if (condition instanceof Negation) return this.jumpWhen(condition.inner, !sense, to);
    if (condition instanceof Chain && condition.decisive === sense) {
      for (const part of condition.parts) this.jumpWhen(part, sense, to);
      return;
    }
    const next = this.newBlock();
    if (condition instanceof Chain) {
      const { parts, decisive } = condition;
      for (let index = 0; index < parts.length - 1; index++) this.jumpWhen(parts[index], decisive, next);
      this.jumpWhen(parts[parts.length - 1], sense, to);
    } else {
      const rare = this.newColdBlock();
      this.jumpWhen(condition.decides, false, rare);
      this.jumpWhen(condition.usual, sense, to);
      this.jump(next);
      this.bind(rare);
      this.jumpWhen(condition.rare, sense, to);
    }
    this.bind(next);
  }

  private compare(opcode: Opcode, comparison: Comparison, sense: boolean, result = comparison.result): Instruction {
    const instruction = this.emit(opcode, comparison.format, result, comparison.left, comparison.right);
    instruction.test = comparison.test;
    instruction.sense = sense;
    return instruction;
  }

  private compareAndJump(comparison: Comparison, sense: boolean, to: Destination): void {
    if (!(to instanceof BasicBlock)) return void (this.compare(Opcode.ExitIf, comparison, sense).exit = to);
    this.compare(Opcode.Branch, comparison, sense);
    const next = this.newBlock();
    this.block.successors = [to, next];
    this.isOpen = false;
    this.bind(next);
  }

  /** 1 or 0. */
  truthOf(condition: Condition, sense = true): Operand {
    if (typeof condition === "boolean") return Number(condition === sense);
    if (typeof condition === "function") return this.truthOf(condition(), sense);
    if (condition instanceof Negation) return this.truthOf(condition.inner, !sense);
    if (!(condition instanceof Comparison))
      return this.choose(
        condition,
        () => Number(sense),
        () => Number(!sense),
      );
    const result = this.variable();
    this.compare(Opcode.Test, condition, sense, result);
    return result;
  }

  when(condition: Condition, then: () => void): void {
    if (condition === false) return;
    const next = this.newBlock();
    this.jumpUnless(condition, next);
    then();
    this.bind(next);
  }

  /** The same, out of line. */
  rarely(condition: Condition, then: () => void): void {
    if (condition !== false) this.attempt((otherwise) => this.jumpIf(condition, otherwise), then);
  }

  choose(condition: Condition, then: () => Operand, otherwise: () => Operand): Operand {
    if (typeof condition === "boolean") return condition ? then() : otherwise();
    const other = this.newBlock();
    const next = this.newBlock();
    this.jumpUnless(condition, other);
    const result = this.copy(then());
    this.jump(next);
    this.bind(other);
    this.move(result, otherwise());
    this.bind(next);
    return result;
  }

  /** Runs `usual`, which may jump to `otherwise` to have `rare` run out of line in its place. */
  attempt(usual: (otherwise: BasicBlock, done: BasicBlock) => void, rare: () => void): void {
    const otherwise = this.newColdBlock();
    const done = this.newBlock();
    usual(otherwise, done);
    this.jump(done);
    this.bind(otherwise);
    rare();
    this.bind(done);
  }

  /** The same, with a result. `usual` may give it early, by `give`. */
  attemptValue(
    usual: (otherwise: BasicBlock, give: (value: Operand) => void) => Operand,
    rare: () => Operand,
    bank = Bank.Word,
  ): Variable {
    const result = this.variable(bank);
    const withResult = (otherwise: BasicBlock, done: BasicBlock): void => {
      const give = (value: Operand): void => {
        this.move(result, value);
        this.jump(done);
      };
      give(usual(otherwise, give));
    };
    this.attempt(withResult, () => void this.move(result, rare()));
    return result;
  }

  /** `choose`, where the condition nearly always holds. */
  chooseUsually(condition: Condition, usual: () => Operand, rare: () => Operand, bank = Bank.Word): Operand {
    if (typeof condition === "boolean") return condition ? usual() : rare();
    const tested = (otherwise: BasicBlock): Operand => {
      this.jumpUnless(condition, otherwise);
      return usual();
    };
    return this.attemptValue(tested, rare, bank);
  }

  /** Branches on the low 32 bits of the value. The cases are in order. */
  search(value: Variable, cases: readonly Case[], otherwise: BasicBlock): void {
    if (cases.length <= MAX_LINEAR_CASES) {
      for (const [wanted, target] of cases) this.jumpIf(equal(value, wanted, Format.I32), target);
      return this.jump(otherwise);
    }
    const lowest = cases[0][0];
    const span = cases[cases.length - 1][0] - lowest + 1;
    if (cases.length >= MIN_CASES_FOR_TABLE && span <= cases.length * MAX_TABLE_ROWS_A_CASE) {
      const rows = Array<BasicBlock>(span).fill(otherwise);
      for (const [wanted, target] of cases) rows[wanted - lowest] = target;
      const row = this.subtract(value, lowest, Format.U32);
      this.jumpUnless(below(row, span, Format.U32), otherwise);
      return void this.terminate(Opcode.Switch, rows, row);
    }
    const middle = cases.length >> 1;
    const upperHalf = this.newBlock();
    this.jumpUnless(less(value, cases[middle][0], Format.I32), upperHalf);
    this.search(value, cases.slice(0, middle), otherwise);
    this.bind(upperHalf);
    this.search(value, cases.slice(middle), otherwise);
  }
}
