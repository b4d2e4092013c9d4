// A date object's time value, which is its one slot, and that value taken apart into fields.
import { DateField, Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { isValidTime, timeClip } from "./calendar.ts";
import { fromLocal, toLocal } from "./zone.ts";

export enum Zone {
  Local,
  Utc,
}

export function timeOf(date: unknown): number {
  if ($kindOf(date) !== Kind.Date) throw typeError("this is not a Date object.");
  return $slot<number>(date, 0);
}

export function storeTime(date: unknown, time: number): number {
  $setSlot(date, 0, time);
  return time;
}

/** @fast */
export function readField(date: unknown, zone: Zone, field: DateField): number {
  const time = timeOf(date);
  return isValidTime(time) ? $dateField(zone === Zone.Local ? toLocal(time) : time, field) : NaN;
}

/** Fields from `first` to `last` come from the values, the first of which is NaN if it is missing. The rest are `shown`'s. @fast */
function fieldAfter(shown: int, field: DateField, first: DateField, last: DateField, values: unknown[]): number {
  const isGiven = field === first || (field > first && field <= last && field - first < values.length);
  if (!isGiven) return $dateField(shown, field);
  return values.length === 0 ? NaN : +(values[field - first] as number);
}

/** The values are converted in order. @fast */
function timeAfter(
  shown: int,
  zone: Zone,
  first: DateField,
  last: DateField,
  values: unknown[],
  isNew: boolean,
): number {
  const year = fieldAfter(shown, DateField.Year, first, last, values);
  const day = $startOfDay(
    isNew ? fullYear(year) : year,
    fieldAfter(shown, DateField.Month, first, last, values),
    fieldAfter(shown, DateField.Day, first, last, values),
  );
  const clock = $makeTime(
    fieldAfter(shown, DateField.Hours, first, last, values),
    fieldAfter(shown, DateField.Minutes, first, last, values),
    fieldAfter(shown, DateField.Seconds, first, last, values),
    fieldAfter(shown, DateField.Milliseconds, first, last, values),
  );
  return timeClip(zone === Zone.Local ? fromLocal(day + clock) : day + clock);
}

/** A setter takes the fields from `first` to the end of the day or of the clock. Only a year revives an invalid date. @fast */
export function writeFields(date: unknown, zone: Zone, first: DateField, values: unknown[]): number {
  const time = timeOf(date);
  const isValid = isValidTime(time);
  const shown = isValid ? (zone === Zone.Local ? toLocal(time) : time) : 0;
  const last = first <= DateField.Day ? DateField.Day : DateField.Milliseconds;
  const written = timeAfter(shown, zone, first, last, values, false);
  return isValid || first === DateField.Year ? storeTime(date, written) : NaN;
}

/** MakeFullYear. */
export function fullYear(year: number): number {
  return year > -1 && year < 100 ? 1900 + (year | 0) : year;
}

/** For the constructor and Date.UTC. */
export function timeOfArguments(values: unknown[], zone: Zone): number {
  return timeAfter(0, zone, DateField.Year, DateField.Milliseconds, values, true);
}
