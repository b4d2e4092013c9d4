// Removes the overflow, negative-zero and bounds checks that ranges make needless, and replaces the bounds
// checks on a loop's counter with one check ahead of the loop.
import { type Inst, isConstant, type Range, rootOf } from "../ir/ir.ts";
import { isSameValue } from "../ir/rewrite.ts";
import type { Op } from "../ir/ops.ts";
import { MAX_INT, Type } from "../ir/types.ts";
import { hasOneExit, linear } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant, preheaderOf } from "./hoist.ts";
import { Ranges, within } from "./range-analysis.ts";

/** Uses that give the same for negative zero as for zero. */
const IGNORES_ZERO_SIGN = /^((And|Or|Xor|Shift\w+|Less\w*|Equal)Int|MultiplyWrapping|CheckBounds)$/;

const MAKES_BITS = /^((And|Or|Xor|Shift\w+)Int|MultiplyWrapping|WrapDouble)$/;

const ROOMY_INT64: Range = [-(2 ** 62), 2 ** 62];

const DOUBLE_FORMS: Partial<Record<Op, Op>> = {
  AddInt: "AddDouble",
  SubtractInt: "SubtractDouble",
  MultiplyInt: "MultiplyDouble",
};

/** The bounds are doubles, so only a strict test is sure to be free of rounding. */
function isSafe([min, max]: Range): boolean {
  return min > -MAX_INT && max < MAX_INT;
}

/** Each pair says `index < limit + excess`. */
function upperLimits(ranges: Ranges, check: Inst): { limit: Inst; excess: number }[] {
  const [base, offset] = linear(check.args[0]);
  const subjects = [
    { subject: base, extra: offset },
    { subject: rootOf(check.args[0]), extra: 0 },
  ];
  return subjects.flatMap(({ subject, extra }) =>
    ranges
      .orderingsAt(subject, check.block!)
      .flatMap(({ low, high, gap }) => (rootOf(low) === subject ? [{ limit: high, excess: extra + 1 - gap }] : [])),
  );
}

function isAlwaysInBounds(ranges: Ranges, check: Inst): boolean {
  const [index, length] = check.args.map((arg) => ranges.at(arg, check.block!));
  if (index[0] < 0) return false;
  const isBelowLength = ({ limit, excess }: { limit: Inst; excess: number }): boolean => {
    const [base, offset] = linear(limit);
    return isSameValue(base, rootOf(check.args[1])) && offset + excess <= 0;
  };
  return index[1] < length[0] || upperLimits(ranges, check).some(isBelowLength);
}

/** Done only where the loop would reach the last index, so that the check fails only if the loop's would. */
function hoistBoundsCheck(graph: FastGraph, ranges: Ranges, check: Inst): boolean {
  const [counter] = linear(check.args[0]);
  const loop = ranges.loopOf(counter);
  const step = loop && ranges.stepOf(counter);
  if (!loop || step?.[0] !== 1 || step[1] !== 1 || !isInvariant(check.args[1], loop)) return false;
  const bound = upperLimits(ranges, check).find(({ limit }) => isInvariant(limit, loop));
  if (!bound || !hasOneExit(loop) || !loop.latches.every((latch) => ranges.dominators.dominates(check.block!, latch)))
    return false;
  const offset = linear(check.args[0])[1];
  const args = [counter.args[0], graph.constant(offset), bound.limit, graph.constant(bound.excess), check.args[1]];
  addAhead(graph, loop, check, "CheckSpan", args).state = preheaderOf(loop).terminator.state;
  return true;
}

function mayBeNegativeZero(ranges: Ranges, inst: Inst): boolean {
  const [a, b] = inst.args.map((arg) => ranges.at(arg, inst.block!));
  if (inst.op === "ModuloInt") return a[0] < 0;
  const hasZero = ([min, max]: Range): boolean => min <= 0 && max >= 0;
  return rootOf(inst.args[0]) !== rootOf(inst.args[1]) && ((hasZero(a) && b[0] < 0) || (hasZero(b) && a[0] < 0));
}

/** A floor of a quotient of natural numbers is an integer division. */
function divideIntegers(ranges: Ranges, inst: Inst): void {
  const { op, args } = inst.args[0];
  if (op !== "DivideDouble" || !args.every((arg) => arg.rep === "int") || !isConstant(args[1])) return;
  const [dividend, divisor] = args.map((arg) => ranges.at(arg, inst.block!));
  const limit = inst.op === "WrapDouble" ? 2 ** 31 : MAX_INT;
  if (dividend[0] >= 0 && dividend[1] <= limit && divisor[0] > 1)
    Object.assign(inst, { op: "DivideInt", args: [...args], state: undefined });
}

