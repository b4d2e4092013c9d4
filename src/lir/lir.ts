// The low-level IR: what every op comes down to, and all that a target reads.
//
// It knows words, doubles and vectors, and nothing of JavaScript. It is not in SSA form: a variable may be assigned in
// many places. An operand may be in memory, so a target has no instructions to match up, only operands to place.
import type { Source } from "../diagnostics/diagnostic.ts";
import { type Label, Relocation, type Section } from "./image.ts";

/** How bytes in memory are read; the width of an operation; or the lanes of a vector. */
export enum Format {
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  /** Only in memory. It is a double in a variable. */
  F32,
  F64,
  Vector,
}

export const VECTOR_BYTES = 16;
const BYTES = [1, 1, 2, 2, 4, 4, 8, 4, 8, VECTOR_BYTES];

export function bytesOf(format: Format): number {
  return BYTES[format];
}

/** What a variable holds. */
export enum Bank {
  Word,
  Double,
  Vector,
}

export const NOWHERE = -1;

export class Variable {
  /** How many operands read it. */
  uses = 0;
  /** The register allocator gives it one of these two. */
  register = NOWHERE;
  slot = NOWHERE;

  constructor(
    readonly id: number,
    readonly bank: Bank,
  ) {}
}

/** These two are never assigned. The second is only a base, of the room that `Procedure.localBytes` asks for. */
export const STACK_POINTER = new Variable(NOWHERE, Bank.Word);
export const LOCALS = new Variable(NOWHERE, Bank.Word);

/** A constant that the linker knows. */
export class Address {
  constructor(
    readonly label: Label,
    readonly offset = 0,
  ) {}
}

/** A constant of 64 bits that is a double, or is too wide to be an int32. */
export class Literal {
  constructor(
    readonly bits: bigint,
    readonly bank: Bank,
  ) {}
}

/** The bytes at `label + base + index * scale + offset`. It is read when the instruction runs, not when it is made. */
export class Memory {
  constructor(
    readonly format: Format,
    readonly label: Label | undefined,
    readonly base: Variable | undefined,
    readonly index: Variable | undefined,
    readonly scale: number,
    readonly offset: number,
  ) {}

  /** The memory so many bytes further on. */
  plus(bytes: number, format = this.format): Memory {
    return new Memory(format, this.label, this.base, this.index, this.scale, this.offset + bytes);
  }
}

/** A number is an int32. */
export type Operand = Variable | Memory | Address | Literal | number;

export function bankOfFormat(format: Format): Bank {
  return format <= Format.I64 ? Bank.Word : format === Format.Vector ? Bank.Vector : Bank.Double;
}

export function bankOf(operand: Operand): Bank {
  if (typeof operand === "number" || operand instanceof Address) return Bank.Word;
  return operand instanceof Memory ? bankOfFormat(operand.format) : operand.bank;
}

/** An operation on 32 bits looks at only those of its operands, and extends its result as its format says. */
export enum Opcode {
  /** Extends a variable from the format's width. Between banks, it keeps the bits. */
  Move,
  /** Of the left operand, which is memory. */
  AddressOf,
  Add,
  Subtract,
  Multiply,
  /** The upper half of the product of two unsigned words. */
  MultiplyHigh,
  /** These two are unsigned in `U32`. */
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  /** The count is taken modulo the width. */
  ShiftLeft,
  ShiftRight,
  ShiftRightUnsigned,
  RotateLeft,
  /** Of doubles, only where they are ordered and unequal. */
  Minimum,
  Maximum,
  /** The index of the highest bit that is set, of an operand that is not zero. */
  HighestBit,
  SwapBytes,
  SquareRoot,
  RoundToSingle,
  WordToDouble,
  /** Truncates. A double that is out of range gives any word. */
  DoubleToWord,
  /** Puts the operand in every lane. */
  Splat,
  /** Gives two 64-bit lanes, which add up to the sum of the operand's unsigned bytes. */
  SumBytes,
  /** Only WebAssembly's code has these two. The first is the instruction's `native`. */
  Native,
  /** The first of the `choices` if the comparison of words comes out as `sense`, or else the second. */
  Select,
  /** 1 if the comparison comes out as `sense`, or else 0. */
  Test,
  // The rest have effects.
  Call,
  /** Leaves by the exit if the comparison comes out as `sense`. */
  ExitIf,
  /** Zeroes the places that hold dead words, which the collector would take for roots. */
  Scrub,
  // The rest end a block.
  Jump,
  /** To the first successor if the comparison comes out as `sense`. */
  Branch,
  /** To the successor whose index the operand is. */
  Switch,
  Exit,
  Return,
  /** Returns what the call gives. Its frame may take this one's place. */
  TailCall,
  /** Is never reached. */
  Trap,
}

