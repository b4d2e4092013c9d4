// Numbers print and parse as in Node, over every magnitude and at the ties.
/* oxlint-disable oxc/number-arg-out-of-range -- the errors are under test */
import { attempt, below, digest, pick } from "./random.ts";

const significand = (): number => below(2 ** 21) * 2 ** 32 + below(2 ** 32);
const powerOfTwo = (exponent: number): number => (exponent < 0 ? 1 / powerOfTwo(-exponent) : Number(1n << BigInt(exponent)));

function digits(count: number, radix = 10): string {
  let text = "";
  while (text.length < count) text += below(radix).toString(radix);
  return text;
}

const sources: Record<string, () => number> = {
  any: () => significand() * powerOfTwo(below(1000) - 550) * powerOfTwo(below(1100) - 600),
  everyday: () => (significand() - 2 ** 52) * powerOfTwo(below(90) - 70),
  short: () => below(100000) / pick([1, 10, 100, 1000, 1e7, -8, 1024]),
  powers: () => Number(`${pick([1, 5, 9.5, 9.999])}e${below(640) - 330}`),
};
for (const name of ["any", "everyday", "short", "powers"]) {
  const next = sources[name];
  digest(`${name} shortest`, 20000, () => `${next()} ${Number(`${next()}`)}`);
  digest(`${name} fixed`, 3000, () => next().toFixed(below(pick([4, 101]))));
  digest(`${name} exponential`, 3000, () => next().toExponential(pick([undefined, below(5), below(101)])));
  digest(`${name} precision`, 3000, () => next().toPrecision(1 + below(pick([4, 100]))));
  digest(`${name} radix`, 1000, () => next().toString(2 + below(35)));
}
digest("binades", 2098, (round) => 5e-324 * powerOfTwo(Math.min(round, 1000)) * powerOfTwo(round - Math.min(round, 1000) >> 1) * powerOfTwo(round - Math.min(round, 1000) + 1 >> 1));
digest("decimals", 20000, () => Number(`${digits(below(12))}.${digits(below(pick([10, 30])))}e${below(700) - 350}`));
digest("ties", 2000, () => Number(`${2n ** 53n + BigInt(below(999))}.${"0".repeat(below(900))}${below(2)}`));
digest("integers", 5000, (round) => parseInt(digits(below(40), 2 + (round % 35)), 2 + (round % 35)));

for (const text of ["", " \n12\u2003", "1\u20032", "-0x1f", "0x1f", "0b", "0o17", ".5e", "1e+3x", "-Infinityx", "+.e1", "1_0", "1e99999999999", "12\u0130"]) {
  console.log(`${Number(text)} ${parseFloat(text)} ${parseInt(text)} ${parseInt(text, 16)}`);
}
console.log(attempt(() => (1).toFixed(101)));
console.log(attempt(() => (1).toPrecision(0)));
console.log(attempt(() => (1).toExponential(-1)));
console.log(attempt(() => (1).toString(37)));
console.log((-0).toFixed(1), (-1e-9).toFixed(2), (0).toPrecision(3), (0).toExponential(2), (0.5).toFixed(0), (1e21).toFixed(2));

const formats: Intl.NumberFormatOptions[] = [
  {},
  { minimumFractionDigits: 2 },
  { maximumFractionDigits: 0, signDisplay: "exceptZero" },
  { maximumSignificantDigits: 3, minimumSignificantDigits: 2, useGrouping: false },
  { minimumIntegerDigits: 4 },
  { style: "percent", maximumFractionDigits: 1 },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "jpy" },
  { style: "currency", currency: "CHF", maximumFractionDigits: 0 },
  { notation: "compact" },
  { notation: "compact", maximumFractionDigits: 1 },
];
for (const options of formats) {
  let line = "";
  for (const value of [0, -0, 1.005, -0.0004, 999.9996, 12345.678, 999999, 2.5e16, Infinity]) line += ` ${value.toLocaleString("en-US", options)}`;
  console.log(line);
}
console.log(attempt(() => (1).toLocaleString("en-US", { minimumFractionDigits: 3, maximumFractionDigits: 1 })));
