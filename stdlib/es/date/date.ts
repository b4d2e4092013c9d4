// Date (ECMA-262, 21.4).
import { Attr, Kind } from "../../../layout/kinds.ts";
import { describe, rangeError, typeError } from "../error/create.ts";
import { isFiniteNumber } from "../number/global-functions.ts";
import {
  isObject,
  ordinaryToPrimitive,
  prototypeFor,
  requireKind,
  toObject,
  toPrimitive,
  wrapPrimitive,
} from "../operations.ts";
import { symbolToPrimitive } from "../symbol/well-known.ts";
import { callPart } from "../../host/parts.ts";
import { Parts } from "../locale.ts";
import * as accessors from "./accessors.ts";
import { isValidTime, timeClip } from "./calendar.ts";
import { timeOf, timeOfArguments, Zone } from "./fields.ts";
import { formatDate, formatDateAndTime, formatIso, formatTime, formatUtc } from "./format.ts";
import { parseDate } from "./parse.ts";

const INVALID = "Invalid Date";

function show(date: unknown, method: string, format: (time: int) => string): string {
  requireKind(date, Kind.Date, method);
  const time = timeOf(date);
  return isValidTime(time) ? format(time) : INVALID;
}

function showForLocale(date: unknown, method: string, locales: unknown, options: unknown, parts: Parts): string {
  return show(
    date,
    `Date.prototype.${method}`,
    (time) => callPart(`.${method}`, [time, locales, options, parts]) as string,
  );
}

function toUTCString(this: unknown): string {
  return show(this, "Date.prototype.toUTCString", formatUtc);
}

/** @name [Symbol.toPrimitive] @fast */
function dateToPrimitive(this: unknown, hint: unknown): unknown {
  if (!isObject(this))
    throw typeError(`Method Date.prototype [ @@toPrimitive ] called on incompatible receiver ${describe(this)}`);
  if (hint !== "string" && hint !== "default" && hint !== "number") throw typeError(`Invalid hint: ${describe(hint)}`);
  return ordinaryToPrimitive(this, hint === "number" ? hint : "string");
}

/** @fast */
function timeOfValue(value: unknown): number {
  if ($kindOf(value) === Kind.Date) return timeOf(value);
  const primitive = toPrimitive(value, "default");
  return typeof primitive === "string" ? parseDate(primitive) : timeClip(+(primitive as number));
}

export const DatePrototype: object = $builtinObject({
  properties: {
    constructor: () => DateConstructor,
    toString(this: unknown): string {
      return show(this, "Date.prototype.toString", formatDateAndTime);
    },
    toDateString(this: unknown): string {
      return show(this, "Date.prototype.toDateString", formatDate);
    },
    toTimeString(this: unknown): string {
      return show(this, "Date.prototype.toTimeString", formatTime);
    },
    toISOString(this: unknown): string {
      const text = show(this, "Date.prototype.toISOString", formatIso);
      if (text === INVALID) throw rangeError("Invalid time value");
      return text;
    },
    toUTCString,
    toGMTString: toUTCString,
    ...accessors,
    toJSON(this: unknown, _key: unknown): unknown {
      const object = toObject(this);
      const time = toPrimitive(object, "number");
      if (typeof time === "number" && !isFiniteNumber(time)) return null;
      const method = object.toISOString;
      if (typeof method !== "function") throw typeError("toISOString is not a function");
      return $call0(method, object);
    },
    toLocaleString(this: unknown, locales?: unknown, options?: unknown): string {
      return showForLocale(this, "toLocaleString", locales, options, Parts.Both);
    },
    toLocaleDateString(this: unknown, locales?: unknown, options?: unknown): string {
      return showForLocale(this, "toLocaleDateString", locales, options, Parts.Date);
    },
    toLocaleTimeString(this: unknown, locales?: unknown, options?: unknown): string {
      return showForLocale(this, "toLocaleTimeString", locales, options, Parts.Time);
    },
    toTemporalInstant(this: unknown): unknown {
      return callPart(".toTemporalInstant", [this]);
    },
    [symbolToPrimitive]: $withAttrs(Attr.Configurable, dateToPrimitive),
  },
});

export const DateConstructor: object = $builtinFunction({
  name: "Date",
  length: 7,
  prototype: DatePrototype,
  call(): string {
    return formatDateAndTime($currentTime());
  },
  /** @fast */
  construct(this: unknown, ...values: unknown[]): object {
    const time =
      values.length === 0
        ? $currentTime()
        : values.length === 1
          ? timeOfValue(values[0])
          : timeOfArguments(values, Zone.Local);
    return wrapPrimitive(Kind.Date, prototypeFor(this, DatePrototype), time);
  },
  properties: {
    now(): number {
      return $currentTime();
    },
    parse(text: unknown): number {
      return parseDate(`${text}`);
    },
    /** @length 7 */
    UTC(...values: unknown[]): number {
      return timeOfArguments(values, Zone.Utc);
    },
  },
});
