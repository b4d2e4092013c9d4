// The range of each integer, from its op, from the comparisons that dominate its uses, and, for a sum
// that a counted loop accumulates, from the number of iterations.
import { Kind, Limit } from "../../layout/kinds.ts";
import { Dominators, findLoops, type Loop, type Loops } from "../ir/cfg.ts";
import { type Block, type Inst, isConstant, type Range, rootOf } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import { MAX_INT } from "../ir/types.ts";
import type { FastGraph } from "./fast-graph.ts";

const ANY_INT: Range = [-MAX_INT, MAX_INT];
export const INT32: Range = [-(2 ** 31), 2 ** 31 - 1];
export const UINT32: Range = [0, 2 ** 32 - 1];
/** The heap is no larger. */
const MAX_VIEW_LENGTH = 2 ** 36;
const WIDENING_STEPS = [0, 1, 2 ** 31 - 1, 2 ** 32, MAX_INT];

const FIXED_RANGES: Partial<Record<Inst["op"], Range>> = {
  ViewLength: [0, MAX_VIEW_LENGTH],
  StringLength: [0, 2 ** 29],
  LoadUnit: [0, 0xffff],
  CountLeadingZeros: [0, 32],
  ShiftLeftInt: INT32,
  RotateLeftInt: INT32,
  MultiplyWrapping: INT32,
  WrapDouble: INT32,
  BitsOf: INT32,
};

const TYPED_RANGES: Partial<Record<Kind, Range>> = {
  [Kind.Int8Array]: [-128, 127],
  [Kind.Uint8Array]: [0, 255],
  [Kind.Uint8ClampedArray]: [0, 255],
  [Kind.Int16Array]: [-32768, 32767],
  [Kind.Uint16Array]: [0, 65535],
  [Kind.Int32Array]: INT32,
  [Kind.Uint32Array]: UINT32,
};

export const within = ([min, max]: Range, [low, high]: Range): boolean => min >= low && max <= high;
const union = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
const meet = (a: Range, b: Range): Range => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];

/** `low + gap <= high` holds in `block` and all that it dominates. */
export interface Ordering {
  readonly block: Block;
  readonly low: Inst;
  readonly high: Inst;
  readonly gap: number;
}

export class Ranges {
  readonly dominators: Dominators;
  readonly loops: Loops;
  private readonly orderings = new Map<Inst, Ordering[]>();
  private readonly known = new Map<Inst, Range>();

  constructor(graph: FastGraph) {
    this.dominators = new Dominators(graph);
    this.loops = findLoops(graph);
    for (const block of graph.blocks) this.noteBranch(block);
    const ints = graph.allInsts().filter((inst) => inst.rep === "int");
    while (ints.map((inst) => this.widen(inst)).includes(true));
    // Each round from a sound answer gives another, no wider.
    for (let round = 0; round < 3; round++) {
      for (const inst of ints)
        this.known.set(inst, meet(meet(this.compute(inst), this.of(inst)), this.accumulated(inst)));
    }
  }

  private noteBranch({ terminator, succs }: Block): void {
    const { op, args } = terminator.args[0] ?? terminator;
    if (terminator.op !== "Branch" || (op !== "LessInt" && op !== "LessOrEqualInt")) return;
    const gap = op === "LessInt" ? 1 : 0;
    const orderings = [
      { block: succs[0], low: args[0], high: args[1], gap },
      { block: succs[1], low: args[1], high: args[0], gap: 1 - gap },
    ];
    for (const ordering of orderings.filter(({ block }) => block.preds.length === 1)) {
      for (const value of args) remember(this.orderings, rootOf(value), () => []).push(ordering);
    }
  }

  orderingsAt(value: Inst, block: Block): Ordering[] {
    return (this.orderings.get(rootOf(value)) ?? []).filter((ordering) =>
      this.dominators.dominates(ordering.block, block),
    );
  }

  of(value: Inst): Range {
    if (isConstant(value) && typeof value.aux.value === "number") return [value.aux.value, value.aux.value];
    return value.rep === "bool" ? [0, 1] : (this.known.get(value) ?? ANY_INT);
  }

  at(value: Inst, block: Block): Range {
    let range = this.of(value);
    if (value.op === "AddInt" && isConstant(value.args[1]) && value.args[0].op === "Phi") {
      const [[min, max], [step]] = value.args.map((arg) => this.at(arg, block));
      range = meet(range, [min + step, max + step]);
    }
    for (const { low, high, gap } of this.orderingsAt(value, block)) {
      range = meet(
        range,
        rootOf(low) === rootOf(value) ? [-MAX_INT, this.of(high)[1] - gap] : [this.of(low)[0] + gap, MAX_INT],
      );
    }
    return range;
  }

  /** The range of the mathematical result, before any check. */
  exact(inst: Inst): Range {
    const [a, b] = inst.args.map((arg) => this.at(arg, inst.block!));
    if (inst.op === "AddInt") return [a[0] + b[0], a[1] + b[1]];
    if (inst.op === "SubtractInt") return [a[0] - b[1], a[1] - b[0]];
    const corners = a.flatMap((x) => b.map((y) => x * y));
    return [Math.min(...corners), Math.max(...corners)];
  }

