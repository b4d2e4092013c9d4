// Math.sumPrecise. Every finite double is a whole multiple of 2^-1074, so a BigInt holds the sum exactly.
import { typeError } from "../error/create.ts";
import { forEachOf } from "../iterator/protocol.ts";
import { isFiniteNumber } from "../number/global-functions.ts";

const SCALE = 1074;

export function sumPrecise(items: unknown): number {
  let exact = $numberToBigint(0, 0);
  let hasFinite = false;
  // The terms that a BigInt cannot hold: negative zeros, infinities and NaN.
  let special = -0;
  forEachOf(items, (item) => {
    if (typeof item !== "number") throw typeError("Math.sumPrecise requires an iterable of numbers");
    if (isFiniteNumber(item) && !$sameValue(item, -0)) {
      exact += $numberToBigint(item, SCALE);
      hasFinite = true;
    } else {
      special += item;
    }
  });
  return hasFinite && special === 0 ? $bigintToNumber(exact, -SCALE) : special;
}
