// The fixed forms of a date as text (ECMA-262, 21.4.4.36 to 21.4.4.43). Every time here is valid.
import { DateField } from "../../../layout/kinds.ts";
import { calendarDayOf, MS_PER_MINUTE, weekdayOf } from "./calendar.ts";
import { localOffset, localZone, longZoneName, toLocal } from "./zone.ts";

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
export const MONTHS = [
  "January",
  "February",
  "March",
  "April",
  "May",
  "June",
  "July",
  "August",
  "September",
  "October",
  "November",
  "December",
];

export function abbreviate(name: string): string {
  return $substring(name, 0, 3);
}

export function pad(value: int, width: int): string {
  const digits = $intToString(value);
  return digits.length >= width ? digits : $substring("000000", 0, width - digits.length) + digits;
}

function yearText(year: int): string {
  return year < 0 ? `-${pad(-year, 4)}` : pad(year, 4);
}

function clockText(time: int): string {
  return `${pad($dateField(time, DateField.Hours), 2)}:${pad($dateField(time, DateField.Minutes), 2)}:${pad($dateField(time, DateField.Seconds), 2)}`;
}

export function offsetText(offset: int, separator: string): string {
  const minutes = ($abs(offset) / MS_PER_MINUTE) | 0;
  return `GMT${offset <= -MS_PER_MINUTE ? "-" : "+"}${pad((minutes / 60) | 0, 2)}${separator}${pad(minutes % 60, 2)}`;
}

export function formatDate(time: int): string {
  const local = toLocal(time);
  const { year, month, day } = calendarDayOf(local);
  return `${abbreviate(WEEKDAYS[weekdayOf(local)])} ${abbreviate(MONTHS[month])} ${pad(day, 2)} ${yearText(year)}`;
}

export function formatTime(time: int): string {
  const offset = localOffset(time);
  return `${clockText(time + offset)} ${offsetText(offset, "")} (${longZoneName(localZone(), time) ?? offsetText(offset, ":")})`;
}

export function formatDateAndTime(time: int): string {
  return `${formatDate(time)} ${formatTime(time)}`;
}

export function formatUtc(time: int): string {
  const { year, month, day } = calendarDayOf(time);
  const weekday = abbreviate(WEEKDAYS[weekdayOf(time)]);
  return `${weekday}, ${pad(day, 2)} ${abbreviate(MONTHS[month])} ${yearText(year)} ${clockText(time)} GMT`;
}

export function formatIso(time: int): string {
  const { year, month, day } = calendarDayOf(time);
  const fullYear = year < 0 ? `-${pad(-year, 6)}` : year > 9999 ? `+${pad(year, 6)}` : pad(year, 4);
  return `${fullYear}-${pad(month + 1, 2)}-${pad(day, 2)}T${clockText(time)}.${pad($dateField(time, DateField.Milliseconds), 3)}Z`;
}
