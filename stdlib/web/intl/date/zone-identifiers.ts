// The names of time zones, and which of them mean the same.
import { table } from "../data.ts";

/** Each zone's region, or "" if it is no place, and its names. ICU reports the first. */
const zones = table<[region: string, canonical: string, ...aliases: string[]][]>("zoneIdentifiers");

/** Capitals do not matter. */
export function describeZone(name: string): { region: string; names: string[] } | undefined {
  const wanted = name.toLowerCase();
  const isWanted = (each: string, index: int): boolean =>
    index > 0 && each.length === wanted.length && each.toLowerCase() === wanted;
  const row = zones().find((names) => names.some(isWanted));
  return row && { region: row[0], names: row.slice(1) };
}

/** Without a region, those of all places. */
export function zonesIn(region?: string): string[] {
  const rows = zones().filter(([own]) => (region === undefined ? own !== "" : own === region));
  return rows.map(([, name]) => name).toSorted();
}
