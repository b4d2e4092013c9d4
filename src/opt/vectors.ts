// Finds the loops that can do several iterations at once, in the lanes of a vector.
//
// Such a loop counts up by one to a fixed limit, has no other branch and no check left in it, and reaches its elements
// at the counter plus something fixed. All that it carries round are sums of integers, which may be taken in any order.
// The loop itself stays as it is: emit/vectors.ts puts a vector loop ahead of it, and it finishes what that leaves.
import { Kind } from "../../layout/kinds.ts";
import { findLoops, type Loop } from "../ir/cfg.ts";
import { constantOf, type Inst, isConstant, type Range, rootOf } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { boundsOf, linear } from "./counters.ts";
import type { FastGraph } from "./fast-graph.ts";
import { isInvariant } from "./hoist.ts";
import { within } from "./range-analysis.ts";

/** A load or a store of the element at `counter + start + offset`. */
export interface Stream {
  readonly access: Inst;
  readonly start: Inst | undefined;
  readonly offset: number;
}

export interface Sum {
  readonly phi: Inst;
  readonly addend: Inst;
  /** The addend's lanes are read as signed. */
  readonly isSigned: boolean;
  /** The total is an int32. */
  readonly wraps: boolean;
}

export interface VectorLoop {
  readonly counter: Inst;
  readonly limit: Inst;
  /** The bytes of each element, and whether they are doubles. */
  readonly laneBytes: number;
  readonly hasDoubles: boolean;
  /** The loads, operations and stores that are done in lanes, in order. */
  readonly body: readonly Inst[];
  readonly streams: readonly Stream[];
  readonly sums: readonly Sum[];
}

const LANE_BYTES: Partial<Record<Kind, number>> = {
  [Kind.Int8Array]: 1,
  [Kind.Uint8Array]: 1,
  [Kind.Int16Array]: 2,
  [Kind.Uint16Array]: 2,
  [Kind.Int32Array]: 4,
  [Kind.Uint32Array]: 4,
  [Kind.Float64Array]: 8,
  [Kind.ArrayDouble]: 8,
};

const ON_DOUBLES = new Set<Op>(["AddDouble", "SubtractDouble", "MultiplyDouble", "DivideDouble", "SqrtDouble"]);
/** The low bits of the result depend only on the low bits of the operands, so a narrow lane loses nothing that is kept. */
const ON_LOW_BITS = new Set<Op>([
  "AddInt",
  "SubtractInt",
  "AddWrapping",
  "SubtractWrapping",
  "AndInt",
  "OrInt",
  "XorInt",
]);
/** Testing at run time that the streams do not overlap costs their number squared. */
const MAX_STREAMS = 6;

const rangeOfLane = (bytes: number, isSigned: boolean): Range =>
  isSigned ? [-(2 ** (8 * bytes - 1)), 2 ** (8 * bytes - 1) - 1] : [0, 2 ** (8 * bytes) - 1];

class Planner {
  private readonly inLanes = new Set<Inst>();
  private laneBytes = 0;

  constructor(
    private readonly loop: Loop,
    private readonly counter: Inst,
  ) {}

  private streamOf(access: Inst): Stream | undefined {
    const { loop, counter } = this;
    const [base, offset] = linear(access.args[1]);
    const bytes = LANE_BYTES[access.aux.kind!];
    const hasLength = access.rep !== "none" && access.args.length > 2;
    if (!bytes || bytes !== (this.laneBytes ||= bytes) || hasLength || !isInvariant(access.args[0], loop))
      return undefined;
    if (base === counter) return { access, start: undefined, offset };
    const start = base.op === "AddInt" ? base.args.find((arg) => isInvariant(arg, loop)) : undefined;
    return start && base.args.some((arg) => rootOf(arg) === counter) ? { access, start, offset } : undefined;
  }

  /** Whether the lane holds all of the value. */
  private fits(value: Inst, isSigned: boolean): boolean {
    return value.range !== undefined && within(value.range, rangeOfLane(this.laneBytes, isSigned));
  }

