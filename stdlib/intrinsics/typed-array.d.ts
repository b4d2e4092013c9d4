// Array buffers, and the views on them: typed arrays and DataView. Every range must be within bounds.

/** Filled with zeros. `maxByteLength` is -1 for a fixed length. Throws a RangeError if it is too large. @mutates */
declare function $newArrayBuffer(proto: object, byteLength: int, maxByteLength: int): object;
/** Within the buffer's maximum. @mutates */
declare function $resizeBuffer(buffer: object, byteLength: int): void;
/** Of a SharedArrayBuffer that can grow. @mutates */
declare function $growableByteLength(buffer: unknown): int;
/** Detaches the buffer, and gives a new one with its contents. @mutates */
declare function $transferBuffer(buffer: object, byteLength: int, maxByteLength: int): object;
/** @mutates */
declare function $copyBytes(target: object, to: int, source: object, from: int, count: int): void;

/** `length` counts elements, and is -1 for a view that tracks a resizable buffer. @mutates */
declare function $newView(kind: int, proto: object, buffer: object, byteOffset: int, length: int): Indexable;
/** A typed array with a new buffer of its own. @mutates */
declare function $newTypedArray(kind: int, proto: object, length: int): Indexable;
/** In elements; 0 when the view is out of bounds. @reads */
declare function $viewLength(view: object): int;
/** @pure */
declare function $viewByteOffset(view: object): int;
/** @pure */
declare function $tracksLength(view: object): boolean;
/** Whether the buffer is detached, or has become too short for the view. @reads */
declare function $isOutOfBounds(view: object): boolean;
/** The bytes in one element of a kind of view. @pure */
declare function $elementSize(kind: int): int;

/** Converts the elements if the kinds differ; both or neither must hold BigInts. They may overlap. @mutates */
declare function $copyTypedElements(target: object, to: int, source: object, from: int, count: int): void;
/** Copies all of a dense array into a view of numbers. False, and nothing done, unless it holds only numbers. @mutates */
declare function $copyNumbers(target: object, to: int, source: unknown[]): boolean;
/** `numeric` is a number or a BigInt, as the view needs. @mutates */
declare function $fillTyped(view: object, numeric: unknown, from: int, to: int): void;
/** @mutates */
declare function $reverseTyped(view: object): void;
/** In ascending numeric order, with -0 before 0 and NaN last. @mutates */
declare function $sortTyped(view: object): void;
/** The first index in a view of numbers whose element equals `wanted`, or -1. @reads */
declare function $findTyped(view: object, wanted: number, from: int, to: int): int;
/** The bytes of a view as Latin-1 text. @allocates */
declare function $bytesToText(view: object): string;

/** A DataView's element of the given kind of typed array. @allocates */
declare function $readView(view: object, byteIndex: int, kind: int, littleEndian: boolean): unknown;
/** @mutates */
declare function $writeView(view: object, byteIndex: int, kind: int, numeric: unknown, littleEndian: boolean): void;

/** The nearest number that a Float16Array can hold. @pure */
declare function $roundToFloat16(value: number): number;
/** A DataView's unsigned integer of `size` bytes, at most 4. @reads @inline */
declare function $readBits(view: object, byteIndex: int, size: int, littleEndian: boolean): int;
/** @mutates @inline */
declare function $writeBits(view: object, byteIndex: int, size: int, value: int, littleEndian: boolean): void;
/** The same for a float of 4 or 8 bytes. @reads @inline */
declare function $readFloat(view: object, byteIndex: int, size: int, littleEndian: boolean): number;
/** @mutates @inline */
declare function $writeFloat(view: object, byteIndex: int, size: int, value: number, littleEndian: boolean): void;
