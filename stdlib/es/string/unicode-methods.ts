// The methods of String.prototype that rest on Unicode's tables.
import { notImplemented } from "../../host/errors.ts";
import { includes } from "../../host/text.ts";
import { rangeError } from "../error/create.ts";
import { choice, isAmong, languageOf, optionsOf, requestedLocale, unsupportedLocale } from "../locale.ts";
import { changeCase } from "../unicode/case.ts";
import { collate, type Collation, Sensitivity } from "../unicode/collate.ts";
import { normalizeText } from "../unicode/normalize.ts";
import { receiverText } from "./coerce.ts";

/** The languages that change case by rules of their own, and those that sort by none. */
const OWN_CASES = "az el hy lt tr";
const ROOT_ORDER = "ca de en fr ga id it ms nl pt sw und zu";

const DEFAULT_COLLATION: Collation = { sensitivity: Sensitivity.Variant, numeric: false };

/** @fast */
export function toLowerCase(this: unknown): string {
  return changeCase(receiverText(this, "toLowerCase"), false);
}

/** @fast */
export function toUpperCase(this: unknown): string {
  return changeCase(receiverText(this, "toUpperCase"), true);
}

function changeCaseFor(locales: unknown, text: string, toUpper: boolean): string {
  const tag = requestedLocale(locales);
  if (tag.length < 2 || isAmong(languageOf(tag), OWN_CASES)) throw unsupportedLocale(tag, "Changing case");
  return changeCase(text, toUpper);
}

export function toLocaleLowerCase(this: unknown, locales?: unknown): string {
  return changeCaseFor(locales, receiverText(this, "toLocaleLowerCase"), false);
}

export function toLocaleUpperCase(this: unknown, locales?: unknown): string {
  return changeCaseFor(locales, receiverText(this, "toLocaleUpperCase"), true);
}

export function normalize(this: unknown, form?: unknown): string {
  const text = receiverText(this, "normalize");
  const name = form === undefined ? "NFC" : `${form}`;
  const composed = name === "NFC" || name === "NFKC";
  if (!composed && name !== "NFD" && name !== "NFKD")
    throw rangeError("The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  return normalizeText(text, composed, name === "NFKC" || name === "NFKD");
}

function toSensitivity(name: string | undefined): Sensitivity {
  if (name === "base") return Sensitivity.Base;
  if (name === "accent") return Sensitivity.Accent;
  return name === "case" ? Sensitivity.Case : Sensitivity.Variant;
}

/** A sort names the same locale for every comparison. */
let lastAccepted: unknown = "en";

function checkOrder(locales: unknown): void {
  const tag = requestedLocale(locales);
  const isTailored = !isAmong(languageOf(tag), ROOT_ORDER) || tag === "fr-ca" || includes(tag, "-u-");
  if (isTailored) throw unsupportedLocale(tag, "Comparing text");
  if (typeof locales === "string") lastAccepted = locales;
}

function toCollation(given: unknown): Collation {
  const options = optionsOf(given);
  choice(options, "usage", "sort search");
  choice(options, "collation", "default", "*");
  choice(options, "caseFirst", "false lower", "upper");
  if (options.ignorePunctuation) throw notImplemented("The option ignorePunctuation");
  const sensitivity = toSensitivity(choice(options, "sensitivity", "base accent case variant"));
  return { sensitivity, numeric: !!options.numeric };
}

/** @fast */
export function localeCompare(this: unknown, that: unknown, locales?: unknown, options?: unknown): int {
  const text = receiverText(this, "localeCompare");
  const other = `${that}`;
  if (locales !== undefined && locales !== lastAccepted) checkOrder(locales);
  return collate(text, other, options === undefined ? DEFAULT_COLLATION : toCollation(options));
}