  private canShift({ op, args: [value, count] }: Inst): boolean {
    const bits = constantOf(count);
    if (typeof bits !== "number" || bits < 0 || bits >= 8 * this.laneBytes || this.laneBytes === 1) return false;
    return op === "ShiftLeftInt" || this.laneBytes === 4 || this.fits(value, op === "ShiftRightInt");
  }

  /** Notes the value, and what it is made from, as done in lanes. Returns false if it cannot be. */
  private widen(value: Inst): boolean {
    if (isConstant(value) || isInvariant(value, this.loop) || this.inLanes.has(value)) return true;
    const { op, args, info } = value;
    this.inLanes.add(value);
    if (info.args[0] === "pointer") return true;
    const isShift = op === "ShiftLeftInt" || op === "ShiftRightInt" || op === "ShiftRightUnsignedInt";
    const isPossible =
      this.laneBytes === 8 ? ON_DOUBLES.has(op) : ON_LOW_BITS.has(op) || (isShift && this.canShift(value));
    return isPossible && args.every((arg) => this.widen(arg));
  }

  /** `sum += x`, or `sum = (sum + x) | 0`, where nothing else in the loop reads the sum. */
  private sumOf(phi: Inst, insts: readonly Inst[]): Sum | undefined {
    const next = phi.args[1];
    const isCut = next.op === "OrInt" && constantOf(next.args[1]) === 0;
    const add = isCut ? next.args[0] : next;
    const addend = add.args[1 - add.args.indexOf(phi)];
    if ((add.op !== "AddInt" && add.op !== "AddWrapping") || !add.args.includes(phi) || this.laneBytes === 8)
      return undefined;
    const isPrivate = insts.every(
      (inst) => inst === add || inst === next || !inst.args.some((arg) => [phi, add, next].includes(arg)),
    );
    const wraps = isCut || add.op === "AddWrapping";
    const isSigned = !this.fits(addend, false);
    const isWhole = this.fits(addend, isSigned) || (wraps && this.laneBytes === 4);
    return isPrivate && isWhole && this.widen(addend) ? { phi, addend, isSigned, wraps } : undefined;
  }

  plan(limit: Inst): VectorLoop | undefined {
    const { loop, counter } = this;
    const insts = [...loop.blocks].flatMap((block) => block.insts).filter(({ rep }) => rep !== "state");
    const accesses = insts.filter(({ info }) => info.args[0] === "pointer");
    const isPlain = (inst: Inst): boolean =>
      !inst.state && !inst.info.collects && (accesses.includes(inst) || !(inst.info.reads | inst.info.writes));
    const branchCount = insts.filter(({ op }) => op === "Branch").length;
    if (branchCount !== 1 || accesses.length === 0 || accesses.length > MAX_STREAMS || !insts.every(isPlain))
      return undefined;
    // What the header does, it does once more than the rest.
    if (
      accesses.some(({ block }) => block === loop.header) ||
      [...loop.blocks].some((block) => block !== loop.header && block.phis.length > 0)
    )
      return undefined;

    const streams = accesses.map((access) => this.streamOf(access));
    if (!streams.every((stream) => stream !== undefined)) return undefined;
    const stores = accesses.filter(({ rep }) => rep === "none");
    if (!stores.every((store) => this.widen(store) && this.widen(store.args[2]))) return undefined;
    const sums = loop.header.phis.filter((phi) => phi !== counter).map((phi) => this.sumOf(phi, insts));
    if (!sums.every((sum) => sum !== undefined) || stores.length + sums.length === 0) return undefined;
    const { laneBytes } = this;
    const body = insts.filter((inst) => this.inLanes.has(inst));
    return { counter, limit, laneBytes, hasDoubles: laneBytes === 8, body, streams, sums };
  }
}

export function planVectorLoops(graph: FastGraph): void {
  for (const loop of findLoops(graph).all) {
    const bounds = loop.children.length === 0 && loop.latches.length === 1 ? boundsOf(loop) : undefined;
    const plan = bounds && new Planner(loop, bounds.counter).plan(bounds.limit);
    if (!plan) continue;
    graph.vectorLoops.set(loop.header, plan);
    graph.count("loop-vectorized");
  }
}