  private computePhi(phi: Inst): Range {
    const inputs = phi.args.flatMap((arg, index) =>
      arg.rep === "int" && !isConstant(arg) && !this.known.has(arg) ? [] : [this.at(arg, phi.block!.preds[index])],
    );
    return inputs.reduce(union);
  }

  private compute(inst: Inst): Range {
    if (inst.op === "Phi") return this.computePhi(inst);
    const [a, b] = inst.args.map((arg) => this.at(arg, inst.block!));
    const shift = b && b[0] === b[1] ? 2 ** (b[0] & 31) : undefined;
    const isNatural = (range: Range): boolean => within(range, [0, INT32[1]]);
    switch (inst.op) {
      case "AddInt":
      case "SubtractInt":
      case "MultiplyInt":
        return meet(this.exact(inst), ANY_INT);
      case "ModuloInt": {
        const limit = Math.max(-b[0], b[1]) - 1;
        return [a[0] >= 0 ? 0 : -limit, Math.min(limit, Math.max(a[1], 0))];
      }
      case "AndInt":
        return isNatural(a) || isNatural(b)
          ? [0, Math.min(...[a, b].filter(isNatural).map((range) => range[1]))]
          : INT32;
      case "OrInt":
      case "XorInt":
        return isNatural(a) && isNatural(b) ? [0, 2 ** (32 - Math.clz32(Math.max(a[1], b[1]))) - 1] : INT32;
      case "ShiftRightInt":
      case "ShiftRightUnsignedInt": {
        const whole = inst.op === "ShiftRightInt" ? INT32 : UINT32;
        const [min, max] = within(a, whole) ? a : whole;
        return shift ? [Math.floor(min / shift), Math.floor(max / shift)] : [Math.min(min, 0), Math.max(max, 0)];
      }
      case "AbsInt":
        return [0, Math.max(-a[0], a[1])];
      case "MinInt":
        return [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
      case "MaxInt":
        return [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
      case "DivideInt":
        return [0, a[1]];
      case "CheckBounds":
        return meet(a, [0, b[1] - 1]);
      case "Narrow":
      case "CheckPresent":
        return a;
      case "ArrayLength":
        return inst.aux.isDense ? [0, Limit.DenseLength] : UINT32;
      case "LoadTyped":
        return TYPED_RANGES[inst.aux.kind!]!;
      default:
        return FIXED_RANGES[inst.op] ?? ANY_INT;
    }
  }

  /** Returns whether the range grew. A loop's phi grows in big steps, so that this ends. */
  private widen(inst: Inst): boolean {
    const before = this.known.get(inst);
    let [min, max] = before ? union(before, this.compute(inst)) : this.compute(inst);
    if (before && this.loopOf(inst)) {
      if (min < before[0]) min = -WIDENING_STEPS.find((step) => step >= -min)!;
      if (max > before[1]) max = WIDENING_STEPS.find((step) => step >= max)!;
    }
    this.known.set(inst, [min, max]);
    return !before || min !== before[0] || max !== before[1];
  }

  /** The loop whose header has this phi. */
  loopOf(phi: Inst): Loop | undefined {
    const loop = phi.op === "Phi" ? this.loops.innermost.get(phi.block!) : undefined;
    return loop?.header === phi.block ? loop : undefined;
  }

  /** How much `value` exceeds `phi`, if it is the phi plus other things. */
  private offsetFrom(phi: Inst, given: Inst, depth = 0): Range | undefined {
    const value = rootOf(given);
    if (value === phi) return [0, 0];
    if (depth > 8) return undefined;
    const isFollowed = value.op === "Phi" ? !this.loopOf(value) : value.op === "AddInt" || value.op === "SubtractInt";
    if (!isFollowed) return undefined;
    const [a, b] = value.args.map((arg) => this.offsetFrom(phi, arg, depth + 1));
    if (value.op === "Phi") return a && b && value.args.length === 2 ? union(a, b) : undefined;
    const [base, other] = a ? [a, value.args[1]] : [value.op === "AddInt" ? b : undefined, value.args[0]];
    if (!base) return undefined;
    const [min, max] = this.at(other, value.block!);
    return value.op === "AddInt" ? [base[0] + min, base[1] + max] : [base[0] - max, base[1] - min];
  }

  /** What one iteration adds to a loop's phi. */
  stepOf(phi: Inst): Range | undefined {
    const steps = phi.args.slice(1).map((arg) => this.offsetFrom(phi, arg));
    return steps.length > 0 && steps.every((step) => step !== undefined) ? steps.reduce(union) : undefined;
  }

  private accumulated(phi: Inst): Range {
    const step = this.loopOf(phi) && this.stepOf(phi);
    if (!step) return ANY_INT;
    let trips = Infinity;
    for (const counter of phi.block!.phis.filter(({ rep }) => rep === "int")) {
      const [least, most] = this.stepOf(counter) ?? [0, 0];
      const [min, max] = this.of(counter);
      if (least > 0 || most < 0) trips = Math.min(trips, Math.floor((max - min) / Math.max(least, -most)));
    }
    const [min, max] = this.at(phi.args[0], phi.block!.preds[0]);
    return trips === Infinity ? ANY_INT : [min + trips * Math.min(step[0], 0), max + trips * Math.max(step[1], 0)];
  }
}
