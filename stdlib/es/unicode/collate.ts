// Comparing text as the en-US locale does (UTS #10): by letters, then by accents, then by case.
//
// The table covers Latin, Greek and Cyrillic letters and the common symbols. Other symbols sort by code point
// just before the currency signs, and all else by code point after the table's letters.
import { MAX_CODE_POINT } from "../string/code-points.ts";
import { decodeMap, lookUp } from "./decode.ts";
import { decompose } from "./normalize.ts";
import { contains } from "./point-set.ts";
import { loneProperty } from "./properties.ts";
import { WEIGHTS } from "./tables/collation.ts";

/** Which differences count, besides those between letters. */
export enum Sensitivity {
  Base = 0,
  Accent = 1,
  Case = 2,
  Variant = 3,
}

export interface Collation {
  readonly sensitivity: Sensitivity;
  readonly numeric: boolean;
}

/** A key is a run of elements, each with a weight for every level. A weight of 0 is skipped. */
enum Level {
  Letter,
  Accent,
  Variant,
  Count,
}

const SPACE = 0x20;
const ZERO = 0x30;
const FIRST_CURRENCY_SIGN = 0xa4;
const FIRST_CAPITAL_WEIGHT = 3;
/** The table's letter weights are spread out by this, to leave room for the characters that it lacks. */
const SPACING = MAX_CODE_POINT + 2;

const weights = decodeMap(WEIGHTS);
const asciiLetters = asciiLetterWeights();
const symbols = loneProperty("Symbol")!;

function addElement(key: int[], letter: int, accent: int, variant: int): void {
  $append(key, letter);
  $append(key, accent);
  $append(key, variant);
}

function tableWeight(point: int): int {
  return lookUp(weights, point)![Level.Letter] * SPACING;
}

function addCharacter(key: int[], point: int): void {
  const found = lookUp(weights, point);
  if (found === undefined) {
    const base = contains(symbols, point) ? tableWeight(FIRST_CURRENCY_SIGN) - SPACING : weights.keys.length * SPACING;
    return addElement(key, base + 1 + point, 1, 1);
  }
  for (let i: int = 0; i < found.length; i += Level.Count)
    addElement(key, found[i] * SPACING, found[i + Level.Accent], found[i + Level.Variant]);
}

function isDigitAt(points: int[], index: int): boolean {
  return index < points.length && points[index] >= ZERO && points[index] <= ZERO + 9;
}

/** A number sorts by its count of significant digits, and then by those. Returns where it ends. */
function addNumber(key: int[], points: int[], start: int): int {
  while (points[start] === ZERO && isDigitAt(points, start + 1)) start++;
  let end: int = start;
  while (isDigitAt(points, end)) end++;
  addElement(key, tableWeight(ZERO) - 1, 1, 1);
  addElement(key, end - start, 0, 0);
  for (let i: int = start; i < end; i++) addElement(key, points[i], 0, 0);
  return end;
}

function keyOf(text: string, { sensitivity, numeric }: Collation): int[] {
  const points = decompose(text, false);
  const key: int[] = [];
  for (let i: int = 0; i < points.length;) {
    if (numeric && isDigitAt(points, i)) i = addNumber(key, points, i);
    else addCharacter(key, points[i++]);
  }
  if (sensitivity !== Sensitivity.Case) return key;
  for (let i: int = 0; i < key.length; i += Level.Count)
    key[i + Level.Variant] = key[i] === 0 ? 0 : key[i + Level.Variant] < FIRST_CAPITAL_WEIGHT ? 1 : 2;
  return key;
}

function compareLevel(left: int[], right: int[], level: Level): int {
  for (let i: int = level, j: int = level; ; i += Level.Count, j += Level.Count) {
    while (i < left.length && left[i] === 0) i += Level.Count;
    while (j < right.length && right[j] === 0) j += Level.Count;
    if (i >= left.length) return j >= right.length ? 0 : -1;
    if (j >= right.length) return 1;
    if (left[i] !== right[j]) return left[i] < right[j] ? -1 : 1;
  }
}

function isPrintableAscii(unit: int): boolean {
  return unit >= SPACE && unit < 0x7f;
}

function asciiLetterWeights(): Values {
  const letters = $newValues(0x80, 0);
  for (let unit: int = 0; unit < 0x80; unit++) $setItem(letters, unit, lookUp(weights, unit)![Level.Letter]);
  return letters;
}

/** Most comparisons end before anything unusual, at a letter that differs or that one text lacks. 0 if not. @fast */
function compareAsciiLetters(left: string, right: string): int {
  const letters = asciiLetters;
  for (let i: int = 0; i < left.length || i < right.length; i++) {
    const leftUnit: int = i < left.length ? $stringUnit(left, i) : SPACE;
    const rightUnit: int = i < right.length ? $stringUnit(right, i) : SPACE;
    if (!isPrintableAscii(leftUnit) || !isPrintableAscii(rightUnit)) break;
    if (i === left.length || i === right.length) return i === left.length ? -1 : 1;
    if (leftUnit === rightUnit) continue;
    const difference: int = ($item<int>(letters, leftUnit) - $item<int>(letters, rightUnit)) | 0;
    if (difference !== 0) return (difference >> 31) | 1;
  }
  return 0;
}

/** @fast */
export function collate(left: string, right: string, collation: Collation): int {
  const order = collation.numeric ? 0 : compareAsciiLetters(left, right);
  return order !== 0 || left === right ? order : compareKeys(left, right, collation);
}

function compareKeys(left: string, right: string, collation: Collation): int {
  const leftKey = keyOf(left, collation);
  const rightKey = keyOf(right, collation);
  let order = compareLevel(leftKey, rightKey, Level.Letter);
  if (order === 0 && collation.sensitivity & Sensitivity.Accent) order = compareLevel(leftKey, rightKey, Level.Accent);
  if (order === 0 && collation.sensitivity & Sensitivity.Case) order = compareLevel(leftKey, rightKey, Level.Variant);
  return order;
}
