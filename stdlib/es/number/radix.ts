// Numbers in a radix other than ten. The specification leaves the digits open; these are the ones that V8 prints.
import { rangeError } from "../error/create.ts";
import { toIntegerOrInfinity } from "../operations.ts";

export function toRadix(value: unknown): int {
  const radix = value === undefined ? 10 : toIntegerOrInfinity(value);
  if (radix < 2 || radix > 36) throw rangeError("toString() radix argument must be between 2 and 36");
  return radix;
}

function digitText(digit: int): string {
  return $stringFromUnit(digit < 10 ? 0x30 + digit : 0x57 + digit);
}

/** Digits below a double's precision are zeros. */
function wholeText(whole: number, radix: int): string {
  let text = "";
  let rest = whole;
  for (; rest / radix >= 2 ** 53; rest /= radix) text += "0";
  while (rest >= 2 ** 53) {
    const digit = rest % radix;
    text = digitText(digit) + text;
    rest = (rest - digit) / radix;
  }
  return $intToRadixString(rest, radix) + text;
}

/** Adds one in the last place. What is left is empty if the carry goes into the whole part. */
function roundUp(digits: int[], radix: int): void {
  let count: int = digits.length;
  while (count > 0 && digits[count - 1] === radix - 1) count--;
  $resizeArray(digits, count);
  if (count > 0) digits[count - 1]++;
}

/** Fraction digits stop once they tell the number from its neighbours. */
function fractionalText(value: number, radix: int): string {
  let whole = $floor(value);
  let fraction = value - whole;
  let tolerance = $unitInLastPlace(value) / 2 || 5e-324;
  const digits: int[] = [];
  while (fraction >= tolerance) {
    fraction *= radix;
    tolerance *= radix;
    const digit = fraction | 0;
    $append(digits, digit);
    fraction -= digit;
    if ((fraction > 0.5 || (fraction === 0.5 && (digit & 1) === 1)) && fraction + tolerance > 1) {
      roundUp(digits, radix);
      if (digits.length === 0) whole++;
      break;
    }
  }
  let text = wholeText(whole, radix);
  for (let i: int = 0; i < digits.length; i++) text += i === 0 ? `.${digitText(digits[i])}` : digitText(digits[i]);
  return text;
}

/** `value` is finite. */
export function numberToRadixString(value: number, radix: int): string {
  if (value >>> 0 === value) return $intToRadixString(value >>> 0, radix);
  const magnitude = $abs(value);
  const text = $floor(magnitude) === magnitude ? wholeText(magnitude, radix) : fractionalText(magnitude, radix);
  return value < 0 ? `-${text}` : text;
}
