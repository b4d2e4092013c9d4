// Words (Unicode Standard Annex 29, section 4), with the classes of character taken from their general categories.
import { hiddenRegExp } from "../hidden-regexp.ts";
import { notImplemented } from "../../../host/errors.ts";
import { EXTEND } from "./graphemes.ts";

/** Scripts that put no spaces between words, in which ICU looks words up. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\u30fc\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}`;
/** What goes with the character before it. */
export const ATTACHED = String.raw`(?:[${EXTEND}\p{Mc}]|(?!\u200b)\p{Cf})*`;
const LETTER = String.raw`(?![${UNSPACED}\uac00-\ud7a3])[\p{L}\p{Nl}]${ATTACHED}`;
const DIGIT = String.raw`[\p{Nd}\u066b]${ATTACHED}`;
const HEBREW = String.raw`[\u05d0-\u05f2]${ATTACHED}`;
const STOPS = String.raw`.'\u2018\u2019\u2024\ufe52\uff07\uff0e`;
const WITHIN_WORD = String.raw`[${STOPS}:\u00b7\u0387\u055f\u05f4\u2027\ufe13\ufe55\uff1a]${ATTACHED}`;
const WITHIN_NUMBER = String.raw`[${STOPS},;\u037e\u0589\u060c\u060d\u066c\u07f8\u2044\ufe50\ufe54\uff0c\uff1b]${ATTACHED}`;
const PIECES = [
  `${HEBREW}(?:"(?=${HEBREW})|')`,
  `${LETTER}(?:${WITHIN_WORD}(?=${LETTER}))?`,
  `${DIGIT}(?:${WITHIN_NUMBER}(?=${DIGIT}))?`,
  String.raw`[\p{Pc}\u202f]${ATTACHED}`,
];
const WORD = String.raw`(?:${PIECES.join("|")})+|[\uac00-\ud7a3]+${ATTACHED}|(?:(?=\p{L})[${UNSPACED}]${ATTACHED})+`;
const OTHER = String.raw`(?:[ \u1680\u2000-\u2006\u2008-\u200a\u205f\u3000]+|\p{Regional_Indicator}{2}|[^])${ATTACHED}`;

export const WORD_OR_OTHER = hiddenRegExp(
  String.raw`\r\n|[\n-\r\x85\u2028\u2029]|(?:${WORD}|${OTHER})(?:(?<=\u200d)\p{Extended_Pictographic}${ATTACHED})*`,
  "uy",
);

const NEEDS_DICTIONARY = hiddenRegExp(
  String.raw`^(?![\p{sc=Kana}\u30fc]+$)(?:(?=\p{L})[${UNSPACED}]${ATTACHED}){2}`,
  "u",
);

export function isWordLike(segment: string): boolean {
  if (NEEDS_DICTIONARY.test(segment)) throw notImplemented("Finding the words in a script that has no spaces");
  return /^\p{Pc}*[\p{L}\p{Nd}\p{Nl}]|^\p{Pc}{2}/u.test(segment);
}
