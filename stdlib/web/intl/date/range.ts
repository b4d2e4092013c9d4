// Writes the span between two times (UTS #35, part 4, 2.6.3). The largest field in which they differ picks a pattern
// such as "MMM d – d, y", whose second half starts where a field comes again. The fallbacks are ICU's.
import { fill, memoize } from "../data.ts";
import { fillParts, literal, type Part } from "../parts.ts";
import { bestPattern } from "./best-pattern.ts";
import { calendarTexts } from "./calendars.ts";
import { Field, fieldsIn, mapFields, type Token, tokensOf, unquote } from "./pattern.ts";
import type { DateSettings } from "./settings.ts";
import { type Moment, PatternWriter } from "./writer.ts";

const INTERVALS = "dateTimeFormats/intervalFormats/";
const [OTHER_FIELD, OTHER_FORM] = [0x1000, 0x100];
/** What CLDR lists each field's pattern under. */
const DIFFERENCES = ["G", "y", "M", "", "d", "aB", "hH", "m"];

function largestDifference(from: Moment, to: Moment): int | undefined {
  const valuesOf = ({ date, hour, minute, second, millisecond }: Moment): unknown[] => {
    const { era, year, relatedYear, month, isLeapMonth, day } = date;
    return [
      era,
      relatedYear ?? year,
      isLeapMonth ? -month : month,
      0,
      day,
      hour < 12,
      hour,
      minute,
      second,
      millisecond,
    ];
  };
  const others = valuesOf(to);
  const field = valuesOf(from).findIndex((value, i) => value !== others[i]);
  return field < 0 ? undefined : field;
}

/** Whether the pattern has only larger fields. */
function ignores(pattern: string, field: int): boolean {
  return fieldsIn(pattern)
    .slice(field === Field.Day ? Field.Weekday : field, Field.Zone)
    .every((run) => run === "");
}

function countOf(letter: string, skeleton: string): int {
  return skeleton.split(letter).length - 1;
}

/** CLDR lists intervals under fewer letters than patterns use. */
function simplified(skeleton: string): string {
  return skeleton.replaceAll("z", "v").replaceAll("k", "H").replaceAll("K", "h").replace(/[ab]/g, "");
}

function distanceBetween(wanted: string, listed: string): int {
  let distance = 0;
  for (const letter of new Set(wanted + listed)) {
    const [a, b] = [countOf(letter, wanted), countOf(letter, listed)];
    distance += a === 0 || b === 0 ? OTHER_FIELD : letter === "M" && a > 2 !== b > 2 ? OTHER_FORM : Math.abs(a - b);
  }
  return distance;
}

function fitWidths(pattern: string, wanted: string, listed: string): string {
  return mapFields(pattern, (text) => {
    const letter = text[0] === "L" ? "M" : text[0];
    const own = ["zv", "Kh", "kH"].find((pair) => pair[1] === letter && wanted.includes(pair[0]))?.[0] ?? text[0];
    const isWidened = countOf(letter, listed) === text.length;
    return own.repeat(Math.max(text.length, isWidened ? countOf(letter, wanted) : 0));
  });
}

function halvesOf(pattern: string): [string, string] {
  const tokens = tokensOf(pattern);
  const repeats = ({ field, text }: Token, i: int): boolean =>
    field >= 0 && tokens.slice(0, i).some((other) => other.text[0] === text[0]);
  const found = tokens.findIndex(repeats);
  const at = found < 0 ? tokens.length : found;
  const textOf = (some: Token[]): string => some.map(({ text }) => text).join("");
  return [textOf(tokens.slice(0, at)), textOf(tokens.slice(at))];
}

/** Each end reaches from the first to the last of the fields that are written twice. */
function markSources(parts: Part[]): Part[] {
  const types = parts.map(({ type }) => type);
  const repeated = [...new Set(types)].filter(
    (type) => type !== "literal" && types.indexOf(type) !== types.lastIndexOf(type),
  );
  const [starts, ends] = [repeated.map((type) => types.indexOf(type)), repeated.map((type) => types.lastIndexOf(type))];
  const within = (places: int[], i: int): boolean => i >= Math.min(...places) && i <= Math.max(...places);
  return parts.map((part, i) => ({
    ...part,
    source: within(starts, i) ? "startRange" : within(ends, i) ? "endRange" : "shared",
  }));
}

export class RangeWriter {
  readonly #settings: DateSettings;
  readonly #runs: string[];
  readonly #date: string;
  readonly #time: string;
  readonly #listed: string[];
  readonly #writerFor = memoize((pattern: string) => new PatternWriter(pattern, this.#settings));

  constructor(settings: DateSettings) {
    this.#settings = settings;
    this.#runs = fieldsIn(settings.pattern);
    this.#date = this.#runs.slice(0, Field.DayPeriod).join("");
    this.#time = this.#runs.slice(Field.DayPeriod).join("");
    const keys = settings.texts.keysUnder(INTERVALS).filter((key) => key.includes("/"));
    this.#listed = [...new Set(keys.map((key) => key.split("/")[0]))];
  }

