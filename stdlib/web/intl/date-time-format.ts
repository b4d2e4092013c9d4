// Intl.DateTimeFormat.
import { timeClip } from "../../es/date/calendar.ts";
import { Parts } from "../../es/locale.ts";
import { Field, fieldsIn } from "./date/pattern.ts";
import { RangeWriter } from "./date/range.ts";
import { COMPONENTS, type DateSettings, readDateSettings } from "./date/settings.ts";
import { isTemporalValue, newTemporalFormat, type TemporalFormat } from "./date/temporal-values.ts";
import { type Moment, momentOf, PatternWriter } from "./date/writer.ts";
import { supportedLocales } from "./locale/resolve.ts";
import { definedOnly, tagInstances, unnamed, withOptionalNew } from "./options.ts";
import { type Part, textOf, tidy } from "./parts.ts";

/** The value of each option that would ask for the pattern's fields. */
function componentsOf(runs: string[]): object {
  const usual = runs.map((run) =>
    run
      .replace(/L/g, "M")
      .replace(/[ce]/g, "E")
      .replace(/[HkK]/g, "h")
      .replace(/^([EGB])\1{0,2}$/, "$1"),
  );
  const entries = COMPONENTS.map(([name, field, values]) => {
    const run = usual[field];
    if (field === Field.Fraction) return [name, run.length || undefined];
    if (field === Field.Year && run && run !== "yy") return [name, "numeric"];
    return [name, Object.keys(values).find((value) => values[value] === run)];
  });
  return Object.fromEntries(entries);
}

class DateTimeFormat {
  readonly #settings: DateSettings;
  readonly #writer: PatternWriter;
  #rangeWriter: RangeWriter | undefined;
  #temporalFormat: TemporalFormat | undefined;
  #format: ((time: unknown) => string) | undefined;

  constructor(locales: unknown, options: unknown) {
    this.#settings = readDateSettings(locales, options, "Intl.DateTimeFormat", Parts.Both, Parts.Date);
    this.#writer = new PatternWriter(this.#settings.pattern, this.#settings);
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("DateTimeFormat", locales, options);
  }

  resolvedOptions(): object {
    const { locale, texts, symbols, zone, hourCycle, dateStyle, timeStyle, pattern } = this.#settings;
    const runs = fieldsIn(pattern);
    return {
      locale,
      calendar: texts.calendar,
      numberingSystem: symbols.system,
      timeZone: zone.name,
      ...(runs[Field.Hour] && { hourCycle, hour12: hourCycle === "h11" || hourCycle === "h12" }),
      ...definedOnly(dateStyle || timeStyle ? { dateStyle, timeStyle } : componentsOf(runs)),
    };
  }

  formatToParts(time: unknown): object[] {
    if (isTemporalValue(time)) return this.#forTemporal().formatToParts(time);
    return tidy(this.#writer.parts(this.#momentOf(time)));
  }

  get format(): (time: unknown) => string {
    return (this.#format ??= unnamed((time) =>
      isTemporalValue(time) ? this.#forTemporal().format(time) : this.#writer.text(this.#momentOf(time)),
    ));
  }

  formatRange(start: unknown, end: unknown): string {
    if (isTemporalValue(start) || isTemporalValue(end)) return this.#forTemporal().formatRange(start, end);
    return textOf(this.#range(start, end));
  }

  formatRangeToParts(start: unknown, end: unknown): object[] {
    if (isTemporalValue(start) || isTemporalValue(end)) return this.#forTemporal().formatRangeToParts(start, end);
    return tidy(this.#range(start, end));
  }

  /** Each of Temporal's types has its own default fields, so it is given only those that were asked for. */
  #forTemporal(): TemporalFormat {
    const { locale, texts, symbols, zone, hourCycle, dateStyle, timeStyle, skeleton } = this.#settings;
    return (this.#temporalFormat ??= newTemporalFormat(locale, {
      calendar: texts.calendar,
      numberingSystem: symbols.system,
      timeZone: zone.name,
      hourCycle,
      dateStyle,
      timeStyle,
      ...componentsOf(fieldsIn(skeleton)),
    }));
  }

  #momentOf(given: unknown = Date.now()): Moment {
    const time = timeClip(+(given as number));
    if (Number.isNaN(time)) throw new RangeError("Invalid time value");
    return momentOf(time, this.#settings);
  }

  #range(start: unknown, end: unknown): Part[] {
    const writer = (this.#rangeWriter ??= new RangeWriter(this.#settings));
    if (start === undefined || end === undefined)
      throw new TypeError(`Invalid ${start === undefined ? "startDate" : "endDate"} : undefined`);
    const [from, to] = [+(start as number), +(end as number)];
    return writer.parts(this.#momentOf(from), this.#momentOf(to));
  }
}

tagInstances(DateTimeFormat);

export const dateTimeFormat = withOptionalNew(DateTimeFormat);
