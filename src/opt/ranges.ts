// Removes the overflow, negative-zero and bounds checks that ranges make needless, and replaces the bounds
// checks on a loop's counter with one check ahead of the loop.
import { constantOf, type Inst, isConstant, type Range, rootOf } from "../ir/ir.ts";
import { wantedRep } from "../ir/operands.ts";
import { isSameValue } from "../ir/rewrite.ts";
import type { Op } from "../ir/ops.ts";
import { MAX_INT, Type } from "../ir/types.ts";
import { hasOneExit, linear } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { addAhead, isInvariant, preheaderOf } from "./hoist.ts";
import { Ranges, within } from "./range-analysis.ts";
import type { Rewrite } from "./rewrites.ts";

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
  if (!loop || counter.rep !== "int" || step?.[0] !== 1 || step[1] !== 1 || !isInvariant(check.args[1], loop))
    return false;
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
function divideIntegers(graph: FastGraph, ranges: Ranges, inst: Inst): void {
  const { op, args } = inst.args[0];
  if (op !== "DivideDouble" || !args.every((arg) => arg.rep === "int") || !isConstant(args[1])) return;
  const [dividend, divisor] = args.map((arg) => ranges.at(arg, inst.block!));
  const limit = inst.op === "WrapDouble" ? 2 ** 31 : MAX_INT;
  if (dividend[0] < 0 || dividend[1] > limit || divisor[0] <= 1) return;
  inst.become("DivideInt", [...args]).state = undefined;
  graph.count("integer-division");
}

export function applyRanges(graph: FastGraph): void {
  const ranges = new Ranges(graph);
  const insts = graph.allInsts();
  const usersOf = graph.findUsers();
  // In a sum, the sign of zero shows only if both operands may have it; in a difference, only if the first may.
  const hidesSign = ({ op, args, info }: Inst, value: Inst): boolean => {
    if (op === "AddInt") return args.some((arg) => arg !== value && !arg.aux.ignoresZeroSign);
    return op === "SubtractInt" ? args[0] !== value : Boolean(info.wraps || info.comparesInts);
  };
  const isSignUnseen = (value: Inst): boolean => usersOf(value).every((user) => hidesSign(user, value));
  const dropCheck = (inst: Inst, rewrite: Rewrite): void => {
    if (inst.state) graph.count(rewrite);
    inst.state = undefined;
  };
  for (const inst of insts) {
    switch (inst.op) {
      case "AddInt":
      case "SubtractInt": {
        // A counter that is below a limit can step up to that limit.
        const steps =
          inst.op === "AddInt" && constantOf(inst.args[1]) === 1 && ranges.at(inst.args[0], inst.block!)[1] < MAX_INT;
        if (isSafe(ranges.exact(inst)) || steps) dropCheck(inst, "overflow-check-removed");
        break;
      }
      case "MultiplyInt":
      case "ModuloInt": {
        const ignoresZeroSign = !mayBeNegativeZero(ranges, inst) || isSignUnseen(inst);
        inst.aux = { ignoresZeroSign };
        const cannotFail =
          inst.op === "MultiplyInt" ? isSafe(ranges.exact(inst)) : ranges.at(inst.args[1], inst.block!)[0] > 0;
        if (ignoresZeroSign && cannotFail) dropCheck(inst, "product-check-removed");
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
        divideIntegers(graph, ranges, inst);
        break;
      case "CheckBounds":
        if (isAlwaysInBounds(ranges, inst)) dropCheck(inst, "bounds-check-removed");
        else if (hoistBoundsCheck(graph, ranges, inst)) dropCheck(inst, "bounds-check-hoisted");
        break;
      case "InBounds":
        if (isAlwaysInBounds(ranges, inst)) inst.become("EqualInt", [graph.constant(0), graph.constant(0)]);
        break;
    }
  }
  preferDoubles(graph, ranges);
}

/** An integer division has become a user of its dividend, so the users are found again. */
function preferDoubles(graph: FastGraph, ranges: Ranges): void {
  const usersOf = graph.findUsers();
  for (const inst of graph.allInsts()) {
    if (inst.rep === "int") inst.range = ranges.of(inst);
    // A check is wasted on an integer that is only ever wanted as a double. Converting an exact int64 rounds it
    // just as the double operation would.
    const double = inst.state && DOUBLE_FORMS[inst.op];
    const wantsDouble = (user: Inst): boolean =>
      user.op === "State" ||
      user.args.every((arg, index) => arg !== inst || wantedRep(graph, user, index) === "double");
    if (!double || !usersOf(inst).every(wantsDouble)) continue;
    const operandsAreInts = inst.args.every((arg) => arg.rep === "int");
    const hasNoSignedZero = inst.op !== "MultiplyInt" || !mayBeNegativeZero(ranges, inst);
    graph.count("sum-left-to-doubles");
    if (operandsAreInts && hasNoSignedZero && within(ranges.exact(inst), ROOMY_INT64))
      Object.assign(inst, { state: undefined, range: undefined });
    else
      Object.assign(inst.become(double), {
        rep: "double",
        type: Type.Number,
        state: undefined,
        range: undefined,
        aux: {},
      });
  }
}
