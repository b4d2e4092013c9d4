// Case: full mappings for strings, and the equivalences that a pattern ignores.
import { readCodePoint, unitCount } from "../string/code-points.ts";
import { decodeMap, lookUp } from "./decode.ts";
import { combine, contains, countUpTo, type PointSet, SetOperation, union, withRange } from "./point-set.ts";
import { loneProperty } from "./properties.ts";
import { LEGACY_ORBITS, LOWER_CASE, UNICODE_ORBITS, UPPER_CASE } from "./tables/case.ts";

enum Point {
  SmallK = 0x6b,
  SmallS = 0x73,
  LongS = 0x17f,
  CapitalSigma = 0x3a3,
  FinalSigma = 0x3c2,
  Kelvin = 0x212a,
}

const CASE_BIT = 0x20;
const ASCII_LETTERS: PointSet = [0x41, 0x5b, 0x61, 0x7b];

const upperCase = decodeMap($packedText(UPPER_CASE));
const lowerCase = decodeMap($packedText(LOWER_CASE));
const unicodeOrbits = decodeMap($packedText(UNICODE_ORBITS));
const legacyOrbits = decodeMap($packedText(LEGACY_ORBITS));
const cased = loneProperty("Cased")!;
const caseIgnorable = loneProperty("Case_Ignorable")!;

/** Whether the nearest character that counts is cased, going forwards or backwards from `index`. */
function hasCasedNeighbour(text: string, index: int, step: int): boolean {
  for (let i: int = index + step; i >= 0 && i < text.length; i += step) {
    // The first half of a pair stands for it.
    if (i > 0 && unitCount(readCodePoint(text, i - 1)) === 2) continue;
    const point = readCodePoint(text, i);
    if (!contains(caseIgnorable, point)) return contains(cased, point);
  }
  return false;
}

/** @fast */
function addInOtherCase(builder: StringBuilder, text: string, index: int, toUpper: boolean): int {
  const point = readCodePoint(text, index);
  const mapped = lookUp(toUpper ? upperCase : lowerCase, point);
  if (mapped === undefined) $addCodePoint(builder, point);
  else if (
    !toUpper &&
    point === Point.CapitalSigma &&
    hasCasedNeighbour(text, index, -1) &&
    !hasCasedNeighbour(text, index, 1)
  )
    $addCodePoint(builder, Point.FinalSigma);
  else for (let j: int = 0; j < mapped.length; j++) $addCodePoint(builder, mapped[j]);
  return index + unitCount(point);
}

/** @fast */
function changeCaseByTable(text: string, toUpper: boolean): string {
  const builder = $newBuilder();
  const first: int = toUpper ? 0x61 : 0x41;
  for (let index: int = 0; index < text.length;) {
    const unit = $stringUnit(text, index);
    if (unit >= 0x80) {
      index = addInOtherCase(builder, text, index, toUpper);
    } else {
      $addCodePoint(builder, unit >= first && unit < first + 26 ? unit ^ CASE_BIT : unit);
      index++;
    }
  }
  return $builtText(builder);
}

export function changeCase(text: string, toUpper: boolean): string {
  return $changeLatinCase(text, toUpper) ?? changeCaseByTable(text, toUpper);
}

function nextInOrbit(point: int, unicode: boolean): int {
  const next = lookUp(unicode ? unicodeOrbits : legacyOrbits, point);
  return next === undefined ? point : next[0];
}

/** The least of the code points that differ from this one only in case. */
export function foldCase(point: int, unicode: boolean): int {
  let least = point;
  for (let other = nextInOrbit(point, unicode); other !== point; other = nextInOrbit(other, unicode)) {
    if (other < least) least = other;
  }
  return least;
}

/** The other cases of a set of ASCII characters, which most patterns need and no table is decoded for. */
function asciiPartners(set: PointSet, unicode: boolean): PointSet {
  const letters = combine(set, ASCII_LETTERS, SetOperation.Intersection);
  let partners: int[] = [];
  for (let i: int = 0; i < letters.length; i += 2)
    partners = withRange(partners, letters[i] ^ CASE_BIT, (letters[i + 1] - 1) ^ CASE_BIT);
  if (!unicode) return partners;
  const both = union(letters, partners);
  if (contains(both, Point.SmallS)) partners = withRange(partners, Point.LongS, Point.LongS);
  return contains(both, Point.SmallK) ? withRange(partners, Point.Kelvin, Point.Kelvin) : partners;
}

/** Adds every code point that differs from a member only in case. */
export function closeOverCase(set: PointSet, unicode: boolean): PointSet {
  if (set.length === 0 || set[set.length - 1] <= 0x80) return union(set, asciiPartners(set, unicode));
  const { keys } = unicode ? unicodeOrbits : legacyOrbits;
  let partners: int[] = [];
  for (let i: int = 0; i < set.length; i += 2) {
    for (let k = countUpTo(keys, set[i] - 1); k < keys.length && keys[k] < set[i + 1]; k++) {
      for (let other = nextInOrbit(keys[k], unicode); !contains(set, other); other = nextInOrbit(other, unicode))
        partners = withRange(partners, other, other);
    }
  }
  return union(set, partners);
}
