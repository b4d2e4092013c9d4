// The tables of case and of normalization, read off the behaviour of the Node that runs this.
import { ASSIGNED, changesOf, pointsOf, rank } from "./characters.js";
import { encodeMap } from "./encode.js";

const decompose = (text) => text.normalize("NFD");
const compose = (text) => text.normalize("NFC");

function caseOrbits(flags) {
  const cased = ASSIGNED.filter(
    (character) => /[\p{CWCM}\p{CWCF}]/u.test(character) && (flags.includes("u") || character.length === 1),
  );
  const all = cased.join("");
  return changesOf((character) => {
    const orbit = all.match(new RegExp(character, `g${flags}`));
    return orbit[(orbit.indexOf(character) + 1) % orbit.length];
  }, cased);
}

export function caseTables() {
  const orbit = "to the next character, in a cycle, that it matches under";
  return [
    ["UPPER_CASE", "A map to the full upper case.", encodeMap(changesOf((text) => text.toUpperCase()))],
    ["LOWER_CASE", "A map to the full lower case.", encodeMap(changesOf((text) => text.toLowerCase()))],
    ["UNICODE_ORBITS", `A map ${orbit} /iu.`, encodeMap(caseOrbits("iu"))],
    ["LEGACY_ORBITS", `A map ${orbit} /i.`, encodeMap(caseOrbits("i"))],
  ];
}

// Only the order of the classes matters, and canonical ordering shows it.
function combiningRanks() {
  const [LOWEST_CLASS, HIGHEST_CLASS] = ["\u0334", "\u0345"];
  const swaps = (first, second) => decompose(first + second) !== first + second;
  const marks = ASSIGNED.filter(
    (mark) => decompose(mark) === mark && (swaps(mark, LOWEST_CLASS) || swaps(HIGHEST_CLASS, mark)),
  );
  const ranks = rank(marks, (a, b) => swaps(a, b) - swaps(b, a));
  return Array.from(ranks, ([mark, order]) => [mark.codePointAt(0), [order]]);
}

function compositions(characters) {
  const byFirst = new Map();
  for (const composite of characters.filter((text) => decompose(text) !== text && compose(text) === text)) {
    const parts = pointsOf(decompose(composite));
    const [first, ...rest] = pointsOf(compose(String.fromCodePoint(...parts.slice(0, -1))));
    if (rest.length > 0) throw new Error(`${composite} is not the composite of a pair`);
    byFirst.set(first, [...(byFirst.get(first) ?? []), parts.at(-1), composite.codePointAt(0)]);
  }
  return byFirst;
}

export function normalizationTables() {
  const characters = ASSIGNED.filter((character) => !/[\uac00-\ud7a3]/.test(character));
  const compatible = (text) => (text.normalize("NFKD") === decompose(text) ? text : text.normalize("NFKD"));
  return [
    ["CANONICAL", "A map to NFD, without the Hangul syllables.", encodeMap(changesOf(decompose, characters))],
    ["COMPATIBLE", "A map to NFKD, where that is not NFD.", encodeMap(changesOf(compatible, characters))],
    ["COMBINING_RANKS", "A map to the rank of a combining class other than 0.", encodeMap(combiningRanks())],
    ["COMPOSITIONS", "A map to pairs: what may follow, and the composite.", encodeMap(compositions(characters))],
  ];
}
