// A date object's time value, which is its one slot, and that value taken apart into fields.
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import {
  calendarDayOf,
  hoursOf,
  isValidTime,
  makeTime,
  millisecondsOf,
  minutesOf,
  secondsOf,
  startOfDay,
  timeClip,
  weekdayOf,
} from "./calendar.ts";
import { fromLocal, toLocal } from "./zone.ts";

/** In the order of the constructor's arguments. */
export enum Field {
  Year,
  Month,
  Day,
  Hours,
  Minutes,
  Seconds,
  Milliseconds,
  Weekday,
}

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
export function readField(date: unknown, zone: Zone, field: Field): number {
  const time = timeOf(date);
  if (!isValidTime(time)) return NaN;
  const shown: int = zone === Zone.Local ? toLocal(time) : time;
  if (field === Field.Weekday) return weekdayOf(shown);
  if (field === Field.Hours) return hoursOf(shown);
  if (field === Field.Minutes) return minutesOf(shown);
  if (field === Field.Seconds) return secondsOf(shown);
  if (field === Field.Milliseconds) return millisecondsOf(shown);
  const { year, month, day } = calendarDayOf(shown);
  return field === Field.Year ? year : field === Field.Month ? month : day;
}

function fieldsOf(time: int): number[] {
  const { year, month, day } = calendarDayOf(time);
  return [year, month, day, hoursOf(time), minutesOf(time), secondsOf(time), millisecondsOf(time)];
}

/** The first value is required, so it is NaN if it is missing. */
function overwrite(fields: number[], first: Field, last: Field, values: unknown[]): void {
  fields[first] = NaN;
  for (let i: int = 0; i < values.length && first + i <= last; i++) fields[first + i] = +(values[i] as number);
}

function timeOfFields(fields: number[], zone: Zone): number {
  const time =
    startOfDay(fields[Field.Year], fields[Field.Month], fields[Field.Day]) +
    makeTime(fields[Field.Hours], fields[Field.Minutes], fields[Field.Seconds], fields[Field.Milliseconds]);
  return timeClip(zone === Zone.Local ? fromLocal(time) : time);
}

/** A setter takes the fields from `first` to the end of the day or of the clock. Only a year revives an invalid date. */
export function writeFields(date: unknown, zone: Zone, first: Field, values: unknown[]): number {
  const time = timeOf(date);
  const isValid = isValidTime(time);
  const fields = fieldsOf(isValid ? (zone === Zone.Local ? toLocal(time) : time) : 0);
  overwrite(fields, first, first <= Field.Day ? Field.Day : Field.Milliseconds, values);
  return isValid || first === Field.Year ? storeTime(date, timeOfFields(fields, zone)) : NaN;
}

/** MakeFullYear. */
export function fullYear(year: number): number {
  return year > -1 && year < 100 ? 1900 + (year | 0) : year;
}

/** For the constructor and Date.UTC. */
export function timeOfArguments(values: unknown[], zone: Zone): number {
  const fields = [NaN, 0, 1, 0, 0, 0, 0];
  overwrite(fields, Field.Year, Field.Milliseconds, values);
  fields[Field.Year] = fullYear(fields[Field.Year]);
  return timeOfFields(fields, zone);
}
