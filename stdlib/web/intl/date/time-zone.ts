// The zone that a `timeZone` option names, or the local one.
import { MS_PER_MINUTE } from "../../../es/date/calendar.ts";
import { localZone, type TimeZone } from "../../../es/date/zone.ts";
import { memoize } from "../data.ts";
import { findZone } from "../zones.ts";
import { describeZone } from "./zone-identifiers.ts";

export interface Zone {
  readonly clock: TimeZone;
  /** What `resolvedOptions` reports. */
  readonly name: string | undefined;
  /** What CLDR lists it under, and where it is. Both are empty for an offset. */
  readonly key: string;
  readonly region: string;
}

const OFFSET = /^([-+])([01]\d|2[0-3])(?::?([0-5]\d))?$/;

function fixedClock(offset: int): TimeZone {
  return { identifier: "", offsetAt: () => offset, abbreviationAt: () => "" };
}

const UTC: Zone = { clock: fixedClock(0), name: "UTC", key: "Etc/UTC", region: "" };

function offsetZone([, sign, hours, minutes = "00"]: string[]): Zone {
  const size = (Number(hours) * 60 + Number(minutes)) * MS_PER_MINUTE;
  const isBehind = sign === "-" && size > 0;
  return {
    clock: fixedClock(isBehind ? -size : size),
    name: `${isBehind ? "-" : "+"}${hours}:${minutes}`,
    key: "",
    region: "",
  };
}

function listedZone(name: string, known?: TimeZone): Zone | undefined {
  if (name === "UTC") return UTC;
  const { region = "", names = [] } = describeZone(name) ?? {};
  const [key] = names;
  if (key === "Etc/UTC" || key === "Etc/GMT") return UTC;
  const clock = key && key !== "Etc/Unknown" && (known ?? findZone(names.find(findZone) ?? name));
  return clock ? { clock, name: key, key, region } : undefined;
}

export const zoneNamed = memoize((name: string): Zone => {
  const offset = OFFSET.exec(name);
  const zone = offset ? offsetZone(offset) : listedZone(name);
  if (!zone) throw new RangeError(`Invalid time zone specified: ${name}`);
  return zone;
});

let local: { clock: TimeZone; identifier: string; zone: Zone } | undefined;

/** The same object, until TZ changes. */
export function systemZone(): Zone {
  const clock = localZone();
  const { identifier } = clock;
  if (local?.clock === clock && local.identifier === identifier) return local.zone;
  const isUnset = identifier === "" && clock.offsetAt(0) === 0;
  const zone = isUnset ? UTC : (listedZone(identifier, clock) ?? { clock, name: undefined, key: "", region: "" });
  local = { clock, identifier, zone };
  return zone;
}
