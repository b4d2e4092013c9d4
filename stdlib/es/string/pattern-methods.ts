// The methods of String.prototype that hand their work to a pattern, if they are given one.
import { typeError } from "../error/create.ts";
import { getMethod, isObject } from "../operations.ts";
import { Flag } from "../regexp/compiler/flags.ts";
import { patternFrom, patternOf, regExpOfPattern } from "../regexp/instance.ts";
import { match as matchRegExp } from "../regexp/match.ts";
import { replace as replaceRegExp } from "../regexp/replace.ts";
import { symbolMatch, symbolMatchAll, symbolReplace, symbolSearch, symbolSplit } from "../symbol/well-known.ts";
import { isRegExp, requireCoercible, splitLimit } from "./coerce.ts";
import { replaceText, toReplacement } from "./replace-text.ts";

function patternMethod(pattern: unknown, key: symbol): Callable | undefined {
  return isObject(pattern) ? getMethod(pattern, key) : undefined;
}

function requireGlobal(pattern: unknown, method: string): void {
  if ($isPlainRegExp(pattern) ? patternOf(pattern).flags & Flag.Global : !isRegExp(pattern)) return;
  const { flags } = pattern as Indexable;
  if (flags === undefined || flags === null)
    throw typeError(`The .flags property of the argument to String.prototype.${method} cannot be null or undefined`);
  if ($indexOfText(`${flags}`, "g", 0) < 0)
    throw typeError(`String.prototype.${method} called with a non-global RegExp argument`);
}

/** What is no pattern becomes a RegExp with these flags. */
function findIn(receiver: unknown, pattern: unknown, key: symbol, flags: string): unknown {
  const method = patternMethod(pattern, key);
  if (method !== undefined) return $call1(method, pattern, receiver);
  const text = `${receiver}`;
  const regexp = regExpOfPattern(patternFrom(pattern, flags)) as Indexable;
  return $call1(regexp[key], regexp, text);
}

export function match(this: unknown, pattern: unknown): unknown {
  requireCoercible(this, "match");
  return $isPlainRegExp(pattern) ? $call1(matchRegExp, pattern, this) : findIn(this, pattern, symbolMatch, "");
}

export function matchAll(this: unknown, pattern: unknown): unknown {
  requireCoercible(this, "matchAll");
  requireGlobal(pattern, "matchAll");
  return findIn(this, pattern, symbolMatchAll, "g");
}

export function search(this: unknown, pattern: unknown): unknown {
  requireCoercible(this, "search");
  return findIn(this, pattern, symbolSearch, "");
}

function replaceIn(receiver: unknown, pattern: unknown, replacement: unknown, everywhere: boolean): unknown {
  if ($isPlainRegExp(pattern)) return $call2(replaceRegExp, pattern, receiver, replacement);
  const method = patternMethod(pattern, symbolReplace);
  if (method !== undefined) return $call2(method, pattern, receiver, replacement);
  return replaceText(`${receiver}`, `${pattern}`, toReplacement(replacement), everywhere);
}

/** @fast */
export function replace(this: unknown, pattern: unknown, replacement: unknown): unknown {
  requireCoercible(this, "replace");
  return replaceIn(this, pattern, replacement, false);
}

export function replaceAll(this: unknown, pattern: unknown, replacement: unknown): unknown {
  requireCoercible(this, "replaceAll");
  requireGlobal(pattern, "replaceAll");
  return replaceIn(this, pattern, replacement, true);
}

/** @fast */
export function split(this: unknown, separator: unknown, limit: unknown): unknown {
  requireCoercible(this, "split");
  const method = patternMethod(separator, symbolSplit);
  if (method !== undefined) return $call2(method, separator, this, limit);
  const text = `${this}`;
  const count = splitLimit(limit);
  if (separator === undefined) return count === 0 ? [] : [text];
  return $splitText(text, `${separator}`, count);
}
