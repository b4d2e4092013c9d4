// The local time zone: converting to and from it, and the English name that `toString` shows.
import { calendarDayOf, MAX_TIME, MS_PER_DAY, MS_PER_HOUR, startOfDay, timeWithinDay, weekdayOf } from "./calendar.ts";

export function toLocal(time: int): int {
  return time + $localOffset(time);
}

/** A local time that is repeated or skipped takes the offset from before the change. */
export function fromLocal(local: number): number {
  if (!($abs(local) <= MAX_TIME + MS_PER_DAY)) return NaN;
  const before = $localOffset(local - MS_PER_DAY);
  if ($localOffset(local - before) === before) return local - before;
  const after = $localOffset(local + MS_PER_DAY);
  return local - ($localOffset(local - after) === after ? after : before);
}

/**
 * A name, with the words for winter and summer in place of `*` (Standard, Daylight), `+` (Standard, Summer) or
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
  "America/Argentina/Buenos_Aires": "Argentina +",
  "America/Bogota": "Colombia +",
  "America/Caracas": "Venezuela Time",
  "America/Lima": "Peru +",
  "America/Santiago": "Chile +",
  "America/Sao_Paulo": "Brasilia +",
  "Asia/Bangkok": "Indochina Time",
  "Asia/Dhaka": "Bangladesh +",
  "Asia/Dubai": "Gulf Standard Time",
  "Asia/Ho_Chi_Minh": "Indochina Time",
  "Asia/Kathmandu": "Nepal Time",
  "Asia/Kuala_Lumpur": "Malaysia Time",
  "Asia/Riyadh": "Arabian *",
  "Asia/Singapore": "Singapore Standard Time",
  "Asia/Taipei": "Taiwan *",
  "Asia/Tehran": "Iran *",
  "Europe/Dublin": "Greenwich Mean Time|Irish Standard Time",
  "Europe/Istanbul": "Türkiye +",
  "Europe/London": "Greenwich Mean Time|British Summer Time",
} as unknown as Record<string, string | undefined>;

/** A moment of the same year when the clocks are not put forward. */
function winterOf(time: int): int {
  const { year } = calendarDayOf(time);
  const january = startOfDay(year, 0, 1);
  const july = startOfDay(year, 6, 1);
  return $localOffset(january) <= $localOffset(july) ? january : july;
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
export function longZoneName(time: int): string | undefined {
  const winter = winterOf($currentTime());
  const abbreviation = $localZoneAbbreviation(winter);
  const name =
    LONG_NAMES[$localZoneIdentifier()] ??
    LONG_NAMES[abbreviation] ??
    LONG_NAMES[abbreviation + $localOffset(winter) / MS_PER_HOUR];
  if (name === undefined) return undefined;
  const moment = withinUnixEra(time);
  const isSummer = $localOffset(moment) > $localOffset(winterOf(moment));
  for (let at: int = 0; at < name.length; at++) {
    if (name[at] === "|") return isSummer ? $substring(name, at + 1, name.length) : $substring(name, 0, at);
    if (name[at] === "*" || name[at] === "+")
      return `${$substring(name, 0, at)}${isSummer ? (name[at] === "*" ? "Daylight" : "Summer") : "Standard"} Time`;
  }
  return name;
}
