// `toLocaleString` and its kin, as Intl.DateTimeFormat writes dates for en-US.
import { rangeError, typeError } from "../error/create.ts";
import { isNaN } from "../number/global-functions.ts";
import { toObject } from "../operations.ts";
import { calendarDayOf, hoursOf, millisecondsOf, minutesOf, MS_PER_HOUR, secondsOf, weekdayOf } from "./calendar.ts";
import { abbreviate, MONTHS, offsetText, pad, WEEKDAYS } from "./format.ts";
import { longZoneName } from "./zone.ts";

/** Which fields a method shows when the options name none. */
export enum Parts {
  Date = 1,
  Time = 2,
  Both = 3,
}

/** How to show each field; undefined leaves it out. */
interface Layout {
  weekday?: string;
  year?: string;
  month?: string;
  day?: string;
  hour?: string;
  minute?: string;
  second?: string;
  timeZoneName?: string;
}

const NUMERIC = "numeric";
const TWO_DIGIT = "2-digit";
const NUMBER_STYLES = [NUMERIC, TWO_DIGIT];
const NAME_STYLES = ["long", "short", "narrow"];
const MONTH_STYLES = [NUMERIC, TWO_DIGIT, "long", "short", "narrow"];
const ZONE_STYLES = ["long", "short", "longOffset", "shortOffset", "longGeneric", "shortGeneric"];
const LENGTHS = ["full", "long", "medium", "short"];

function choice(options: Indexable, name: string, allowed: string[]): string | undefined {
  const value = options[name];
  if (value === undefined) return undefined;
  const text = `${value}`;
  for (let i: int = 0; i < allowed.length; i++) if (allowed[i] === text) return text;
  throw rangeError(`Value ${text} out of range for Date.prototype.toLocaleString options property ${name}`);
}

function layoutOfLengths(date: string | undefined, time: string | undefined): Layout {
  return {
    weekday: date === "full" ? "long" : undefined,
    year: date && (date === "short" ? TWO_DIGIT : NUMERIC),
    month: date && (date === "short" ? NUMERIC : date === "medium" ? "short" : "long"),
    day: date && NUMERIC,
    hour: time && NUMERIC,
    minute: time && NUMERIC,
    second: time === "short" ? undefined : time && NUMERIC,
    timeZoneName: time === "full" ? "long" : time === "long" ? "short" : undefined,
  };
}

function layoutOf(options: Indexable, parts: Parts): Layout {
  const dateStyle = choice(options, "dateStyle", LENGTHS);
  const timeStyle = choice(options, "timeStyle", LENGTHS);
  if (dateStyle && parts === Parts.Time) throw typeError("Invalid option : dateStyle");
  if (timeStyle && parts === Parts.Date) throw typeError("Invalid option : timeStyle");
  if (dateStyle || timeStyle) return layoutOfLengths(dateStyle, timeStyle);
  const layout: Layout = {
    weekday: choice(options, "weekday", NAME_STYLES),
    year: choice(options, "year", NUMBER_STYLES),
    month: choice(options, "month", MONTH_STYLES),
    day: choice(options, "day", NUMBER_STYLES),
    hour: choice(options, "hour", NUMBER_STYLES),
    minute: choice(options, "minute", NUMBER_STYLES),
    second: choice(options, "second", NUMBER_STYLES),
    timeZoneName: choice(options, "timeZoneName", ZONE_STYLES),
  };
  const namedDate = layout.weekday || layout.year || layout.month || layout.day ? Parts.Date : 0;
  const namedTime = layout.hour || layout.minute || layout.second ? Parts.Time : 0;
  if ((namedDate | namedTime) & parts) return layout;
  if (parts & Parts.Date) layout.year = layout.month = layout.day = NUMERIC;
  if (parts & Parts.Time) layout.hour = layout.minute = layout.second = NUMERIC;
  return layout;
}

function join(left: string, separator: string, right: string): string {
  return left && right ? left + separator + right : left + right;
}

function numberText(value: int, style: string | undefined): string {
  return style === undefined ? "" : style === TWO_DIGIT ? pad(value % 100, 2) : `${value}`;
}

function nameText(name: string, style: string | undefined): string {
  return style === undefined ? "" : style === "long" ? name : style === "short" ? abbreviate(name) : name[0];
}

