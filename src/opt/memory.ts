// Which reads a write can change. Within a part of the heap, fields are told apart by key, elements by
// kind, and variables by name.
import type { Inst } from "../ir/ir.ts";
import { Heap } from "../ir/op-info.ts";

const NAMED_PARTS = Heap.Field | Heap.Element | Heap.Env | Heap.Global | Heap.Frame;

/** Undefined where the instruction may touch any of its parts. */
export function locationOf({ op, aux, info }: Inst): string | undefined {
  const parts = info.reads | info.writes;
  if (parts === Heap.All || !(parts & NAMED_PARTS) || op === "WidenElements") return undefined;
  const name = aux.variable ?? aux.key ?? aux.kind ?? (parts & Heap.Frame ? aux.index : undefined);
  return name === undefined ? undefined : `${parts & NAMED_PARTS} ${name}`;
}

function writesOf({ info }: Inst): Heap {
  return info.writes | (info.collects ? Heap.Address : Heap.None);
}

/** A set of writes, each with the time of the latest. */
export class Writes {
  /** By bit: writes that may be anywhere in the part, and writes that may be somewhere in it. */
  private anywhere: number[] = [];
  private somewhere: number[] = [];
  private byLocation = new Map<string, number>();

  copy(): Writes {
    return Object.assign(new Writes(), {
      anywhere: [...this.anywhere],
      somewhere: [...this.somewhere],
      byLocation: new Map(this.byLocation),
    });
  }

  add(inst: Inst, time: number): void {
    const parts = writesOf(inst);
    const location = parts & NAMED_PARTS ? locationOf(inst) : undefined;
    if (location) this.byLocation.set(location, time);
    for (let bit = 0; parts >> bit; bit++) {
      if (!((parts >> bit) & 1)) continue;
      this.somewhere[bit] = time;
      if (!location || !((NAMED_PARTS >> bit) & 1)) this.anywhere[bit] = time;
    }
  }

  /** At a join, whatever differs between the paths has just been written. */
  merge(other: Writes, time: number): void {
    for (const list of ["anywhere", "somewhere"] as const) {
      for (let bit = 0; Heap.All >> bit; bit++) if (this[list][bit] !== other[list][bit]) this[list][bit] = time;
    }
    for (const location of new Set([...this.byLocation.keys(), ...other.byLocation.keys()])) {
      if (this.byLocation.get(location) !== other.byLocation.get(location)) this.byLocation.set(location, time);
    }
  }

  /** The time of the latest write that `read` could see, or 0. `parts` overrides what it reads. */
  latestFor(read: Inst, parts = read.info.reads): number {
    const location = parts & NAMED_PARTS ? locationOf(read) : undefined;
    let latest = location ? (this.byLocation.get(location) ?? 0) : 0;
    // Only its own initialization writes an immutable variable, and a guard stands between that and a read.
    if (read.aux.immutable) return latest;
    for (let bit = 0; parts >> bit; bit++) {
      if ((parts >> bit) & 1)
        latest = Math.max(latest, (location && (NAMED_PARTS >> bit) & 1 ? this.anywhere : this.somewhere)[bit] ?? 0);
    }
    return latest;
  }
}
