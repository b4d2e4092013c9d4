// Sentences (Unicode Standard Annex 29, section 5).
import { hiddenRegExp } from "../hidden-regexp.ts";
import { ATTACHED } from "./words.ts";

const BREAKS = String.raw`\n\r\x85\u2028\u2029`;
const FULL_STOP = String.raw`[.\u2024\ufe52\uff0e]${ATTACHED}`;
const TERMINAL = String.raw`\p{Sentence_Terminal}${ATTACHED}`;
const CLOSERS = String.raw`(?:[\p{Ps}\p{Pe}\p{Pi}\p{Pf}"']${ATTACHED})*`;
const SPACES = String.raw`(?:(?![${BREAKS}])\p{White_Space}${ATTACHED})*`;
const CONTINUATION = String.raw`[-,:;\u055d\u060c\u060d\u07f8\u1802\u1808\u2013\u2014\u3001\ufe10\ufe11\ufe13\uff0c\uff0d\uff1a\uff1b\uff64]`;
/** What looks like an end and is none: as in "3.4", "U.S", "etc. and", and "what?, he said". */
const FALSE_ENDS = [
  String.raw`${FULL_STOP}(?=\p{Nd})`,
  String.raw`(?<=\p{Cased}${ATTACHED})${FULL_STOP}(?=[\p{Uppercase}\p{Lt}])`,
  String.raw`${FULL_STOP}(?=[^\p{Alphabetic}\p{Sentence_Terminal}${BREAKS}]*\p{Lowercase})`,
  String.raw`${TERMINAL}(?=${CLOSERS}${SPACES}(?:${CONTINUATION}|\p{Sentence_Terminal}))`,
];

export const SENTENCE = hiddenRegExp(
  String.raw`(?:[^\p{Sentence_Terminal}${BREAKS}]+|${FALSE_ENDS.join("|")})*(?:${TERMINAL}${CLOSERS}${SPACES})?(?:\r\n|[${BREAKS}])?`,
  "uy",
);
