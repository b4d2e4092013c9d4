// The four normalization forms (UAX #15).
import { codePointsOf, textOfCodePoints } from "../string/code-points.ts";
import { decodeMap, lookUp } from "./decode.ts";
import { CANONICAL, COMBINING_RANKS, COMPATIBLE, COMPOSITIONS } from "./tables/normalization.ts";

/** Hangul syllables are composed by arithmetic, from a leading consonant, a vowel and a tail (0 for none). */
enum Hangul {
  FirstSyllable = 0xac00,
  FirstLead = 0x1100,
  FirstVowel = 0x1161,
  NoTail = 0x11a7,
  Leads = 19,
  Vowels = 21,
  Tails = 28,
  Syllables = 11172,
}

const FIRST_COMPATIBILITY_CHARACTER = 0xa0;
const FIRST_MARK = 0x300;

const canonical = decodeMap($packedText(CANONICAL));
const compatible = decodeMap($packedText(COMPATIBLE));
const combiningRanks = decodeMap($packedText(COMBINING_RANKS));
const compositions = decodeMap($packedText(COMPOSITIONS));

function isWithin(offset: int, count: int): boolean {
  return offset >= 0 && offset < count;
}

/** Orders as the canonical combining class does, and is 0 for a starter. */
function combiningRank(point: int): int {
  return point < FIRST_MARK ? 0 : (lookUp(combiningRanks, point)?.[0] ?? 0);
}

function appendInOrder(points: int[], point: int): void {
  const rank = combiningRank(point);
  let at: int = points.length;
  $append(points, point);
  for (; rank > 0 && at > 0 && combiningRank(points[at - 1]) > rank; at--) points[at] = points[at - 1];
  points[at] = point;
}

function partsOf(point: int, withCompatibility: boolean): readonly int[] | undefined {
  if (point < FIRST_COMPATIBILITY_CHARACTER) return undefined;
  const syllable: int = point - Hangul.FirstSyllable;
  if (!isWithin(syllable, Hangul.Syllables))
    return (withCompatibility ? lookUp(compatible, point) : undefined) ?? lookUp(canonical, point);
  const tail: int = syllable % Hangul.Tails;
  const start: int = (syllable / Hangul.Tails) | 0;
  const parts = [Hangul.FirstLead + ((start / Hangul.Vowels) | 0), Hangul.FirstVowel + (start % Hangul.Vowels)];
  if (tail > 0) $append(parts, Hangul.NoTail + tail);
  return parts;
}

/** @fast */
export function decompose(text: string, withCompatibility: boolean): int[] {
  const points = codePointsOf(text);
  const result: int[] = [];
  for (let i: int = 0; i < points.length; i++) {
    const parts = partsOf(points[i], withCompatibility);
    if (parts === undefined) appendInOrder(result, points[i]);
    else for (let j: int = 0; j < parts.length; j++) appendInOrder(result, parts[j]);
  }
  return result;
}

/** -1 if the two do not compose. */
function compositeOf(first: int, second: int): int {
  if (second < FIRST_MARK) return -1;
  const lead: int = first - Hangul.FirstLead;
  const vowel: int = second - Hangul.FirstVowel;
  if (isWithin(lead, Hangul.Leads) && isWithin(vowel, Hangul.Vowels))
    return Hangul.FirstSyllable + (lead * Hangul.Vowels + vowel) * Hangul.Tails;
  const syllable: int = first - Hangul.FirstSyllable;
  const tail: int = second - Hangul.NoTail;
  if (isWithin(syllable, Hangul.Syllables) && syllable % Hangul.Tails === 0)
    return tail > 0 && tail < Hangul.Tails ? first + tail : -1;
  const pairs = lookUp(compositions, first);
  for (let i: int = 0; pairs !== undefined && i < pairs.length; i += 2) {
    if (pairs[i] === second) return pairs[i + 1];
  }
  return -1;
}

function compose(points: int[]): int[] {
  const result: int[] = [];
  let starter: int = -1;
  // Of the last character kept since the starter. Only a higher rank gets past it.
  let blockingRank: int = -1;
  for (let i: int = 0; i < points.length; i++) {
    const rank = combiningRank(points[i]);
    const composite = starter >= 0 && rank > blockingRank ? compositeOf(result[starter], points[i]) : -1;
    if (composite >= 0) {
      result[starter] = composite;
      continue;
    }
    if (rank === 0) starter = result.length;
    blockingRank = rank === 0 ? -1 : rank;
    $append(result, points[i]);
  }
  return result;
}

/** @fast */
export function normalizeText(text: string, composed: boolean, withCompatibility: boolean): string {
  const firstUnstable = composed && !withCompatibility ? FIRST_MARK : FIRST_COMPATIBILITY_CHARACTER;
  let stable: int = 0;
  while (stable < text.length && $stringUnit(text, stable) < firstUnstable) stable++;
  if (stable === text.length) return text;
  const points = decompose(text, withCompatibility);
  return textOfCodePoints(composed ? compose(points) : points);
}
