// The root collation order, from FractionalUCA.txt. An element is [primary, secondary, tertiary, case], where a weight
// is its rank among those of its level, and 0 is ignorable.
import { readText } from "./cldr.js";

const LINES = readText("uca/FractionalUCA_SHORT.txt").split("\n");
const COMMON = "05";
/** Han has no primaries in the file, only this place among them. */
const [FIRST_HAN, FIRST_UNASSIGNED] = ["E0", "E4"];

function textOf(hexadecimals) {
  return String.fromCodePoint(...hexadecimals.match(/\w+/g).map((digits) => parseInt(digits, 16)));
}

/** Spells out "a-d" as its four characters. */
export function expandRanges(text) {
  return text.replace(/(.)-(.)/gu, (_, first, last) => {
    const start = first.codePointAt(0);
    return Array.from({ length: last.codePointAt(0) - start + 1 }, (__, i) => String.fromCodePoint(start + i)).join("");
  });
}

/** By radical and strokes, with ranges. */
export const HAN_ORDER = LINES.map((line) => /^\[radical [^:]*:(.*)\]/.exec(line)?.[1] ?? "").join("");
const hanRanks = new Map(Array.from(expandRanges(HAN_ORDER), (character, rank) => [character, rank]));

function hanPrimary(character) {
  return `${FIRST_HAN} ${String(hanRanks.get(character)).padStart(6, "0")}`;
}

/** The weights stay text, which sorts as they do. The top bits of a tertiary are the case. */
function parseElement(text) {
  const fields = text.split(",").map((field) => field.trim());
  const isHan = fields[0].startsWith("U+");
  if (isHan && fields.length < 3) fields.splice(1, 0, ...Array(3 - fields.length).fill(COMMON));
  const [primary, secondary, tertiary] = fields;
  const lead = parseInt(tertiary || "0", 16);
  const bare = tertiary && (lead & 0x3f).toString(16).padStart(2, "0") + tertiary.slice(2);
  return [isHan ? hanPrimary(textOf(primary.slice(2))) : primary, secondary, bare, lead >> 6];
}

const rows = LINES.map((line) => /^(?:([\dA-F ]+) \| )?([\dA-F ]+);\s*\[(.*?)\]\s*(?:#|$)/.exec(line))
  .filter(Boolean)
  .map(([, prefix, points, elements]) => ({
    prefix: prefix && textOf(prefix),
    text: textOf(points),
    elements: elements.split("][").map(parseElement),
  }));

const ranks = [0, 1, 2].map((level) => {
  const weights = rows.flatMap(({ elements }) => elements.map((element) => element[level]));
  const implied = level === 0 ? [FIRST_UNASSIGNED, ...Array.from(hanRanks.keys(), hanPrimary)] : [];
  return new Map([...new Set(["", ...weights, ...implied])].toSorted().map((weight, rank) => [weight, rank]));
});

function ranked(element) {
  return element.map((weight, level) => ranks[level]?.get(weight) ?? weight);
}

export const [, COMMON_SECONDARY, COMMON_TERTIARY] = ranked(["", COMMON, COMMON]);

/** By text in NFD. What follows a prefix is listed with it, as a contraction. */
export const ROOT = new Map();
for (const { prefix, text, elements } of rows)
  if (!prefix && text === text.normalize("NFD")) ROOT.set(text, elements.map(ranked));
for (const { prefix, text, elements } of rows)
  if (prefix && text === text.normalize("NFD")) ROOT.set(prefix + text, [...ROOT.get(prefix), ...elements.map(ranked)]);

export function hanElements(character) {
  return hanRanks.has(character) ? [ranked([hanPrimary(character), COMMON, COMMON, 0])] : undefined;
}

/** The scripts and the kinds of symbol, in order, each with one of its characters. */
export const GROUPS = rows
  .filter(({ text }) => text.startsWith("\ufdd1") && text.length > 1)
  .map(({ text, elements }) => ({ sample: text.slice(1), first: ranked(elements[0])[0] }))
  .toSorted((a, b) => a.first - b.first);

export const LANDMARKS = {
  common: [COMMON_SECONDARY, COMMON_TERTIARY],
  firstVariable: GROUPS[0].first,
  firstSymbol: GROUPS[2].first,
  firstDigit: GROUPS[4].first,
  firstHan: hanElements([...HAN_ORDER][0])[0][0],
  firstUnassigned: ranks[0].get(FIRST_UNASSIGNED),
};

/** What a rule means by `[last regular]` and its kin. */
export function namedPosition(name) {
  if (name === "last regular") return [[LANDMARKS.firstHan - 1, COMMON_SECONDARY, COMMON_TERTIARY, 0]];
  const line = LINES.find((each) => each.startsWith(`[${name} [`));
  return [ranked(parseElement(/ \[(.*?)\]/.exec(line)[1]))];
}
