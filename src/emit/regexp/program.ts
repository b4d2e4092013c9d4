// Matching programs (layout/regexp.ts) at build time. They come from the library's own compiler.
import { RegExpGuard, RegExpHeader, RegExpOp } from "../../../layout/regexp.ts";

export interface MatchingProgram {
  readonly flags: number;
  readonly code: readonly number[];
  /** Inversion lists. */
  readonly sets: readonly (readonly number[])[];
}

/** For each Latin-1 character, whether it belongs. */
export type Latin1Set = readonly boolean[];

const RUN_SIZE = 5 + RegExpGuard.Words;
const SIZES: Partial<Record<RegExpOp, number>> = {
  [RegExpOp.Match]: 1,
  [RegExpOp.Peek]: 3,
  [RegExpOp.Run]: RUN_SIZE,
  [RegExpOp.RunPossessive]: RUN_SIZE,
  [RegExpOp.RunLazy]: RUN_SIZE,
  [RegExpOp.Fork]: 2 + 2 * RegExpGuard.Words,
  [RegExpOp.Clear]: 3,
  [RegExpOp.Count]: 6,
  [RegExpOp.RequireProgress]: 4,
  [RegExpOp.TextStart]: 1,
  [RegExpOp.TextEnd]: 1,
  [RegExpOp.LineStart]: 1,
  [RegExpOp.LineEnd]: 1,
  [RegExpOp.WordBoundary]: 3,
  [RegExpOp.BackReference]: 4,
};

export interface Instruction {
  readonly op: RegExpOp;
  readonly operands: readonly number[];
  /** Where the instruction after it starts. */
  readonly next: number;
}

/** By where they start. */
export function decode({ code }: MatchingProgram): Map<number, Instruction> {
  const instructions = new Map<number, Instruction>();
  for (let at: number = RegExpHeader.Size; at < code.length;) {
    const op: RegExpOp = code[at];
    const next = at + (op === RegExpOp.Text ? 2 + code[at + 1] : (SIZES[op] ?? 2));
    instructions.set(at, { op, operands: code.slice(at + 1, next), next });
    at = next;
  }
  return instructions;
}

export function latin1Set(has: (unit: number) => boolean): Latin1Set {
  const set: boolean[] = [];
  for (let unit = 0; unit < 256; unit++) set.push(has(unit));
  return set;
}

export function setOfList(bounds: readonly number[]): Latin1Set {
  let passed = 0;
  return latin1Set((unit) => {
    while (bounds[passed] <= unit) passed++;
    return passed % 2 === 1;
  });
}

/** A set of code units: the Latin-1 ones, and an inversion list of the others. */
export interface UnitSet {
  readonly latin1: Latin1Set;
  readonly beyond: readonly number[];
}

export const FIRST_WIDE_UNIT = 0x100;
export const UNIT_COUNT = 0x10000;

export function unitSetOfList(bounds: readonly number[]): UnitSet {
  const later = bounds.filter((bound) => bound > FIRST_WIDE_UNIT);
  const startsInside = (bounds.length - later.length) % 2 === 1;
  const beyond = [...(startsInside ? [FIRST_WIDE_UNIT] : []), ...later.filter((bound) => bound < UNIT_COUNT)];
  return { latin1: setOfList(bounds), beyond: beyond.length % 2 === 1 ? [...beyond, UNIT_COUNT] : beyond };
}

export function unitSetOfGuard(guard: readonly number[]): UnitSet {
  const beyond = guardAllows(guard, RegExpGuard.NonAscii) ? [FIRST_WIDE_UNIT, UNIT_COUNT] : [];
  return { latin1: setOfGuard(guard), beyond };
}

export function guardAllows(guard: readonly number[], bit: number): boolean {
  return ((guard[bit >> 5] >>> bit) & 1) === 1;
}

export function setOfGuard(guard: readonly number[]): Latin1Set {
  return latin1Set((unit) => guardAllows(guard, Math.min(unit, RegExpGuard.NonAscii)));
}

/** The units that a `Unit` or a `Text` takes. */
export function unitsOf({ op, operands }: Instruction): readonly number[] {
  return op === RegExpOp.Text ? operands.slice(1) : operands;
}

/** Undefined for a pattern or flags that are not valid. */
export function compileLiteral(source: string, flagLetters: string): MatchingProgram | undefined {
  // The bundler makes this a lazy load, and gives that code the intrinsics in intrinsics.ts.
  const library = require("../../../stdlib/es/regexp/compiler/literal.ts") as { compileLiteral: typeof compileLiteral };
  return library.compileLiteral(source, flagLetters);
}
