// What each character weighs (UTS #10): in the root order, which is read a page at a time, or by a locale's rules.
//
// A text has **elements** of four numbers: a primary weight for the letter, a secondary for the accent, a tertiary for
// the variant, and the case. A weight of 0 is skipped. The root's weights are spaced out, and a locale's own, written
// `[root weight, place]`, lie between them.
import { bundleGroup, memoize, notLinked } from "../data.ts";

type Weight = int | [base: int, place: int];

/** A text and its elements; or, with only a primary, characters whose primaries follow one another. */
type Row = [text: string, ...weights: Weight[]];

interface Rules {
  /** The ranges of primaries that come before the other scripts. */
  readonly leading: [first: int, end: int][];
  /** Accents count from the end, as in Canadian French. */
  readonly backwards: boolean;
  readonly upperFirst: boolean;
  /** Punctuation is ignored by default. */
  readonly shifted: boolean;
  /** Characters that start no contraction of the root's. */
  readonly suppressed: string;
  readonly rows: Row[];
}

interface Landmarks {
  readonly common: [secondary: int, tertiary: int];
  readonly firstVariable: int;
  readonly firstSymbol: int;
  readonly firstDigit: int;
  readonly firstScript: int;
  readonly firstHan: int;
  readonly firstUnassigned: int;
}

export const ELEMENT_SIZE = 4;
export const SPACING = 2 ** 21;
const PAGE_BITS = 10;
const FIRST_IDEOGRAPH = 0x3400;
const LAST_IDEOGRAPH = 0x3ffff;

const read = bundleGroup("collation");

export const LANDMARKS = JSON.parse(read("landmarks")!) as Landmarks;
export const [COMMON_SECONDARY, COMMON_TERTIARY] = LANDMARKS.common.map((weight) => weight * SPACING);

function weightOf(weight: Weight): int {
  return typeof weight === "number" ? weight * SPACING : weight[0] * SPACING + weight[1];
}

function plain(primary: int): int[] {
  return [primary, COMMON_SECONDARY, COMMON_TERTIARY, 0];
}

class Mappings {
  /** A plain character has only its primary. */
  readonly #elements = new Map<string, int | int[]>();
  /** The texts that a longer one starts with. */
  readonly starts = new Set<string>();

  add(rows: readonly Row[]): this {
    for (const [text, ...weights] of rows) {
      if (weights.length === 1) this.#addRun(text, weights[0]);
      else this.#addText(text, weights);
    }
    return this;
  }

  get(text: string): int[] | undefined {
    const found = this.#elements.get(text);
    return typeof found === "number" ? plain(found) : found;
  }

  #addRun(characters: string, first: Weight): void {
    const step = typeof first === "number" ? SPACING : 1;
    let primary = weightOf(first) - step;
    for (const character of characters) this.#elements.set(character, (primary += step));
  }

  #addText(text: string, weights: Weight[]): void {
    this.#elements.set(
      text,
      weights.map((weight, i) => (i % ELEMENT_SIZE === 3 ? (weight as int) : weightOf(weight))),
    );
    let start = "";
    for (const character of [...text].slice(0, -1)) this.starts.add((start += character));
  }
}

const pageAt = memoize((page: int) => new Mappings().add(JSON.parse(read(`${page}`) ?? "[]")));

let ideographRanks: Int32Array | undefined;

/** From 1, by radical and strokes. The list has ranges such as "丁-丆". */
function rankIdeographs(): Int32Array {
  const ranks = new Int32Array(LAST_IDEOGRAPH + 1);
  let [rank, previous, isRange] = [0, 0, false];
  for (const character of read("ideographs")!) {
    const point = character.codePointAt(0)!;
    if (character !== "-") {
      for (let each = isRange ? previous + 1 : point; each <= point; each++) ranks[each] = ++rank;
      previous = point;
    }
    isRange = character === "-";
  }
  return ranks;
}

function unlisted(point: int): int[] {
  const rank = point >= FIRST_IDEOGRAPH && point <= LAST_IDEOGRAPH ? (ideographRanks ??= rankIdeographs())[point] : 0;
  return plain(rank > 0 ? (LANDMARKS.firstHan + rank - 1) * SPACING : LANDMARKS.firstUnassigned * SPACING + point);
}

export class Tailoring {
  readonly rules: Omit<Rules, "rows">;
  readonly #own: Mappings;

  constructor(name: string) {
    const text = read(name);
    if (text === undefined) throw notLinked(`the order "${name}"`);
    const { rows, ...rules } = JSON.parse(text) as Rules;
    this.rules = rules;
    this.#own = new Mappings().add(rows);
  }

  /** Whether more characters may make a contraction with it. */
  continues(text: string): boolean {
    return this.#own.starts.has(text) || (this.#rootFor(text).starts.has(text) && !this.#isSuppressed(text));
  }

  contraction(text: string): int[] | undefined {
    return this.#own.get(text) ?? (this.#isSuppressed(text) ? undefined : this.#rootFor(text).get(text));
  }

  character(text: string): int[] {
    return this.#own.get(text) ?? this.#rootFor(text).get(text) ?? unlisted(text.codePointAt(0)!);
  }

  /** Moves the scripts that the locale puts first. */
  reorder(primary: int): int {
    const { leading } = this.rules;
    if (leading.length === 0 || primary < LANDMARKS.firstScript * SPACING) return primary;
    const found = leading.findIndex(([first, end]) => primary >= first * SPACING && primary < end * SPACING);
    return primary + (found < 0 ? leading.length : found) * SPACING * SPACING;
  }

  #rootFor(text: string): Mappings {
    return pageAt(text.codePointAt(0)! >> PAGE_BITS);
  }

  #isSuppressed(text: string): boolean {
    return this.rules.suppressed.includes(text[0]);
  }
}

export const tailoringNamed = memoize((name: string) => new Tailoring(name));
