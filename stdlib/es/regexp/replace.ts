// RegExp.prototype[Symbol.replace] (ECMA-262, 22.2.6.11).
import { lengthOfArrayLike, toIntegerOrInfinity, toObject } from "../operations.ts";
import { type Replacement, toReplacement } from "../string/replace-text.ts";
import { addSubstitution, type Captures, Context, parseTemplate, type Template } from "../string/template.ts";
import { Flag } from "./compiler/flags.ts";
import { findGroup } from "./compiler/tree.ts";
import {
  groupsOf,
  hasFlag,
  hasUnicodeFlag,
  matchFirst,
  matchNext,
  regExpExec,
  requireObjectReceiver,
  stepPastMatch,
} from "./exec.ts";
import { patternOf } from "./instance.ts";
import type { Pattern } from "./pattern.ts";

/** The template, with each name turned into the captures that have it. The pattern has just matched. */
function templateFor(pattern: Pattern, source: string): Template {
  const { groups } = pattern;
  const parsed = parseTemplate(source, $captureCount(), groups !== undefined);
  const parts: (string | int)[] = [];
  for (let i: int = 0; i < parsed.parts.length; i++) {
    const part = parsed.parts[i];
    if (typeof part !== "object") {
      $append(parts, part);
      continue;
    }
    const captures = findGroup(groups!, part.name)?.captures ?? [];
    for (let j: int = 0; j < captures.length; j++) $append(parts, captures[j]);
  }
  return (pattern.template = { source, parts });
}

/** Starts at the last match. It reads the captures in place, and so makes no string for them. @fast */
function replaceWithTemplate(pattern: Pattern, text: string, source: string): string {
  const known = pattern.template;
  const { parts } = known !== undefined && known.source === source ? known : templateFor(pattern, source);
  const builder = $newBuilder();
  let copied: int = 0;
  do {
    $addSlice(builder, text, copied, $captureStart(0));
    copied = $captureEnd(0);
    for (let i: int = 0; i < parts.length; i++) {
      const part = parts[i] as string | int;
      if (typeof part === "string") $addText(builder, part);
      else if (part === Context.Before) $addSlice(builder, text, 0, $captureStart(0));
      else if (part === Context.After) $addSlice(builder, text, copied, text.length);
      else if ($captureStart(part) >= 0) $addSlice(builder, text, $captureStart(part), $captureEnd(part));
    }
  } while (pattern.flags & Flag.Global && matchNext(pattern, text));
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}

/** Turns `captures` into the list of arguments. */
function callReplacer(replacer: Callable, captures: unknown[], position: int, text: string, groups: unknown): string {
  $append(captures, position);
  $append(captures, text);
  if (groups !== undefined) $append(captures, groups);
  return `${$apply(replacer, undefined, captures)}`;
}

/** Starts at the last match. All matches are found before the first call, which can see the last one. @fast */
function replaceWithFunction(pattern: Pattern, text: string, replacer: Callable): string {
  const boundCount: int = 2 * $captureCount();
  const bounds: int[] = [];
  $reserveElements(bounds, 4 * boundCount);
  do {
    for (let i: int = 0; i < $captureCount(); i++) {
      $append(bounds, $captureStart(i));
      $append(bounds, $captureEnd(i));
    }
  } while (pattern.flags & Flag.Global && matchNext(pattern, text));
  const builder = $newBuilder();
  let copied: int = 0;
  for (let at: int = 0; at < bounds.length; at += boundCount) {
    const position = bounds[at];
    $addSlice(builder, text, copied, position);
    copied = bounds[at + 1];
    const matched = $substring(text, position, copied);
    if (boundCount === 2) {
      $addText(builder, `${$call3(replacer, undefined, matched, position, text)}`);
      continue;
    }
    const captures: Captures = [];
    $reserveElements(captures, (boundCount >> 1) + 3);
    $append(captures, matched);
    for (let i: int = at + 2; i < at + boundCount; i += 2)
      $append(captures, bounds[i] < 0 ? undefined : $substring(text, bounds[i], bounds[i + 1]));
    $addText(builder, callReplacer(replacer, captures, position, text, groupsOf(pattern, captures)));
  }
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}

function collectResults(regexp: Indexable, text: string): Indexable[] {
  const flags = `${regexp.flags}`;
  const global = hasFlag(flags, "g");
  if (global) regexp.lastIndex = 0;
  const results: Indexable[] = [];
  for (let result = regExpExec(regexp, text); result !== null; result = regExpExec(regexp, text)) {
    $append(results, result);
    if (!global) break;
    stepPastMatch(regexp, text, result, hasUnicodeFlag(flags));
  }
  return results;
}

function substitute(
  replacement: Replacement,
  captures: Captures,
  position: int,
  text: string,
  groups: unknown,
): string {
  if (typeof replacement !== "string") return callReplacer(replacement, captures, position, text, groups);
  const named = groups === undefined ? undefined : toObject(groups);
  const template = parseTemplate(replacement, captures.length, named !== undefined);
  const builder = $newBuilder();
  addSubstitution(builder, template, text, position, captures, named);
  return $builtText(builder);
}

function replaceObservably(regexp: Indexable, text: string, replacement: Replacement): string {
  const results = collectResults(regexp, text);
  const builder = $newBuilder();
  let copied: int = 0;
  for (let i: int = 0; i < results.length; i++) {
    const result = results[i];
    const count = lengthOfArrayLike(result);
    const matched = `${result[0]}`;
    const index = toIntegerOrInfinity(result.index);
    const position: int = index < 0 ? 0 : index < text.length ? index : text.length;
    const captures: Captures = [matched];
    for (let n: int = 1; n < count; n++) {
      const capture = result[n];
      $append(captures, capture === undefined ? undefined : `${capture}`);
    }
    const substitution = substitute(replacement, captures, position, text, result.groups);
    if (position < copied) continue;
    $addSlice(builder, text, copied, position);
    $addText(builder, substitution);
    copied = position + matched.length;
  }
  if (copied < text.length) $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}

/** @name [Symbol.replace] @fast */
export function replace(this: unknown, string: unknown, replaceValue: unknown): string {
  requireObjectReceiver(this, "@@replace");
  const text = `${string}`;
  const replacement = toReplacement(replaceValue);
  if (!$isPlainRegExp(this)) return replaceObservably(this, text, replacement);
  if (!matchFirst(this, text)) return text;
  return typeof replacement === "string"
    ? replaceWithTemplate(patternOf(this), text, replacement)
    : replaceWithFunction(patternOf(this), text, replacement);
}
