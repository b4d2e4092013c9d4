// Time values and the proleptic Gregorian calendar (ECMA-262, 21.4.1). Months count from 0.

const MS_PER_SECOND = 1000;
export const MS_PER_MINUTE = 60_000;
export const MS_PER_HOUR = 3_600_000;
export const MS_PER_DAY = 86_400_000;
export const MAX_TIME = 8.64e15;

// The arithmetic takes years to start in March, which puts the leap day last. An era is 400 of them.
const DAYS_PER_ERA = 146_097;
const DAYS_FROM_YEAR_ZERO_TO_EPOCH = 719_468;
/** V8's bounds, well outside the range of dates. */
const MAX_YEAR = 1e6;
const MAX_MONTH = 1e7;

export interface CalendarDay {
  year: int;
  month: int;
  day: int;
}

function floorDivide(dividend: int, divisor: int): int {
  return $floor(dividend / divisor);
}

function modulo(dividend: int, divisor: int): int {
  return dividend - floorDivide(dividend, divisor) * divisor;
}

function daysBeforeYear(yearOfEra: int): int {
  return yearOfEra * 365 + (yearOfEra >> 2) - ((yearOfEra / 100) | 0);
}

function daysBeforeMonth(monthFromMarch: int): int {
  return ((153 * monthFromMarch + 2) / 5) | 0;
}

/** @fast */
export function calendarDayOf(time: int): CalendarDay {
  const days = floorDivide(time, MS_PER_DAY) + DAYS_FROM_YEAR_ZERO_TO_EPOCH;
  const era = floorDivide(days, DAYS_PER_ERA);
  const dayOfEra = days - era * DAYS_PER_ERA;
  const leapDays = ((dayOfEra / 1460) | 0) - ((dayOfEra / 36_524) | 0) + (dayOfEra === DAYS_PER_ERA - 1 ? 1 : 0);
  const yearOfEra = ((dayOfEra - leapDays) / 365) | 0;
  const dayOfYear = dayOfEra - daysBeforeYear(yearOfEra);
  const monthFromMarch = ((5 * dayOfYear + 2) / 153) | 0;
  return {
    year: era * 400 + yearOfEra + (monthFromMarch < 10 ? 0 : 1),
    month: (monthFromMarch + 2) % 12,
    day: dayOfYear - daysBeforeMonth(monthFromMarch) + 1,
  };
}

export function weekdayOf(time: int): int {
  return modulo(floorDivide(time, MS_PER_DAY) + 4, 7);
}

export function timeWithinDay(time: int): int {
  return modulo(time, MS_PER_DAY);
}

export function hoursOf(time: int): int {
  return (timeWithinDay(time) / MS_PER_HOUR) | 0;
}

export function minutesOf(time: int): int {
  return ((timeWithinDay(time) / MS_PER_MINUTE) | 0) % 60;
}

export function secondsOf(time: int): int {
  return ((timeWithinDay(time) / MS_PER_SECOND) | 0) % 60;
}

export function millisecondsOf(time: int): int {
  return timeWithinDay(time) % MS_PER_SECOND;
}

// A field that is not finite makes a result that is not either, and `timeClip` turns that into NaN.

/** MakeDay, in milliseconds. */
export function startOfDay(year: number, month: number, day: number): number {
  if (!($abs(year) <= MAX_YEAR && $abs(month) <= MAX_MONTH)) return NaN;
  const months: int = (year | 0) * 12 + (month | 0) - 2;
  const era = floorDivide(months, 4800);
  const monthOfEra = months - era * 4800;
  const days = era * DAYS_PER_ERA + daysBeforeYear((monthOfEra / 12) | 0) + daysBeforeMonth(monthOfEra % 12);
  return (days - DAYS_FROM_YEAR_ZERO_TO_EPOCH - 1 + $trunc(day)) * MS_PER_DAY;
}

export function makeTime(hours: number, minutes: number, seconds: number, milliseconds: number): number {
  return (
    $trunc(hours) * MS_PER_HOUR +
    $trunc(minutes) * MS_PER_MINUTE +
    $trunc(seconds) * MS_PER_SECOND +
    $trunc(milliseconds)
  );
}

export function timeClip(time: number): number {
  return $abs(time) <= MAX_TIME ? $trunc(time) + 0 : NaN;
}

export function isValidTime(time: number): boolean {
  return time <= MAX_TIME;
}