function dateText(local: int, layout: Layout): string {
  const { year, month, day } = calendarDayOf(local);
  const yearText = numberText(year > 0 ? year : 1 - year, layout.year);
  const dayText = numberText(day, layout.day);
  const weekday = nameText(WEEKDAYS[weekdayOf(local)], layout.weekday);
  if (layout.month === undefined) return join(join(dayText, " ", yearText), " ", weekday);
  if (layout.month === NUMERIC || layout.month === TWO_DIGIT)
    return join(weekday, ", ", join(join(numberText(month + 1, layout.month), "/", dayText), "/", yearText));
  const monthAndDay = join(nameText(MONTHS[month], layout.month), " ", dayText);
  return join(weekday, ", ", join(monthAndDay, dayText ? ", " : " ", yearText));
}

function clockText(local: int, { hour, minute, second }: Layout, options: Indexable): string {
  const { hour12, hourCycle, fractionalSecondDigits } = options;
  const cycle = hour12 === undefined ? (hourCycle ?? "h12") : hour12 ? "h12" : "h23";
  const hasHalves = cycle === "h11" || cycle === "h12";
  const period = hasHalves ? 12 : 24;
  const hours = hoursOf(local) % period || (cycle === "h12" || cycle === "h24" ? period : 0);
  let text = numberText(hours, hour && (hasHalves ? hour : TWO_DIGIT));
  text = join(text, ":", numberText(minutesOf(local), minute && (hour || second ? TWO_DIGIT : NUMERIC)));
  text = join(text, ":", numberText(secondsOf(local), second && (text ? TWO_DIGIT : NUMERIC)));
  if (fractionalSecondDigits !== undefined) {
    const count = +(fractionalSecondDigits as number);
    if (!(count >= 1 && count <= 3)) throw rangeError("fractionalSecondDigits value is out of range.");
    text = join(text, ".", $substring(pad(millisecondsOf(local), 3), 0, count | 0));
  }
  return hour && hasHalves ? `${text} ${hoursOf(local) < 12 ? "AM" : "PM"}` : text;
}

function shortOffsetText(offset: int): string {
  const size = $abs(offset);
  return `GMT${offset < 0 ? "-" : "+"}${hoursOf(size)}${minutesOf(size) === 0 ? "" : `:${pad(minutesOf(size), 2)}`}`;
}

/** en-US abbreviates only the zones of North America. A zone other than the local one is named by its offset. */
function zoneText(time: int, offset: int, zone: string | undefined, style: string): string {
  if (style === "long") {
    const name = zone === "UTC" ? "Coordinated Universal Time" : zone === undefined ? longZoneName(time) : undefined;
    if (name !== undefined) return name;
  } else if (style === "short") {
    const name = zone === "UTC" ? zone : zone === undefined ? $localZoneAbbreviation(time) : "";
    const isAmerican = offset <= -4 * MS_PER_HOUR && name[name.length - 1] === "T";
    if (isAmerican || name === "UTC" || name === "GMT") return name;
  }
  return $substring(style, 0, 4) === "long" ? offsetText(offset, ":") : shortOffsetText(offset);
}

function canonicalZone(zone: string): string {
  const name = $changeLatinCase(zone, true);
  return name === "UTC" || name === "GMT" || name === "ETC/UTC" || name === "ETC/GMT" ? "UTC" : zone;
}

function offsetIn(zone: string | undefined, time: int): int {
  if (zone === undefined) return $localOffset(time);
  if (zone === "UTC") return 0;
  const offset = $offsetInZone(zone, time);
  if (isNaN(offset)) throw rangeError(`Invalid time zone specified: ${zone}`);
  return offset;
}

export function formatForLocale(time: int, given: unknown, parts: Parts): string {
  const options = given === undefined ? ($createObject(null) as Indexable) : toObject(given);
  const { timeZone } = options;
  const zone = timeZone === undefined ? undefined : canonicalZone(`${timeZone}`);
  const offset = offsetIn(zone, time);
  const layout = layoutOf(options, parts);
  const date = dateText(time + offset, layout);
  const clock = clockText(time + offset, layout, options);
  const name = layout.timeZoneName === undefined ? "" : zoneText(time, offset, zone, layout.timeZoneName);
  const isWeekdayAlone = layout.weekday && !layout.month && !layout.day && !layout.year;
  return join(date, layout.month === "long" ? " at " : isWeekdayAlone ? " " : ", ", join(clock, " ", name));
}
