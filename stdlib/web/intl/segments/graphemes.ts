// Extended grapheme clusters (Unicode Standard Annex 29, section 3).
import { hiddenRegExp } from "../hidden-regexp.ts";

export const EXTEND = String.raw`\p{Grapheme_Extend}\p{Emoji_Modifier}`;
const PREPEND = String.raw`[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\u{110bd}\u{110cd}]`;
const CONTROL = String.raw`(?![${EXTEND}\u200d]|${PREPEND})[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]`;
const [LEAD, VOWEL, TAIL] = [
  String.raw`[\u1100-\u115f\ua960-\ua97c]`,
  String.raw`[\u1160-\u11a7\ud7b0-\ud7c6]`,
  String.raw`[\u11a8-\u11ff\ud7cb-\ud7fb]`,
];
const HANGUL = String.raw`${LEAD}*(?:[\uac00-\ud7a3]${VOWEL}*|${VOWEL}+)${TAIL}*|${LEAD}+|${TAIL}+`;
const EMOJI = String.raw`\p{Extended_Pictographic}(?:[${EXTEND}]*\u200d\p{Extended_Pictographic})*`;
/** In six scripts of India, a virama joins two consonants. */
const CONSONANT = String.raw`[\u0915-\u0939\u0995-\u09b9\u0a95-\u0ab9\u0b15-\u0b39\u0c15-\u0c39\u0d15-\u0d3a]`;
const CONJUNCT = String.raw`${CONSONANT}(?:\p{Mn}*[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]\u200d?${CONSONANT})+`;
const CORE = String.raw`${HANGUL}|\p{Regional_Indicator}{2}|${EMOJI}|${CONJUNCT}|(?!${CONTROL})[^]`;
export const GRAPHEME = hiddenRegExp(
  String.raw`\r\n|${CONTROL}|${PREPEND}*(?:${CORE})[${EXTEND}\u200d\p{Mc}\u0e33\u0eb3]*`,
  "uy",
);
