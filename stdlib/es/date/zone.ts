// Time zones: converting to and from the local one, and the English name that `toString` shows.
import { notImplemented } from "../../host/errors.ts";
import { lazyPart, linkedPart } from "../module/parts.ts";
import { calendarDayOf, MAX_TIME, MS_PER_DAY, MS_PER_HOUR, startOfDay, timeWithinDay, weekdayOf } from "./calendar.ts";

export interface TimeZone {
  /** Such as "Europe/Paris". Empty if the system does not say. */
  readonly identifier: string;
  offsetAt(time: int): int;
  /** As the tz database has it: "CET", or "-03". */
  abbreviationAt(time: int): string;
}

/** What is linked into a program that seems to need it. */
export interface ZoneData {
  findZone(name: string): TimeZone | undefined;
  /** The winter's, then the summer's if that is another. */
  longNamesOf(identifier: string): string[] | undefined;
}

const systemZone: TimeZone = {
  get identifier(): string {
    return $localZoneIdentifier();
  },
  offsetAt: (time) => $localOffset(time),
  abbreviationAt: (time) => $localZoneAbbreviation(time),
};

/** Undefined if there is no such zone. */
export function namedZone(name: string): TimeZone | undefined {
  const data = lazyPart(".timeZone") as ZoneData | undefined;
  if (data === undefined) throw notImplemented(`The time zone ${name}, in a program that does not spell "timeZone",`);
  return data.findZone(name);
}

let knownZone: TimeZone | undefined = undefined;

/** libc understands the rest, such as "UTC+3", and takes what it does not for UTC, as Node does. */
function findLocalZone(): TimeZone {
  const name = $localZoneIdentifier();
  if (name === "" || name === "UTC" || name === "Etc/UTC" || $systemHasLocalZone()) return systemZone;
  const listed = namedZone(name);
  return listed?.identifier === name ? listed : systemZone;
}

export function localZone(): TimeZone {
  return (knownZone ??= findLocalZone());
}

export function forgetLocalZone(): void {
  $forgetLocalZone();
  knownZone = undefined;
}

export function localOffset(time: int): int {
  return knownZone === systemZone ? $localOffset(time) : localZone().offsetAt(time);
}

export function toLocal(time: int): int {
  return time + localOffset(time);
}

/** A local time that is repeated or skipped takes the offset from before the change. @fast */
export function fromLocal(local: number): number {
  if (!($abs(local) <= MAX_TIME + MS_PER_DAY)) return NaN;
  const before = localOffset(local - MS_PER_DAY);
  if (localOffset(local - before) === before) return local - before;
  const after = localOffset(local + MS_PER_DAY);
  return local - (localOffset(local - after) === after ? after : before);
}

/**
 * For a zone that the data lacks, as when the system does not say which it is in. A name, with the words for winter and summer in place of `*` (Standard, Daylight), `+` (Standard, Summer) or
 * `|` (what is before it, what is after). The key is a zone; or its winter abbreviation, with the hours of its offset
 * where zones share one.
 */
const LONG_NAMES = {
  __proto__: null,
  ACST: "Australian Central *",
  AEST: "Australian Eastern *",
  AKST: "Alaska *",
  AST: "Atlantic *",
  AWST: "Australian Western *",
  CAT: "Central Africa Time",
  CET: "Central European +",
  "CST-5": "Cuba *",
  "CST-6": "Central *",
  CST8: "China *",
  EAT: "East Africa Time",
  EET: "Eastern European +",
  EST: "Eastern *",
  GMT: "Greenwich Mean Time",
  HKT: "Hong Kong +",
  HST: "Hawaii-Aleutian *",
  IST2: "Israel *",
  "IST5.5": "India Standard Time",
  JST: "Japan *",
  KST: "Korean *",
  MSK: "Moscow +",
  MST: "Mountain *",
  NST: "Newfoundland *",
  NZST: "New Zealand *",
  PKT: "Pakistan +",
  "PST-8": "Pacific *",
  PST8: "Philippine +",
  SAST: "South Africa Standard Time",
  UTC: "Coordinated Universal Time",
  WAT: "West Africa Time",
  WET: "Western European +",
  WIB: "Western Indonesia Time",
  "Europe/Dublin": "Greenwich Mean Time|Irish Standard Time",
  "Europe/London": "Greenwich Mean Time|British Summer Time",
} as unknown as Record<string, string | undefined>;

/** A moment of the same year when the clocks are not put forward. */
function winterOf(zone: TimeZone, time: int): int {
  const { year } = calendarDayOf(time);
  const january = startOfDay(year, 0, 1);
  const july = startOfDay(year, 6, 1);
  return zone.offsetAt(january) <= zone.offsetAt(july) ? january : july;
}

/** Outside the 32-bit Unix era, V8 names the season by a recent year that has the same calendar. */
function withinUnixEra(time: int): int {
  if (time >= 0 && time < 2 ** 31 * 1000) return time;
  const { year, month, day } = calendarDayOf(time);
  const isLeap = calendarDayOf(startOfDay(year, 1, 29)).month === 1;
  const recentYear = 2008 + (((isLeap ? 4 : 15) + weekdayOf(startOfDay(year, 0, 1)) * 12) % 28);
  return startOfDay(recentYear, month, day) + timeWithinDay(time);
}

/** Undefined for a zone that has no name here. */
export function longZoneName(zone: TimeZone, time: int): string | undefined {
  const moment = withinUnixEra(time);
  const isSummer = zone.offsetAt(moment) > zone.offsetAt(winterOf(zone, moment));
  const listed = (linkedPart(".timeZone") as ZoneData | undefined)?.longNamesOf(zone.identifier);
  if (listed !== undefined) return listed[isSummer ? listed.length - 1 : 0];
  const winter = winterOf(zone, $currentTime());
  const abbreviation = zone.abbreviationAt(winter);
  const name =
    LONG_NAMES[zone.identifier] ??
    LONG_NAMES[abbreviation] ??
    LONG_NAMES[abbreviation + zone.offsetAt(winter) / MS_PER_HOUR];
  if (name === undefined) return undefined;
  for (let at: int = 0; at < name.length; at++) {
    if (name[at] === "|") return isSummer ? $substring(name, at + 1, name.length) : $substring(name, 0, at);
    if (name[at] === "*" || name[at] === "+")
      return `${$substring(name, 0, at)}${isSummer ? (name[at] === "*" ? "Daylight" : "Summer") : "Standard"} Time`;
  }
  return name;
}
