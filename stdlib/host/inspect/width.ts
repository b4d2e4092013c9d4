// How much room text takes on a terminal.
import { isDigit } from "../../es/string/ascii.ts";
import { readCodePoint, unitCount } from "../../es/string/code-points.ts";

const ESCAPE = 0x1b;

// Each pair is the first and last code point of a range.
const ZERO_WIDTH = "\0\x1f\x7f\x9f\u0300\u036f\u200b\u200f\u20d0\u20ff\ufe00\ufe0f\ufe20\ufe2f\u{e0100}\u{e01ef}";
const DOUBLE_WIDTH =
  "\u1100\u115f\u231a\u231b\u2329\u232a\u23e9\u23ec\u23f0\u23f0\u23f3\u23f3\u25fd\u25fe\u2614\u2615\u2648\u2653" +
  "\u26a1\u26a1\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26d4\u26d4\u2705\u2705\u270a\u270b\u2728\u2728\u274c\u274c" +
  "\u274e\u274e\u2753\u2755\u2757\u2757\u2795\u2797\u2b1b\u2b1c\u2b50\u2b50\u2b55\u2b55\u2e80\u303e\u3041\u3247" +
  "\u3250\ua4c6\ua960\ua97c\uac00\ud7a3\uf900\ufaff\ufe10\ufe19\ufe30\ufe6b\uff01\uff60\uffe0\uffe6" +
  "\u{1b000}\u{1b2fb}\u{1f1e6}\u{1f265}\u{1f300}\u{1f64f}\u{1f680}\u{1f6ff}\u{1f7e0}\u{1f7f0}\u{1f90c}\u{1f9ff}" +
  "\u{1fa70}\u{1faff}\u{20000}\u{3fffd}";

function isInRanges(ranges: string, point: int): boolean {
  for (let at = 0; at < ranges.length;) {
    const first = readCodePoint(ranges, at);
    const last = readCodePoint(ranges, (at += unitCount(first)));
    if (point <= last) return point >= first;
    at += unitCount(last);
  }
  return false;
}

/** Removes the sequences that set colours. */
export function stripColors(text: string): string {
  let plain = "";
  let start = 0;
  for (let at = 0; at + 2 < text.length; at++) {
    if ($stringUnit(text, at) !== ESCAPE || text[at + 1] !== "[") continue;
    let end = at + 2;
    while (end < text.length && (isDigit($stringUnit(text, end)) || text[end] === ";")) end++;
    if (end === text.length || text[end] !== "m") continue;
    plain += $substring(text, start, at);
    start = end + 1;
  }
  return start === 0 ? text : plain + $substring(text, start, text.length);
}

export function displayWidth(colored: string): int {
  const text = stripColors(colored);
  let width = 0;
  for (let at = 0, point; at < text.length; at += unitCount(point)) {
    point = readCodePoint(text, at);
    if (point >= 0x20 && point < 0x7f) width++;
    else if (!isInRanges(ZERO_WIDTH, point)) width += isInRanges(DOUBLE_WIDTH, point) ? 2 : 1;
  }
  return width;
}
