// The methods of String.prototype that rest on Unicode's tables.
import { callPart, linkedPart } from "../../host/parts.ts";
import { rangeError } from "../error/create.ts";
import { changeCase } from "../unicode/case.ts";
import { normalizeText } from "../unicode/normalize.ts";
import { receiverText } from "./coerce.ts";

/** @fast */
export function toLowerCase(this: unknown): string {
  return changeCase(receiverText(this, "toLowerCase"), false);
}

/** @fast */
export function toUpperCase(this: unknown): string {
  return changeCase(receiverText(this, "toUpperCase"), true);
}

export function toLocaleLowerCase(this: unknown, locales?: unknown): string {
  return callPart(".toLocaleLowerCase", [locales, receiverText(this, "toLocaleLowerCase"), false]) as string;
}

export function toLocaleUpperCase(this: unknown, locales?: unknown): string {
  return callPart(".toLocaleUpperCase", [locales, receiverText(this, "toLocaleUpperCase"), true]) as string;
}

export function normalize(this: unknown, form?: unknown): string {
  const text = receiverText(this, "normalize");
  const name = form === undefined ? "NFC" : `${form}`;
  const composed = name === "NFC" || name === "NFKC";
  if (!composed && name !== "NFD" && name !== "NFKD")
    throw rangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  return normalizeText(text, composed, name === "NFKC" || name === "NFKD");
}

/** A sort calls it for every pair, so it is looked up once. */
let compareForLocale: Callable | undefined = undefined;

/** @fast */
export function localeCompare(this: unknown, that: unknown, locales?: unknown, options?: unknown): int {
  const text = receiverText(this, "localeCompare");
  const other = `${that}`;
  const compare = (compareForLocale ??= linkedPart(".localeCompare"));
  return compare(text, other, locales, options) as int;
}