/** No test of doubles holds for NaN. */
export enum Test {
  Equal,
  Less,
  LessOrEqual,
  /** These two are unsigned. */
  Below,
  BelowOrEqual,
  /** The operands have no bit in common. */
  Disjoint,
  // These also give the signed operation's result, if the instruction has a place for one.
  SumOverflows,
  DifferenceOverflows,
  ProductOverflows,
}

/** A function's `Code`, and an offset from the start of its text. */
export type CallSite = readonly [code: Label, offset: number];

export interface Call {
  /** It follows the platform's convention for C. */
  readonly target: Operand;
  /** A hole is an argument that the callee does not read. Memory here has no index. */
  readonly args: readonly (Operand | undefined)[];
  /** What a stack trace shows for it, innermost first. Undefined where none can be taken. */
  readonly sites: readonly CallSite[] | undefined;
}

/**
 * A way out of a procedure that costs nothing until it is taken. It puts the bits of the values in `rt_exit_words`,
 * points `rt_exit_program` at the program, and goes to the procedure's `landing`.
 */
export interface Exit {
  readonly values: readonly Variable[];
  /** Bytes, and addresses that take four bytes as `Relocation.Relative32`. */
  readonly program: readonly (number | Address)[];
}

export function writeExitProgram(section: Section, { program }: Exit): void {
  for (const item of program) {
    if (typeof item === "number") section.byte(item);
    else section.refer(item.label, Relocation.Relative32, item.offset);
  }
}

export interface SourcePlace {
  readonly source: Source;
  readonly position: number;
}

/** What a register is in the steps of a `Native`. The result may share one with an operand, so it is written last. */
export enum Role {
  Result,
  Left,
  Right,
  /** These three are spare vectors. */
  First,
  Second,
  Third,
}

/** An instruction of arm64: its fixed bits, and what goes in its fields for registers. */
export type NativeStep = readonly [code: number, result: Role, left?: Role, right?: Role];

/**
 * An instruction of x86-64, by its encoding. With two operands it changes a copy of the left by the right. With one
 * it reads that, from memory if it is there. A result in memory is a store.
 */
export interface Native {
  /** They do the same on arm64. */
  readonly steps: readonly NativeStep[];
  readonly code: number;
  readonly immediate: number | undefined;
  readonly isWide: boolean;
  /** Its result is where others have their source. */
  readonly writesOperand: boolean;
}

export class Instruction {
  test = Test.Equal;
  sense = true;
  call: Call | undefined = undefined;
  exit: Exit | undefined = undefined;
  native: Native | undefined = undefined;
  choices: readonly [Variable, Variable] | undefined = undefined;

  constructor(
    readonly opcode: Opcode,
    readonly format: Format,
    public result: Variable | Memory | undefined,
    public left: Operand | undefined,
    readonly right: Operand | undefined,
    /** For debuggers. */
    readonly place: SourcePlace | undefined,
  ) {}
}

export class BasicBlock {
  instructions: Instruction[] = [];
  successors: BasicBlock[] = [];
  /** Its place in the procedure's list, once that is final. */
  index = NOWHERE;
  startsLoop = false;

  constructor(
    /** How often it is expected to run in one call. */
    readonly frequency: number,
    /** It goes out of line, after the rest. */
    readonly isCold: boolean,
  ) {}
}

/** What a procedure is worth: the time of a C compiler, and the room to align it. */
export type Effort = "compact" | "fast";

export class Procedure {
  /** The first is the entry. A cold block stands beside the code that it serves, which keeps live ranges short. */
  blocks: BasicBlock[] = [];
  readonly variables: Variable[] = [];
  readonly parameters: Variable[] = [];
  /** Where exits go. It reads no variable from before. */
  landing: BasicBlock | undefined = undefined;
  localBytes = 0;

  constructor(
    readonly label: Label,
    readonly resultBank: Bank,
    /** Stack traces show its frames. */
    readonly isVisible: boolean,
    readonly effort: Effort,
  ) {}
}

/** Makes machine code, or C, of procedures. */
export interface Target {
  add(procedure: Procedure): void;
}
