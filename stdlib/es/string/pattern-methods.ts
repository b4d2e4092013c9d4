// The methods of String.prototype that hand their work to a pattern, if they are given one.
import { typeError } from "../error/create.ts";
import { getMethod, isObject } from "../operations.ts";
import { symbolReplace, symbolSplit } from "../symbol/well-known.ts";
import { isRegExp, requireCoercible } from "./coerce.ts";
import { replaceText, toReplacement } from "./substitute.ts";

function patternMethod(pattern: unknown, key: symbol): Callable | undefined {
  return isObject(pattern) ? getMethod(pattern, key) : undefined;
}

function requireGlobal(pattern: unknown, method: string): void {
  if (!isRegExp(pattern)) return;
  const { flags } = pattern;
  if (flags === undefined || flags === null)
    throw typeError(`The .flags property of the argument to String.prototype.${method} cannot be null or undefined`);
  if ($indexOfText(`${flags}`, "g", 0) < 0)
    throw typeError(`String.prototype.${method} called with a non-global RegExp argument`);
}

function replaceIn(receiver: unknown, pattern: unknown, replacement: unknown, everywhere: boolean): unknown {
  const method = patternMethod(pattern, symbolReplace);
  if (method !== undefined) return $call2(method, pattern, receiver, replacement);
  return replaceText(`${receiver}`, `${pattern}`, toReplacement(replacement), everywhere);
}

export function replace(this: unknown, pattern: unknown, replacement: unknown): unknown {
  requireCoercible(this, "replace");
  return replaceIn(this, pattern, replacement, false);
}

export function replaceAll(this: unknown, pattern: unknown, replacement: unknown): unknown {
  requireCoercible(this, "replaceAll");
  requireGlobal(pattern, "replaceAll");
  return replaceIn(this, pattern, replacement, true);
}

export function split(this: unknown, separator: unknown, limit: unknown): unknown {
  requireCoercible(this, "split");
  const method = patternMethod(separator, symbolSplit);
  if (method !== undefined) return $call2(method, separator, this, limit);
  const text = `${this}`;
  const count: int = limit === undefined ? 2 ** 32 - 1 : (limit as number) >>> 0;
  if (separator === undefined) return count === 0 ? [] : [text];
  return $splitText(text, `${separator}`, count);
}
