// The calendars whose months follow the sky or a decree, and so are listed for a span of years.
import { notImplemented } from "../../../host/errors.ts";
import { table } from "../data.ts";
import { type CalendarDate, modulo, tabularIslamic } from "./arithmetic-calendars.ts";

/** A year has a character for each month: its days beyond 28, as a digit, or for a leap month as a letter from "a". */
const observedMonths = table<Record<string, { firstDay: int; years: string[] }>>("observedMonths");

const [FIRST_CHINESE_YEAR, FIRST_ISLAMIC_YEAR] = [1899, 1300];

function listedDate(calendar: string, firstYear: int, days: int): CalendarDate | undefined {
  const { firstDay, years } = observedMonths()[calendar];
  let rest = days - firstDay;
  for (let index = 0; rest >= 0 && index < years.length; index++) {
    let month = 0;
    for (const mark of years[index]) {
      const isLeapMonth = mark >= "a";
      const length = 28 + (parseInt(mark, 16) % 10);
      if (!isLeapMonth) month++;
      if (rest < length) return { era: 0, year: firstYear + index, month, day: rest + 1, isLeapMonth };
      rest -= length;
    }
  }
  return undefined;
}

function listedOrRefused(calendar: string, firstYear: int, days: int): CalendarDate {
  const date = listedDate(calendar, firstYear, days);
  const lastYear = firstYear + observedMonths()[calendar].years.length - 1;
  if (!date) throw notImplemented(`The calendar "${calendar}" outside its years ${firstYear} to ${lastYear}`);
  return date;
}

/** Its years are counted within cycles of sixty. */
export function lunisolar(calendar: "chinese" | "dangi", days: int): CalendarDate {
  const date = listedOrRefused(calendar, FIRST_CHINESE_YEAR, days);
  return { ...date, year: modulo(date.year - 4, 60) + 1, relatedYear: date.year };
}

export function astronomicalIslamic(days: int): CalendarDate {
  return listedOrRefused("islamic", FIRST_ISLAMIC_YEAR, days);
}

export function ummAlQura(days: int): CalendarDate {
  return listedDate("islamic-umalqura", FIRST_ISLAMIC_YEAR, days) ?? tabularIslamic(days);
}
