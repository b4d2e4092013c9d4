// RegExp.escape (ECMA-262, 22.2.5.1).
import { typeError } from "../error/create.ts";
import { hexText, isAmong, isDigit, isLetter } from "../string/ascii.ts";
import { codePointsOf, isSurrogate } from "../string/code-points.ts";
import { CONTROL_LETTERS, FIRST_CONTROL, SYNTAX_CHARACTERS } from "./compiler/escapes.ts";

const OTHER_PUNCTUATORS = ",-=<>#&!%:;@~'`\"";

/** Undefined if the character can stand for itself. */
function escapeOf(point: int, isFirst: boolean): string | undefined {
  if (isAmong(point, SYNTAX_CHARACTERS)) return `\\${$stringFromUnit(point)}`;
  const control: int = point - FIRST_CONTROL;
  if (control >= 0 && control < CONTROL_LETTERS.length) return `\\${CONTROL_LETTERS[control]}`;
  const couldExtendAnEscape = isFirst && (isDigit(point) || isLetter(point));
  if (!couldExtendAnEscape && !isAmong(point, OTHER_PUNCTUATORS) && !$isWhiteSpace(point) && !isSurrogate(point))
    return undefined;
  return point <= 0xff ? `\\x${hexText(point, 2, false)}` : `\\u${hexText(point, 4, false)}`;
}

export function escape(text: unknown): string {
  if (typeof text !== "string") throw typeError("input must be a string");
  const points = codePointsOf(text);
  const builder = $newBuilder();
  for (let i: int = 0; i < points.length; i++) {
    const escaped = escapeOf(points[i], i === 0);
    if (escaped === undefined) $addCodePoint(builder, points[i]);
    else $addText(builder, escaped);
  }
  return $builtText(builder);
}
