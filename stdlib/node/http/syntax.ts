// The classes of characters in HTTP/1 (RFC 9110, 5), and the errors for what breaks its grammar.

export const CR = 13;
export const LF = 10;
export const SPACE = 32;

export enum Class {
  Token = 1,
  Visible = 2,
  /** What a field's value may hold. */
  Text = 4,
  /** The same, if control characters are let through. */
  LaxText = 8,
  /** All but the ends of lines. */
  Line = 16,
  Blank = 32,
  /** Text that needs no escape between quotes. */
  Quoted = 64,
}

/** How strictly messages are checked: Node's `httpValidation`. */
export enum Validation {
  Strict,
  /** Control characters may be in values. */
  Relaxed,
  /** Bare line feeds, folded fields and double framing pass too. */
  Insecure,
}

function classOf(byte: int): int {
  const isVisible = byte > SPACE && byte < 0x7f;
  const isBlank = byte === SPACE || byte === 9;
  const isText = isVisible || isBlank || byte >= 0x80;
  const isInLine = byte !== CR && byte !== LF;
  const character = String.fromCharCode(byte);
  return (
    (isVisible && !'"(),/:;<=>?@[\\]{}'.includes(character) ? Class.Token : 0) |
    (isVisible ? Class.Visible : 0) |
    (isText ? Class.Text : 0) |
    (isInLine && byte !== 0 ? Class.LaxText : 0) |
    (isInLine ? Class.Line : 0) |
    (isBlank ? Class.Blank : 0) |
    (isText && !'"\\'.includes(character) ? Class.Quoted : 0)
  );
}

const classes = new Uint8Array(256);
for (let byte = 0; byte < 256; byte++) classes[byte] = classOf(byte);

export function isOfClass(byte: int, wanted: Class): boolean {
  return (classes[byte] & wanted) !== 0;
}

/** The position of the first byte that is not of the class, or `to`. @fast */
export function skip(bytes: Uint8Array, from: int, to: int, wanted: int): int {
  let at: int = from;
  while (at < to && (classes[bytes[at]] & wanted) !== 0) at++;
  return at;
}

/** @fast */
export function isAllOfClass(text: string, wanted: int): boolean {
  for (let i: int = 0; i < text.length; i++) {
    const unit = $stringUnit(text, i);
    if (unit > 0xff || (classes[unit] & wanted) === 0) return false;
  }
  return true;
}

/** Unlike `trim`, it takes only spaces and tabs. */
export function trimBlanks(text: string): string {
  let from = 0;
  let to = text.length;
  while (from < to && isOfClass($stringUnit(text, from), Class.Blank)) from++;
  while (from < to && isOfClass($stringUnit(text, to - 1), Class.Blank)) to--;
  return text.slice(from, to);
}

/** Compares without regard to case. @fast */
export function isNamed(name: string, lower: string): boolean {
  if (name.length !== lower.length) return false;
  for (let i: int = 0; i < name.length; i++) {
    const unit = $stringUnit(name, i);
    if ((unit >= 65 && unit <= 90 ? unit + 32 : unit) !== $stringUnit(lower, i)) return false;
  }
  return true;
}

export function listsToken(list: string, lower: string): boolean {
  if (list.length <= lower.length) return isNamed(list, lower);
  return list.split(",").some((item) => isNamed(trimBlanks(item), lower));
}

export interface ParseError extends Error {
  bytesParsed: int;
  code: string;
  reason: string;
  rawPacket?: Uint8Array;
}

/** The codes and reasons are those of Node's parser. */
export function parseError(code: string, reason: string, bytesParsed: int): ParseError {
  return Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed, code: `HPE_${code}`, reason });
}
