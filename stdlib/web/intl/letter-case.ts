// What `toLocaleUpperCase` and `toLocaleLowerCase` call. A few languages change case by rules of their own, which
// Unicode's SpecialCasing.txt and CLDR's transforms give. This needs no locale data.
import { hiddenRegExp } from "./hidden-regexp.ts";
import { defaultLocale } from "./locale/default.ts";

/** The marks that stand above a letter, and those that may come between it and one of them. */
const ABOVE = String.raw`[\u0300-\u0314\u033d-\u0344\u0346\u034a-\u034c\u0350-\u0352\u0357\u035b\u0363-\u036f\u{1d185}-\u{1d189}]`;
const BETWEEN = String.raw`(?:(?!${ABOVE})[\u0315-\u034e\u0353-\u0362\u{101fd}\u{10a0d}])*`;
const SOFT_DOTTED = String.raw`[ijįɉɨʝʲϳіјᵢᶖᶤᶨḭịⁱⅈⅉⱼ\u{1d422}\u{1d423}\u{1d456}\u{1d457}\u{1d48a}\u{1d48b}\u{1d4be}\u{1d4bf}\u{1d4f2}\u{1d4f3}\u{1d526}\u{1d527}\u{1d55a}\u{1d55b}\u{1d58e}\u{1d58f}\u{1d5c2}\u{1d5c3}\u{1d5f6}\u{1d5f7}\u{1d62a}\u{1d62b}\u{1d65e}\u{1d65f}\u{1d692}\u{1d693}]`;
const DOTTED_CAPITAL = hiddenRegExp(`I(${BETWEEN})\u0307`, "gu");
const ACCENTED_CAPITAL = hiddenRegExp(`[IJĮ](?=${BETWEEN}${ABOVE})`, "gu");
const KEPT_DOT = hiddenRegExp(`(${SOFT_DOTTED}${BETWEEN})\u0307`, "gu");
const TAG = /^([a-z]{2,3}|[a-z]{5,8})(?:-[a-z\d]{1,8})*$/i;

/** Capitals have no accents. Where an accent kept two vowels apart, a diaeresis does; and "ή", for "or", keeps its own. */
function greekCapitals(text: string): string {
  return text.replace(/(?:[\u0370-\u03ff\u1f00-\u1fff][\u0300-\u0345]*)+/g, (word) => {
    const letters = word.normalize("NFD");
    if (/^[ηΗ][\u0300\u0301]$/.test(letters)) return "\u0389";
    const separated = letters.replace(
      /([αεηιουωΑΕΗΙΟΥΩ][\u0313\u0314]?[\u0300\u0301\u0342][ιυΙΥ])(?!\u0308)/g,
      "$1\u0308",
    );
    return separated
      .replace(/[\u0300-\u0304\u0306\u0311\u0313\u0314\u0342]/g, "")
      .toUpperCase()
      .normalize("NFC");
  });
}

function prepareForUpper(language: string, text: string): string {
  if (language === "tr" || language === "az") return text.replaceAll("i", "İ");
  if (language === "lt") return text.replace(KEPT_DOT, "$1");
  return language === "el" ? greekCapitals(text) : text;
}

function prepareForLower(language: string, text: string): string {
  if (language === "tr" || language === "az")
    return text.replace(DOTTED_CAPITAL, "i$1").replaceAll("İ", "i").replaceAll("I", "ı");
  if (language !== "lt") return text;
  return text.replace(/[ÌÍĨ]/g, (letter) => letter.normalize("NFD")).replace(ACCENTED_CAPITAL, "$&\u0307");
}

function languageOf(locales: unknown): string {
  const [first = defaultLocale()] =
    locales === undefined || typeof locales === "string" ? [locales] : Array.from(locales as []);
  const tag = `${typeof locales === "object" && "baseName" in locales! ? locales : first}`;
  const language = TAG.exec(tag)?.[1];
  if (!language) throw new RangeError(`Invalid language tag: ${tag}`);
  return language.toLowerCase();
}

export function changeCaseFor(locales: unknown, text: string, toUpper: boolean): string {
  const language = languageOf(locales);
  return toUpper ? prepareForUpper(language, text).toUpperCase() : prepareForLower(language, text).toLowerCase();
}
