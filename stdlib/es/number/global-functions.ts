// The global functions on numbers (ECMA-262, 19.2).

export function isFiniteNumber(value: number): boolean {
  return value > -Infinity && value < Infinity;
}

/** @fast */
export function isFinite(value: unknown): boolean {
  return isFiniteNumber(+(value as number));
}

/** @fast */
export function isNaN(value: unknown): boolean {
  return !(+(value as number) <= Infinity);
}

export function parseFloat(text: unknown): number {
  return $parseFloat(`${text}`);
}

/** @fast */
export function parseInt(text: unknown, radix: unknown): number {
  const digits = `${text}`;
  const base = +(radix as number) | 0;
  return base === 0 || (base >= 2 && base <= 36) ? $parseInt(digits, base) : NaN;
}
