// Running a RegExp once (ECMA-262, 22.2.7).
import { Kind } from "../../../layout/kinds.ts";
import { describe, typeError } from "../error/create.ts";
import { isObject, requireKind, toLength } from "../operations.ts";
import { readCodePoint, unitCount } from "../string/code-points.ts";
import { Flag } from "./compiler/flags.ts";
import type { NamedGroup } from "./compiler/tree.ts";
import { matcherFor, patternOf } from "./instance.ts";
import { type GroupsModel, matcherOf, type Pattern } from "./pattern.ts";

/** The most properties that are sure to fit inside an object, which `$groupsLike` needs. */
const MAX_MODELLED_GROUPS = 32;

export function requireObjectReceiver(receiver: unknown, method: string): asserts receiver is Indexable {
  if (!isObject(receiver))
    throw typeError(`Method RegExp.prototype.${method} called on incompatible receiver ${describe(receiver)}`);
}

/** AdvanceStringIndex. */
export function advance(text: string, index: int, unicode: boolean): int {
  return index + (unicode && index < text.length ? unitCount(readCodePoint(text, index)) : 1);
}

/** RegExpBuiltinExec, up to where it makes its result. That is then in the last match. */
function matchOnce(regexp: Indexable, text: string): boolean {
  const outcome = $tryMatch(regexp, text);
  return outcome < 0 ? matchObservably(regexp, text) : outcome > 0;
}

function matchObservably(regexp: Indexable, text: string): boolean {
  const lastIndex = toLength(regexp.lastIndex);
  const pattern = patternOf(regexp);
  if ((pattern.flags & (Flag.Global | Flag.Sticky)) === 0) return $match(matcherFor(regexp), text, 0) >= 0;
  const end: int = lastIndex > text.length ? -1 : $match(matcherFor(regexp), text, lastIndex);
  regexp.lastIndex = end < 0 ? 0 : end;
  return end >= 0;
}

function defineGroups(object: object, groups: readonly NamedGroup[], values: readonly unknown[] | undefined): object {
  for (let i: int = 0; i < groups.length; i++) {
    const { name, captures } = groups[i];
    let value: unknown;
    for (let j: int = 0; j < captures.length; j++) value ??= values?.[captures[j]];
    $defineElement(object, name, value);
  }
  return object;
}

function modelOf(groups: readonly NamedGroup[]): GroupsModel {
  const captures: int[] = [];
  for (let i: int = 0; i < groups.length; i++) {
    for (let j: int = 0; j < groups[i].captures.length; j++) {
      $append(captures, i);
      $append(captures, groups[i].captures[j]);
    }
  }
  return { object: defineGroups($createWithSlots(Kind.Object, null, groups.length - 1), groups, undefined), captures };
}

/** The values by the names of their groups. `values` has one for each capture. @fast */
export function groupsOf(pattern: Pattern, values: readonly unknown[]): object | undefined {
  const { groups } = pattern;
  if (groups === undefined) return undefined;
  if (groups.length > MAX_MODELLED_GROUPS) return defineGroups($createObject(null), groups, values);
  const model = (pattern.groupsModel ??= modelOf(groups));
  return $groupsLike(model.object, model.captures, values);
}

function indicesOfLastMatch(pattern: Pattern): object {
  const indices: (int[] | undefined)[] = [];
  for (let i: int = 0; i < $captureCount(); i++)
    $append(indices, $captureStart(i) < 0 ? undefined : [$captureStart(i), $captureEnd(i)]);
  $defineElement(indices, "groups", groupsOf(pattern, indices));
  return indices;
}

/** @fast */
export function builtinExec(regexp: Indexable, text: string): Indexable | null {
  if (!matchOnce(regexp, text)) return null;
  const pattern = patternOf(regexp);
  const captures = $matchResult();
  const result = captures as unknown as Indexable;
  if (pattern.groups !== undefined) $setResultGroups(captures, groupsOf(pattern, captures));
  if (pattern.flags & Flag.HasIndices) $defineElement(result, "indices", indicesOfLastMatch(pattern));
  return result;
}

/** @fast */
export function exec(this: unknown, string: unknown): Indexable | null {
  requireKind(this, Kind.RegExp, "RegExp.prototype.exec");
  return builtinExec(this as Indexable, `${string}`);
}

function execWith(method: unknown, regexp: Indexable, text: string): Indexable | null {
  const result = $call1(typeof method === "function" ? method : exec, regexp, text);
  if (result !== null && !isObject(result)) throw typeError(`${describe(result)} is not an object or null`);
  return result;
}

/** RegExpExec. */
export function regExpExec(regexp: Indexable, text: string): Indexable | null {
  return $isPlainRegExp(regexp) ? builtinExec(regexp, text) : execWith(regexp.exec, regexp, text);
}

/** @fast */
export function test(this: unknown, string: unknown): boolean {
  const outcome = $tryMatch(this, string);
  return outcome < 0 ? testObservably(this, string) : outcome > 0;
}

function testObservably(regexp: unknown, string: unknown): boolean {
  requireObjectReceiver(regexp, "test");
  const text = `${string}`;
  const method = regexp.exec;
  if (method === exec && $kindOf(regexp) === Kind.RegExp) return matchOnce(regexp, text);
  return execWith(method, regexp, text) !== null;
}

export function hasFlag(flags: string, letter: string): boolean {
  return $indexOfText(flags, letter, 0) >= 0;
}

export function hasUnicodeFlag(flags: string): boolean {
  return hasFlag(flags, "u") || hasFlag(flags, "v");
}

/** Keeps a global search moving after a match that may be empty. Returns the matched text. */
export function stepPastMatch(regexp: Indexable, text: string, result: Indexable, unicode: boolean): string {
  const matched = `${result[0]}`;
  if (matched === "") regexp.lastIndex = advance(text, toLength(regexp.lastIndex), unicode);
  return matched;
}

/** Goes on from the last match, which was this pattern's in this text. @fast */
export function matchNext(pattern: Pattern, text: string): boolean {
  let from = $captureEnd(0);
  if (from === $captureStart(0)) from = advance(text, from, (pattern.flags & Flag.EitherUnicode) !== 0);
  return from <= text.length && $match(matcherOf(pattern), text, from) >= 0;
}

/** The first match that `match` and `replace` find with a plain RegExp. It leaves `lastIndex` as they do. @fast */
export function matchFirst(regexp: Indexable, text: string): boolean {
  if ((patternOf(regexp).flags & Flag.Global) === 0) return matchOnce(regexp, text);
  $resetLastIndex(regexp);
  return $match(matcherFor(regexp), text, 0) >= 0;
}
