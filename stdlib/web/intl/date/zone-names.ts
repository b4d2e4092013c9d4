// What a locale calls a time zone (UTS #35, part 4, section 7). Zones that keep the same time for a while, such as
// "Central European Time", share the names of a **metazone**.
import { MS_PER_DAY, MS_PER_HOUR, MS_PER_MINUTE } from "../../../es/date/calendar.ts";
import { type Dictionary, fill, regionOf, section, table } from "../data.ts";
import { zonesIn } from "./zone-identifiers.ts";
import { type Zone, zoneNamed } from "./time-zone.ts";

/** Times are in minutes. The last item is there where CLDR says which offset is the summer's. */
type Period = [metazone: string, from: int | null, to: int | null, summerHours?: int];

interface Metazones {
  readonly periods: Dictionary<Period[]>;
  /** By a metazone and a region, the zone that stands for it there. */
  readonly references: Dictionary<string>;
  /** The zone that takes the name of a country which has several. */
  readonly primary: Dictionary<string>;
}

type Length = "long" | "short";

const metazones = table<Metazones>("metazones");
const names = section("zones");
const regions = section("regions");

const NO_NAME = "∅∅∅";
const STEPS_OF_DAYS = [30, 61, 92, 122, 153, 184, 230, 275, 320];

function periodAt({ key }: Zone, time: int): Period | undefined {
  const minute = time / MS_PER_MINUTE;
  return metazones().periods[key]?.find(([, from, to]) => minute >= (from ?? 0) && minute < (to ?? Infinity));
}

/** The table of zones does not say, so it is summer time if the clock was put forward and is soon put back. */
export function isSummerTime(zone: Zone, time: int): boolean {
  const { clock } = zone;
  const offset = clock.offsetAt(time);
  const summerHours = periodAt(zone, time)?.[3];
  if (summerHours !== undefined) return offset === summerHours * MS_PER_HOUR;
  const isLower = (days: int): boolean => clock.offsetAt(time + days * MS_PER_DAY) < offset;
  if (/^(?:[A-Z]+D|[ACEMNP][WP])T$/.test(clock.abbreviationAt(time))) return true;
  return STEPS_OF_DAYS.some(isLower) && STEPS_OF_DAYS.some((days) => isLower(-days));
}

function nameAt(locale: string, key: string): string | undefined {
  const name = names.get(locale, key);
  return name === NO_NAME ? undefined : name;
}

/** Such as "GMT+2", or "GMT+02:00". The digits are ASCII. */
export function offsetName(locale: string, offset: int, length: Length): string {
  const total = Math.trunc(Math.abs(offset) / 1000);
  if (total === 0 && length === "long") return offsetName(locale, 3_600_000, length).replace("01", "00");
  const pattern = names.get(locale, "hourFormat")!.split(";")[offset < 0 ? 1 : 0];
  const [, before, separator, after] = /^(.*?)H+(.*?)mm(.*)$/.exec(pattern)!;
  const fields = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const count = fields[2] > 0 ? 3 : fields[1] > 0 || length === "long" ? 2 : 1;
  const digits = fields
    .slice(0, count)
    .map((value, i) => `${value}`.padStart(i === 0 && length === "short" ? 1 : 2, "0"));
  return fill(names.get(locale, "gmtFormat")!, before + digits.join(separator) + (count > 1 ? after : ""));
}

/** Such as "Pacific Daylight Time". */
export function specificName(
  locale: string,
  zone: Zone,
  time: int,
  length: Length,
  isSummer: boolean,
): string | undefined {
  const kind = `${length}/${isSummer ? "daylight" : "standard"}`;
  const metazone = periodAt(zone, time)?.[0];
  return nameAt(locale, `zone/${zone.key}/${kind}`) ?? (metazone && nameAt(locale, `metazone/${metazone}/${kind}`));
}

function cityOf(locale: string, { key }: Zone): string {
  return names.get(locale, `zone/${key}/exemplarCity`) ?? key.slice(key.lastIndexOf("/") + 1).replaceAll("_", " ");
}

function countryOf(locale: string, { region }: Zone): string {
  return regions.get(locale, region) ?? region;
}

/** Such as "France Time". */
function locationName(locale: string, zone: Zone): string | undefined {
  if (zone.region === "") return undefined;
  const isCountry = zonesIn(zone.region).length === 1 || metazones().primary[zone.region] === zone.key;
  return fill(names.get(locale, "regionFormat")!, isCountry ? countryOf(locale, zone) : cityOf(locale, zone));
}

function referenceZone(metazone: string, region: string): string | undefined {
  const { references } = metazones();
  return references[`${metazone} ${region}`] ?? references[`${metazone} 001`];
}

function sharedName(locale: string, zone: Zone, time: int, length: Length): string | undefined {
  const metazone = periodAt(zone, time)?.[0];
  if (metazone === undefined) return undefined;
  const name = nameAt(locale, `metazone/${metazone}/${length}/generic`);
  const hasSummer = [-184, -92, 0, 92, 184].some((days) => isSummerTime(zone, time + days * MS_PER_DAY));
  const standard = hasSummer ? undefined : specificName(locale, zone, time, length, false);
  if (standard !== undefined && standard !== name) return standard;
  const reference = referenceZone(metazone, regionOf(locale));
  if (!name || !reference || zoneNamed(reference).clock.offsetAt(time) === zone.clock.offsetAt(time)) return name;
  const isCountry = zone.region !== "" && referenceZone(metazone, zone.region) === zone.key;
  return fill(names.get(locale, "fallbackFormat")!, isCountry ? countryOf(locale, zone) : cityOf(locale, zone), name);
}

/** Such as "Pacific Time". */
export function genericName(locale: string, zone: Zone, time: int, length: Length): string | undefined {
  return (
    nameAt(locale, `zone/${zone.key}/${length}/generic`) ??
    sharedName(locale, zone, time, length) ??
    locationName(locale, zone)
  );
}
