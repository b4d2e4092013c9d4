// Compares texts (UTS #10): by letters, then by accents, then by case and other variants.
import { memoize } from "../data.ts";
import { COMMON_SECONDARY, COMMON_TERTIARY, ELEMENT_SIZE, LANDMARKS, SPACING, type Tailoring } from "./table.ts";

export interface Strictness {
  readonly sensitivity: "base" | "accent" | "case" | "variant";
  readonly ignorePunctuation: boolean;
  readonly numeric: boolean;
  readonly caseFirst: "upper" | "lower" | "false";
}

const [PRIMARY, SECONDARY, TERTIARY, CASE] = [0, 1, 2, 3];
const ASCII = 0x80;
/** Every combining mark is at or after this. */
const FIRST_MARK = "\u0300";

function isMark(character: string): boolean {
  // Normalization puts a mark before U+0345, which has the highest class.
  return (
    character >= FIRST_MARK && (character === "\u0345" || !`\u0345${character}`.normalize("NFD").startsWith("\u0345"))
  );
}

/** Both are marks, in canonical order. */
function haveSameClass(first: string, second: string): boolean {
  return (second + first).normalize("NFD") === second + first;
}

/** Takes the longest contraction that starts at `at` out of `characters`, but for its first. It may skip marks. */
function takeContraction(tailoring: Tailoring, characters: string[], at: int): int[] | undefined {
  let [text, matched] = [characters[at], characters[at]];
  let [elements, length]: [int[] | undefined, int] = [undefined, 0];
  for (let end = at + 1; end < characters.length && tailoring.continues(text); end++) {
    const found = tailoring.contraction((text += characters[end]));
    if (found) [elements, matched, length] = [found, text, end - at];
  }
  characters.splice(at + 1, length);
  for (let i = at + 2; i < characters.length && isMark(characters[i - 1]) && isMark(characters[i]); i++) {
    const found = !haveSameClass(characters[i - 1], characters[i]) && tailoring.contraction(matched + characters[i]);
    if (found) [elements, matched] = [found, matched + characters.splice(i--, 1)[0]];
  }
  return elements;
}

/** The primary of each ASCII character that is one plain element whatever follows it in ASCII, or 0. */
const asciiPrimariesOf = memoize((tailoring: Tailoring): int[] => {
  const characters = Array.from({ length: ASCII }, (_, unit) => String.fromCharCode(unit));
  return characters.map((character) => {
    const elements = tailoring.character(character);
    const contracts = (next: string): boolean =>
      tailoring.continues(character + next) || !!tailoring.contraction(character + next);
    const isPlain = elements.length === ELEMENT_SIZE && !(tailoring.continues(character) && characters.some(contracts));
    return isPlain ? tailoring.reorder(elements[PRIMARY]) : 0;
  });
});

/** @fast */
function compareLevel(left: int[], right: int[], level: int): int {
  for (let i = level, j = level; ; i += ELEMENT_SIZE, j += ELEMENT_SIZE) {
    while (i < left.length && left[i] === 0) i += ELEMENT_SIZE;
    while (j < right.length && right[j] === 0) j += ELEMENT_SIZE;
    if (i >= left.length) return j >= right.length ? 0 : -1;
    if (j >= right.length) return 1;
    if (left[i] !== right[j]) return left[i] < right[j] ? -1 : 1;
  }
}

export class Order {
  readonly #tailoring: Tailoring;
  readonly #strictness: Strictness;
  readonly #asciiPrimaries: int[];
  readonly #zero: int;

  constructor(tailoring: Tailoring, strictness: Strictness) {
    this.#tailoring = tailoring;
    this.#strictness = strictness;
    this.#zero = tailoring.character("0")[PRIMARY];
    const isSpecial = (primary: int): boolean => this.#isIgnored(primary) || this.#digitOf(primary) >= 0;
    const primaries = asciiPrimariesOf(tailoring);
    this.#asciiPrimaries =
      strictness.numeric || strictness.ignorePunctuation
        ? primaries.map((primary) => (isSpecial(primary) ? 0 : primary))
        : primaries;
  }

  /** @fast */
  compare(left: string, right: string): int {
    const order = this.#compareAsciiLetters(left, right);
    return order !== 0 || left === right ? order : this.#compareKeys(this.#keyOf(left), this.#keyOf(right));
  }

