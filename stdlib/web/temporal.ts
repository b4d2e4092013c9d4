// `Temporal`, which is the package temporal-polyfill. That finds zones and calendars through Intl.DateTimeFormat.
import { Intl as intlForTemporal, Temporal, toTemporalInstant } from "temporal-polyfill/full/implementation";
import { supportTemporal } from "./intl/date/temporal-values.ts";
import { withDefaultLocale } from "./intl/locale/default.ts";

const { Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime } = Temporal;
const TYPES = [Instant, PlainDate, PlainDateTime, PlainMonthDay, PlainTime, PlainYearMonth, ZonedDateTime];

supportTemporal({
  isValue: (value) => TYPES.some((type) => value instanceof type),
  newFormat: (locale, options) => new intlForTemporal.DateTimeFormat(locale, options),
});

// The package writes a duration's numbers in the default locale, whose digits may not be ASCII.
const { toString, toJSON } = Temporal.Duration.prototype;
Object.assign(Temporal.Duration.prototype, {
  toString(this: unknown, options: object | undefined = undefined): string {
    return withDefaultLocale("en-US", () => toString.call(this, options));
  },
  toJSON(this: unknown): string {
    return withDefaultLocale("en-US", () => toJSON.call(this));
  },
});

export { Temporal };

export function instantOfDate(date: Date): object {
  return toTemporalInstant.call(date);
}
