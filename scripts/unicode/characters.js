// Code points and their text, for the table generators.

export const pointsOf = (text) => Array.from(text, (character) => character.codePointAt(0));

export const ASSIGNED = Array.from({ length: 0x110000 }, (_, point) => String.fromCodePoint(point)).filter(
  (character) => !/[\p{Cn}\p{Co}\p{Cs}]/u.test(character),
);

/** The map entries of the characters that `convert` changes. */
export function changesOf(convert, characters = ASSIGNED) {
  return characters
    .filter((character) => convert(character) !== character)
    .map((character) => [character.codePointAt(0), pointsOf(convert(character))]);
}

/** Numbers the items in order from 1, giving equal items one number. */
export function rank(items, compare) {
  const ranks = new Map();
  items.toSorted(compare).forEach((item, i, sorted) => {
    ranks.set(item, i === 0 ? 1 : ranks.get(sorted[i - 1]) + (compare(sorted[i - 1], item) === 0 ? 0 : 1));
  });
  return ranks;
}
