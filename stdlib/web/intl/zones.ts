// The time zones that an executable carries. They serve the `timeZone` option, and TZ where the system has no such file.
//
// A row of the table has five fields, with bars between:
//   the zone's names;
//   the last year that is listed;
//   its periods, each an abbreviation and an offset in seconds, of which it starts in the first;
//   its steps, each the seconds since the change before and the period that follows, in base 36;
//   for each change, the index of its step: one digit in base 36, or "+" and two.
import { calendarDayOf, startOfDay, weekdayOf } from "../../es/date/calendar.ts";
import type { TimeZone, ZoneData } from "../../es/date/zone.ts";
import { ZONE_NAMES } from "./zone-name-table.ts";
import { ZONES } from "./zone-table.ts";

interface Period {
  readonly abbreviation: string;
  readonly offset: int;
}

function pairsIn(field: string): string[][] {
  return field.split(",").map((pair) => pair.split(" "));
}

/** Two years have the same calendar if these are equal. */
function calendarOf(year: int): int {
  return weekdayOf(startOfDay(year, 0, 1)) * 7 + weekdayOf(startOfDay(year, 2, 1));
}

class ListedZone implements TimeZone {
  private readonly lastYear: int;
  /** Period i ends at change i. */
  private readonly changes: int[] = [];
  private readonly periods: Period[];

  constructor(
    readonly identifier: string,
    row: string,
  ) {
    const [, lastYear, periodList, stepList, order] = row.split("|");
    const periods = pairsIn(periodList).map(([abbreviation, seconds]) => ({ abbreviation, offset: +seconds * 1000 }));
    const steps = pairsIn(stepList);
    this.lastYear = Number(lastYear);
    this.periods = [periods[0]];
    for (const index of order.match(/\+..|./g) ?? []) {
      const [seconds, period] = steps[parseInt(index, 36)];
      this.changes.push((this.changes.at(-1) ?? 0) + parseInt(seconds, 36) * 1000);
      this.periods.push(periods[parseInt(period, 36)]);
    }
  }

  offsetAt(time: int): int {
    return this.periodAt(time).offset;
  }

  abbreviationAt(time: int): string {
    return this.periodAt(time).abbreviation;
  }

  /** A year that is not listed is like the latest with the same calendar. */
  private withinTable(time: int): int {
    const { year } = calendarDayOf(time);
    if (year <= this.lastYear) return time;
    let like = this.lastYear;
    while (calendarOf(like) !== calendarOf(year)) like--;
    return time - startOfDay(year, 0, 1) + startOfDay(like, 0, 1);
  }

  private periodAt(time: int): Period {
    const moment = this.withinTable(time);
    let [low, high] = [0, this.changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.changes[middle] <= moment) low = middle + 1;
      else high = middle;
    }
    return this.periods[low];
  }
}

const byName = new Map<string, TimeZone>();

/** Capitals do not matter. */
export function findZone(name: string): TimeZone | undefined {
  const wanted = name.toLowerCase();
  if (byName.has(wanted)) return byName.get(wanted);
  for (const row of ZONES) {
    const names = row.slice(0, row.indexOf("|")).split(",");
    const identifier = names.find((each) => each.toLowerCase() === wanted);
    if (identifier !== undefined) return byName.set(wanted, new ListedZone(identifier, row)).get(wanted);
  }
  return undefined;
}

let lastNamed: { identifier: string; names: string[] | undefined } | undefined;

function longNamesOf(identifier: string): string[] | undefined {
  if (lastNamed?.identifier !== identifier) {
    const row = ZONE_NAMES.find((each) => each.split("|")[0].split(",").includes(identifier));
    lastNamed = { identifier, names: row?.split("|").slice(1) };
  }
  return lastNamed.names;
}

export const zoneData: ZoneData = { findZone, longNamesOf };
