// The options of Intl.DateTimeFormat (ECMA-402, 11.1), and the pattern that they come to.
import { Parts } from "../../../es/locale.ts";
import { numberingSystemOf, regionOf } from "../data.ts";
import { forRegion, HOUR_CYCLES, type HourCycle, preferences, preferredHourCycle } from "../locale/preferences.ts";
import { requestedLocales, resolveLocale } from "../locale/resolve.ts";
import { numberingSetting, type Symbols, symbolsOf } from "../number/symbols.ts";
import { Options } from "../options.ts";
import { bestPattern, joinDateAndTime, LENGTHS } from "./best-pattern.ts";
import { CALENDARS, type CalendarTexts, calendarTexts } from "./calendars.ts";
import { Field, fieldsIn, mapFields } from "./pattern.ts";
import { systemZone, type Zone, zoneNamed } from "./time-zone.ts";

export interface DateSettings {
  readonly locale: string;
  readonly texts: CalendarTexts;
  readonly symbols: Symbols;
  readonly zone: Zone;
  readonly hourCycle: HourCycle;
  readonly dateStyle: string | undefined;
  readonly timeStyle: string | undefined;
  /** The fields that the options name. */
  readonly skeleton: string;
  readonly pattern: string;
  /** Other numerals for some fields of the pattern, such as "d=hanidays". */
  readonly numerals: string;
}

const HOUR_LETTERS = { h11: "K", h12: "h", h23: "H", h24: "k" };

function named(letter: string): Record<string, string> {
  return { narrow: letter.repeat(5), long: letter.repeat(4), short: letter };
}

function numbered(letter: string): Record<string, string> {
  return { "2-digit": letter + letter, numeric: letter };
}

/** In the order in which they are read, each with the run of letters for each of its values. */
export const COMPONENTS: [name: string, field: int, runs: Record<string, string>][] = [
  ["weekday", Field.Weekday, named("E")],
  ["era", Field.Era, named("G")],
  ["year", Field.Year, numbered("y")],
  ["month", Field.Month, { ...numbered("M"), ...named("M"), short: "MMM" }],
  ["day", Field.Day, numbered("d")],
  ["dayPeriod", Field.DayPeriod, named("B")],
  ["hour", Field.Hour, numbered("h")],
  ["minute", Field.Minute, numbered("m")],
  ["second", Field.Second, numbered("s")],
  ["fractionalSecondDigits", Field.Fraction, {}],
  [
    "timeZoneName",
    Field.Zone,
    { long: "zzzz", short: "z", longOffset: "OOOO", shortOffset: "O", longGeneric: "vvvv", shortGeneric: "v" },
  ],
];
const COMPONENT_VALUES = COMPONENTS.map(([, , runs]) => Object.keys(runs));

function readSkeleton(options: Options): string {
  let skeleton = "";
  COMPONENTS.forEach(([name, field, runs], index) => {
    if (field === Field.Fraction) skeleton += "S".repeat(options.integer(name, 1, 3) ?? 0);
    else skeleton += runs[options.choice(name, COMPONENT_VALUES[index])!] ?? "";
  });
  return skeleton;
}

function withDefaults(skeleton: string, required: Parts, defaults: Parts): string {
  const isEnough =
    (required & Parts.Date && /[EyMd]/.test(skeleton)) || (required & Parts.Time && /[BhmsS]/.test(skeleton));
  return isEnough ? skeleton : skeleton + (defaults & Parts.Date ? "yMd" : "") + (defaults & Parts.Time ? "hms" : "");
}

function patternFor(texts: CalendarTexts, symbols: Symbols, skeleton: string, hourCycle: HourCycle): string {
  const letter = HOUR_LETTERS[hourCycle];
  const pattern = bestPattern(texts, skeleton.replace(/[hHkK]/g, letter), symbols.symbol("decimal"));
  return mapFields(pattern, (text, field) => (field === Field.Hour ? letter.repeat(text.length) : text));
}

function stylePattern(settings: Omit<DateSettings, "pattern" | "numerals">): [pattern: string, numerals: string] {
  const { texts, symbols, hourCycle, dateStyle, timeStyle } = settings;
  const [date, numerals = ""] = dateStyle ? texts.get(`dateFormats/${dateStyle}/pattern`).split("\t") : [""];
  if (!timeStyle) return [date, numerals];
  const [time] = texts.get(`timeFormats/${timeStyle}/pattern`).split("\t");
  const pattern = dateStyle ? joinDateAndTime(texts, dateStyle, date, time) : time;
  const runs = fieldsIn(pattern);
  if (runs[Field.Hour][0] === HOUR_LETTERS[hourCycle]) return [pattern, numerals];
  return [patternFor(texts, symbols, runs.with(Field.DayPeriod, "").join(""), hourCycle), ""];
}

/** If the options name none of the `required` parts, the `defaults` are shown. */
export function readDateSettings(
  locales: unknown,
  given: unknown,
  owner: string,
  required: Parts,
  defaults: Parts,
): DateSettings {
  const requested = requestedLocales(locales);
  const options = Options.coerced(given, owner);
  options.checkMatcher();
  const calendarOption = options.keyword("calendar");
  const numbering = numberingSetting(options.keyword("numberingSystem"));
  const hour12 = options.flag("hour12");
  const cycleOption = options.choice("hourCycle", HOUR_CYCLES);
  const { locale, dataLocale, values } = resolveLocale(requested, [
    { key: "ca", option: calendarOption, accepts: (name) => CALENDARS.has(name) },
    {
      key: "hc",
      option: hour12 === undefined ? cycleOption : null,
      accepts: (name) => HOUR_CYCLES.includes(name as HourCycle),
    },
    numbering,
  ]);
  const region = regionOf(dataLocale);
  const texts = calendarTexts(dataLocale, values[0] ?? forRegion(preferences().calendars, region)[0]);
  const symbols = symbolsOf(dataLocale, values[2] ?? numberingSystemOf(dataLocale));
  const usualCycle = (values[1] as HourCycle | undefined) ?? preferredHourCycle(dataLocale.split("-")[0], region);
  const hourCycle = hour12 === undefined ? usualCycle : !hour12 ? "h23" : dataLocale.endsWith("-JP") ? "h11" : "h12";
  const zoneName = options.text("timeZone");
  const zone = zoneName === undefined ? systemZone() : zoneNamed(zoneName);
  const skeleton = readSkeleton(options);
  options.choice("formatMatcher", ["basic", "best fit"]);
  const dateStyle = options.choice("dateStyle", LENGTHS);
  const timeStyle = options.choice("timeStyle", LENGTHS);

  const settings = { locale, texts, symbols, zone, hourCycle, dateStyle, timeStyle, skeleton };
  if (!dateStyle && !timeStyle)
    return {
      ...settings,
      pattern: patternFor(texts, symbols, withDefaults(skeleton, required, defaults), hourCycle),
      numerals: "",
    };
  if (skeleton) throw new TypeError("Invalid option : option");
  if (timeStyle && required === Parts.Date) throw new TypeError("Invalid option : timeStyle");
  if (dateStyle && required === Parts.Time) throw new TypeError("Invalid option : dateStyle");
  const [pattern, numerals] = stylePattern(settings);
  return { ...settings, pattern, numerals };
}
