// Replacing text, and the `$` patterns of a replacement template (ECMA-262, 22.1.3.19.1).

enum Unit {
  Dollar = 0x24,
  Ampersand = 0x26,
  Apostrophe = 0x27,
  Zero = 0x30,
  LessThan = 0x3c,
  Backtick = 0x60,
}

/** A replacement that is a function, or else a template. */
export type Replacement = Callable | string;

export function toReplacement(value: unknown): Replacement {
  return typeof value === "function" ? (value as Callable) : `${value}`;
}

/** What a pattern found: the matched text and then its captures, in a dense list. */
export type Captures = (string | undefined)[];

/** -1 if there is no digit at `index`. */
function digitAt(template: string, index: int): int {
  const digit: int = index < template.length ? $stringUnit(template, index) - Unit.Zero : -1;
  return digit <= 9 ? digit : -1;
}

/** Adds what `$1` or `$01` at `at` stands for, and returns where it ends; `at` if it names no capture. */
function addNumbered(builder: StringBuilder, template: string, at: int, captures: Captures): int {
  const first = digitAt(template, at + 1);
  if (first < 0) return at;
  const second = digitAt(template, at + 2);
  const hasTwoDigits = second >= 0 && first * 10 + second < captures.length;
  const index: int = hasTwoDigits ? first * 10 + second : first;
  if (index === 0 || index >= captures.length) return at;
  $addText(builder, captures[index] ?? "");
  return at + (hasTwoDigits ? 3 : 2);
}

/** The same for `$<name>`. */
function addNamed(builder: StringBuilder, template: string, at: int, groups: Indexable | undefined): int {
  const close = $indexOfText(template, ">", at);
  if (groups === undefined || close < 0) return at;
  const capture = groups[$substring(template, at + 2, close)];
  if (capture !== undefined) $addText(builder, `${capture}`);
  return close + 1;
}

/** GetSubstitution, for a match at `position` in `text`. */
export function addSubstitution(
  builder: StringBuilder,
  template: string,
  text: string,
  position: int,
  captures: Captures,
  groups: Indexable | undefined,
): void {
  let copied: int = 0;
  for (let at = $indexOfText(template, "$", 0); at >= 0 && at + 1 < template.length;) {
    $addSlice(builder, template, copied, at);
    copied = at + 2;
    const sign = $stringUnit(template, at + 1);
    const matchEnd: int = position + captures[0]!.length;
    if (sign === Unit.Dollar) $addCodePoint(builder, sign);
    else if (sign === Unit.Ampersand) $addText(builder, captures[0]!);
    else if (sign === Unit.Backtick) $addSlice(builder, text, 0, position);
    else if (sign === Unit.Apostrophe)
      $addSlice(builder, text, matchEnd < text.length ? matchEnd : text.length, text.length);
    else if (sign === Unit.LessThan) copied = addNamed(builder, template, at, groups);
    else copied = addNumbered(builder, template, at, captures);
    at = $indexOfText(template, "$", copied === at ? at + 1 : copied);
  }
  $addSlice(builder, template, copied, template.length);
}

export function replaceText(text: string, needle: string, replacement: Replacement, everywhere: boolean): string {
  let position = $indexOfText(text, needle, 0);
  if (position < 0) return text;
  const builder = $newBuilder();
  const captures: Captures = [needle];
  let copied: int = 0;
  while (position >= 0) {
    $addSlice(builder, text, copied, position);
    if (typeof replacement === "string") addSubstitution(builder, replacement, text, position, captures, undefined);
    else $addText(builder, `${$call3(replacement, undefined, needle, position, text)}`);
    copied = position + needle.length;
    if (!everywhere || position === text.length) break;
    position = $indexOfText(text, needle, copied === position ? copied + 1 : copied);
  }
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}
