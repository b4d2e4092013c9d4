// The classes of Intl that are another way to call `localeCompare` and `toLocaleString`, which know only English.
import { Parts, requestedLocale } from "../../es/locale.ts";
import { chosenZone, formatForLocale } from "./dates.ts";
import { formatNumber } from "./numbers.ts";

type Locales = string | string[] | undefined;

const DECIMAL_LITERAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;

function zoneName(option: unknown): string {
  return chosenZone(option).identifier.replace(/^Etc\/(?=UTC)/, "") || "UTC";
}

/** Each can be called with or without `new`, and has its method bound to it. */
function formatterClass<Options>(
  name: string,
  methodName: string,
  bind: (locales: Locales, options: Options) => (first: never, second?: never) => unknown,
): Function {
  function Formatter(locales?: Locales, given?: Options): object {
    const options = { ...given } as Options;
    const method = bind(locales, options);
    // A first use refuses the locale or the options, if need be.
    method(0 as never);
    const locale = requestedLocale(locales).replace(/-..$/, (region) => region.toUpperCase());
    const zone = name === "DateTimeFormat" ? { timeZone: zoneName((options as Indexable).timeZone) } : {};
    return Object.create((new.target ?? Formatter).prototype, {
      [methodName]: { value: method },
      resolvedOptions: { value: () => ({ locale, ...options, ...zone }) },
    });
  }
  return Object.defineProperty(Formatter, "name", { value: name });
}

export const Collator = formatterClass<Intl.CollatorOptions>(
  "Collator",
  "compare",
  (locales, options) => (left: unknown, right: unknown) => `${left}`.localeCompare(`${right}`, locales, options),
);

/** Text keeps all of its digits, unless it is out of a number's range. */
function exactValue(value: unknown): number | bigint | string {
  if (typeof value === "bigint") return value;
  const number = Number(value);
  const isExact = typeof value === "string" && DECIMAL_LITERAL.test(value.trim());
  return isExact && number !== 0 && Number.isFinite(number) ? value.trim() : number;
}

export const NumberFormat = formatterClass<Intl.NumberFormatOptions>(
  "NumberFormat",
  "format",
  (locales, options) => (value: unknown) => formatNumber(exactValue(value), locales, options),
);

export const DateTimeFormat = formatterClass<Intl.DateTimeFormatOptions>(
  "DateTimeFormat",
  "format",
  (locales, options) => {
    const { hour, minute, second, fractionalSecondDigits, timeStyle } = options;
    const parts = hour || minute || second || fractionalSecondDigits || timeStyle ? Parts.Both : Parts.Date;
    return (time: Date | number = Date.now()) => {
      const date = new Date(Number(time));
      if (Number.isNaN(date.getTime())) throw new RangeError("Invalid time value");
      return formatForLocale(date.getTime(), locales, options, parts);
    };
  },
);
