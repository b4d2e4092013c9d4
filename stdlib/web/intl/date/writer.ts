// Writes a time by a pattern. Each of the pattern's fields is turned into a function once.
import { MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE } from "../../../es/date/calendar.ts";
import { type Dictionary, fill, memoize, nearestIn, table } from "../data.ts";
import type { Part } from "../parts.ts";
import { type CalendarDate, modulo } from "./arithmetic-calendars.ts";
import { CALENDARS } from "./calendars.ts";
import { numeralsFor } from "./numerals.ts";
import { Field, FIELDS, type Token, tokensOf, unquote } from "./pattern.ts";
import type { DateSettings } from "./settings.ts";
import { genericName, isSummerTime, offsetName, specificName } from "./zone-names.ts";

/** A time as a zone and a calendar have it. */
export interface Moment {
  readonly time: int;
  readonly offset: int;
  readonly date: CalendarDate;
  readonly weekday: int;
  readonly hour: int;
  readonly minute: int;
  readonly second: int;
  readonly millisecond: int;
}

type Write = (moment: Moment) => string;

/** By language. A period that is an instant, as noon is, starts and ends at the same hour. */
const dayPeriods = table<Dictionary<[name: string, from: int, before: int][]>>("dayPeriods");

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
const PART_TYPES: Dictionary<string> = { r: "relatedYear", U: "yearName" };

/** @fast */
export function momentOf(time: int, { zone, texts }: DateSettings): Moment {
  const offset = zone.clock.offsetAt(time);
  const days = Math.floor((time + offset) / MS_PER_DAY);
  const clock = time + offset - days * MS_PER_DAY;
  return {
    time,
    offset,
    date: CALENDARS.get(texts.calendar)!(days),
    weekday: modulo(days + 4, 7),
    hour: Math.floor(clock / MS_PER_HOUR),
    minute: Math.floor(clock / MS_PER_MINUTE) % 60,
    second: Math.floor(clock / 1000) % 60,
    millisecond: clock % 1000,
  };
}

function widthOf(length: int): string {
  return ["wide", "narrow", "short"][length - 4] ?? "abbreviated";
}

export class PatternWriter {
  readonly #settings: DateSettings;
  readonly #tokens: Token[];
  readonly #numerals: string;
  readonly #writes: Write[];

  constructor(pattern: string, settings: DateSettings) {
    const { texts, numerals } = settings;
    const namesFirstYear = texts.calendar === "japanese" && texts.locale.startsWith("ja") && pattern.includes("年");
    this.#settings = settings;
    this.#tokens = tokensOf(pattern);
    this.#numerals = (pattern === settings.pattern && numerals) || (namesFirstYear ? "y=jpanyear" : "");
    this.#writes = this.#tokens.map((token) => this.#compile(token));
  }

  /** @fast */
  text(moment: Moment): string {
    const writes = this.#writes;
    let text = "";
    for (let i = 0; i < writes.length; i++) text += writes[i](moment);
    return text;
  }

  parts(moment: Moment): Part[] {
    return this.#tokens.map(({ field, text }, i) => ({
      type: field < 0 ? "literal" : (PART_TYPES[text[0]] ?? FIELDS[field]),
      value: this.#writes[i](moment),
    }));
  }

  #compile({ field, text }: Token): Write {
    const [letter] = text;
    const { length } = text;
    if (field < 0) {
      const between = unquote(text);
      return () => between;
    }
    const number = this.#numberWriter(letter, length);
    switch (field) {
      case Field.Era: {
        const name = this.#names(`eras/${["eraNames", "eraNarrow"][length - 4] ?? "eraAbbr"}`);
        return ({ date }) => name(date.era);
      }
      case Field.Year:
        return this.#yearWriter(letter, length, number);
      case Field.Month:
        return this.#monthWriter(letter === "L" ? "stand-alone" : "format", length, number);
      case Field.Weekday: {
        const name = this.#names(`days/${letter === "c" ? "stand-alone" : "format"}/${widthOf(length)}`);
        return ({ weekday }) => name(WEEKDAYS[weekday]);
      }
      case Field.Day:
        return ({ date }) => number(date.day);
      case Field.DayPeriod:
        return this.#periodWriter(letter, length);
      case Field.Hour: {
        const cycle = letter === "h" || letter === "K" ? 12 : 24;
        const forZero = letter === "h" || letter === "k" ? cycle : 0;
        return ({ hour }) => number(hour % cycle || forZero);
      }
      case Field.Minute:
        return ({ minute }) => number(minute);
      case Field.Second:
        return ({ second }) => number(second);
      case Field.Fraction:
        return ({ millisecond }) => number(Math.floor(millisecond / 10 ** (3 - length)));
      default:
        return (moment) => this.#zoneName(letter, length < 4 ? "short" : "long", moment);
    }
  }

  #names(prefix: string): (key: string | int) => string {
    return memoize((key) => this.#settings.texts.get(`${prefix}/${key}`));
  }

  #numberWriter(letter: string, length: int): (value: int) => string {
    const { symbols } = this.#settings;
    const digits = (value: int): string => symbols.localize(`${value}`.padStart(length, "0"));
    return (
      numeralsFor(this.#numerals, letter) ??
      ((value) => (value < 0 ? symbols.symbol("minusSign") + digits(-value) : digits(value)))
    );
  }

  #yearWriter(letter: string, length: int, number: (value: int) => string): Write {
    if (letter === "r") return ({ date }) => `${date.relatedYear ?? date.year}`;
    if (letter !== "U") return ({ date }) => number(length === 2 ? date.year % 100 : date.year);
    const name = this.#names("cyclicNameSets/years/format/abbreviated");
    return ({ date }) => name(date.year) || number(date.year);
  }

  #monthWriter(context: string, length: int, number: (value: int) => string): Write {
    const { texts } = this.#settings;
    const form = length < 3 ? "numeric/all" : `${context}/${widthOf(length)}`;
    const name = this.#names(`months/${form}`);
    return ({ date }) => {
      const text = length < 3 ? number(date.month) : name(date.monthKey ?? date.month);
      return date.isLeapMonth ? fill(texts.get(`monthPatterns/${form}/leap`), text) : text;
    };
  }

  #periodWriter(letter: string, length: int): Write {
    const name = this.#names(`dayPeriods/format/${widthOf(length)}`);
    const half: Write = ({ hour }) => name(hour < 12 ? "am" : "pm");
    if (letter === "a") return half;
    const periods = nearestIn(dayPeriods(), this.#settings.texts.locale) ?? [];
    const shows = (wanted: int): boolean => this.#tokens.some(({ field }) => field === wanted);
    return (moment) => {
      const { hour, minute, second } = moment;
      const isNoon = hour === 12 && !(minute && shows(Field.Minute)) && !(second && shows(Field.Second));
      const noon = isNoon && periods.some(([period]) => period === "noon") && name("noon");
      const current = periods.find(([, from, before]) => modulo(hour - from, 24) < modulo(before - from, 24));
      return noon || (letter === "B" && current && name(current[0])) || half(moment);
    };
  }

  #zoneName(letter: string, length: "long" | "short", { time, offset }: Moment): string {
    const { zone, texts, symbols } = this.#settings;
    let name: string | undefined;
    if (letter === "z") name = specificName(texts.locale, zone, time, length, isSummerTime(zone, time));
    else if (letter === "v") name = genericName(texts.locale, zone, time, length);
    return name ?? symbols.localize(offsetName(texts.locale, offset, length));
  }
}
