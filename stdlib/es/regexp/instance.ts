// RegExp objects.
import { Attr, Kind } from "../../../layout/kinds.ts";
import { flagsText } from "./compiler/flags.ts";
import { findPattern, matcherOf, type Pattern } from "./pattern.ts";
import { RegExpPrototype } from "./regexp.ts";

enum Slot {
  Pattern,
  /** The pattern's, or undefined until this object has been used. */
  Matcher,
  Count,
}

export function patternOf(regexp: unknown): Pattern {
  return $slot<Pattern>(regexp, Slot.Pattern);
}

export function setPattern(regexp: unknown, pattern: Pattern): void {
  $setSlot(regexp, Slot.Pattern, pattern);
  $setSlot(regexp, Slot.Matcher, pattern.matcher);
}

export function matcherFor(regexp: unknown): Matcher {
  return $slot<Matcher | undefined>(regexp, Slot.Matcher) ?? learnMatcher(regexp);
}

function learnMatcher(regexp: unknown): Matcher {
  const matcher = matcherOf(patternOf(regexp));
  $setSlot(regexp, Slot.Matcher, matcher);
  return matcher;
}

/** A literal finds its pattern once, and makes an object of it each time. */
export function regExpLiteral(source: string, flagLetters: string, isHidden: boolean): Pattern {
  return findPattern(source, flagLetters, true, isHidden);
}

/** @fast */
export function regExpOfPattern(pattern: Pattern): object {
  return $newRegExp(pattern, pattern.matcher);
}

export function patternFrom(source: unknown, flags: unknown): Pattern {
  return findPattern(source === undefined ? "" : `${source}`, flags === undefined ? "" : `${flags}`, false);
}

export function createRegExp(proto: object, pattern: Pattern): object {
  if (proto === RegExpPrototype) return regExpOfPattern(pattern);
  const regexp = $createWithSlots(Kind.RegExp, proto, Slot.Count);
  setPattern(regexp, pattern);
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
