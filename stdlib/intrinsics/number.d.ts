// Numbers as text. A number to print must be finite, and a count of digits at most 100.

/** The value must not be negative. @allocates */
declare function $intToRadixString(value: int, radix: int): string;
/** The magnitude must be below 1e21. @allocates */
declare function $numberToFixed(value: number, fractionDigits: int): string;
/** With as many digits as it takes, if `fractionDigits` is negative. @allocates */
declare function $numberToExponential(value: number, fractionDigits: int): string;
/** @allocates */
declare function $numberToPrecision(value: number, precision: int): string;
/** The decimal number that the text starts with, after white space; or NaN. @allocates */
declare function $parseFloat(text: string): number;
/** The same for an integer. A radix of 0 means 10, or 16 after "0x". @allocates */
declare function $parseInt(text: string, radix: int): number;
/** Whether the value is an `int`. @pure @inline */
declare function $isInt(value: unknown): value is int;
