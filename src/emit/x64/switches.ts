// A chain of comparisons of one value with int32 constants, as a search or a jump through a table.
import { type Block, type Inst, isConstant } from "../../ir/ir.ts";
import { Arithmetic, Condition, Label, Memory, Reg } from "./assembler.ts";
import { isInt32 } from "./unit.ts";
import type { Writer } from "./writer.ts";

const MIN_CASES = 3;
/** Up to this many cases are tried one by one. */
const MAX_LINEAR = 4;
/** Some processors pay more for a jump whose target varies than for the few tests of a search. */
const MIN_CASES_FOR_TABLE = 17;
const MAX_TABLE_ROWS_A_CASE = 8;

export interface Switch {
  readonly value: Inst;
  /** Each ends in the test of one case. Only the first does anything else. */
  readonly blocks: readonly Block[];
}

type Case = readonly [number: number, target: Label];

/** The comparison with a constant that alone decides the block's branch. */
function caseTestOf(w: Writer, { insts, terminator }: Block): Inst | undefined {
  const test = terminator.args[0];
  const decides = terminator.op === "Branch" && test === insts.at(-2) && w.isPassedOn(test);
  return decides && test.op === "StrictEqual" && isConstant(test.args[1]) && isInt32(test.args[1].aux.value)
    ? test
    : undefined;
}

/** `isPlain` says that nothing but the block's own instructions runs in it, and that nothing resumes there. */
export function findSwitch(w: Writer, first: Block, isPlain: (block: Block) => boolean): Switch | undefined {
  const value = caseTestOf(w, first)?.args[0];
  if (!value) return undefined;
  const continues = (block: Block): boolean =>
    block.insts.length === 2 && block.preds.length === 1 && isPlain(block) && caseTestOf(w, block)?.args[0] === value;
  const blocks = [first];
  for (let next = first.succs[1]; continues(next); next = next.succs[1]) blocks.push(next);
  return blocks.length >= MIN_CASES ? { value, blocks } : undefined;
}

/** `index` holds a row's number. It overwrites `Rax` and `Rcx`. */
function jumpThroughTable({ asm }: Writer, index: Reg, targets: readonly Label[]): void {
  // Each row holds the distance from its own end.
  const table = new Label();
  asm.loadLabel(Reg.Rcx, table);
  asm.loadAddress(Reg.Rcx, Memory.indexed(Reg.Rcx, index, 2, 4));
  asm.signExtend(Reg.Rax, Memory.at(Reg.Rcx, -4));
  asm.compute(Arithmetic.Add, Reg.Rax, Reg.Rcx);
  asm.jumpIndirectly(Reg.Rax);
  asm.trap();
  asm.bind(table);
  for (const target of targets) asm.displacement(target);
}

/** `Rax` holds the number, and the cases are in order. */
export function search(w: Writer, cases: readonly Case[], otherwise: Label): void {
  const { asm } = w;
  const lowest = cases[0][0];
  const span = cases.at(-1)![0] - lowest + 1;
  if (cases.length <= MAX_LINEAR) {
    for (const [number, target] of cases) {
      asm.compare(Reg.Rax, number, 32);
      asm.jumpIf(Condition.Equal, target);
    }
    asm.jump(otherwise);
  } else if (cases.length >= MIN_CASES_FOR_TABLE && span <= cases.length * MAX_TABLE_ROWS_A_CASE) {
    const rows = Array.from({ length: span }, () => otherwise);
    for (const [number, target] of cases) rows[number - lowest] = target;
    asm.computeWithNumber(Arithmetic.Subtract, Reg.Rax, lowest, 32);
    asm.compare(Reg.Rax, span, 32);
    asm.jumpIf(Condition.AboveOrEqual, otherwise);
    jumpThroughTable(w, Reg.Rax, rows);
  } else {
    const [middle, upperHalf] = [cases.length >> 1, new Label()];
    asm.compare(Reg.Rax, cases[middle][0], 32);
    asm.jumpIf(Condition.GreaterOrEqual, upperHalf);
    search(w, cases.slice(0, middle), otherwise);
    asm.bind(upperHalf);
    search(w, cases.slice(middle), otherwise);
  }
}

export function writeSwitch(w: Writer, { value, blocks }: Switch, edge: (from: Block, index: number) => Label): void {
  const { asm, unit } = w;
  const targets = new Map<number, Label>();
  for (const block of blocks) {
    const number = block.terminator.args[0].args[1].aux.value as number;
    if (!targets.has(number)) targets.set(number, edge(block, 0));
  }
  const otherwise = edge(blocks.at(-1)!, 1);
  w.load(Reg.Rax, value);
  w.withRareCase(
    (notInt32) => w.requireInt32(Reg.Rax, value, notInt32),
    () => {
      asm.move(Reg.Rdi, Reg.Rax);
      w.call("rt_equal_int32");
      asm.compute(Arithmetic.Compare, Reg.Rax, unit.intTag);
      asm.jumpIf(Condition.Below, otherwise);
    },
  );
  search(
    w,
    [...targets].toSorted((a, b) => a[0] - b[0]),
    otherwise,
  );
}
