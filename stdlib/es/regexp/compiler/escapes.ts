// What follows a backslash, inside and outside of a class (ECMA-262, 22.2.1 and B.1.2).
import { isAmong, isDigit, isLetter, isWordUnit, readHex } from "../../string/ascii.ts";
import { combineSurrogates, isLeadSurrogate, isTrailSurrogate, MAX_CODE_POINT } from "../../string/code-points.ts";
import { closeOverCase } from "../../unicode/case.ts";
import { complement, contains, type PointSet } from "../../unicode/point-set.ts";
import { loneProperty, propertyOfStrings, propertyWithValue } from "../../unicode/properties.ts";
import { type ClassValue, classOfSet, classOfStrings, withCases } from "./class-value.ts";
import { Flag } from "./flags.ts";
import { atEnd, eat, fail, ignoresCase, peekUnit, readCharacter, type Reader, sees } from "./reader.ts";

export const SYNTAX_CHARACTERS = "^$\\.*+?()[]{}|/";
/** The letters of the escapes for U+0009 to U+000D. */
export const CONTROL_LETTERS = "tnvfr";
export const FIRST_CONTROL = 9;

const BACKSLASH = 0x5c;
const ZERO = 0x30;

const DIGITS: PointSet = [0x30, 0x3a];
const WORD: PointSet = [0x30, 0x3a, 0x41, 0x5b, 0x5f, 0x60, 0x61, 0x7b];
const FOLDED_WORD = closeOverCase(WORD, true);
// oxfmt-ignore
const SPACES: PointSet = [
  0x9, 0xe, 0x20, 0x21, 0xa0, 0xa1, 0x1680, 0x1681, 0x2000, 0x200b, 0x2028, 0x202a, 0x202f, 0x2030, 0x205f, 0x2060,
  0x3000, 0x3001, 0xfeff, 0xff00,
];
const IDENTIFIER_START = loneProperty("ID_Start")!;
const IDENTIFIER_PART = loneProperty("ID_Continue")!;

export function wordCharacters(reader: Reader): PointSet {
  return reader.unicode && ignoresCase(reader) ? FOLDED_WORD : WORD;
}

function readWord(reader: Reader): string {
  const start = reader.at;
  while (isWordUnit(peekUnit(reader, 0))) reader.at++;
  return $substring(reader.source, start, reader.at);
}

/** Undefined if it is not valid. */
function readProperty(reader: Reader, negated: boolean): ClassValue | undefined {
  if (!eat(reader, "{")) return undefined;
  const name = readWord(reader);
  const hasValue = eat(reader, "=");
  const set = hasValue ? propertyWithValue(name, readWord(reader)) : loneProperty(name);
  if (!eat(reader, "}")) return undefined;
  const inSetsMode = (reader.flags & Flag.UnicodeSets) !== 0;
  if (set === undefined) {
    const members = inSetsMode && !negated && !hasValue ? propertyOfStrings(name) : [];
    return members.length === 0 ? undefined : classOfStrings(reader, members);
  }
  if (!negated) return classOfSet(withCases(reader, set));
  return classOfSet(inSetsMode ? complement(withCases(reader, set)) : withCases(reader, complement(set)));
}

/** Reads `\d`, `\p{…}` or the like, if that comes next. */
export function readClassEscape(reader: Reader, inClass: boolean): ClassValue | undefined {
  const letter = peekUnit(reader, 1);
  if (peekUnit(reader, 0) !== BACKSLASH || !isAmong(letter, reader.unicode ? "dDsSwWpP" : "dDsSwW")) return undefined;
  reader.at += 2;
  const negated = isAmong(letter, "DSWP");
  if (isAmong(letter, "pP"))
    return (
      readProperty(reader, negated) ?? fail(reader, `Invalid property name${inClass ? " in character class" : ""}`)
    );
  const set = isAmong(letter, "dD") ? DIGITS : isAmong(letter, "sS") ? SPACES : wordCharacters(reader);
  return classOfSet(negated ? complement(set) : set);
}

/** -1 if the digits are not there. */
function readHexDigits(reader: Reader, width: int): int {
  const value = readHex(reader.source, reader.at, width);
  if (value >= 0) reader.at += width;
  return value;
}

