// A cursor in the source of a pattern.
import { readCodePoint, unitCount } from "../../string/code-points.ts";
import { Flag, flagsText } from "./flags.ts";

export const END = -1;

export interface Reader {
  readonly source: string;
  readonly patternFlags: int;
  readonly unicode: boolean;
  readonly errorFor: (message: string) => unknown;
  /** Whether any group has a name, which makes `\k` an escape. */
  readonly hasNames: boolean;
  at: int;
  /** With the modifiers of the enclosing groups. */
  flags: int;
}

export function fail(reader: Reader, problem: string): never {
  throw reader.errorFor(`Invalid regular expression: /${reader.source}/${flagsText(reader.patternFlags)}: ${problem}`);
}

export function ignoresCase(reader: Reader): boolean {
  return (reader.flags & Flag.IgnoreCase) !== 0;
}

export function peekUnit(reader: Reader, ahead: int): int {
  return reader.at + ahead < reader.source.length ? $stringUnit(reader.source, reader.at + ahead) : END;
}

export function atEnd(reader: Reader): boolean {
  return reader.at >= reader.source.length;
}

export function sees(reader: Reader, text: string): boolean {
  return $hasTextAt(reader.source, text, reader.at);
}

/** Steps over the text, if it comes next. */
export function eat(reader: Reader, text: string): boolean {
  if (!sees(reader, text)) return false;
  reader.at += text.length;
  return true;
}

/** There must be one. */
export function readCharacter(reader: Reader, asCodePoint: boolean): int {
  const point = asCodePoint ? readCodePoint(reader.source, reader.at) : $stringUnit(reader.source, reader.at);
  reader.at += unitCount(point);
  return point;
}
