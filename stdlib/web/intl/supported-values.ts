// Intl.supportedValuesOf.
import { collationTypesOf } from "./collation/types.ts";
import { table } from "./data.ts";
import { CALENDARS } from "./date/calendars.ts";
import { zonesIn } from "./date/zone-identifiers.ts";
import { digitSets } from "./number/symbols.ts";
import SIMPLE_UNITS from "./number/units.json" with { type: "json" };

const currenciesInUse = table<string[]>("currenciesInUse");

function listOf(key: string): Iterable<string> {
  switch (key) {
    case "calendar":
      return CALENDARS.keys();
    case "collation":
      return collationTypesOf();
    case "currency":
      return currenciesInUse();
    case "numberingSystem":
      return Object.keys(digitSets());
    case "timeZone":
      return zonesIn();
    case "unit":
      return SIMPLE_UNITS;
    default:
      throw new RangeError(`Invalid key : ${key}`);
  }
}

export const supportedValuesOf = (key: unknown): string[] => [...listOf(`${key}`)].toSorted();
