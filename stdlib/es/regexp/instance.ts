// RegExp objects. The one internal slot holds the pattern.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { flagsText } from "./compiler/flags.ts";
import { findPattern, type Pattern } from "./pattern.ts";
import { RegExpPrototype } from "./regexp.ts";

export function patternOf(regexp: unknown): Pattern {
  return $slot<Pattern>(regexp, 0);
}

export function regExpLiteral(source: string, flagLetters: string): object {
  return $newRegExp(findPattern(source, flagLetters, true));
}

export function patternFrom(source: unknown, flags: unknown): Pattern {
  return findPattern(source === undefined ? "" : `${source}`, flags === undefined ? "" : `${flags}`, false);
}

export function createRegExp(proto: object, pattern: Pattern): object {
  if (proto === RegExpPrototype) return $newRegExp(pattern);
  const regexp = $createWithSlots(Kind.RegExp, proto, 1);
  $setSlot(regexp, 0, pattern);
  $defineData(regexp, "lastIndex", 0, Attr.Writable);
  return regexp;
}

/** The escape for a line terminator, less its backslash. */
function lineEscape(character: string): string | undefined {
  if (character === "\n") return "n";
  if (character === "\r") return "r";
  return character === "\u2028" ? "u2028" : character === "\u2029" ? "u2029" : undefined;
}

/** EscapeRegExpPattern: the source as a literal could hold it. */
export function regExpSource(regexp: unknown): string {
  const { source } = patternOf(regexp);
  if (source === "") return "(?:)";
  const builder = $newBuilder();
  let inClass = false;
  let escaped = false;
  for (let i: int = 0; i < source.length; i++) {
    const character = source[i];
    const escape = lineEscape(character);
    if (!escaped && (escape !== undefined || (character === "/" && !inClass))) $addText(builder, "\\");
    $addText(builder, escape ?? character);
    if (!escaped) inClass = character === "[" || (inClass && character !== "]");
    escaped = !escaped && character === "\\";
  }
  return $builtText(builder);
}

export function regExpFlags(regexp: unknown): string {
  return flagsText(patternOf(regexp).flags);
}
