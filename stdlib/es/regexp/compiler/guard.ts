// Works out what can come next in the text if a part of a pattern is to match there.
//
// A guard may allow too much, never too little. With guards the matcher skips hopeless starts and
// alternatives, and keeps no way back where going back could not help.
import { RegExpGuard, RegExpOp } from "../../../../layout/regexp.ts";
import type { PointSet } from "../../unicode/point-set.ts";
import { LINE_TERMINATORS } from "./parse.ts";
import { type ListNode, type Node, NodeType, setOf } from "./tree.ts";

/** A bitmap, as RegExpGuard describes. */
export type Guard = readonly int[];

export const ANYTHING: Guard = [-1, -1, -1, -1, -1];
export const NOTHING: Guard = [0, 0, 0, 0, 0];
const TEXT_END: Guard = [0, 0, 0, 0, 1 << (RegExpGuard.End & 31)];
const LINE_END = either(guardOfSet(LINE_TERMINATORS), TEXT_END);

export function either(a: Guard, b: Guard): Guard {
  return [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3], a[4] | b[4]];
}

function both(a: Guard, b: Guard): Guard {
  return [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3], a[4] & b[4]];
}

export function overlap(a: Guard, b: Guard): boolean {
  return ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3]) | (a[4] & b[4])) !== 0;
}

export function guardOfSet(set: PointSet): Guard {
  const guard = [0, 0, 0, 0, 0];
  for (let i: int = 0; i < set.length && set[i] < RegExpGuard.NonAscii; i += 2) {
    const end: int = set[i + 1] < RegExpGuard.NonAscii ? set[i + 1] : RegExpGuard.NonAscii;
    for (let from: int = set[i]; from < end; from = (from | 31) + 1) {
      const count: int = end - from;
      guard[from >> 5] |= (count >= 32 ? -1 : ~(-1 << count)) << (from & 31);
    }
  }
  if (set.length > 0 && set[set.length - 1] > RegExpGuard.NonAscii) guard[RegExpGuard.NonAscii >> 5] = 1;
  return guard;
}

/** The one ASCII character that the guard allows, or -1. */
export function onlyUnit(guard: Guard): int {
  let unit: int = -1;
  for (let i: int = 0; i < RegExpGuard.Words; i++) {
    const word = guard[i];
    if (word === 0) continue;
    if (unit >= 0 || word & (word - 1)) return -1;
    for (unit = 32 * i; word !== 1 << (unit & 31);) unit++;
  }
  return unit < RegExpGuard.NonAscii ? unit : -1;
}

function guardOfSequence({ items }: ListNode, follow: Guard): Guard {
  let last: int = 0;
  while (last < items.length - 1 && items[last].minLength === 0) last++;
  // What follows an item that takes something has no bearing on its guard.
  let guard = follow;
  for (let i: int = items.length === 0 ? -1 : last; i >= 0; i--) guard = guardOf(items[i], guard);
  return guard;
}

/** `follow` is the guard of the rest of the pattern. */
export function guardOf(node: Node, follow: Guard): Guard {
  switch (node.type) {
    case NodeType.Character:
    case NodeType.Set:
      return guardOfSet(setOf(node)!);
    case NodeType.Sequence:
      return guardOfSequence(node, follow);
    case NodeType.Alternation: {
      let guard = NOTHING;
      for (let i: int = 0; i < node.items.length; i++) guard = either(guard, guardOf(node.items[i], follow));
      return guard;
    }
    case NodeType.Repeat:
      return either(guardOf(node.body, follow), node.quantifier.min === 0 ? follow : NOTHING);
    case NodeType.Capture:
      return guardOf(node.body, follow);
    case NodeType.Look:
      return node.behind || node.negated ? follow : both(guardOf(node.body, ANYTHING), follow);
    case NodeType.Anchor:
      return both(follow, node.op === RegExpOp.TextEnd ? TEXT_END : node.op === RegExpOp.LineEnd ? LINE_END : ANYTHING);
    case NodeType.WordBoundary:
      return follow;
    case NodeType.BackReference:
      return ANYTHING;
  }
}
