// Strings and symbols.

/** `index` must be in range. @allocates @inline */
declare function $stringUnit(text: string, index: int): int;
/** @allocates */
declare function $stringFromUnit(unit: int): string;
/** 0 ≤ from ≤ to ≤ length. @allocates */
declare function $substring(text: string, from: int, to: int): string;
/** A long constant, which the executable holds deflated until this runs. @allocates @inline */
declare function $packedText(constant: string): string;
/** Negative, zero or positive, by code units. @allocates */
declare function $compareStrings(left: string, right: string): int;
/** White space or a line terminator. @pure */
declare function $isWhiteSpace(unit: int): boolean;
/** @allocates */
declare function $intToString(value: int): string;
/** @allocates */
declare function $numberToString(value: number): string;
/** @allocates */
declare function $stringToNumber(text: string): number;
/** @mutates */
declare function $newSymbol(description: string | undefined, isPrivate: boolean): symbol;
/** @pure */
declare function $symbolDescription(symbol: symbol): string | undefined;
/** The text of a bundle of the locale data. @allocates */
declare function $localeBundle(name: string): string | undefined;
