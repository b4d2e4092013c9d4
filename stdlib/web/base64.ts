// `atob` and `btoa` (HTML, 8.3).
import { DOMException } from "./dom-exception.ts";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

function invalidCharacter(message: string): Error {
  return new DOMException(message, "InvalidCharacterError");
}

export function btoa(data: unknown): string {
  const bytes = `${data}`;
  let text = "";
  let [bits, bitCount] = [0, 0];
  for (let i: int = 0; i < bytes.length; i++) {
    const byte = $stringUnit(bytes, i);
    if (byte > 0xff) throw invalidCharacter("Invalid character");
    bits = (bits << 8) | byte;
    for (bitCount += 8; bitCount >= 6; bitCount -= 6) text += ALPHABET[(bits >> (bitCount - 6)) & 63];
  }
  if (bitCount > 0) text += ALPHABET[(bits << (6 - bitCount)) & 63] + (bitCount === 2 ? "==" : "=");
  return text;
}

export function atob(data: unknown): string {
  let text = `${data}`;
  for (const space of " \t\n\f\r") text = text.replaceAll(space, "");
  if (text.length % 4 === 0 && text.endsWith("=")) text = text.slice(0, text.endsWith("==") ? -2 : -1);
  let bytes = "";
  let [bits, bitCount] = [0, 0];
  for (const character of text) {
    const digit = ALPHABET.indexOf(character);
    if (digit < 0) throw invalidCharacter("Invalid character");
    bits = (bits << 6) | digit;
    bitCount += 6;
    if (bitCount >= 8) bytes += $stringFromUnit((bits >> (bitCount -= 8)) & 0xff);
  }
  if (text.length % 4 === 1) throw invalidCharacter("The string to be decoded is not correctly encoded.");
  return bytes;
}
