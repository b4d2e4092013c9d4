// `toLocaleString` of numbers, as Intl.NumberFormat writes them for en-US. Like ICU, it rounds the shortest
// decimal that names the number, so 1.005 becomes 1.01.
import { rangeError, typeError } from "../../es/error/create.ts";
import { choice, isAmong, optionsOf, requestedLocale, requireAmericanEnglish } from "../../es/locale.ts";
import { isFiniteNumber, isNaN } from "../../es/number/global-functions.ts";

/** A magnitude, 0.digits × 10^point. Zero has no digits, and nothing else ends in a zero. */
interface Decimal {
  digits: int[];
  point: int;
}

/** How many digits to show after the point or, if `significant`, in all. */
interface Precision {
  significant: boolean;
  least: int;
  most: int;
}

const ZERO = 0x30;
const ROUNDING_MODES = "ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven";
/** These write plain numbers and percentages as en-US does. */
const LIKE_AMERICAN = "en-au en-ca en-gb en-ie en-nz ja ja-jp ko ko-kr zh zh-cn zh-tw";
const COMPACT_SUFFIXES = ["", "K", "M", "B", "T"];
const CURRENCY_SIGNS = {
  __proto__: null,
  AUD: "A$",
  BRL: "R$",
  CAD: "CA$",
  CNY: "CN¥",
  EUR: "€",
  GBP: "£",
  HKD: "HK$",
  ILS: "₪",
  INR: "₹",
  JPY: "¥",
  KRW: "₩",
  MXN: "MX$",
  NZD: "NZ$",
  PHP: "₱",
  TWD: "NT$",
  USD: "$",
  VND: "₫",
  XAF: "FCFA",
  XCD: "EC$",
  XCG: "Cg.",
  XOF: "F\u202fCFA",
  XPF: "CFPF",
} as unknown as Record<string, string | undefined>;

/** Any other currency has two digits after the point. */
const CURRENCIES_WITHOUT_CENTS =
  "AFN ALL BIF CLP COP DJF GNF HUF IDR IQD IRR ISK JPY KMF KPW KRW LAK LBP MGA MMK PKR PYG RWF SLL SOS SYP UGX VND " +
  "VUV XAF XOF XPF YER";
const CURRENCIES_WITH_MILS = "BHD JOD KWD LYD OMR TND";

function trimZeros(digits: int[]): void {
  let count: int = digits.length;
  while (count > 0 && digits[count - 1] === 0) count--;
  $resizeArray(digits, count);
}

/** A string is a decimal literal. */
function decimalOf(value: number | bigint | string): Decimal {
  const text = typeof value === "number" ? $numberToExponential(value, -1) : `${value}`;
  const digits: int[] = [];
  let point: int = 0;
  let isWhole = true;
  let at: int = 0;
  for (; at < text.length && text[at] !== "e" && text[at] !== "E"; at++) {
    const digit = $stringUnit(text, at) - ZERO;
    if (text[at] === ".") isWhole = false;
    if (digit < 0) continue;
    if (digit > 0 || digits.length > 0) $append(digits, digit);
    else point--;
    if (isWhole) point++;
  }
  trimZeros(digits);
  return {
    digits,
    point: digits.length === 0 ? 1 : point + +$substring(text, at < text.length ? at + 1 : at, text.length),
  };
}

/** Whether cutting the digits after the first `count`, which are not all zeros, adds one to those. */
function roundsAway(digits: int[], count: int, mode: string, isNegative: boolean): boolean {
  const next = count < 0 ? 0 : digits[count];
  if (mode[0] === "h" && (next !== 5 || digits.length > count + 1)) return next >= 5;
  if (mode === "halfEven") return count > 0 && digits[count - 1] % 2 === 1;
  return isAmong(mode, isNegative ? "expand halfExpand floor halfFloor" : "expand halfExpand ceil halfCeil");
}

