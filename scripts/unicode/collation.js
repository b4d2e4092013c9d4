// Collation weights for Latin, Greek and Cyrillic text and common symbols, read off Node's en-US collator.
import { ASSIGNED, rank } from "./characters.js";
import { encodeMap } from "./encode.js";

const REPERTOIRE = /^[\0-\u052f\u1e00-\u21af\u3000\ufb00-\ufb06\ufeff\uff01-\uff5e]$|^[\ufe00-\ufe0f]$/;
const [byLetter, byAccent, byCase, byVariant] = ["base", "accent", "case", "variant"].map(
  (sensitivity) => new Intl.Collator("en-US", { sensitivity }).compare,
);

const characters = ASSIGNED.filter((text) => REPERTOIRE.test(text) && text.normalize("NFD") === text);
const marks = characters.filter((text) => byLetter(text, "") === 0 && byVariant(text, "") !== 0);
const markRanks = rank(marks, byAccent);
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const letterPairs = letters.flatMap((first) => letters.map((second) => first + second));

/** The characters that it sorts as, where those are several: "ß" sorts as "ss". */
function expansionOf(character) {
  const candidates = [character.normalize("NFKD"), ...(/\p{sc=Latin}/u.test(character) ? letterPairs : [])];
  const isExpansion = (text) =>
    text.length > 1 && byLetter(text, character) === 0 && Array.from(text).every((part) => characters.includes(part));
  return Array.from(candidates.find(isExpansion) ?? character).filter((part) => byLetter(part, "") !== 0);
}

const bases = characters.filter((text) => byLetter(text, "") !== 0 && expansionOf(text).length === 1);
const baseRanks = rank(bases, byLetter);
const basesByRank = Map.groupBy(bases.toSorted(byVariant), (base) => baseRanks.get(base));
const plainForm = (base) => basesByRank.get(baseRanks.get(base))[0];

/** Triples of a primary, a secondary and a tertiary weight. */
function elementsOf(character) {
  if (byVariant(character, "") === 0) return [];
  if (markRanks.has(character)) return [0, 1 + markRanks.get(character), 1];
  const [first, ...rest] = expansionOf(character).map(plainForm);
  const spelling = (mark) => first + mark + rest.join("");
  const mark = ["", ...marks].find((candidate) => byAccent(spelling(candidate), character) === 0);
  const plain = spelling(mark ?? "");
  const isCapital = byCase(plain, character) !== 0;
  const isVariant = byVariant(isCapital ? plain.toUpperCase() : plain, character) !== 0;
  const tertiary = 1 + 2 * isCapital + isVariant;
  const accent = mark === "" ? [] : [0, 1 + (markRanks.get(mark) ?? marks.length + 1), 1];
  return [baseRanks.get(first), 1, tertiary, ...accent, ...rest.flatMap((base) => [baseRanks.get(base), 1, tertiary])];
}

export function collationTables() {
  const entries = characters.map((character) => [character.codePointAt(0), elementsOf(character)]);
  return [["WEIGHTS", "A map to triples of a primary, a secondary and a tertiary weight.", encodeMap(entries)]];
}
