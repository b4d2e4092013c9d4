// The methods of String.prototype that rest on Unicode's tables.
import { receiverText } from "./coerce.ts";

export function toLowerCase(this: unknown): string {
  const text = receiverText(this, "toLowerCase");
  return $changeLatinCase(text, false) ?? text;
}

export function toUpperCase(this: unknown): string {
  const text = receiverText(this, "toUpperCase");
  return $changeLatinCase(text, true) ?? text;
}
