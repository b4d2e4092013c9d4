// Locale arguments and options. The library has only the data of en-US, so it refuses what would give another result.
import { notImplemented } from "../host/errors.ts";
import { includes } from "../host/text.ts";
import { rangeError, typeError } from "./error/create.ts";
import { isObject, toObject } from "./operations.ts";

/** Which fields of a date a method shows when the options name none. */
export enum Parts {
  Date = 1,
  Time = 2,
  Both = 3,
}

/** The tag that the caller prefers, in lower case. */
export function requestedLocale(locales: unknown): string {
  if (locales === undefined || typeof locales === "string") return $changeLatinCase(locales ?? "en-us", false) ?? "";
  const first = toObject(locales)[0];
  if (first === undefined || typeof first === "string") return requestedLocale(first);
  if (isObject(first)) return requestedLocale(`${first}`);
  throw typeError("Language ID should be string or object.");
}

/** What comes before the first hyphen. */
export function languageOf(tag: string): string {
  const end = $indexOfText(tag, "-", 0);
  return end < 0 ? tag : $substring(tag, 0, end);
}

/** `words` has spaces between them. */
export function isAmong(word: string, words: string): boolean {
  return word !== "" && includes(` ${words} `, ` ${word} `);
}

export function unsupportedLocale(tag: string, what: string): object {
  const { length } = languageOf(tag);
  if (length < 2 || length === 4 || length > 8 || includes(tag, "_"))
    return rangeError("Incorrect locale information provided");
  return notImplemented(`${what} for the locale "${tag}"`);
}

export function requireAmericanEnglish(locales: unknown, what: string): void {
  const tag = requestedLocale(locales);
  if (tag !== "en-us" && tag !== "en") throw unsupportedLocale(tag, what);
}

export function optionsOf(given: unknown): Indexable {
  return given === undefined ? ($createObject(null) as Indexable) : toObject(given);
}

/** One of the `known` words, or undefined. The `lacking` ones, or with "*" any others, are valid but refused. */
export function choice(options: Indexable, name: string, known: string, lacking = ""): string | undefined {
  const value = options[name];
  if (value === undefined) return undefined;
  const text = `${value}`;
  if (isAmong(text, known) && !includes(text, " ")) return text;
  if (lacking === "*" || isAmong(text, lacking)) throw notImplemented(`The option ${name}: "${text}"`);
  throw rangeError(`Value ${text} out of range for Intl options property ${name}`);
}