/** The words of a hash move from one variable to the next on each round. */
function isPassedAround(input: Inst, phi: Inst): boolean {
  return input.op === "Phi" && input.block === phi.block;
}

/** A counter stays as wide as an address. Bits and sums gain from 32 bits: no extension, and wider vectors. */
function isBestNarrow(ranges: Ranges, inst: Inst): boolean {
  const [base] = inst.args;
  if (inst.op === "AddInt" && !inst.state && base.op === "Phi")
    return isBestNarrow(ranges, base) && !isConstant(inst.args[1]);
  if (inst.rep !== "int" || inst.op !== "Phi") return MAKES_BITS.test(inst.op);
  const step = ranges.loopOf(inst) && ranges.stepOf(inst);
  return step ? step[1] - step[0] > 2 : inst.args.some((arg) => MAKES_BITS.test(arg.op) || isPassedAround(arg, inst));
}

export function applyRanges(graph: FastGraph): void {
  const ranges = new Ranges(graph);
  const insts = graph.allInsts();
  const usersOf = graph.findUsers();
  // In a sum, the sign of zero shows only if both operands may have it; in a difference, only if the first may.
  const hidesSign = ({ op, args }: Inst, value: Inst): boolean => {
    if (op === "AddInt") return args.some((arg) => arg !== value && !arg.aux.ignoresZeroSign);
    return op === "SubtractInt" ? args[0] !== value : IGNORES_ZERO_SIGN.test(op);
  };
  const isSignUnseen = (value: Inst): boolean => usersOf(value).every((user) => hidesSign(user, value));
  for (const inst of insts) {
    switch (inst.op) {
      case "AddInt":
      case "SubtractInt": {
        // A counter that is below a limit can step up to that limit.
        const steps =
          inst.op === "AddInt" && inst.args[1].aux.value === 1 && ranges.at(inst.args[0], inst.block!)[1] < MAX_INT;
        if (isSafe(ranges.exact(inst)) || steps) inst.state = undefined;
        break;
      }
      case "MultiplyInt":
      case "ModuloInt": {
        const ignoresZeroSign = !mayBeNegativeZero(ranges, inst) || isSignUnseen(inst);
        inst.aux = { ignoresZeroSign };
        const cannotFail =
          inst.op === "MultiplyInt" ? isSafe(ranges.exact(inst)) : ranges.at(inst.args[1], inst.block!)[0] > 0;
        if (ignoresZeroSign && cannotFail) inst.state = undefined;
        break;
      }
      case "CeilToInt":
      case "RoundToInt":
        inst.aux = { ignoresZeroSign: isSignUnseen(inst) };
        break;
      case "FloorToInt":
      case "TruncateToInt":
      case "WrapDouble":
        inst.aux = { ignoresZeroSign: isSignUnseen(inst) };
        divideIntegers(ranges, inst);
        break;
      case "CheckBounds":
        if (isAlwaysInBounds(ranges, inst) || hoistBoundsCheck(graph, ranges, inst)) inst.state = undefined;
        break;
      case "InBounds":
        if (isAlwaysInBounds(ranges, inst))
          Object.assign(inst, { op: "EqualInt", args: [graph.constant(0), graph.constant(0)] });
        break;
    }
  }
  preferDoubles(graph, ranges);
}

/** An integer division has become a user of its dividend, so the users are found again. */
function preferDoubles(graph: FastGraph, ranges: Ranges): void {
  const usersOf = graph.findUsers();
  for (const inst of graph.allInsts()) {
    if (isBestNarrow(ranges, inst)) inst.range = ranges.of(inst);
    // A check is wasted on an integer that is only ever wanted as a double. Converting an exact int64 rounds it
    // just as the double operation would.
    const double = inst.state && DOUBLE_FORMS[inst.op];
    if (!double || !usersOf(inst).every((user) => user.rep === "state" || user.info.args?.[0] === "double")) continue;
    const operandsAreInts = inst.args.every((arg) => arg.rep === "int");
    const hasNoSignedZero = inst.op !== "MultiplyInt" || !mayBeNegativeZero(ranges, inst);
    if (operandsAreInts && hasNoSignedZero && within(ranges.exact(inst), ROOMY_INT64)) inst.state = undefined;
    else Object.assign(inst, { op: double, rep: "double", type: Type.Number, state: undefined, aux: {} });
  }
}
