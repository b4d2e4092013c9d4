// The methods of String.prototype that need neither patterns nor Unicode's tables (ECMA-262, 22.1.3).
import { Kind } from "../../../layout/kinds.ts";
import { describe, rangeError, typeError } from "../error/create.ts";
import { relativeIndex, toIntegerOrInfinity, toLength, toOffset } from "../operations.ts";
import { isSurrogate, readCodePoint, unitCount } from "./code-points.ts";
import { clampPosition, needleText, receiverText } from "./coerce.ts";

const MAX_STRING_LENGTH = 2 ** 29 - 24;
const REPLACEMENT_CHARACTER = 0xfffd;

/** @fast */
export function at(this: unknown, index: unknown): string | undefined {
  const text = receiverText(this, "at");
  const offset: int = $isInt(index) ? index : toOffset(index);
  const position = offset < 0 ? text.length + offset : offset;
  return position >= 0 && position < text.length ? $stringFromUnit($stringUnit(text, position)) : undefined;
}

/** @fast */
export function charAt(this: unknown, index: unknown): string {
  const text = receiverText(this, "charAt");
  const position: int = $isInt(index) ? index : toOffset(index);
  return position >= 0 && position < text.length ? $stringFromUnit($stringUnit(text, position)) : "";
}

/** @fast */
export function charCodeAt(this: unknown, index: unknown): number {
  const text = receiverText(this, "charCodeAt");
  const position: int = $isInt(index) ? index : toOffset(index);
  if (position < 0 || position >= text.length) return NaN;
  return $stringUnit(text, position);
}

/** @fast */
export function codePointAt(this: unknown, index: unknown): int | undefined {
  const text = receiverText(this, "codePointAt");
  const position: int = $isInt(index) ? index : toOffset(index);
  return position >= 0 && position < text.length ? readCodePoint(text, position) : undefined;
}

/** @length 1 */
export function concat(this: unknown, ...parts: unknown[]): string {
  let text = receiverText(this, "concat");
  for (let i: int = 0; i < parts.length; i++) text += `${parts[i]}`;
  return text;
}

/** @fast */
export function endsWith(this: unknown, search: unknown, end?: unknown): boolean {
  const text = receiverText(this, "endsWith");
  const needle = needleText(search, "endsWith");
  return $hasTextAt(text, needle, clampPosition(end, text.length, text.length) - needle.length);
}

/** @fast */
export function startsWith(this: unknown, search: unknown, start?: unknown): boolean {
  const text = receiverText(this, "startsWith");
  const needle = needleText(search, "startsWith");
  return $hasTextAt(text, needle, clampPosition(start, text.length, 0));
}

/** @fast */
export function includes(this: unknown, search: unknown, start?: unknown): boolean {
  const text = receiverText(this, "includes");
  const needle = needleText(search, "includes");
  return $indexOfText(text, needle, clampPosition(start, text.length, 0)) >= 0;
}

/** @fast */
export function indexOf(this: unknown, search: unknown, start?: unknown): int {
  const text = receiverText(this, "indexOf");
  const needle = `${search}`;
  return $indexOfText(text, needle, clampPosition(start, text.length, 0));
}

export function lastIndexOf(this: unknown, search: unknown, start?: unknown): int {
  const text = receiverText(this, "lastIndexOf");
  const needle = `${search}`;
  const position = +(start as number);
  return $lastIndexOfText(text, needle, position !== position ? text.length : clampPosition(position, text.length, 0));
}

function findLoneSurrogate(text: string, from: int): int {
  for (let index: int = from; index < text.length;) {
    const point = readCodePoint(text, index);
    if (isSurrogate(point)) return index;
    index += unitCount(point);
  }
  return -1;
}

export function isWellFormed(this: unknown): boolean {
  return findLoneSurrogate(receiverText(this, "isWellFormed"), 0) < 0;
}

export function toWellFormed(this: unknown): string {
  const text = receiverText(this, "toWellFormed");
  const builder = $newBuilder();
  let copied: int = 0;
  for (let lone = findLoneSurrogate(text, 0); lone >= 0; lone = findLoneSurrogate(text, copied)) {
    $addSlice(builder, text, copied, lone);
    $addCodePoint(builder, REPLACEMENT_CHARACTER);
    copied = lone + 1;
  }
  if (copied === 0) return text;
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}

function paddingFor(text: string, maxLength: unknown, fill: unknown): string {
  const missing: int = toLength(maxLength) - text.length;
  if (missing <= 0) return "";
  const filler = fill === undefined ? " " : `${fill}`;
  return filler.length === 0 ? "" : $fillText(filler, missing);
}

export function padEnd(this: unknown, maxLength: unknown, fill?: unknown): string {
  const text = receiverText(this, "padEnd");
  return text + paddingFor(text, maxLength, fill);
}

export function padStart(this: unknown, maxLength: unknown, fill?: unknown): string {
  const text = receiverText(this, "padStart");
  return paddingFor(text, maxLength, fill) + text;
}

export function repeat(this: unknown, count: unknown): string {
  const text = receiverText(this, "repeat");
  const times = toIntegerOrInfinity(count);
  if (times < 0 || times === Infinity) throw rangeError(`Invalid count value: ${describe(count)}`);
  if (text.length === 0) return "";
  if (text.length * times > MAX_STRING_LENGTH) throw rangeError("Invalid string length");
  return $fillText(text, text.length * times);
}

/** @fast */
export function slice(this: unknown, start: unknown, end: unknown): string {
  const text = receiverText(this, "slice");
  const from = relativeIndex(start, text.length, 0);
  const to = relativeIndex(end, text.length, text.length);
  return from < to ? $substring(text, from, to) : "";
}

/** @fast */
export function substr(this: unknown, start: unknown, length: unknown): string {
  const text = receiverText(this, "substr");
  const from = relativeIndex(start, text.length, 0);
  const rest: int = text.length - from;
  return $substring(text, from, from + clampPosition(length, rest, rest));
}

/** @fast */
export function substring(this: unknown, start: unknown, end: unknown): string {
  const text = receiverText(this, "substring");
  const from = clampPosition(start, text.length, 0);
  const to = clampPosition(end, text.length, text.length);
  return from < to ? $substring(text, from, to) : $substring(text, to, from);
}

/** @fast */
export function trim(this: unknown): string {
  return $trimText(receiverText(this, "trim"), true, true);
}

export function trimStart(this: unknown): string {
  return $trimText(receiverText(this, "trimLeft"), true, false);
}

export function trimEnd(this: unknown): string {
  return $trimText(receiverText(this, "trimRight"), false, true);
}

function thisStringValue(receiver: unknown, method: string): string {
  if (typeof receiver === "string") return receiver;
  if ($kindOf(receiver) === Kind.StringObject) return $slot<string>(receiver, 0);
  throw typeError(`String.prototype.${method} requires that 'this' be a String`);
}

export function toString(this: unknown): string {
  return thisStringValue(this, "toString");
}

export function valueOf(this: unknown): string {
  return thisStringValue(this, "valueOf");
}
