// The places in a function that a profile speaks of, and their names in it.
import { type Inst, isConstant } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { Type } from "../ir/types.ts";
import type { Identity } from "./identity.ts";

export interface Point {
  /** A letter for the operation, its place, and a count if others before it have both the same. */
  readonly name: string;
  readonly inst: Inst;
  /** "made": it only makes an object, so it matters as an origin. */
  readonly watches: "value" | "made" | "index" | "branch";
}

/** Profiles on disk have these letters, so one is never given another meaning. */
const VALUE_LETTERS: Partial<Record<Op, string>> = {
  Param: "p",
  This: "t",
  CreateThis: "T",
  LoadGlobal: "v",
  LoadEnv: "v",
  GetGlobalProperty: "v",
  GetProperty: "g",
  GetPrivate: "g",
  GetElement: "e",
  IterationValue: "i",
  Call: "c",
  Intrinsic: "c",
  Construct: "n",
  Sent: "w",
  Add: "m",
  Multiply: "m",
  Modulo: "m",
};
const MADE_LETTERS: Partial<Record<Op, string>> = { NewObject: "o", NewArray: "a", Rest: "r" };

function valueLetter({ op, aux, rep, type }: Inst): string | undefined {
  // The flow knows a variable that is written once as well as it knows what was written.
  if (rep !== "value" || aux.immutable) return undefined;
  return op === "Intrinsic" && (type & Type.Internal || !(type & Type.Object)) ? undefined : VALUE_LETTERS[op];
}

/** In the order of the blocks. */
export function pointsOf({ func, placeOf }: Identity): Point[] {
  const points: Point[] = [];
  const counts = new Map<string, number>();
  const add = (inst: Inst, letter: string | undefined, watches: Point["watches"]): void => {
    if (letter === undefined) return;
    const name = letter + (inst.info.prologue ? (inst.aux.index ?? "") : placeOf(inst.position));
    const earlier = counts.get(name) ?? 0;
    counts.set(name, earlier + 1);
    points.push({ name: earlier > 0 ? `${name}.${earlier}` : name, inst, watches });
  };
  for (const { insts } of func.blocks) {
    for (const inst of insts) {
      const { op, args } = inst;
      add(inst, valueLetter(inst), "value");
      add(inst, MADE_LETTERS[op], "made");
      if (op === "GetElement" || op === "SetElement") add(inst, "x", "index");
      if (op === "Branch" && !isConstant(args[0])) add(inst, "b", "branch");
    }
  }
  return points;
}
