// RegExp.prototype's Symbol.match, Symbol.matchAll and Symbol.search (ECMA-262, 22.2.6 and 22.2.9).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { IteratorPrototype } from "../iterator/iterator.ts";
import { requireKind, speciesConstructor, toLength } from "../operations.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import { Flag } from "./compiler/flags.ts";
import {
  builtinExec,
  hasFlag,
  hasUnicodeFlag,
  matchFirst,
  matchNext,
  regExpExec,
  requireObjectReceiver,
  stepPastMatch,
} from "./exec.ts";
import { patternOf, regExpOfPattern } from "./instance.ts";
import { matcherOf } from "./pattern.ts";
import { RegExpConstructor } from "./regexp.ts";

enum Slot {
  /** Undefined at the end. */
  RegExp,
  Text,
  Global,
  Unicode,
  Count,
}

/** @fast */
function matchPlainly(regexp: Indexable, text: string): object | null {
  const pattern = patternOf(regexp);
  if ((pattern.flags & Flag.Global) === 0) return builtinExec(regexp, text);
  if (!matchFirst(regexp, text)) return null;
  const matches = [$captureText(0)];
  while (matchNext(pattern, text)) $append(matches, $captureText(0));
  return matches;
}

/** @name [Symbol.match] @fast */
export function match(this: unknown, string: unknown): object | null {
  requireObjectReceiver(this, "@@match");
  const text = `${string}`;
  if ($isPlainRegExp(this)) return matchPlainly(this, text);
  const flags = `${this.flags}`;
  if (!hasFlag(flags, "g")) return regExpExec(this, text);
  this.lastIndex = 0;
  const matches: string[] = [];
  for (let result = regExpExec(this, text); result !== null; result = regExpExec(this, text))
    $append(matches, stepPastMatch(this, text, result, hasUnicodeFlag(flags)));
  return matches.length === 0 ? null : matches;
}

/** @name [Symbol.search] */
export function search(this: unknown, string: unknown): unknown {
  requireObjectReceiver(this, "@@search");
  const text = `${string}`;
  if ($isPlainRegExp(this)) return $match(matcherOf(patternOf(this)), text, 0) < 0 ? -1 : $captureStart(0);
  const previous = this.lastIndex;
  if (!$sameValue(previous, 0)) this.lastIndex = 0;
  const result = regExpExec(this, text);
  if (!$sameValue(this.lastIndex, previous)) this.lastIndex = previous;
  return result === null ? -1 : result.index;
}

function iterateMatches(original: Indexable, copy: object, text: string, global: boolean, unicode: boolean): object {
  (copy as Indexable).lastIndex = toLength(original.lastIndex);
  const iterator = $createWithSlots(Kind.RegExpStringIterator, RegExpStringIteratorPrototype, Slot.Count);
  $setSlot(iterator, Slot.RegExp, copy);
  $setSlot(iterator, Slot.Text, text);
  $setSlot(iterator, Slot.Global, global);
  $setSlot(iterator, Slot.Unicode, unicode);
  return iterator;
}

/** @name [Symbol.matchAll] */
export function matchAll(this: unknown, string: unknown): object {
  requireObjectReceiver(this, "@@matchAll");
  const text = `${string}`;
  if ($isPlainRegExp(this)) {
    const pattern = patternOf(this);
    const unicode = (pattern.flags & Flag.EitherUnicode) !== 0;
    return iterateMatches(this, regExpOfPattern(pattern), text, (pattern.flags & Flag.Global) !== 0, unicode);
  }
  const species = speciesConstructor(this, RegExpConstructor);
  const flags = `${this.flags}`;
  const copy = $constructWithList(species, species, [this, flags]);
  return iterateMatches(this, copy, text, hasFlag(flags, "g"), hasUnicodeFlag(flags));
}

export const RegExpStringIteratorPrototype: object = $builtinObject({
  proto: IteratorPrototype,
  properties: {
    /** @fast */
    next(this: unknown): object {
      requireKind(this, Kind.RegExpStringIterator, "%RegExpStringIterator%.prototype.next");
      const regexp = $slot<Indexable | undefined>(this, Slot.RegExp);
      const text = $slot<string>(this, Slot.Text);
      const result = regexp === undefined ? null : regExpExec(regexp, text);
      if (result === null || !$slot(this, Slot.Global)) $setSlot(this, Slot.RegExp, undefined);
      else stepPastMatch(regexp!, text, result, $slot<boolean>(this, Slot.Unicode));
      return { value: result ?? undefined, done: result === null };
    },
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "RegExp String Iterator"),
  },
});
