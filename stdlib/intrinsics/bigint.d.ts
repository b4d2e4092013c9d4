// BigInt. Its operators are the language's own.

/** ToBigInt. */
declare function $toBigint(value: unknown): bigint;
/** value × 2^scale, without its fraction. The value is finite. @allocates */
declare function $numberToBigint(value: number, scale: int): bigint;
/** The double nearest to value × 2^scale. The scale is from -1074 to 0. @pure */
declare function $bigintToNumber(value: bigint, scale: int): number;
/** @allocates */
declare function $bigintToString(value: bigint, radix: int): string;
/** The low bits of the two's complement. @allocates */
declare function $truncateBigint(value: bigint, bits: int, isSigned: boolean): bigint;
