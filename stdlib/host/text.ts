// Operations on strings and lists that no patched prototype can change.

export function join(parts: readonly string[], separator: string): string {
  let text = "";
  for (let i = 0; i < parts.length; i++) text += i > 0 ? separator + parts[i] : parts[i];
  return text;
}

export function repeat(text: string, count: int): string {
  return count > 0 ? $fillText(text, text.length * count) : "";
}

export function spaces(count: int): string {
  return repeat(" ", count);
}

export function includes(text: string, needle: string): boolean {
  return $indexOfText(text, needle, 0) >= 0;
}

export function startsWith(text: string, prefix: string): boolean {
  return $hasTextAt(text, prefix, 0);
}

export function endsWith(text: string, suffix: string): boolean {
  return $hasTextAt(text, suffix, text.length - suffix.length);
}

export function from(text: string, start: int): string {
  return $substring(text, start < text.length ? start : text.length, text.length);
}

export function split(text: string, separator: string): string[] {
  return $splitText(text, separator, text.length + 1);
}

export function replaceFirst(text: string, needle: string, replacement: string): string {
  const at = $indexOfText(text, needle, 0);
  return at < 0 ? text : $substring(text, 0, at) + replacement + from(text, at + needle.length);
}

/** Indents every line but the first. */
export function indentLines(text: string, indentation: string): string {
  return indentation === "" ? text : join(split(text, "\n"), `\n${indentation}`);
}

export function plural(count: number, noun: string): string {
  return count > 1 ? `${count} ${noun}s` : `${count} ${noun}`;
}

export function indexOf<T>(list: readonly T[], item: T): int {
  for (let i = 0; i < list.length; i++) if (list[i] === item) return i;
  return -1;
}

export function slice<T>(list: readonly T[], start: int, end: int): T[] {
  const part: T[] = [];
  for (let i = start; i < end && i < list.length; i++) $append(part, list[i]);
  return part;
}

export function appendAll<T>(list: T[], more: readonly T[]): T[] {
  for (let i = 0; i < more.length; i++) $append(list, more[i]);
  return list;
}

export function removeAt<T>(list: T[], index: int): void {
  for (let i = index + 1; i < list.length; i++) list[i - 1] = list[i];
  list.length--;
}

export function min(left: number, right: number): number {
  return left < right ? left : right;
}

export function max(left: number, right: number): number {
  return left > right ? left : right;
}