function readBracedPoint(reader: Reader): int {
  let point = readHexDigits(reader, 1);
  while (point >= 0 && point <= MAX_CODE_POINT && !eat(reader, "}")) {
    const digit = readHexDigits(reader, 1);
    point = digit < 0 ? -1 : point * 16 + digit;
  }
  return point > MAX_CODE_POINT ? -1 : point;
}

/** After `\u`. -1 if it is not valid. */
function readUnicodeEscape(reader: Reader, unicode: boolean): int {
  if (unicode && eat(reader, "{")) return readBracedPoint(reader);
  const unit = readHexDigits(reader, 4);
  if (!unicode || !isLeadSurrogate(unit) || !sees(reader, "\\u")) return unit;
  const trail = readHex(reader.source, reader.at + 2, 4);
  if (!isTrailSurrogate(trail)) return unit;
  reader.at += 6;
  return combineSurrogates(unit, trail);
}

function isOctalDigit(unit: int): boolean {
  return unit >= ZERO && unit < ZERO + 8;
}

function readOctalEscape(reader: Reader, first: int): int {
  let value: int = first - ZERO;
  if (reader.unicode && (value > 0 || isDigit(peekUnit(reader, 0)))) fail(reader, "Invalid decimal escape");
  for (let count: int = 1; count < 3 && value < 0o40 && isOctalDigit(peekUnit(reader, 0)); count++)
    value = value * 8 + readCharacter(reader, false) - ZERO;
  return value;
}

/** After `\c`. With no control letter, the backslash stands for itself. */
function readControlEscape(reader: Reader, inClass: boolean): int {
  const letter = peekUnit(reader, 0);
  if (inClass && !reader.unicode ? isWordUnit(letter) : isLetter(letter)) return readCharacter(reader, false) & 31;
  if (reader.unicode) fail(reader, "Invalid Unicode escape");
  reader.at--;
  return BACKSLASH;
}

function mayEscapeItself(reader: Reader, point: int, inClass: boolean): boolean {
  if (!reader.unicode) return !reader.hasNames || !isAmong(point, "k");
  if (isAmong(point, SYNTAX_CHARACTERS)) return true;
  return inClass && isAmong(point, reader.flags & Flag.UnicodeSets ? "&-!#%,:;<=>@`~" : "-");
}

/** After the backslash. */
export function readCharacterEscape(reader: Reader, inClass: boolean): int {
  if (atEnd(reader)) fail(reader, "\\ at end of pattern");
  const point = readCharacter(reader, reader.unicode);
  if (isOctalDigit(point)) return readOctalEscape(reader, point);
  const letter = isLetter(point) ? $stringFromUnit(point) : "";
  if (isAmong(point, CONTROL_LETTERS)) return FIRST_CONTROL + $indexOfText(CONTROL_LETTERS, letter, 0);
  if (letter === "b") return 8;
  if (letter === "c") return readControlEscape(reader, inClass);
  if (letter === "x" || letter === "u") {
    const value = letter === "x" ? readHexDigits(reader, 2) : readUnicodeEscape(reader, reader.unicode);
    if (value >= 0) return value;
    if (reader.unicode && letter === "u") fail(reader, "Invalid Unicode escape");
  }
  return mayEscapeItself(reader, point, inClass) ? point : fail(reader, "Invalid escape");
}

function isNameCharacter(point: int, isFirst: boolean): boolean {
  if (point < 0x80) return isAmong(point, "$") || (isWordUnit(point) && !(isFirst && isDigit(point)));
  return contains(isFirst ? IDENTIFIER_START : IDENTIFIER_PART, point);
}

/** After the `<`. */
export function readGroupName(reader: Reader): string {
  const name = $newBuilder();
  for (let isFirst = true; isFirst || !eat(reader, ">"); isFirst = false) {
    if (atEnd(reader)) fail(reader, "Invalid capture group name");
    const point = eat(reader, "\\u") ? readUnicodeEscape(reader, true) : readCharacter(reader, true);
    if (point < 0) fail(reader, "Invalid Unicode escape");
    if (!isNameCharacter(point, isFirst)) fail(reader, "Invalid capture group name");
    $addCodePoint(name, point);
  }
  return $builtText(name);
}
