// Time values (ECMA-262, 21.4.1). runtime/number/calendar.c does the calendar's arithmetic. Months count from 0.
import { DateField } from "../../../layout/kinds.ts";

export const MS_PER_MINUTE = 60_000;
export const MS_PER_HOUR = 3_600_000;
export const MS_PER_DAY = 86_400_000;
export const MAX_TIME = 8.64e15;

export interface CalendarDay {
  year: int;
  month: int;
  day: int;
}

export function calendarDayOf(time: int): CalendarDay {
  return {
    year: $dateField(time, DateField.Year),
    month: $dateField(time, DateField.Month),
    day: $dateField(time, DateField.Day),
  };
}

export function weekdayOf(time: int): int {
  return $dateField(time, DateField.Weekday);
}

export function timeWithinDay(time: int): int {
  return time - $floor(time / MS_PER_DAY) * MS_PER_DAY;
}

/** MakeDay, in milliseconds. */
export function startOfDay(year: number, month: number, day: number): number {
  return $startOfDay(year, month, day);
}

export function timeClip(time: number): number {
  return $abs(time) <= MAX_TIME ? $trunc(time) + 0 : NaN;
}

export function isValidTime(time: number): boolean {
  return time <= MAX_TIME;
}
