// `toLocaleString` and its kin, as Intl.DateTimeFormat writes dates for en-US.
import { notImplemented } from "../../host/errors.ts";
import { rangeError, typeError } from "../../es/error/create.ts";
import { choice, isAmong, optionsOf, Parts, requireAmericanEnglish } from "../../es/locale.ts";
import {
  calendarDayOf,
  hoursOf,
  makeTime,
  millisecondsOf,
  minutesOf,
  MS_PER_HOUR,
  secondsOf,
  weekdayOf,
} from "../../es/date/calendar.ts";
import { abbreviate, MONTHS, offsetText, pad, WEEKDAYS } from "../../es/date/format.ts";
import { localZone, longZoneName, namedZone, type TimeZone } from "../../es/date/zone.ts";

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
const NUMBER_STYLES = "numeric 2-digit";
const NAME_STYLES = "long short narrow";
const MONTH_STYLES = `${NUMBER_STYLES} ${NAME_STYLES}`;
const LENGTHS = "full long medium short";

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
  choice(options, "calendar", "gregory", "*");
  choice(options, "numberingSystem", "latn", "*");
  choice(options, "era", "", NAME_STYLES);
  choice(options, "dayPeriod", "", NAME_STYLES);
  const layout: Layout = {
    weekday: choice(options, "weekday", NAME_STYLES),
    year: choice(options, "year", NUMBER_STYLES),
    month: choice(options, "month", MONTH_STYLES),
    day: choice(options, "day", NUMBER_STYLES),
    hour: choice(options, "hour", NUMBER_STYLES),
    minute: choice(options, "minute", NUMBER_STYLES),
    second: choice(options, "second", NUMBER_STYLES),
    timeZoneName: choice(options, "timeZoneName", "long short longOffset shortOffset", "longGeneric shortGeneric"),
  };
  const namedDate = layout.weekday || layout.year || layout.month || layout.day ? Parts.Date : 0;
  const namedTime = layout.hour || layout.minute || layout.second || options.fractionalSecondDigits ? Parts.Time : 0;
  if (dateStyle || timeStyle) {
    if (namedDate || namedTime || layout.timeZoneName) throw typeError("Invalid option : option");
    return layoutOfLengths(dateStyle, timeStyle);
  }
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
  const { hour12, fractionalSecondDigits } = options;
  const hourCycle = choice(options, "hourCycle", "h11 h12 h23 h24");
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

/** en-US abbreviates only these zones of North America, and names any other by its offset. */
const SHORT_NAMES = "AST ADT EST EDT CST CDT MST MDT PST PDT AKST AKDT HST HDT";

function zoneText(zone: TimeZone, time: int, style: string): string {
  const offset = zone.offsetAt(time);
  const abbreviation = zone.abbreviationAt(time);
  if (style === "short") {
    const isAmerican = offset <= -3 * MS_PER_HOUR && isAmong(abbreviation, SHORT_NAMES);
    if (isAmerican || abbreviation === "UTC" || abbreviation === "GMT") return abbreviation;
  } else if (style === "long" && abbreviation !== "") {
    const name = longZoneName(zone, time);
    if (name === undefined) throw notImplemented(`The long name of the time zone ${zone.identifier}`);
    return name;
  }
  return $substring(style, 0, 4) === "long" ? offsetText(offset, ":") : shortOffsetText(offset);
}

function fixedZone(identifier: string, offset: int, abbreviation: string): TimeZone {
  return { identifier, offsetAt: () => offset, abbreviationAt: () => abbreviation };
}

/** "+05", "+0530" or "+05:30". */
function zoneOfOffset(text: string): TimeZone | undefined {
  const digits =
    text[3] === ":" ? $substring(text, 1, 3) + $substring(text, 4, text.length) : $substring(text, 1, text.length);
  const number = digits.length === 2 ? +digits * 100 : digits.length === 4 ? +digits : -1;
  if (!(number >= 0 && number < 2400 && number % 100 < 60 && number % 1 === 0)) return undefined;
  const offset = makeTime(number / 100, number % 100, 0, 0) * (text[0] === "-" ? -1 : 1) + 0;
  return fixedZone($substring(offsetText(offset, ":"), 3, 9), offset, "");
}

/** For the option `timeZone`. */
export function chosenZone(option: unknown): TimeZone {
  if (option === undefined) return localZone();
  const name = `${option}`;
  if (isAmong($changeLatinCase(name, true) ?? "", "UTC GMT ETC/UTC ETC/GMT")) return fixedZone("UTC", 0, "UTC");
  const zone = name[0] === "+" || name[0] === "-" ? zoneOfOffset(name) : namedZone(name);
  if (zone === undefined) throw rangeError(`Invalid time zone specified: ${name}`);
  return zone;
}

export function formatForLocale(time: int, locales: unknown, given: unknown, parts: Parts): string {
  requireAmericanEnglish(locales, "Formatting a date");
  const options = optionsOf(given);
  const zone = chosenZone(options.timeZone);
  const offset = zone.offsetAt(time);
  const layout = layoutOf(options, parts);
  const date = dateText(time + offset, layout);
  const clock = clockText(time + offset, layout, options);
  const name = layout.timeZoneName === undefined ? "" : zoneText(zone, time, layout.timeZoneName);
  const isWeekdayAlone = layout.weekday && !layout.month && !layout.day && !layout.year;
  return join(date, layout.month === "long" ? " at " : isWeekdayAlone ? " " : ", ", join(clock, " ", name));
}
