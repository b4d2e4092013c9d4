// The methods that read and write one field of a date (ECMA-262, 21.4.4). Every export is a method of Date.prototype.
import { DateField } from "../../../layout/kinds.ts";
import { isValidTime, MS_PER_MINUTE, timeClip } from "./calendar.ts";
import { fullYear, readField, storeTime, timeOf, writeFields, Zone } from "./fields.ts";
import { localOffset } from "./zone.ts";

export function getFullYear(this: unknown): number {
  return readField(this, Zone.Local, DateField.Year);
}

export function getMonth(this: unknown): number {
  return readField(this, Zone.Local, DateField.Month);
}

export function getDate(this: unknown): number {
  return readField(this, Zone.Local, DateField.Day);
}

export function getDay(this: unknown): number {
  return readField(this, Zone.Local, DateField.Weekday);
}

export function getHours(this: unknown): number {
  return readField(this, Zone.Local, DateField.Hours);
}

export function getMinutes(this: unknown): number {
  return readField(this, Zone.Local, DateField.Minutes);
}

export function getSeconds(this: unknown): number {
  return readField(this, Zone.Local, DateField.Seconds);
}

export function getMilliseconds(this: unknown): number {
  return readField(this, Zone.Local, DateField.Milliseconds);
}

export function getUTCFullYear(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Year);
}

export function getUTCMonth(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Month);
}

export function getUTCDate(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Day);
}

export function getUTCDay(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Weekday);
}

export function getUTCHours(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Hours);
}

export function getUTCMinutes(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Minutes);
}

export function getUTCSeconds(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Seconds);
}

export function getUTCMilliseconds(this: unknown): number {
  return readField(this, Zone.Utc, DateField.Milliseconds);
}

/** @length 3 */
export function setFullYear(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Year, values);
}

/** @length 2 */
export function setMonth(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Month, values);
}

/** @length 1 */
export function setDate(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Day, values);
}

/** @length 4 */
export function setHours(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Hours, values);
}

/** @length 3 */
export function setMinutes(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Minutes, values);
}

/** @length 2 */
export function setSeconds(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Seconds, values);
}

/** @length 1 */
export function setMilliseconds(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Local, DateField.Milliseconds, values);
}

/** @length 3 */
export function setUTCFullYear(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Year, values);
}

/** @length 2 */
export function setUTCMonth(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Month, values);
}

/** @length 1 */
export function setUTCDate(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Day, values);
}

/** @length 4 */
export function setUTCHours(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Hours, values);
}

/** @length 3 */
export function setUTCMinutes(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Minutes, values);
}

/** @length 2 */
export function setUTCSeconds(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Seconds, values);
}

/** @length 1 */
export function setUTCMilliseconds(this: unknown, ...values: unknown[]): number {
  return writeFields(this, Zone.Utc, DateField.Milliseconds, values);
}

export function getTime(this: unknown): number {
  return timeOf(this);
}

export function valueOf(this: unknown): number {
  return timeOf(this);
}

export function setTime(this: unknown, time: unknown): number {
  timeOf(this);
  return storeTime(this, timeClip(+(time as number)));
}

export function getTimezoneOffset(this: unknown): number {
  const time = timeOf(this);
  return isValidTime(time) ? (-localOffset(time) / MS_PER_MINUTE) | 0 : NaN;
}

export function getYear(this: unknown): number {
  return readField(this, Zone.Local, DateField.Year) - 1900;
}

export function setYear(this: unknown, year: unknown): number {
  timeOf(this);
  return writeFields(this, Zone.Local, DateField.Year, [fullYear(+(year as number))]);
}
