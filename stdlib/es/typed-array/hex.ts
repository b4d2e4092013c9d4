// Uint8Array to and from hexadecimal text.
import { syntaxError } from "../error/create.ts";
import { readHex } from "../string/ascii.ts";
import { type Bytes, newBytes, type Progress, requireText, thisBytes } from "./codec.ts";
import { validLength } from "./view.ts";

const DIGITS = "0123456789abcdef";

function malformed(): object {
  return syntaxError("Input string must contain hex characters in even length");
}

function decode(text: string, target: Bytes, room: int): Progress {
  if (text.length & 1) throw malformed();
  const count: int = text.length >> 1 < room ? text.length >> 1 : room;
  for (let k: int = 0; k < count; k++) {
    const byte = readHex(text, 2 * k, 2);
    if (byte < 0) throw malformed();
    target[k] = byte;
  }
  return { read: 2 * count, written: count };
}

export function fromHex(text: unknown): object {
  requireText(text);
  const bytes = newBytes(text.length >> 1);
  decode(text, bytes, text.length >> 1);
  return bytes;
}

export function setFromHex(this: unknown, text: unknown): Progress {
  const bytes = thisBytes(this, "Uint8Array.prototype.setFromHex");
  requireText(text);
  return decode(text, bytes, validLength(bytes, "setFromHex"));
}

export function toHex(this: unknown): string {
  const bytes = thisBytes(this, "Uint8Array.prototype.toHex");
  const length = validLength(bytes, "toHex");
  const text = newBytes(2 * length);
  for (let k: int = 0; k < length; k++) {
    text[2 * k] = $stringUnit(DIGITS, bytes[k] >> 4);
    text[2 * k + 1] = $stringUnit(DIGITS, bytes[k] & 15);
  }
  return $bytesToText(text);
}
