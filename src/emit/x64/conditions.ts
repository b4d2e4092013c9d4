// Ops whose result decides a branch, with no boolean in between.
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Offset, Word } from "../../../layout/machine.ts";
import { type Inst, isConstant } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { isAtomText, isSubtype, Type } from "../../ir/types.ts";
import { Arithmetic, Condition, Label, Memory, Reg } from "./assembler.ts";
import { callRuntime, runtimeFunctionOf } from "./runtime-calls.ts";
import { isInt32 } from "./unit.ts";
import type { Writer } from "./writer.ts";

/** Where to go for each answer. `next` is the label of the code that follows. */
export interface Fork {
  readonly yes: Label;
  readonly no: Label;
  readonly next?: Label;
}

type Test = (w: Writer, inst: Inst, fork: Fork) => void;

const swapped = ({ yes, no, next }: Fork): Fork => ({ yes: no, no: yes, next });

export const kindAt = (cell: Reg): Memory => Memory.at(cell, Offset.Kind);

function goTo({ asm }: Writer, label: Label, { next }: Fork): void {
  if (label !== next) asm.jump(label);
}

function forkOn(w: Writer, condition: Condition, fork: Fork): void {
  if (fork.yes === fork.next) return w.asm.jumpIf(condition ^ 1, fork.no);
  w.asm.jumpIf(condition, fork.yes);
  goTo(w, fork.no, fork);
}

/** The label of code that lets a C function decide. `ask` sets up the call, and names the function. */
function askLater(w: Writer, { yes, no }: Fork, inst: Inst | undefined, ask: () => string): Label {
  return w.later(() => {
    w.call(ask(), inst);
    w.asm.test(Reg.Rax, Reg.Rax, 8);
    w.asm.jumpIf(Condition.NotEqual, yes);
  }, no);
}

function truthinessOf(w: Writer, register: Reg): string {
  w.asm.move(Reg.Rdi, register);
  return "rt_to_boolean";
}

function testTruthiness(w: Writer, value: Inst, fork: Fork): void {
  const { asm } = w;
  if (isConstant(value)) return goTo(w, value.aux.value ? fork.yes : fork.no, fork);
  const register = w.inRegister(value, Reg.Rdi);
  asm.compare(register, Word.True);
  if (isSubtype(value.type, Type.Boolean | Type.Nullish)) return forkOn(w, Condition.Equal, fork);
  const other = askLater(w, fork, undefined, () => truthinessOf(w, register));
  asm.jumpIf(Condition.Equal, fork.yes);
  asm.compare(register, Word.Hole);
  asm.jumpIf(Condition.BelowOrEqual, fork.no);
  w.requireCell(register, value, other);
  asm.compare(kindAt(register), Kind.Object, 8);
  asm.jumpIf(Condition.Below, other);
  goTo(w, fork.yes, fork);
}

/** Loads both operands, and goes to the label unless they are int32s. Gives the right one, if it is a constant. */
export function loadInt32s(w: Writer, inst: Inst, otherwise: () => Label): number | undefined {
  const [left, right] = inst.args;
  const constant = isConstant(right) && isInt32(right.aux.value) ? right.aux.value : undefined;
  w.load(Reg.Rdi, left);
  if (constant === undefined) w.load(Reg.Rsi, right);
  const label = otherwise();
  w.requireInt32(Reg.Rdi, left, label);
  w.requireInt32(Reg.Rsi, right, label);
  return constant;
}

/** For the rare case of an op that went through `loadInt32s`. Gives the function to call. */
export function completeOperands(w: Writer, inst: Inst): string {
  if (isConstant(inst.args[1])) w.load(Reg.Rsi, inst.args[1]);
  return runtimeFunctionOf(inst);
}

function comparison(condition: Condition): Test {
  return (w, inst, fork) => {
    const constant = loadInt32s(w, inst, () => askLater(w, fork, inst, () => completeOperands(w, inst)));
    if (constant === undefined) w.asm.compute(Arithmetic.Compare, Reg.Rdi, Reg.Rsi, 32);
    else w.asm.compare(Reg.Rdi, constant, 32);
    forkOn(w, condition, fork);
  };
}

