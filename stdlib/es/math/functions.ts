// The functions of Math (ECMA-262, 21.3.2). Every export is a property of that object.

export function abs(x: number): number {
  return $abs(+x);
}

export function acos(x: number): number {
  return $acos(+x);
}

export function acosh(x: number): number {
  return $acosh(+x);
}

export function asin(x: number): number {
  return $asin(+x);
}

export function asinh(x: number): number {
  return $asinh(+x);
}

export function atan(x: number): number {
  return $atan(+x);
}

export function atanh(x: number): number {
  return $atanh(+x);
}

export function cbrt(x: number): number {
  return $cbrt(+x);
}

export function ceil(x: number): number {
  return $ceil(+x);
}

export function cos(x: number): number {
  return $cos(+x);
}

export function cosh(x: number): number {
  return $cosh(+x);
}

export function exp(x: number): number {
  return $exp(+x);
}

export function expm1(x: number): number {
  return $expm1(+x);
}

export function f16round(x: number): number {
  return $roundToFloat16(+x);
}

export function floor(x: number): number {
  return $floor(+x);
}

export function fround(x: number): number {
  return $fround(+x);
}

export function log(x: number): number {
  return $log(+x);
}

export function log10(x: number): number {
  return $log10(+x);
}

export function log1p(x: number): number {
  return $log1p(+x);
}

export function log2(x: number): number {
  return $log2(+x);
}

export function sin(x: number): number {
  return $sin(+x);
}

export function sinh(x: number): number {
  return $sinh(+x);
}

export function sqrt(x: number): number {
  return $sqrt(+x);
}

export function tan(x: number): number {
  return $tan(+x);
}

export function tanh(x: number): number {
  return $tanh(+x);
}

export function trunc(x: number): number {
  return $trunc(+x);
}

export function atan2(y: number, x: number): number {
  return $atan2(+y, +x);
}

export function clz32(x: number): int {
  return $leadingZeros(+x >>> 0);
}

/** The product is split so that each part is exact in a double. @fast */
export function imul(x: number, y: number): int {
  const a = +x | 0;
  const b = +y | 0;
  return ((a & 0xffff) * b + (((a >> 16) * b) << 16)) | 0;
}

export function pow(base: number, exponent: number): number {
  return (+base) ** +exponent;
}

export function random(): number {
  return $random();
}

/** Adding a half and flooring would round twice, and lose the sign of zero. @fast */
export function round(x: number): number {
  const number = +x;
  const above = $ceil(number);
  return above - 0.5 > number ? above - 1 : above;
}

export function sign(x: number): number {
  const number = +x;
  return number > 0 ? 1 : number < 0 ? -1 : number;
}

/** @fast */
function larger(a: number, b: number): number {
  if (a === b) return a === 0 ? a + b : a;
  return a > b ? a : a < b ? b : NaN;
}

/** @fast */
function smaller(a: number, b: number): number {
  if (a === b) return a === 0 ? -(-a - b) : a;
  return a < b ? a : a > b ? b : NaN;
}

/** @fast */
export function max(a: unknown, b: unknown, ...rest: unknown[]): number {
  const count = $argumentCount();
  if (count < 2) return count === 0 ? -Infinity : +(a as number);
  let result = larger(+(a as number), +(b as number));
  for (let i: int = 2; i < count; i++) result = larger(result, +(rest[i - 2] as number));
  return result;
}

/** @fast */
export function min(a: unknown, b: unknown, ...rest: unknown[]): number {
  const count = $argumentCount();
  if (count < 2) return count === 0 ? Infinity : +(a as number);
  let result = smaller(+(a as number), +(b as number));
  for (let i: int = 2; i < count; i++) result = smaller(result, +(rest[i - 2] as number));
  return result;
}

function hypotOfTwo(a: number, b: number): number {
  if (a === Infinity || b === Infinity) return Infinity;
  const scale = larger(a, b);
  return scale === 0 ? 0 : $sqrt((a / scale) * (a / scale) + (b / scale) * (b / scale)) * scale;
}

/** Scales by the largest term against overflow, and sums with Kahan's compensation, so that it rounds as V8 does. */
function hypotOfList(terms: number[]): number {
  let scale = 0;
  let infinite = false;
  for (let i: int = 0; i < terms.length; i++) {
    terms[i] = $abs(+terms[i]);
    infinite ||= terms[i] === Infinity;
    scale = larger(scale, terms[i]);
  }
  if (infinite) return Infinity;
  if (scale === 0) return 0;
  let sum = 0;
  let compensation = 0;
  for (let i: int = 0; i < terms.length; i++) {
    const scaled = terms[i] / scale;
    const square = scaled * scaled - compensation;
    const next = sum + square;
    compensation = next - sum - square;
    sum = next;
  }
  return $sqrt(sum) * scale;
}

/** @fast */
export function hypot(a: unknown, b: unknown, ...rest: unknown[]): number {
  const count = $argumentCount();
  return count === 2 ? hypotOfTwo($abs(+(a as number)), $abs(+(b as number))) : hypotOfArguments(count, a, b, rest);
}

function hypotOfArguments(count: int, a: unknown, b: unknown, rest: unknown[]): number {
  $spliceElements(rest, 0, 0, count === 0 ? [] : count === 1 ? [a] : [a, b]);
  return hypotOfList(rest as number[]);
}