  /** Most comparisons end before anything unusual, at a letter that differs or that one text lacks. 0 if not. @fast */
  #compareAsciiLetters(left: string, right: string): int {
    const primaries = this.#asciiPrimaries;
    for (let i = 0; i < left.length || i < right.length; i++) {
      const a = i < left.length ? left.charCodeAt(i) : -1;
      const b = i < right.length ? right.charCodeAt(i) : -1;
      if (a >= ASCII || b >= ASCII) break;
      const first = a < 0 ? -1 : primaries[a];
      const second = b < 0 ? -1 : primaries[b];
      if (first === 0 || second === 0) break;
      if (first === second) continue;
      // An accent may still make another letter of either.
      const mayChange =
        (i + 1 < left.length && left.charCodeAt(i + 1) >= ASCII) ||
        (i + 1 < right.length && right.charCodeAt(i + 1) >= ASCII);
      return mayChange ? 0 : first < second ? -1 : 1;
    }
    return 0;
  }

  #compareKeys(left: int[], right: int[]): int {
    const { sensitivity } = this.#strictness;
    const order = compareLevel(left, right, PRIMARY);
    if (order !== 0 || sensitivity === "base") return order;
    if (sensitivity === "case") return compareLevel(left, right, CASE);
    // Reversed, an element has its secondary in the place of its tertiary.
    const accents = this.#tailoring.rules.backwards
      ? compareLevel(left.toReversed(), right.toReversed(), TERTIARY)
      : compareLevel(left, right, SECONDARY);
    return accents !== 0 || sensitivity === "accent" ? accents : compareLevel(left, right, TERTIARY);
  }

  #isIgnored(primary: int): boolean {
    const { firstVariable, firstSymbol } = LANDMARKS;
    return this.#strictness.ignorePunctuation && primary >= firstVariable * SPACING && primary < firstSymbol * SPACING;
  }

  /** -1 unless digits are compared as numbers, and this is one. */
  #digitOf(primary: int): int {
    const digit = this.#strictness.numeric ? (primary - this.#zero) / SPACING : -1;
    return Number.isInteger(digit) && digit < 10 ? Math.max(digit, -1) : -1;
  }

  /** @fast */
  #keyOf(text: string): int[] {
    const tailoring = this.#tailoring;
    const characters = [...text.normalize("NFD")];
    const key: int[] = [];
    let isIgnoring = false;
    for (let at = 0; at < characters.length; at++) {
      const character = characters[at];
      const elements =
        (tailoring.continues(character) && takeContraction(tailoring, characters, at)) ||
        tailoring.character(character);
      if (this.#strictness.numeric && this.#decimalValue(character) >= 0) {
        at = this.#addNumber(key, characters, at) - 1;
        isIgnoring = false;
        continue;
      }
      for (let i = 0; i < elements.length; i += ELEMENT_SIZE) {
        // The accents of what is ignored go with it.
        if (elements[i] !== 0) isIgnoring = this.#isIgnored(elements[i]);
        if (!isIgnoring)
          this.#addElement(key, elements[i], elements[i + SECONDARY], elements[i + TERTIARY], elements[i + CASE]);
      }
    }
    return key;
  }

  /** @fast */
  #addElement(key: int[], primary: int, secondary: int, tertiary: int, letterCase: int): void {
    const { caseFirst } = this.#strictness;
    const caseWeight = 1 + (caseFirst === "upper" ? 2 - letterCase : letterCase);
    const variant = caseFirst === "false" || tertiary === 0 ? tertiary : tertiary + caseWeight * SPACING * SPACING;
    key.push(this.#tailoring.reorder(primary), secondary, variant, primary === 0 ? 0 : caseWeight);
  }

  #decimalValue(character: string | undefined): int {
    if (character === undefined || character < "0") return -1;
    if (character <= "9") return Number(character);
    return character >= FIRST_MARK && /\p{Nd}/u.test(character)
      ? this.#digitOf(this.#tailoring.character(character)[PRIMARY])
      : -1;
  }

  /** A number sorts by its count of significant digits, and then by those. Returns where it ends. */
  #addNumber(key: int[], characters: string[], start: int): int {
    const digits: int[] = [];
    let end = start;
    for (let digit; (digit = this.#decimalValue(characters[end])) >= 0; end++)
      if (digit > 0 || digits.length > 0) digits.push(digit);
    this.#addElement(key, LANDMARKS.firstDigit * SPACING + digits.length, COMMON_SECONDARY, COMMON_TERTIARY, 0);
    for (const digit of digits) key.push(digit + 1, 0, 0, 0);
    return end;
  }
}