function round(decimal: Decimal, precision: Precision, mode: string, isNegative: boolean): void {
  const { digits } = decimal;
  let count: int = precision.significant ? precision.most : decimal.point + precision.most;
  if (count >= digits.length || digits.length === 0) return;
  const roundsUp = roundsAway(digits, count, mode, isNegative);
  if (roundsUp && count < 0) decimal.point -= count;
  if (roundsUp) while (count > 0 && digits[count - 1] === 9) count--;
  $resizeArray(digits, count < 0 ? 0 : count);
  if (!roundsUp) return trimZeros(digits);
  if (count > 0) {
    digits[count - 1]++;
  } else {
    $append(digits, 1);
    decimal.point++;
  }
}

function countOption(value: unknown, name: string, least: int, most: int): int | undefined {
  if (value === undefined) return undefined;
  const count = +(value as number);
  if (!(count >= least && count <= most)) throw rangeError(`${name} value is out of range.`);
  return $floor(count);
}

/** Undefined if the options name no count of digits. */
function chosenPrecision(options: Indexable, usualLeast: int, usualMost: int): Precision | undefined {
  const fewest = countOption(options.minimumSignificantDigits, "minimumSignificantDigits", 1, 21);
  const limit = countOption(options.maximumSignificantDigits, "maximumSignificantDigits", fewest ?? 1, 21);
  if (fewest !== undefined || limit !== undefined) return { significant: true, least: fewest ?? 1, most: limit ?? 21 };
  let least = countOption(options.minimumFractionDigits, "minimumFractionDigits", 0, 100);
  const most = countOption(options.maximumFractionDigits, "maximumFractionDigits", least ?? 0, 100);
  if (least === undefined && most === undefined) return undefined;
  least ??= most! < usualLeast ? most! : usualLeast;
  return { significant: false, least, most: most ?? (least > usualMost ? least : usualMost) };
}

function layOut({ digits, point }: Decimal, precision: Precision, wholeDigits: int, groupsFrom: number): string {
  const start = digits.length === 0 ? 1 : point;
  const width = start > wholeDigits ? start : wholeDigits;
  const shown = precision.significant ? precision.least : start + precision.least;
  let text = "";
  for (let at: int = start - width; at < start || at < shown || at < digits.length; at++) {
    if (at === start) text += ".";
    else if (at < start && text !== "" && width >= groupsFrom && (start - at) % 3 === 0) text += ",";
    text += at >= 0 && at < digits.length ? digits[at] : 0;
  }
  return text;
}

/** Divides by the thousands that a suffix stands for, and gives their count. */
function scaleDown(decimal: Decimal, thousands: int): int {
  let count: int = thousands;
  for (; decimal.point > 3 && count < COMPACT_SUFFIXES.length - 1; count++) decimal.point -= 3;
  return count;
}

function formatMagnitude(
  decimal: Decimal,
  isNegative: boolean,
  options: Indexable,
  usualLeast: int,
  usualMost: int,
): string {
  const isCompact = choice(options, "notation", "standard compact", "scientific engineering") === "compact";
  if (isCompact) choice(options, "compactDisplay", "short", "long");
  const wholeDigits = countOption(options.minimumIntegerDigits, "minimumIntegerDigits", 1, 21) ?? 1;
  let thousands = isCompact ? scaleDown(decimal, 0) : 0;
  const precision = isCompact
    ? (chosenPrecision(options, 0, 3) ?? { significant: decimal.point < 2, least: 0, most: decimal.point < 2 ? 2 : 0 })
    : (chosenPrecision(options, usualLeast, usualMost) ?? { significant: false, least: usualLeast, most: usualMost });
  round(decimal, precision, choice(options, "roundingMode", ROUNDING_MODES) ?? "halfExpand", isNegative);
  const strips = choice(options, "trailingZeroDisplay", "auto stripIfInteger") === "stripIfInteger";
  if (strips && (decimal.digits.length === 0 || decimal.digits.length <= decimal.point)) precision.least = 0;
  if (isCompact) thousands = scaleDown(decimal, thousands);
  const { useGrouping = isCompact ? "min2" : true } = options;
  const groupsFrom = useGrouping === "min2" ? 5 : useGrouping ? 4 : Infinity;
  return layOut(decimal, precision, wholeDigits, groupsFrom) + COMPACT_SUFFIXES[thousands];
}

