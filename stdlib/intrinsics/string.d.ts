// Bulk operations on strings. Every position must lie in 0…length.

/** The first position from `from` on where `needle` occurs, or -1. @allocates */
declare function $indexOfText(text: string, needle: string, from: int): int;
/** The last position up to `from` where `needle` occurs, or -1. @allocates */
declare function $lastIndexOfText(text: string, needle: string, from: int): int;
/** Whether `needle` occurs at `at`, which may be out of range. @allocates */
declare function $hasTextAt(text: string, needle: string, at: int): boolean;
/** At most `limit` pieces. The empty separator gives the code units. */
declare function $splitText(text: string, separator: string, limit: int): string[];
/** `filler`, which is not empty, repeated and cut to `length`. @allocates */
declare function $fillText(filler: string, length: int): string;
/** Without its white space at those ends. @allocates */
declare function $trimText(text: string, atStart: boolean, atEnd: boolean): string;
/** Undefined if the text needs Unicode's tables. @allocates */
declare function $changeLatinCase(text: string, toUpper: boolean): string | undefined;

/** Collects text in linear time. It must never reach a program. */
interface StringBuilder {
  readonly isStringBuilder: true;
}
/** @mutates */
declare function $newBuilder(): StringBuilder;
/** @mutates */
declare function $addText(builder: StringBuilder, text: string): void;
/** @mutates */
declare function $addSlice(builder: StringBuilder, text: string, from: int, to: int): void;
/** Adds a code point, which may be a lone surrogate. @mutates */
declare function $addCodePoint(builder: StringBuilder, point: int): void;
/** The text so far. @mutates */
declare function $builtText(builder: StringBuilder): string;
