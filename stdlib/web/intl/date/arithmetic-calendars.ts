// The calendars that follow a formula. Each takes the count of days since 1970, and numbers its eras as CLDR does.
import { calendarDayOf, MS_PER_DAY, startOfDay } from "../../../es/date/calendar.ts";
import { table } from "../data.ts";

export interface CalendarDate {
  readonly era: int;
  readonly year: int;
  /** From 1. */
  readonly month: int;
  readonly day: int;
  /** What CLDR lists the month's name under, if that is not its number. */
  readonly monthKey?: string;
  /** In the Chinese calendar, a month that repeats the one before, and the Gregorian year in which the year began. */
  readonly isLeapMonth?: boolean;
  readonly relatedYear?: int;
}

/** The first day of each calendar. */
const [JULIAN_MARCH_OF_YEAR_0, GREGORIAN_REFORM] = [-719_470, -141_427];
const [COPTIC_EPOCH, ETHIOPIC_EPOCH, PERSIAN_EPOCH, HEBREW_EPOCH] = [-615_558, -716_367, -492_268, -2_092_590];
export const ISLAMIC_EPOCH = -492_148;

const japaneseEras = table<[era: int, year: int, month: int, day: int][]>("japaneseEras");

function quotient(dividend: number, divisor: number): int {
  return Math.floor(dividend / divisor);
}

export function modulo(dividend: int, divisor: int): int {
  return dividend - divisor * quotient(dividend, divisor);
}

/** Era 0 counts backwards. */
function inTwoEras(year: int, month: int, day: int): CalendarDate {
  return year > 0 ? { era: 1, year, month, day } : { era: 0, year: 1 - year, month, day };
}

/** @fast */
export function gregorian(days: int): CalendarDate {
  const { year, month, day } = calendarDayOf(days * MS_PER_DAY);
  return inTwoEras(year, month + 1, day);
}

/** ICU bases the other solar calendars on Julian dates until 1582. */
function julianOrGregorian(days: int): [year: int, month: int, day: int] {
  if (days >= GREGORIAN_REFORM) {
    const { year, month, day } = calendarDayOf(days * MS_PER_DAY);
    return [year, month + 1, day];
  }
  const year = quotient(4 * (days - JULIAN_MARCH_OF_YEAR_0) + 3, 1461);
  const dayOfYear = days - JULIAN_MARCH_OF_YEAR_0 - quotient(1461 * year, 4);
  const fromMarch = quotient(5 * dayOfYear + 2, 153);
  return [year + Number(fromMarch >= 10), ((fromMarch + 2) % 12) + 1, dayOfYear - quotient(153 * fromMarch + 2, 5) + 1];
}

export function buddhist(days: int): CalendarDate {
  const [year, month, day] = julianOrGregorian(days);
  return { era: 0, year: year + 543, month, day };
}

export function republicOfChina(days: int): CalendarDate {
  const [year, month, day] = julianOrGregorian(days);
  return inTwoEras(year - 1911, month, day);
}

export function japanese(days: int): CalendarDate {
  const [year, month, day] = julianOrGregorian(days);
  const eras = japaneseEras();
  const [era, firstYear] = eras.findLast(([, y, m, d]) => (year - y || month - m || day - d) >= 0) ?? eras[0];
  return { era, year: year - firstYear + 1, month, day };
}

/** Twelve months of thirty days, and a short one. */
function alexandrian(elapsed: int): [year: int, month: int, day: int] {
  const past = quotient(4 * elapsed + 2, 1461);
  const dayOfYear = elapsed - quotient(1461 * past + 1, 4);
  return [past + 1, quotient(dayOfYear, 30) + 1, (dayOfYear % 30) + 1];
}

export function coptic(days: int): CalendarDate {
  return inTwoEras(...alexandrian(days - COPTIC_EPOCH));
}

export function ethiopicOfTheWorld(days: int): CalendarDate {
  const [year, month, day] = alexandrian(days - ETHIOPIC_EPOCH);
  return { era: 0, year: year + 5500, month, day };
}

export function ethiopic(days: int): CalendarDate {
  const [year, month, day] = alexandrian(days - ETHIOPIC_EPOCH);
  return year > 0 ? { era: 1, year, month, day } : ethiopicOfTheWorld(days);
}

/** `lengths` are those of the year's months. */
function withinYear(year: int, dayOfYear: int, lengths: readonly int[]): CalendarDate {
  let [month, rest] = [0, dayOfYear];
  while (rest >= lengths[month]) rest -= lengths[month++];
  return { era: 0, year, month: month + 1, day: rest + 1 };
}

export function indian(days: int): CalendarDate {
  const newYear = (year: int): int => startOfDay(year, 0, 81) / MS_PER_DAY;
  const current = calendarDayOf(days * MS_PER_DAY).year;
  const year = days < newYear(current) ? current - 1 : current;
  const first = newYear(year + 1) - newYear(year) - 335;
  return withinYear(year - 78, days - newYear(year), [first, 31, 31, 31, 31, 31, 30, 30, 30, 30, 30, 30]);
}

export function persian(days: int): CalendarDate {
  const elapsed = days - PERSIAN_EPOCH;
  const year = 1 + quotient(33 * elapsed + 3, 12_053);
  const dayOfYear = elapsed - 365 * (year - 1) - quotient(8 * year + 21, 33);
  return withinYear(year, dayOfYear, [31, 31, 31, 31, 31, 31, 30, 30, 30, 30, 30, 30]);
}

export function tabularIslamic(days: int, epoch = ISLAMIC_EPOCH): CalendarDate {
  const year = quotient(30 * (days - epoch) + 10_646, 10_631);
  const dayOfYear = days - epoch - (year - 1) * 354 - quotient(3 + 11 * year, 30);
  return withinYear(year, dayOfYear, [30, 29, 30, 29, 30, 29, 30, 29, 30, 29, 30, 30]);
}

/** The day of the mean new moon, put off if it falls on a Sunday, a Wednesday or a Friday. */
function hebrewNewMoon(year: int): int {
  const months = quotient(235 * year - 234, 19);
  const day = 29 * months + quotient(12_084 + 13_753 * months, 25_920);
  return modulo(3 * (day + 1), 7) < 3 ? day + 1 : day;
}

/** It is put off further where a year would have a length that is not allowed. */
function hebrewNewYear(year: int): int {
  const [previous, current, next] = [year - 1, year, year + 1].map(hebrewNewMoon);
  return HEBREW_EPOCH + current + (next - current === 356 ? 2 : current - previous === 382 ? 1 : 0);
}

export function hebrew(days: int): CalendarDate {
  let year = quotient(days - HEBREW_EPOCH, 365.2468) + 2;
  while (hebrewNewYear(year) > days) year--;
  const length = hebrewNewYear(year + 1) - hebrewNewYear(year);
  const isLeap = length > 360;
  const [heshvan, kislev] = [length % 10 === 5 ? 30 : 29, length % 10 === 3 ? 29 : 30];
  const lengths = [30, heshvan, kislev, 29, 30, isLeap ? 30 : 0, 29, 30, 29, 30, 29, 30, 29];
  const { month, day } = withinYear(year, days - hebrewNewYear(year), lengths);
  const monthKey = month === 7 && isLeap ? "7-leap" : `${month}`;
  return { era: 0, year, month: month > 6 && !isLeap ? month - 1 : month, day, monthKey };
}
