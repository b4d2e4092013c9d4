// What a character class stands for: code points and, under the v flag, strings.
import { codePointsOf, textOfCodePoints } from "../../string/code-points.ts";
import { closeOverCase, foldCase } from "../../unicode/case.ts";
import { combine, type PointSet, SetOperation, withRange } from "../../unicode/point-set.ts";
import { ignoresCase, type Reader } from "./reader.ts";
import { alternationNode, characterNode, type Node, sequenceNode, setNode } from "./tree.ts";

/** While case is ignored, the set holds every case of its members, and the strings are folded. */
export interface ClassValue {
  readonly set: PointSet;
  /** None is a single code point. */
  readonly strings: readonly string[];
  /** By its syntax, which decides whether it may be negated. */
  readonly mayContainStrings: boolean;
}

export function withCases(reader: Reader, set: PointSet): PointSet {
  return ignoresCase(reader) ? closeOverCase(set, reader.unicode) : set;
}

export function classOfSet(set: PointSet): ClassValue {
  return { set, strings: [], mayContainStrings: false };
}

export function classOfStrings(reader: Reader, members: int[][]): ClassValue {
  let set: int[] = [];
  const strings: string[] = [];
  for (let i: int = 0; i < members.length; i++) {
    const points = members[i];
    if (ignoresCase(reader)) for (let j: int = 0; j < points.length; j++) points[j] = foldCase(points[j], true);
    if (points.length === 1) set = withRange(set, points[0], points[0]);
    else $append(strings, textOfCodePoints(points));
  }
  return { set: withCases(reader, set), strings, mayContainStrings: strings.length > 0 };
}

export function includesText(list: readonly string[], text: string): boolean {
  for (let i: int = 0; i < list.length; i++) {
    if (list[i] === text) return true;
  }
  return false;
}

export function combineClasses(left: ClassValue, right: ClassValue, operation: SetOperation): ClassValue {
  const isUnion = operation === SetOperation.Union;
  const isIntersection = operation === SetOperation.Intersection;
  const strings: string[] = [];
  for (let i: int = 0; i < left.strings.length; i++) {
    if (includesText(right.strings, left.strings[i]) === isIntersection) $append(strings, left.strings[i]);
  }
  if (isUnion) for (let i: int = 0; i < right.strings.length; i++) $append(strings, right.strings[i]);
  const mayContainStrings = left.mayContainStrings
    ? !isIntersection || right.mayContainStrings
    : isUnion && right.mayContainStrings;
  return { set: combine(left.set, right.set, operation), strings, mayContainStrings };
}

export function literalNode(reader: Reader, point: int): Node {
  return ignoresCase(reader) ? setNode(withCases(reader, [point, point + 1])) : characterNode(point);
}

/** Longer strings are tried first, then single characters, and the empty string last. */
export function classNode(reader: Reader, { set, strings }: ClassValue): Node {
  if (strings.length === 0) return setNode(set);
  const byLength: Node[][] = [[], [setNode(set)]];
  for (let i: int = 0; i < strings.length; i++) {
    const points = codePointsOf(strings[i]);
    const items: Node[] = [];
    for (let j: int = 0; j < points.length; j++) $append(items, literalNode(reader, points[j]));
    while (byLength.length <= points.length) $append(byLength, []);
    $append(byLength[points.length], sequenceNode(items));
  }
  const alternatives: Node[] = [];
  for (let length: int = byLength.length - 1; length >= 0; length--) {
    for (let i: int = 0; i < byLength[length].length; i++) $append(alternatives, byLength[length][i]);
  }
  return alternationNode(alternatives);
}
