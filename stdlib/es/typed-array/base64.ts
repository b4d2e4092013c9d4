// Uint8Array to and from base64 text.
import { describe, syntaxError, typeError } from "../error/create.ts";
import { isObject, MAX_SAFE_INTEGER } from "../operations.ts";
import { type Bytes, newBytes, type Progress, requireText, thisBytes } from "./codec.ts";
import { validLength } from "./view.ts";

const SHARED_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const PADDING = 0x3d;

/** An alphabet's digits in order, and for each ASCII character one more than its value, or 0. */
interface Alphabet {
  readonly digits: Bytes;
  readonly values: Bytes;
}

function createAlphabet(text: string): Alphabet {
  const alphabet = { digits: newBytes(64), values: newBytes(128) };
  for (let value: int = 0; value < 64; value++) {
    alphabet.digits[value] = $stringUnit(text, value);
    alphabet.values[$stringUnit(text, value)] = value + 1;
  }
  return alphabet;
}

const STANDARD = createAlphabet(`${SHARED_DIGITS}+/`);
const URL_SAFE = createAlphabet(`${SHARED_DIGITS}-_`);

/** What becomes of a last group of fewer than four digits. */
enum LastChunk {
  Loose,
  Strict,
  StopBeforePartial,
}

function invalidOption(value: unknown): object {
  return typeError(`invalid option ${describe(value)}`);
}

function readOption(options: unknown, name: string): unknown {
  if (options === undefined) return undefined;
  if (!isObject(options)) throw typeError("invalid_argument");
  return options[name];
}

function readAlphabet(options: unknown): Alphabet {
  const name = readOption(options, "alphabet");
  if (name === undefined || name === "base64") return STANDARD;
  if (name === "base64url") return URL_SAFE;
  throw invalidOption(name);
}

function readLastChunk(options: unknown): LastChunk {
  const name = readOption(options, "lastChunkHandling");
  if (name === undefined || name === "loose") return LastChunk.Loose;
  if (name === "strict") return LastChunk.Strict;
  if (name === "stop-before-partial") return LastChunk.StopBeforePartial;
  throw invalidOption(name);
}

function invalidCharacter(): object {
  return syntaxError("Found a character that cannot be part of a valid base64 string.");
}

function incompleteChunk(): object {
  return syntaxError("The base64 input terminates with a single character, excluding padding (=).");
}

function skipSpace(text: string, from: int): int {
  for (let index = from; index < text.length; index++) {
    const unit = $stringUnit(text, index);
    if (unit > 0x20 || (unit !== 0x20 && unit !== 0x09 && unit !== 0x0a && unit !== 0x0c && unit !== 0x0d))
      return index;
  }
  return text.length;
}

/** Whether a last group of `digits` digits is decoded, given the padding or the end of the text at `index`. */
function acceptsLastChunk(text: string, index: int, digits: int, lastChunk: LastChunk): boolean {
  if (index === text.length) {
    if (digits === 0) return true;
    if (lastChunk === LastChunk.StopBeforePartial) return false;
    if (lastChunk === LastChunk.Strict || digits === 1) throw incompleteChunk();
    return true;
  }
  if (digits < 2) throw invalidCharacter();
  let end = skipSpace(text, index + 1);
  if (digits === 2 && end === text.length) {
    if (lastChunk === LastChunk.StopBeforePartial) return false;
    throw invalidCharacter();
  }
  if (digits === 2 && $stringUnit(text, end) === PADDING) end = skipSpace(text, end + 1);
  if (end < text.length) throw invalidCharacter();
  return true;
}

/** FromBase64. It writes each group as it goes, so what precedes an error is kept. */
function decode(text: string, { values }: Alphabet, lastChunk: LastChunk, target: Bytes, room: int): Progress {
  let read: int = 0;
  let written: int = 0;
  let chunk: int = 0;
  let digits: int = 0;
  let index = skipSpace(text, 0);
  for (; written < room && index < text.length; index = skipSpace(text, index + 1)) {
    const unit = $stringUnit(text, index);
    if (unit === PADDING) break;
    if (unit >= 128 || values[unit] === 0) throw invalidCharacter();
    if (digits > room - written) return { read, written };
    chunk = (chunk << 6) | (values[unit] - 1);
    if (++digits < 4) continue;
    target[written++] = chunk >> 16;
    target[written++] = chunk >> 8;
    target[written++] = chunk;
    chunk = digits = 0;
    read = index + 1;
  }
  if (written === room || !acceptsLastChunk(text, index, digits, lastChunk)) return { read, written };
  chunk <<= 6 * (4 - digits);
  if (lastChunk === LastChunk.Strict && chunk & (digits === 2 ? 0xffff : 0xff))
    throw syntaxError("The base64 input terminates with non-zero padding bits.");
  if (digits > 1) target[written++] = chunk >> 16;
  if (digits > 2) target[written++] = chunk >> 8;
  return { read: text.length, written };
}

export function fromBase64(text: unknown, options?: unknown): object {
  requireText(text);
  const most: int = (text.length * 3) >> 2;
  const bytes = newBytes(most);
  const { written } = decode(text, readAlphabet(options), readLastChunk(options), bytes, MAX_SAFE_INTEGER);
  if (written === most) return bytes;
  const exact = newBytes(written);
  $copyTypedElements(exact, 0, bytes, 0, written);
  return exact;
}

export function setFromBase64(this: unknown, text: unknown, options?: unknown): Progress {
  const bytes = thisBytes(this, "Uint8Array.prototype.setFromBase64");
  requireText(text);
  return decode(text, readAlphabet(options), readLastChunk(options), bytes, validLength(bytes, "setFromBase64"));
}

export function toBase64(this: unknown, options?: unknown): string {
  const bytes = thisBytes(this, "Uint8Array.prototype.toBase64");
  const { digits } = readAlphabet(options);
  const omitsPadding = !!readOption(options, "omitPadding");
  const length = validLength(bytes, "toBase64");
  const missing: int = (3 - (length % 3)) % 3;
  const paddedLength: int = ((length + missing) / 3) * 4;
  // A store past the end of the text does nothing, which is how the padding is left out.
  const text = newBytes(omitsPadding ? paddedLength - missing : paddedLength);
  for (let k: int = 0, to: int = 0; k < length; k += 3, to += 4) {
    const chunk = (bytes[k] << 16) | ((k + 1 < length ? bytes[k + 1] : 0) << 8) | (k + 2 < length ? bytes[k + 2] : 0);
    text[to] = digits[chunk >> 18];
    text[to + 1] = digits[(chunk >> 12) & 63];
    text[to + 2] = digits[(chunk >> 6) & 63];
    text[to + 3] = digits[chunk & 63];
  }
  for (let to: int = paddedLength - missing; to < paddedLength; to++) text[to] = PADDING;
  return $bytesToText(text);
}
