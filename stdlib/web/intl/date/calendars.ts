// The calendars by name, and what a locale has for each.
import { memoize, section } from "../data.ts";
import * as arithmetic from "./arithmetic-calendars.ts";
import { astronomicalIslamic, lunisolar, ummAlQura } from "./listed-calendar.ts";

export const CALENDARS = new Map<string, (days: int) => arithmetic.CalendarDate>([
  ["buddhist", arithmetic.buddhist],
  ["chinese", (days) => lunisolar("chinese", days)],
  ["coptic", arithmetic.coptic],
  ["dangi", (days) => lunisolar("dangi", days)],
  ["ethioaa", arithmetic.ethiopicOfTheWorld],
  ["ethiopic", arithmetic.ethiopic],
  ["gregory", arithmetic.gregorian],
  ["hebrew", arithmetic.hebrew],
  ["indian", arithmetic.indian],
  ["islamic", astronomicalIslamic],
  ["islamic-civil", arithmetic.tabularIslamic],
  ["islamic-rgsa", astronomicalIslamic],
  ["islamic-tbla", (days) => arithmetic.tabularIslamic(days, arithmetic.ISLAMIC_EPOCH - 1)],
  ["islamic-umalqura", ummAlQura],
  ["iso8601", arithmetic.gregorian],
  ["japanese", arithmetic.japanese],
  ["persian", arithmetic.persian],
  ["roc", arithmetic.republicOfChina],
]);

const dates = section("dates");
const otherCalendars = section("calendars");

/** A locale's names and patterns for one calendar. */
export class CalendarTexts {
  readonly #section: typeof dates;
  readonly #prefix: string;

  /** "" if there is none. V8 has a plain space where CLDR has a narrow one. */
  readonly get = memoize(
    (key: string) => this.#section.get(this.locale, this.#prefix + key)?.replaceAll("\u202f", " ") ?? "",
  );

  constructor(
    readonly locale: string,
    readonly calendar: string,
  ) {
    this.#section = calendar === "gregory" ? dates : otherCalendars;
    this.#prefix = `${calendar === "gregory" ? "gregorian" : calendar === "ethioaa" ? "ethiopic-amete-alem" : calendar}/`;
  }

  keysUnder(prefix: string): string[] {
    return [...this.#section.entriesUnder(this.locale, this.#prefix + prefix).keys()];
  }

  fieldName(field: string): string {
    return dates.get(this.locale, `fields/${field}/displayName`)!;
  }
}

const byCalendar = memoize((calendar: string) => memoize((locale: string) => new CalendarTexts(locale, calendar)));

export function calendarTexts(locale: string, calendar: string): CalendarTexts {
  return byCalendar(calendar)(locale);
}
