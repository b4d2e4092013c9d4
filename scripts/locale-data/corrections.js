// The package has CLDR 48.0, and Node's ICU has taken back some of its changes to dates.

const KOREAN_HALVES = { am: "오전", pm: "오후" };

/** The values that 48.0 leaves to be inherited. */
export function additionsFor(tag) {
  if (tag !== "ko") return [];
  return Object.entries(KOREAN_HALVES).map(([half, name]) => [
    `dates/gregorian/dayPeriods/format/abbreviated/${half}`,
    name,
  ]);
}

export function corrected(tag, path, value) {
  // An hour with a zone has no sign for "hours".
  if (/\/Hv(?:\/H)?$/.test(path)) return value.replace(/^'h' ?| ?'(?:h|ч|г|год)'\.?|س/, "");
  if (/^(?:zh-Hant\b|yue$)/.test(tag) && path.includes("/dateTimeFormats/"))
    return value.replace("{1}{0}", tag === "yue" || path.includes("/short/") ? "{1}\u2009{0}" : "{1} {0}");
  return value;
}
