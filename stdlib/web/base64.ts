// `atob` and `btoa` (HTML, 8.3).
import { missingArguments } from "../node/internal/errors.ts";
import { DOMException } from "./dom-exception.ts";

function invalidCharacter(message = "Invalid character"): Error {
  return new DOMException(message, "InvalidCharacterError");
}

export function btoa(data: unknown): string {
  if (arguments.length === 0) throw missingArguments('"input" argument');
  const text = `${data}`;
  const bytes = new Uint8Array(text.length);
  $encodeLatin1(bytes, 0, text.length, text);
  if ($decodeLatin1(bytes, 0, text.length, 0xff) !== text) throw invalidCharacter();
  return $decodeBase64(bytes, 0, text.length, false);
}

export function atob(data: unknown): string {
  if (arguments.length === 0) throw missingArguments('"input" argument');
  let text = `${data}`;
  for (const space of " \t\n\f\r") text = text.replaceAll(space, "");
  if (text.length % 4 === 0 && text.endsWith("=")) text = text.slice(0, text.endsWith("==") ? -2 : -1);
  // Buffer's decoder is lenient, but with whole groups it gives too few bytes if it has skipped anything.
  const groups = Math.ceil(text.length / 4);
  const bytes = new Uint8Array(3 * groups);
  const isWhole = $encodeBase64(bytes, 0, bytes.length, text.padEnd(4 * groups, "A")) === bytes.length;
  if (!isWhole || $utf8Length(text) !== text.length || text.includes("-") || text.includes("_"))
    throw invalidCharacter();
  if (text.length % 4 === 1) throw invalidCharacter("The string to be decoded is not correctly encoded.");
  return $decodeLatin1(bytes, 0, Math.floor((3 * text.length) / 4), 0xff);
}
