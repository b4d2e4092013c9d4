// The functions of libm, and random numbers.

/** @pure */
declare function $abs(x: number): number;
/** @pure */
declare function $acos(x: number): number;
/** @pure */
declare function $acosh(x: number): number;
/** @pure */
declare function $asin(x: number): number;
/** @pure */
declare function $asinh(x: number): number;
/** @pure */
declare function $atan(x: number): number;
/** @pure */
declare function $atanh(x: number): number;
/** @pure */
declare function $cbrt(x: number): number;
/** @pure */
declare function $ceil(x: number): number;
/** @pure */
declare function $cos(x: number): number;
/** @pure */
declare function $cosh(x: number): number;
/** @pure */
declare function $exp(x: number): number;
/** @pure */
declare function $expm1(x: number): number;
/** @pure */
declare function $floor(x: number): number;
/** @pure */
declare function $fround(x: number): number;
/** @pure */
declare function $log(x: number): number;
/** @pure */
declare function $log10(x: number): number;
/** @pure */
declare function $log1p(x: number): number;
/** @pure */
declare function $log2(x: number): number;
/** @pure */
declare function $sin(x: number): number;
/** @pure */
declare function $sinh(x: number): number;
/** @pure */
declare function $sqrt(x: number): number;
/** @pure */
declare function $tan(x: number): number;
/** @pure */
declare function $tanh(x: number): number;
/** @pure */
declare function $trunc(x: number): number;
/** @pure */
declare function $atan2(y: number, x: number): number;
/** Of a whole number below 2^32. @pure */
declare function $leadingZeros(bits: int): int;
/** The gap between a finite number's magnitude and the next double. @pure */
declare function $unitInLastPlace(x: number): number;
/** @mutates */
declare function $random(): number;
