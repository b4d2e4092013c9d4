// A chain of comparisons of one value with int32 constants, as a search or a jump through a table.
import { type Block, constantOf, type Inst } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import type { Case } from "../lir/builder.ts";
import { equal, not } from "../lir/conditions.ts";
import { type BasicBlock, Format, type Variable } from "../lir/lir.ts";
import type { BodyWriter } from "./body.ts";
import { isInt32, unknown } from "./values.ts";

const MIN_CASES = 4;
const EQUALITIES = new Set<Op>(["StrictEqual", "EqualsInt", "EqualInt"]);

export interface Switch {
  /** Each decides its block's branch. Only the first block does anything else. */
  readonly tests: readonly Inst[];
}

/** The comparison with a constant that alone decides the block's branch. */
function caseTestOf(w: BodyWriter, { insts, terminator }: Block): Inst | undefined {
  const [test] = terminator.args;
  if (terminator.op !== "Branch" || test !== insts[insts.length - 2] || !EQUALITIES.has(test.op)) return undefined;
  const wanted = constantOf(test.args[1]);
  return typeof wanted === "number" && Object.is(wanted, wanted | 0) && w.usersOf(test).length === 1 ? test : undefined;
}

export function findSwitch(w: BodyWriter, block: Block): Switch | undefined {
  const first = caseTestOf(w, block);
  if (!first || !w.isPlain(block)) return undefined;
  const tests = [first];
  for (
    let next = block.succs[1];
    next.preds.length === 1 && next.phis.length === 0 && w.isPlain(next);
    next = next.succs[1]
  ) {
    const test = caseTestOf(w, next);
    const doesNothingElse = next.insts.every(
      (inst) => inst === test || inst === next.terminator || inst.rep === "state",
    );
    if (test?.op !== first.op || test.args[0] !== first.args[0] || !doesNothingElse) break;
    tests.push(test);
  }
  return tests.length >= MIN_CASES ? { tests } : undefined;
}

/** Its low half is the int32 that the subject equals. */
function subjectOf(w: BodyWriter, { op, args }: Inst, otherwise: BasicBlock): Variable {
  if (op === "EqualInt") {
    const integer = w.hold(w.use(args[0], "int"));
    w.jumpUnless(equal(w.extend(integer, Format.I32), integer), otherwise);
    return integer;
  }
  const value = w.copy(w.use(args[0]));
  w.rarely(not(isInt32(unknown(value))), () => {
    w.move(value, w.ask("rt_equal_int32", [value]));
    w.jumpUnless(isInt32(unknown(value)), otherwise);
  });
  return value;
}

export function writeSwitch(w: BodyWriter, { tests }: Switch): void {
  const pending: (() => void)[] = [];
  const targets = new Map<number, BasicBlock>();
  for (const { block, args } of tests) {
    const wanted = constantOf(args[1]) as number;
    if (!targets.has(wanted)) targets.set(wanted, w.edge(block!, block!.succs[0], pending));
  }
  const last = tests[tests.length - 1].block!;
  const otherwise = w.edge(last, last.succs[1], pending);
  const cases: Case[] = [...targets].toSorted((a, b) => a[0] - b[0]);
  w.search(subjectOf(w, tests[0], otherwise), cases, otherwise);
  for (const write of pending) write();
}
