// Replacement templates, with their `$` patterns (ECMA-262, 22.1.3.19.1).
import { isDigit } from "./ascii.ts";

const ZERO = 0x30;

/** The text on either side of a match. */
export enum Context {
  Before = -1,
  After = -2,
}

/** Literal text, the index of a capture, a Context, or a named group. */
type Part = string | int | { readonly name: string };

export interface Template {
  readonly source: string;
  readonly parts: readonly Part[];
}

/** What a pattern found: the matched text and then its captures, in a dense list. */
export type Captures = (string | undefined)[];

/** -1 if there is no digit at `index`. */
function digitAt(source: string, index: int): int {
  return index < source.length && isDigit($stringUnit(source, index)) ? $stringUnit(source, index) - ZERO : -1;
}

/** Adds the capture that `$1` or `$01` at `at` names, and returns where that ends; `at` if it names none. */
function readNumbered(parts: Part[], source: string, at: int, captureCount: int): int {
  const first = digitAt(source, at + 1);
  const second = digitAt(source, at + 2);
  const hasTwoDigits = second >= 0 && first * 10 + second < captureCount;
  const index: int = hasTwoDigits ? first * 10 + second : first;
  if (index <= 0 || index >= captureCount) return at;
  $append(parts, index);
  return at + (hasTwoDigits ? 3 : 2);
}

/** The same for `$<name>`. */
function readNamed(parts: Part[], source: string, at: int): int {
  const close = $indexOfText(source, ">", at);
  if (close < 0) return at;
  $append(parts, { name: $substring(source, at + 2, close) });
  return close + 1;
}

/** The whole match counts as a capture. */
export function parseTemplate(source: string, captureCount: int, hasGroups: boolean): Template {
  const parts: Part[] = [];
  let copied: int = 0;
  for (let at = $indexOfText(source, "$", 0); at >= 0 && at + 1 < source.length;) {
    if (copied < at) $append(parts, $substring(source, copied, at));
    copied = at + 2;
    const sign = source[at + 1];
    if (sign === "$") $append(parts, sign);
    else if (sign === "&") $append(parts, 0);
    else if (sign === "`") $append(parts, Context.Before);
    else if (sign === "'") $append(parts, Context.After);
    else if (sign === "<" && hasGroups) copied = readNamed(parts, source, at);
    else copied = readNumbered(parts, source, at, captureCount);
    at = $indexOfText(source, "$", copied === at ? at + 1 : copied);
  }
  if (copied < source.length) $append(parts, $substring(source, copied, source.length));
  return { source, parts };
}

/** GetSubstitution, for a match at `position` in `text`. */
export function addSubstitution(
  builder: StringBuilder,
  { parts }: Template,
  text: string,
  position: int,
  captures: Captures,
  groups: Indexable | undefined,
): void {
  const end: int = position + captures[0]!.length;
  for (let i: int = 0; i < parts.length; i++) {
    const part = parts[i];
    if (typeof part === "string") {
      $addText(builder, part);
    } else if (part === Context.Before) {
      $addSlice(builder, text, 0, position);
    } else if (part === Context.After) {
      if (end < text.length) $addSlice(builder, text, end, text.length);
    } else {
      const capture = typeof part === "number" ? captures[part] : groups![part.name];
      if (capture !== undefined) $addText(builder, `${capture}`);
    }
  }
}