  parts(from: Moment, to: Moment): Part[] {
    const field = largestDifference(from, to);
    const parts = field === undefined ? [] : markSources(this.#span(from, to, field));
    if (parts.some(({ source }) => source !== "shared")) return parts;
    return markSources(this.#writerFor(this.#settings.pattern).parts(from));
  }

  /** Empty if the two look the same. */
  #span(from: Moment, to: Moment, field: int): Part[] {
    const [date, time] = [this.#date, this.#time];
    const write = (pattern: string, moment: Moment): Part[] => this.#writerFor(pattern).parts(moment);
    const fallback = this.#settings.texts.get(`${INTERVALS}intervalFormatFallback`);
    const both = (skeleton: string): Part[] =>
      fillParts(
        fallback,
        [from, to].map((moment) => write(this.#best(skeleton), moment)),
      );
    if (time && field < Field.DayPeriod)
      return both(this.#addedFields(field) + date + (date ? time : time.replace(/O+/, "")));

    const interval = time ? this.#timeInterval(field) : this.#dateInterval(field);
    if (interval) {
      const [first, second] = halvesOf(date && time ? fill(this.#glue, interval, this.#best(date)) : interval);
      return second ? [...write(first, from), ...write(second, to)] : [];
    }
    if (ignores(date + time, field)) return [];
    if (!date || !time) return both(date + time);
    return fillParts(this.#glue, [both(this.#plainTime), write(this.#best(this.#plainDate), from)], (text) =>
      literal(unquote(text)),
    );
  }

  get #glue(): string {
    return calendarTexts(this.#settings.texts.locale, "gregory").get("dateTimeFormats/medium/standard/pattern");
  }

  /** Intervals know only some widths. */
  get #plainDate(): string {
    return this.#date
      .replace(/(?<!M)MM(?!M)/, "M")
      .replace(/(?<!E)E{2,3}(?!E)/, "E")
      .replace("dd", "d");
  }

  get #plainTime(): string {
    return this.#time.replace(/([hHkKmzv])\1+|O+/g, "$1");
  }

  #best(skeleton: string): string {
    const { texts, symbols } = this.#settings;
    const hour = this.#runs[Field.Hour][0];
    const pattern = bestPattern(texts, `${skeleton}?`, symbols.symbol("decimal"));
    return mapFields(pattern, (text, field) => (field === Field.Hour ? hour.repeat(text.length) : text));
  }

  /** What the skeleton lacks to tell two days apart. */
  #addedFields(field: int): string {
    if (this.#date && (this.#runs[field] || !this.#nearest(this.#plainTime))) return "";
    const largest = this.#date ? field : Math.min(field, Field.Year);
    const added = [Field.Era, Field.Year, Field.Month, Field.Day].filter(
      (each) => each >= largest && !this.#runs[each],
    );
    return added.map((each) => DIFFERENCES[each]).join("");
  }

  /** The nearest skeleton that has intervals, if it has the same fields. */
  #nearest(skeleton: string): string | undefined {
    const distances = this.#listed.map((listed) => distanceBetween(simplified(skeleton), listed));
    const least = Math.min(...distances);
    return least < OTHER_FIELD ? this.#listed[distances.indexOf(least)] : undefined;
  }

  #listedPattern(listed: string, field: int): string | undefined {
    const patterns = Array.from(DIFFERENCES[field] ?? "", (letter) =>
      this.#settings.texts.get(`${INTERVALS}${listed}/${letter}`),
    );
    return patterns.find(Boolean);
  }

  #timeInterval(field: int): string | undefined {
    const skeleton = this.#plainTime;
    const listed = this.#nearest(skeleton);
    if (!listed) return undefined;
    const pattern =
      this.#listedPattern(listed, field) ??
      (field === Field.DayPeriod ? this.#listedPattern(listed, Field.Hour) : undefined);
    return pattern && fitWidths(pattern, skeleton, listed);
  }

  /** Where a skeleton has no pattern for a larger field, it takes that field in. */
  #dateInterval(field: int): string | undefined {
    let skeleton = this.#plainDate;
    let listed = this.#nearest(skeleton);
    if (!listed || field > Field.Day) return undefined;
    const isExact = distanceBetween(skeleton, listed) === 0;
    const steps = field < Field.Month ? [Field.Month, field] : [field];
    for (const step of steps) {
      let pattern = this.#listedPattern(listed, step);
      if (!pattern && !ignores(listed, step)) {
        const wider = DIFFERENCES[step] + skeleton;
        const widerListed: string = DIFFERENCES[step] + listed;
        const isListed: boolean = this.#listedPattern(widerListed, step) !== undefined;
        const found: string | undefined = isListed ? widerListed : isExact ? this.#nearest(widerListed) : undefined;
        pattern = found && this.#listedPattern(found, step);
        if (pattern)
          [skeleton, listed] = [step === field ? skeleton : wider, step === field && isListed ? listed : found!];
      }
      if (step === field) return pattern && fitWidths(pattern, skeleton, listed);
    }
    return undefined;
  }
}
