// Between text and the bytes of a view, for Buffer. `from` and `to` are byte positions within the view.

/** @allocates */
declare function $decodeUtf8(view: object, from: int, to: int): string;
/** Keeps only the bits of each byte that are in `mask`. @allocates */
declare function $decodeLatin1(view: object, from: int, to: int, mask: int): string;
/** @allocates */
declare function $decodeUtf16(view: object, from: int, to: int): string;
/** @allocates */
declare function $decodeHex(view: object, from: int, to: int): string;
/** @allocates */
declare function $decodeBase64(view: object, from: int, to: int, forUrls: boolean): string;

/** @allocates */
declare function $utf8Length(text: string): int;
/** Each of these writes as many whole characters as fit, and gives the count of bytes. @mutates */
declare function $encodeUtf8(view: object, from: int, to: int, text: string): int;
/** @mutates */
declare function $encodeLatin1(view: object, from: int, to: int, text: string): int;
/** @mutates */
declare function $encodeUtf16(view: object, from: int, to: int, text: string): int;
/** Stops at the first pair that is not two digits. @mutates */
declare function $encodeHex(view: object, from: int, to: int, text: string): int;
/** Takes either alphabet, skips other characters, and stops at padding. @mutates */
declare function $encodeBase64(view: object, from: int, to: int, text: string): int;

/** @reads */
declare function $isValidUtf8(view: object): boolean;
/** @reads */
declare function $isAllAscii(view: object): boolean;
/** -1, 0 or 1. @reads */
declare function $compareBytes(left: object, right: object): int;
/** The first match at `from`, `from + step` and so on, or -1. `needle` is not empty, and fits at `from`. @reads */
declare function $findBytes(view: object, needle: object, from: int, step: int): int;

/** Runs a Compression over the whole blocks from `from` to `to`, and updates `state`. @mutates */
declare function $hashBlocks(compression: int, blockBytes: int, state: object, view: object, from: int, to: int): void;
/** Copies as much as lies within both views. @mutates */
declare function $copyBetween(target: object, to: int, source: object, from: int, count: int): void;
/** CRC-32, carried on from an earlier sum. @reads */
declare function $checksumBytes(view: object, earlier: int): int;
