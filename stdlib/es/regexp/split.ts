// RegExp.prototype[Symbol.split] (ECMA-262, 22.2.6.14).
import { lengthOfArrayLike, speciesConstructor, toLength } from "../operations.ts";
import { splitLimit } from "../string/coerce.ts";
import { Flag } from "./compiler/flags.ts";
import { advance, hasFlag, hasUnicodeFlag, regExpExec, requireObjectReceiver } from "./exec.ts";
import { patternOf } from "./instance.ts";
import { matcherOf, type Pattern } from "./pattern.ts";
import { RegExpConstructor } from "./regexp.ts";

/** Searches ahead, where the specification tries a sticky copy at each position. @fast */
function splitPlainly(pattern: Pattern, text: string, limit: int): unknown[] {
  const matcher = matcherOf(pattern);
  if (text === "") return $match(matcher, text, 0) < 0 ? [text] : [];
  const pieces: unknown[] = [];
  let copied: int = 0;
  for (let from: int = 0; from < text.length && pieces.length < limit;) {
    const end = $match(matcher, text, from);
    if (end < 0 || $captureStart(0) === text.length) break;
    if (end === copied) {
      from = advance(text, from, (pattern.flags & Flag.EitherUnicode) !== 0);
      continue;
    }
    $append(pieces, $substring(text, copied, $captureStart(0)));
    for (let i: int = 1; i < $captureCount() && pieces.length < limit; i++) $append(pieces, $captureText(i));
    from = copied = end;
  }
  if (pieces.length < limit) $append(pieces, $substring(text, copied, text.length));
  return pieces;
}

function splitWith(splitter: Indexable, text: string, limit: int, unicode: boolean): unknown[] {
  if (text === "") return regExpExec(splitter, text) === null ? [text] : [];
  const pieces: unknown[] = [];
  let copied: int = 0;
  for (let at: int = 0; at < text.length && pieces.length < limit;) {
    splitter.lastIndex = at;
    const result = regExpExec(splitter, text);
    const lastIndex: int = result === null ? copied : toLength(splitter.lastIndex);
    const end: int = lastIndex < text.length ? lastIndex : text.length;
    if (end === copied) {
      at = advance(text, at, unicode);
      continue;
    }
    $append(pieces, $substring(text, copied, at));
    const count: int = pieces.length < limit ? lengthOfArrayLike(result!) : 0;
    for (let i: int = 1; i < count && pieces.length < limit; i++) $append(pieces, result![i]);
    at = copied = end;
  }
  if (pieces.length < limit) $append(pieces, $substring(text, copied, text.length));
  return pieces;
}

/** @name [Symbol.split] @fast */
export function split(this: unknown, string: unknown, limit: unknown): unknown[] {
  requireObjectReceiver(this, "@@split");
  const text = `${string}`;
  const limitIsInert = limit === undefined || typeof limit === "number";
  if (limitIsInert && $isPlainRegExp(this) && (patternOf(this).flags & Flag.Sticky) === 0) {
    const count = splitLimit(limit);
    return count === 0 ? [] : splitPlainly(patternOf(this), text, count);
  }
  const species = speciesConstructor(this, RegExpConstructor);
  const flags = `${this.flags}`;
  const splitter = $constructWithList(species, species, [this, hasFlag(flags, "y") ? flags : `${flags}y`]);
  const count = splitLimit(limit);
  return count === 0 ? [] : splitWith(splitter as Indexable, text, count, hasUnicodeFlag(flags));
}
