// From the raw record of a run to a profile.
import { Kind } from "../../layout/kinds.ts";
import { type StaticCell, Type } from "../ir/types.ts";
import { ObservedFunction } from "../predict/observations.ts";
import { type FunctionEntry, magnitudeOf, type OriginEntry, printTypes, type ProfileData, SIGNS } from "./format.ts";
import type { Point } from "./points.ts";
import type { Probed, Recording } from "./recording.ts";
import { Saw, Tally } from "./tally.ts";

/** In a function that ran fewer instructions, the way that branches went does not matter. */
const MIN_WORK_FOR_BRANCHES = 2000;

function signs(seen: number): string {
  const all = [
    [Saw.ManyOrigins, SIGNS.manyOrigins],
    [Saw.UnusualArray, SIGNS.unusualArrays],
    [Saw.OutOfBounds, SIGNS.outOfBounds],
    [Saw.Table, SIGNS.table],
  ] as const;
  return printTypes(seen) + all.map(([bit, sign]) => (seen & bit ? sign : "")).join("");
}

class Summarizer {
  private readonly cells = new Map<number, Probed | StaticCell>();
  /** Origins are listed as they are first mentioned, so addresses leave no trace. */
  private readonly listed = new Map<number, number>();
  private readonly mentioned = new Set<Probed>();

  constructor(
    private readonly recording: Recording,
    private readonly tally: Tally,
  ) {
    recording.cells.forEach((cell, index) => this.cells.set(tally.addressOfCell(index), cell));
  }

  run(): ProfileData {
    const ran = new Map<Probed, FunctionEntry>();
    for (const probed of this.recording.functions) if (this.callsOf(probed) > 0) ran.set(probed, this.entryOf(probed));
    const kept = this.recording.functions.filter((probed) => ran.has(probed) || this.mentioned.has(probed));
    const numbers = new Map(kept.map((probed, index) => [probed, index + 1]));
    return {
      functions: kept.map((probed) => ran.get(probed) ?? this.entryOf(probed)),
      origins: Array.from(this.listed.keys(), (origin) => this.describe(origin, numbers)),
    };
  }

  private callsOf({ firstProbe }: Probed): number {
    return this.tally.counts(firstProbe)[0];
  }

  private workOf(probed: Probed): number {
    const { identity, points, firstProbe } = probed;
    const observed = new ObservedFunction(identity.func, this.callsOf(probed), 0);
    points.forEach(({ inst, watches }, index) => {
      if (watches === "branch") observed.branches.set(inst, this.tally.counts(firstProbe + 1 + index));
    });
    // About half of the instructions are probes by now.
    return Math.ceil(
      identity.func.blocks.reduce((sum, block) => sum + observed.countOf(block) * block.insts.length, 0) / 2,
    );
  }

  private entryOf(probed: Probed): FunctionEntry {
    const { file, name, hash } = probed.identity;
    const work = this.workOf(probed);
    const points = new Map<string, string>();
    probed.points.forEach((point, index) => {
      const matters =
        point.watches === "value"
          ? probed.used.has(point.inst)
          : point.watches !== "made" && work >= MIN_WORK_FOR_BRANCHES;
      const seen = matters ? this.seenAt(point, probed.firstProbe + 1 + index) : "";
      if (seen) points.set(point.name, seen);
    });
    return { file, name, hash, calls: magnitudeOf(this.callsOf(probed)), work: magnitudeOf(work), points };
  }

  private seenAt({ watches }: Point, probe: number): string {
    const { tally } = this;
    if (watches === "branch")
      return tally.counts(probe).some(Boolean) ? tally.counts(probe).map(magnitudeOf).join("/") : "";
    const origins = tally.originsSeen(probe);
    const seen = tally.seen(probe) | (origins.every((origin) => this.isKnown(origin)) ? 0 : Saw.ManyOrigins);
    const numbers = seen & Saw.ManyOrigins ? [] : origins.map((origin) => this.list(origin));
    return signs(seen) + numbers.toSorted((a, b) => a - b).join(",");
  }

  /** The closures that the library makes, bound functions among them, are not. */
  private isKnown(origin: number): boolean {
    return origin <= Kind.BigUint64Array || this.recording.places.has(origin) || this.cells.has(origin & ~1);
  }

  private list(origin: number): number {
    const owner = this.recording.places.get(origin) ?? this.cells.get(origin & ~1);
    if (owner && "identity" in owner) this.mentioned.add(owner);
    if (!this.listed.has(origin)) this.listed.set(origin, this.listed.size + 1);
    return this.listed.get(origin)!;
  }

  private describe(origin: number, numbers: ReadonlyMap<Probed, number>): OriginEntry {
    const { seen = Type.OtherObject, usualKeys = 0, mostKeys = 0 } = this.tally.origins.get(origin) ?? {};
    const growth = [signs(seen), usualKeys, mostKeys];
    const place = this.recording.places.get(origin);
    if (place && "keys" in place) return { kind: "literal", fields: [...growth, ...place.keys] };
    if (place) return { kind: "result", fields: [...growth, numbers.get(place.probed)!, place.point.name] };
    const cell = this.cells.get(origin & ~1);
    if (!cell) return { kind: "typed", fields: [Kind[origin]] };
    if ("cell" in cell) return { kind: "builtin", fields: [this.recording.world.labelOf(cell.name)] };
    const number = numbers.get(cell)!;
    return origin & 1 ? { kind: "instance", fields: [...growth, number] } : { kind: "closure", fields: [number] };
  }
}

/** Undefined if the program did not get as far as starting its record. */
export function summarize(recording: Recording, bytes: Buffer): ProfileData | undefined {
  if (bytes.length !== Tally.size(recording.probeCount, recording.cells.length)) return undefined;
  return new Summarizer(recording, new Tally(bytes, recording.probeCount)).run();
}
