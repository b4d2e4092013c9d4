// The generic operators and Math agree with Node on every pair of awkward operands.
import { attempt, digest } from "./random.ts";

const NUMBERS = [0, -0, 1, -1, 2, 31, 33, 53, 0.5, -0.5, 2.5, 0.49999999999999994, 65520, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 2 ** 53, 1e300, -Infinity, NaN];
const OTHERS = ["", "2", "x", true, null, undefined, 0n, -3n, 2n ** 53n + 1n, Symbol.iterator, [2], Object(5n)];
const show = (value: unknown): string => (Object.is(value, -0) ? "-0" : `${typeof value} ${value}`);

function overPairs(values: any[], operation: (a: any, b: any) => unknown): void {
  digest(`${operation}`, values.length ** 2, (round) =>
    attempt(() => show(operation(values[Math.floor(round / values.length)], values[round % values.length]))),
  );
}

const operators: ((a: any, b: any) => unknown)[] = [
  (a, b) => a + b, (a, b) => a - b, (a, b) => a * b, (a, b) => a / b, (a, b) => a % b, (a, b) => a & b, (a, b) => a | b, (a, b) => a ^ b,
  (a, b) => a << b, (a, b) => a >> b, (a, b) => a >>> b, (a, b) => a < b, (a, b) => a >= b, (a, b) => a == b, (a, b) => a === b,
  (a) => -a, (a) => ~a, (a) => ++a, (a) => --a, (a) => !a,
];
for (const operator of operators) overPairs([...NUMBERS, ...OTHERS], operator);
overPairs([0, -0, 1, -1, 2, -2, 53, 2n, 0n, Infinity, -Infinity, NaN], (a, b) => (a === b ? 0 : a ** b));

const functions: ((a: number, b: number) => unknown)[] = [
  (a, b) => Math.max(a, b), (a, b) => Math.min(a, 0, b), (a, b) => Math.imul(a, b), (a, b) => Math.hypot(a, b), (a, b) => Math.hypot(a, b, 0.1),
  (a) => Math.round(a), (a) => Math.clz32(a), (a) => Math.fround(a), (a) => Math.f16round(a), (a) => Math.sign(a), (a) => Number.isSafeInteger(a),
];
for (const operation of functions) overPairs(NUMBERS, operation);
console.log(Math.cbrt(27), Math.cbrt(-3375), Math.max(), Math.min());

const tenths = Array.from({ length: 10 }, () => 0);
for (let i = 0; i < 100_000; i++) tenths[Math.floor(Math.random() * 10)]++;
console.log(tenths.length, tenths.every((count) => count > 9000 && count < 11_000));
