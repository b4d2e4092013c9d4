// What Date's `toLocaleString`, `toLocaleDateString` and `toLocaleTimeString` call.
import { Parts } from "../../../es/locale.ts";
import { memoize } from "../data.ts";
import { reusing } from "../options.ts";
import { readDateSettings } from "./settings.ts";
import { systemZone, type Zone } from "./time-zone.ts";
import { momentOf, PatternWriter } from "./writer.ts";

function formatterFor(parts: Parts, locales: unknown, options: unknown): (time: int) => string {
  const method = `Date.prototype.toLocale${parts === Parts.Both ? "" : parts === Parts.Date ? "Date" : "Time"}String`;
  const settings = readDateSettings(locales, options, method, parts, parts);
  const writer = new PatternWriter(settings.pattern, settings);
  return (time) => writer.text(momentOf(time, settings));
}

/** What is kept for one local zone must not serve the next. */
const formatters = memoize((_zone: Zone) =>
  memoize((parts: Parts) => reusing((locales, options) => formatterFor(parts, locales, options))),
);

export function dateToLocaleString(time: int, locales: unknown, options: unknown, parts: Parts): string {
  return formatters(systemZone())(parts)(locales, options)(time);
}
