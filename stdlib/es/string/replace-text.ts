// Replacing one string in another.
import { addSubstitution, parseTemplate } from "./template.ts";

/** A function, or the source of a template. */
export type Replacement = Callable | string;

export function toReplacement(value: unknown): Replacement {
  return typeof value === "function" ? (value as Callable) : `${value}`;
}

/** @fast */
export function replaceText(text: string, needle: string, replacement: Replacement, everywhere: boolean): string {
  let position = $indexOfText(text, needle, 0);
  if (position < 0) return text;
  const isTemplate = typeof replacement === "string" && $indexOfText(replacement, "$", 0) >= 0;
  const template = isTemplate ? parseTemplate(replacement, 1, false) : undefined;
  const builder = $newBuilder();
  let copied: int = 0;
  while (position >= 0) {
    $addSlice(builder, text, copied, position);
    if (template !== undefined) addSubstitution(builder, template, text, position, [needle], undefined);
    else if (typeof replacement === "string") $addText(builder, replacement);
    else $addText(builder, `${$call3(replacement, undefined, needle, position, text)}`);
    copied = position + needle.length;
    if (!everywhere || position === text.length) break;
    position = $indexOfText(text, needle, copied === position ? copied + 1 : copied);
  }
  $addSlice(builder, text, copied, text.length);
  return $builtText(builder);
}
