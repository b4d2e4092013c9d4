// Sets of code points.
import { MAX_CODE_POINT } from "../string/code-points.ts";

/** An inversion list: ascending bounds, where each even one starts a range and the next lies just past it. */
export type PointSet = readonly int[];

/** Bit (inLeft + 2 × inRight) says whether a point is in the result. */
export enum SetOperation {
  Difference = 0b0010,
  Intersection = 0b1000,
  SymmetricDifference = 0b0110,
  Union = 0b1110,
}

const PAST_THE_END = MAX_CODE_POINT + 2;

/** How many of the ascending numbers are at most `value`. @fast */
export function countUpTo(sorted: readonly int[], value: int): int {
  let low: int = 0;
  let high: int = sorted.length;
  while (low < high) {
    const middle: int = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function contains(set: PointSet, point: int): boolean {
  return (countUpTo(set, point) & 1) === 1;
}

export function combine(left: PointSet, right: PointSet, operation: SetOperation): int[] {
  const result: int[] = [];
  let i: int = 0;
  let j: int = 0;
  while (i < left.length || j < right.length) {
    const leftBound: int = i < left.length ? left[i] : PAST_THE_END;
    const rightBound: int = j < right.length ? right[j] : PAST_THE_END;
    if (leftBound <= rightBound) i++;
    if (rightBound <= leftBound) j++;
    const inside: int = (operation >> ((i & 1) + 2 * (j & 1))) & 1;
    if (inside !== (result.length & 1)) $append(result, leftBound < rightBound ? leftBound : rightBound);
  }
  return result;
}

export function union(left: PointSet, right: PointSet): PointSet {
  return left.length === 0 ? right : right.length === 0 ? left : combine(left, right, SetOperation.Union);
}

export function complement(set: PointSet): PointSet {
  return combine([0, MAX_CODE_POINT + 1], set, SetOperation.Difference);
}

/** Returns the set with first…last added. Ranges that come in order are added in place. */
export function withRange(set: int[], first: int, last: int): int[] {
  const end: int = set.length === 0 ? -1 : set[set.length - 1];
  if (first < end) return combine(set, [first, last + 1], SetOperation.Union);
  if (first === end) {
    set[set.length - 1] = last + 1;
  } else {
    $append(set, first);
    $append(set, last + 1);
  }
  return set;
}