const testSameInt32 = comparison(Condition.Equal);

const testBitAnd: Test = (w, inst, fork) => {
  const ask = (): string => {
    w.call(completeOperands(w, inst), inst);
    return truthinessOf(w, Reg.Rax);
  };
  const constant = loadInt32s(w, inst, () => askLater(w, fork, undefined, ask));
  if (constant === undefined) w.asm.test(Reg.Rdi, Reg.Rsi, 32);
  else w.asm.testBits(Reg.Rdi, constant, 32);
  forkOn(w, Condition.NotEqual, fork);
};

/** `Rdi` holds the value, and `Rsi` the atom. Another atom is known to differ. */
function testSameAtom(w: Writer, inst: Inst, fork: Fork): void {
  const { asm } = w;
  const byText = askLater(w, fork, inst, () => runtimeFunctionOf(inst));
  asm.compute(Arithmetic.Compare, Reg.Rdi, Reg.Rsi);
  asm.jumpIf(Condition.Equal, fork.yes);
  w.requireCell(Reg.Rdi, inst.args[0], fork.no);
  asm.zeroExtend(Reg.Rax, kindAt(Reg.Rdi), 16);
  asm.computeWithNumber(Arithmetic.And, Reg.Rax, 0xff | (Mark.Atom << 8), 32);
  asm.compare(Reg.Rax, Kind.String, 32);
  asm.jumpIf(Condition.Equal, byText);
  goTo(w, fork.no, fork);
}

/** Values of these types are equal only to the same word. */
const SINGULAR = Type.Nullish | Type.Boolean | Type.Object | Type.Symbol;

const testStrictEqual: Test = (w, inst, fork) => {
  const { asm, unit } = w;
  const [left, right] = inst.args;
  const constant = isConstant(right) ? right.aux.value : undefined;
  const isSingular = isSubtype(left.type, SINGULAR) || isSubtype(right.type, SINGULAR);
  if (!isSingular && (isSubtype(left.type, Type.Numeric) || isSubtype(right.type, Type.Numeric)))
    return testSameInt32(w, inst, fork);
  w.loadArguments(inst);
  if (typeof constant === "string" && isAtomText(constant)) return testSameAtom(w, inst, fork);
  if (!isSingular) {
    const [byWord, byValue] = [new Label(), askLater(w, fork, inst, () => runtimeFunctionOf(inst))];
    const notCell = w.later(() => {
      asm.move(Reg.Rax, Reg.Rdi);
      asm.compute(Arithmetic.And, Reg.Rax, Reg.Rsi);
      asm.compute(Arithmetic.Compare, Reg.Rax, unit.intTag);
      asm.jumpIf(Condition.AboveOrEqual, byWord);
    }, byValue);
    w.requireCell(Reg.Rdi, left, notCell);
    asm.compare(kindAt(Reg.Rdi), Kind.Object, 8);
    asm.jumpIf(Condition.Below, byValue);
    asm.bind(byWord);
  }
  asm.compute(Arithmetic.Compare, Reg.Rdi, Reg.Rsi);
  forkOn(w, Condition.Equal, fork);
};

const WORDS = new Map([
  [Type.Undefined, Word.Undefined],
  [Type.Null, Word.Null],
  [Type.Hole, Word.Hole],
]);

/** Types that are two words, which differ in one bit. */
const WORD_PAIRS = new Map([
  [Type.Nullish, [Word.Null, Word.Undefined]],
  [Type.Boolean, [Word.False, Word.True]],
]);

const KIND_RANGES = new Map([
  [Type.String, [Kind.String, Kind.String]],
  [Type.Symbol, [Kind.Symbol, Kind.Symbol]],
  [Type.BigInt, [Kind.BigInt, Kind.BigInt]],
  [Type.Function, [Kind.Function, Kind.CallableProxy]],
  [Type.Object, [Kind.Object, 0xff]],
]);

/** What `typeof` calls an object. */
const TYPEOF_OBJECT = (Type.Object & ~Type.Function) | Type.Null;

