// The global functions that encode text with percent signs (ECMA-262, 19.2.6 and B.2.1).
import { uriError } from "../error/create.ts";
import { hexText, isAmong, isWordUnit, readHex } from "./ascii.ts";
import { isSurrogate, MAX_CODE_POINT, readCodePoint, unitCount } from "./code-points.ts";

const URI_MARKS = "-.!~*'()";
const URI_RESERVED = ";/?:@&=+$,#";
const ESCAPE_MARKS = "@*+-./";

function malformed(): object {
  return uriError("URI malformed");
}

function addEscape(builder: StringBuilder, prefix: string, value: int, width: int): void {
  $addText(builder, prefix);
  $addText(builder, hexText(value, width, true));
}

/** How many bytes follow the first in the UTF-8 of the code point. */
function continuationCount(point: int): int {
  return point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
}

function addUtf8Escapes(builder: StringBuilder, point: int): void {
  if (isSurrogate(point)) throw malformed();
  let more = continuationCount(point);
  addEscape(builder, "%", more === 0 ? point : ((0xff80 >> more) & 0xff) | (point >> (6 * more)), 2);
  while (more-- > 0) addEscape(builder, "%", 0x80 | ((point >> (6 * more)) & 0x3f), 2);
}

/** @fast */
function encode(text: string, unescaped: string): string {
  const builder = $newBuilder();
  for (let index: int = 0; index < text.length;) {
    const point = readCodePoint(text, index);
    if (isWordUnit(point) || isAmong(point, unescaped)) $addCodePoint(builder, point);
    else addUtf8Escapes(builder, point);
    index += unitCount(point);
  }
  return $builtText(builder);
}

function readEscapedByte(text: string, at: int): int {
  const byte = $hasTextAt(text, "%", at) ? readHex(text, at + 1, 2) : -1;
  if (byte < 0) throw malformed();
  return byte;
}

function readUtf8Escapes(text: string, at: int): int {
  const lead = readEscapedByte(text, at);
  if (lead < 0x80) return lead;
  if (lead < 0xc0 || lead > 0xf7) throw malformed();
  const more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  let point: int = lead & (0x3f >> more);
  for (let i: int = 1; i <= more; i++) {
    const byte = readEscapedByte(text, at + 3 * i);
    if (byte >> 6 !== 2) throw malformed();
    point = (point << 6) | (byte & 0x3f);
  }
  if (continuationCount(point) !== more || isSurrogate(point) || point > MAX_CODE_POINT) throw malformed();
  return point;
}

/** @fast */
function decode(text: string, preserved: string): string {
  const builder = $newBuilder();
  let copied: int = 0;
  for (let at = $indexOfText(text, "%", 0); at >= 0; at = $indexOfText(text, "%", copied)) {
    $addSlice(builder, text, copied, at);
    const point = readUtf8Escapes(text, at);
    copied = at + 3 * (1 + continuationCount(point));
    if (isAmong(point, preserved)) $addSlice(builder, text, at, copied);
    else $addCodePoint(builder, point);
  }
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}

export function encodeURI(uri: unknown): string {
  return encode(`${uri}`, URI_MARKS + URI_RESERVED);
}

export function encodeURIComponent(component: unknown): string {
  return encode(`${component}`, URI_MARKS);
}

export function decodeURI(uri: unknown): string {
  return decode(`${uri}`, URI_RESERVED);
}

export function decodeURIComponent(component: unknown): string {
  return decode(`${component}`, "");
}

export function escape(value: unknown): string {
  const text = `${value}`;
  const builder = $newBuilder();
  for (let index: int = 0; index < text.length; index++) {
    const unit = $stringUnit(text, index);
    if (isWordUnit(unit) || isAmong(unit, ESCAPE_MARKS)) $addCodePoint(builder, unit);
    else if (unit <= 0xff) addEscape(builder, "%", unit, 2);
    else addEscape(builder, "%u", unit, 4);
  }
  return $builtText(builder);
}

export function unescape(value: unknown): string {
  const text = `${value}`;
  const builder = $newBuilder();
  let copied: int = 0;
  for (let at = $indexOfText(text, "%", 0); at >= 0; at = $indexOfText(text, "%", at + 1)) {
    const isLong = $hasTextAt(text, "u", at + 1);
    const unit = isLong ? readHex(text, at + 2, 4) : readHex(text, at + 1, 2);
    if (unit < 0) continue;
    $addSlice(builder, text, copied, at);
    $addCodePoint(builder, unit);
    copied = at + (isLong ? 6 : 3);
  }
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}