function currencyCode(currency: unknown): string {
  if (currency === undefined) throw typeError("Currency code is required with currency style.");
  const text = `${currency}`;
  let code = "";
  for (let i: int = 0; i < text.length; i++) {
    const upper = $stringUnit(text, i) & ~0x20;
    if (upper >= 0x41 && upper <= 0x5a) code += $stringFromUnit(upper);
  }
  if (text.length !== 3 || code.length !== 3) throw rangeError(`Invalid currency code : ${text}`);
  return code;
}

function fractionDigitsOf(code: string): int {
  if ($indexOfText(CURRENCIES_WITHOUT_CENTS, code, 0) >= 0) return 0;
  return $indexOfText(CURRENCIES_WITH_MILS, code, 0) >= 0 ? 3 : 2;
}

function signText(isNegative: boolean, isZero: boolean, display: unknown): string {
  if (display === "never" || (isZero && (display === "exceptZero" || display === "negative"))) return "";
  return isNegative ? "-" : display === "always" || display === "exceptZero" ? "+" : "";
}

function checkLocale(locales: unknown, options: Indexable): void {
  const isPlain = options.style !== "currency" && options.notation !== "compact";
  if (!isPlain || !isAmong(requestedLocale(locales), LIKE_AMERICAN))
    requireAmericanEnglish(locales, "Formatting a number");
  choice(options, "numberingSystem", "latn", "*");
  choice(options, "roundingIncrement", "1", "*");
  choice(options, "roundingPriority", "auto", "morePrecision lessPrecision");
}

/** Letters are kept apart from digits. */
function withCurrency(text: string, code: string, options: Indexable): string {
  const known = isAmong(code, "USD EUR GBP JPY INR") ? "symbol code narrowSymbol" : "symbol code";
  const display = choice(options, "currencyDisplay", known, "narrowSymbol name");
  const symbol = (display === "code" ? undefined : CURRENCY_SIGNS[code]) ?? code;
  const last = $stringUnit(symbol, symbol.length - 1);
  const touches = last > 0x24 && last <= 0x5a && $stringUnit(text, 0) <= ZERO + 9;
  return touches ? `${symbol}\u00a0${text}` : symbol + text;
}

/** A string is a decimal literal, all of whose digits count. */
export function formatNumber(value: number | bigint | string, locales: unknown, given: unknown): string {
  const options = optionsOf(given);
  checkLocale(locales, options);
  const style = choice(options, "style", "decimal percent currency", "unit");
  const code = style === "currency" ? currencyCode(options.currency) : "";
  const isNegative = typeof value === "string" ? value[0] === "-" : value < 0 || $sameValue(value, -0);
  let text: string;
  let isZero: boolean;
  if (typeof value === "number" && !isFiniteNumber(value)) {
    isZero = isNaN(value);
    text = isZero ? "NaN" : "∞";
  } else {
    const decimal = decimalOf(value);
    if (style === "percent") decimal.point += 2;
    const cents = code === "" ? 0 : fractionDigitsOf(code);
    text = formatMagnitude(decimal, isNegative, options, cents, code !== "" || style === "percent" ? cents : 3);
    isZero = decimal.digits.length === 0;
  }
  if (style === "percent") text += "%";
  if (code !== "") text = withCurrency(text, code, options);
  const sign = signText(isNegative, isZero, choice(options, "signDisplay", "auto always exceptZero negative never"));
  const isAccounting = choice(options, "currencySign", "standard accounting") === "accounting" && code !== "";
  return isAccounting && sign === "-" ? `(${text})` : sign + text;
}