/** Leaves flags in which `BelowOrEqual` says that the cell's kind is within the range. It overwrites `Rcx`. */
export function compareKind({ asm }: Writer, cell: Reg, first: Kind, last: number): void {
  asm.zeroExtend(Reg.Rcx, kindAt(cell), 8);
  asm.computeWithNumber(Arithmetic.Subtract, Reg.Rcx, first, 32);
  asm.compare(Reg.Rcx, last - first, 32);
}

function hasQuickTest(types: Type): boolean {
  return (
    WORDS.has(types) ||
    WORD_PAIRS.has(types) ||
    KIND_RANGES.has(types) ||
    types === Type.Number ||
    types === TYPEOF_OBJECT
  );
}

const testType: Test = (w, { args: [value], aux: { types = Type.None } }, fork) => {
  const { asm, unit } = w;
  const register = w.inRegister(value, Reg.Rdi);
  const [word, pair, range] = [WORDS.get(types), WORD_PAIRS.get(types), KIND_RANGES.get(types)];
  if (word) {
    asm.compare(register, word);
    forkOn(w, Condition.Equal, fork);
  } else if (pair) {
    asm.computeWithNumber(Arithmetic.Or, register, pair[0] ^ pair[1]);
    asm.compare(register, pair[1]);
    forkOn(w, Condition.Equal, fork);
  } else if (range) {
    w.requireCell(register, value, fork.no);
    compareKind(w, register, range[0], range[1]);
    forkOn(w, Condition.BelowOrEqual, fork);
  } else if (types === Type.Number) {
    asm.compute(Arithmetic.Compare, register, unit.doubleOffset);
    forkOn(w, Condition.AboveOrEqual, fork);
  } else {
    asm.compare(register, Word.Null);
    asm.jumpIf(Condition.Equal, fork.yes);
    w.requireCell(register, value, fork.no);
    asm.compare(kindAt(register), Kind.Object, 8);
    asm.jumpIf(Condition.Below, fork.no);
    compareKind(w, register, Kind.Function, Kind.CallableProxy);
    forkOn(w, Condition.Above, fork);
  }
};

const TESTS: Partial<Record<Op, Test>> = {
  Not: (w, { args }, fork) => branchOn(w, args[0], swapped(fork)),
  Less: comparison(Condition.Less),
  LessOrEqual: comparison(Condition.LessOrEqual),
  Greater: comparison(Condition.Greater),
  GreaterOrEqual: comparison(Condition.GreaterOrEqual),
  LooseEqual: testSameInt32,
  StrictEqual: testStrictEqual,
  BitAnd: testBitAnd,
};

const testByCall: Test = (w, inst, fork) => {
  const isRaw = callRuntime(w, inst);
  if (isRaw) w.asm.test(Reg.Rax, Reg.Rax, 8);
  else w.asm.compare(Reg.Rax, Word.False);
  forkOn(w, Condition.NotEqual, fork);
};

function testOf({ op, aux }: Inst): Test | undefined {
  return op === "IsType" && hasQuickTest(aux.types!) ? testType : TESTS[op];
}

/** Whether the instruction writes no code where it stands, since the one after it tests its result. */
export function isFused(w: Writer, inst: Inst, next: Inst | undefined): boolean {
  return w.isPassedOn(inst) && (next!.op === "Branch" || next!.op === "Not") && isTest(inst);
}

function isTest(inst: Inst): boolean {
  return inst.op === "BitAnd" || inst.info.result === "bool";
}

/** `value` is the operand of a `Branch` or a `Not`. */
export function branchOn(w: Writer, value: Inst, fork: Fork): void {
  if (w.isPassedOn(value) && isTest(value)) (testOf(value) ?? testByCall)(w, value, fork);
  else testTruthiness(w, value, fork);
}

/** Returns false, and writes nothing, if the op is no test with a quick form. */
export function computeBoolean(w: Writer, inst: Inst): boolean {
  const test = inst.info.result === "bool" && testOf(inst);
  if (!test) return false;
  const [yes, no, done] = [new Label(), new Label(), new Label()];
  test(w, inst, { yes, no, next: yes });
  w.asm.bind(yes);
  w.asm.moveNumber(Reg.Rax, Word.True);
  w.asm.jump(done);
  w.asm.bind(no);
  w.asm.moveNumber(Reg.Rax, Word.False);
  w.asm.bind(done);
  return true;
}
