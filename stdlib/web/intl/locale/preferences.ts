// What each region prefers.
import { type Dictionary, table } from "../data.ts";

export const HOUR_CYCLES = ["h11", "h12", "h23", "h24"] as const;
export type HourCycle = (typeof HOUR_CYCLES)[number];

/** By region, where "001" is the rest of the world. Monday is day 1. */
interface Preferences {
  readonly calendars: Dictionary<string[]>;
  /** A letter of date patterns. A key may also be a language and a region. */
  readonly hours: Dictionary<string>;
  readonly firstDay: Dictionary<int>;
  readonly weekendStart: Dictionary<int>;
  readonly weekendEnd: Dictionary<int>;
  /** Scripts. */
  readonly rightToLeft: string[];
}

export const preferences = table<Preferences>("preferences");

export function forRegion<Value>(values: Dictionary<Value>, region: string): Value {
  return values[region] ?? values["001"]!;
}

export function preferredHourCycle(language: string, region: string): HourCycle {
  const { hours } = preferences();
  return (hours[`${language}-${region}`] ?? forRegion(hours, region)) === "h" ? "h12" : "h23";
}
