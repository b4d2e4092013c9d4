// Finds a locale's pattern for a skeleton (UTS #35, part 4, 2.6.2): the nearest that it lists, with the widths fitted
// and any missing fields added. The distances and the order of ties are ICU's, since programs print the result.
import { fill, memoize } from "../data.ts";
import { type CalendarTexts, calendarTexts } from "./calendars.ts";
import { Field, FIELDS, fieldsIn, mapFields } from "./pattern.ts";

interface Skeleton {
  readonly runs: string[];
  /** A number for each field, in which like forms are near. It is positive for digits, and 0 if the field is missing. */
  readonly forms: int[];
  /** The pattern decides how wide the hour is. The text of such a skeleton ends with "?". */
  readonly isHourFree: boolean;
}

interface Candidate extends Skeleton {
  readonly pattern: string;
  /** The locale lists it under this skeleton, so the pattern's widths are meant for those. */
  readonly isListed: boolean;
}

/** `missing` has a bit for each field. */
interface Match {
  readonly candidate: Candidate;
  readonly missing: int;
  readonly hasExtra: boolean;
}

export const LENGTHS = ["full", "long", "medium", "short"] as const;

const [EXTRA_FIELD, MISSING_FIELD, NUMERIC, STEP] = [0x10000, 0x1000, 0x100, 0x10];
/** How many steps each letter is from the usual one of its field. */
const STEPS: Record<string, int> = { Y: 1, u: 2, r: 3, L: 1, e: 1, c: 2, b: 1, B: 3, K: 1, H: 10, k: 11, O: 1, v: 2 };
const DATE_FIELDS = (1 << Field.DayPeriod) - 1;
const ALL_FIELDS = (1 << FIELDS.length) - 1;
/** For each field, the name of the pattern that adds it, and of the field itself. */
const ADDITIONS = [
  "Era era",
  "Year year",
  "Month month",
  "Day-Of-Week weekday",
  "Day day",
  " dayperiod",
  "Hour hour",
  "Minute minute",
  "Second second",
  " second",
  "Timezone zone",
];

function formOf(run: string): int {
  if (run === "") return 0;
  const [letter] = run;
  const distance = (STEPS[letter] ?? 0) * STEP;
  if ("yYurdhHkKmsS".includes(letter) || ("MLce".includes(letter) && run.length < 3))
    return NUMERIC + distance + run.length;
  return -NUMERIC - distance - ([4, 1, 2][run.length - 4] ?? 3);
}

function skeletonOf(text: string): Skeleton {
  const runs = fieldsIn(text);
  if (runs[Field.Minute] && runs[Field.Fraction]) runs[Field.Second] ||= "s";
  if (runs[Field.Hour]) runs[Field.DayPeriod] = /[hK]/.test(runs[Field.Hour]) ? runs[Field.DayPeriod] || "a" : "";
  return { runs, forms: runs.map(formOf), isHourFree: text.endsWith("?") };
}

/** Without the widths of numbers. */
function baseOf({ runs, forms }: Skeleton): string {
  const shortest = (run: string, field: int): string =>
    forms[field] > 0 || (run.length < 4 && !/[MLce]/.test(run)) ? run.slice(0, 1) : run;
  return runs.map(shortest).join("");
}

const candidatesOf = memoize((texts: CalendarTexts): Candidate[] => {
  const bySkeleton = new Map<string, Candidate>();
  const bases = new Set<string>();
  const styles = LENGTHS.flatMap((length) =>
    ["date", "time"].map((kind) => texts.get(`${kind}Formats/${length}/pattern`)),
  );
  for (const pattern of [..."GyMEdaHmsSv", ...styles.map((style) => style.split("\t")[0])]) {
    const skeleton = skeletonOf(pattern);
    if (!bases.has(baseOf(skeleton))) bySkeleton.set(skeleton.runs.join(""), { ...skeleton, pattern, isListed: false });
    bases.add(baseOf(skeleton));
  }
  for (const key of texts.keysUnder("dateTimeFormats/availableFormats/")) {
    const skeleton = skeletonOf(key);
    const [pattern] = texts.get(`dateTimeFormats/availableFormats/${key}`).split("\t");
    const name = skeleton.runs.join("");
    if (!key.includes("-") && !bySkeleton.get(name)?.isListed)
      bySkeleton.set(name, { ...skeleton, pattern, isListed: true });
  }
  const firstLetter = ({ runs }: Candidate): int => runs.find(Boolean)!.charCodeAt(0);
  return [...bySkeleton.values()].toSorted((a, b) => firstLetter(a) - firstLetter(b));
});

/** Only the fields in `mask` are wanted. */
function nearest(texts: CalendarTexts, wanted: Skeleton, mask: int): Match {
  let best: Match | undefined;
  let least = Infinity;
  for (const candidate of candidatesOf(texts)) {
    let [distance, missing] = [0, 0];
    for (let field = 0; field < FIELDS.length; field++) {
      const form = mask & (1 << field) ? wanted.forms[field] : 0;
      const other = candidate.forms[field];
      if (form === other) continue;
      distance += form === 0 ? EXTRA_FIELD : other === 0 ? MISSING_FIELD : Math.abs(form - other);
      if (other === 0) missing |= 1 << field;
    }
    if (distance < least || (distance === least && missing > best!.missing))
      best = { candidate, missing, hasExtra: distance >= EXTRA_FIELD };
    least = Math.min(least, distance);
  }
  return best!;
}

function fitWidths({ pattern, isListed, runs, forms }: Candidate, wanted: Skeleton): string {
  return mapFields(pattern, (text, field) => {
    const run = wanted.runs[field];
    if (run === "") return text;
    const length = run[0] === "E" ? Math.max(run.length, 3) : run.length;
    const isNumeric = forms[field] > 0;
    const isAsListed = runs[field].length === length && isNumeric === wanted.forms[field] > 0;
    const isFree = field === Field.Minute || field === Field.Second || (field === Field.Hour && wanted.isHourFree);
    const keepsWidth = isFree || (isListed && run[0] !== "c" && (isAsListed || isNumeric !== formOf(text) > 0));
    const keepsLetter = [Field.Year, Field.Month, Field.Weekday, Field.Hour].includes(field);
    return (keepsLetter ? text[0] : run[0]).repeat(keepsWidth ? text.length : length);
  });
}

function patternForFields(texts: CalendarTexts, wanted: Skeleton, mask: int, point: string): string {
  const first = nearest(texts, wanted, mask);
  let { missing } = first;
  let pattern = fitWidths(first.candidate, wanted);
  while (missing !== 0) {
    if (missing & (1 << Field.Fraction) && wanted.runs[Field.Second] && !(missing & (1 << Field.Second))) {
      pattern = mapFields(pattern, (text, field) =>
        field === Field.Second ? text + point + wanted.runs[Field.Fraction] : text,
      );
      missing &= ~(1 << Field.Fraction);
      continue;
    }
    const next = nearest(texts, wanted, missing);
    if (next.missing === missing) break;
    const [item, name] = ADDITIONS[31 - Math.clz32(missing & ~next.missing)].split(" ");
    const addition = (item && texts.get(`dateTimeFormats/appendItems/${item}`)) || "{0} \u251c{2}: {1}\u2524";
    pattern = fill(addition, pattern, fitWidths(next.candidate, wanted), `'${texts.fieldName(name)}'`);
    missing = next.missing;
  }
  return pattern;
}

export function joinDateAndTime(texts: CalendarTexts, length: string, date: string, time: string): string {
  return fill(calendarTexts(texts.locale, "gregory").get(`dateTimeFormats/${length}/atTime/pattern`), time, date);
}

function findPattern(texts: CalendarTexts, skeleton: string, point: string): string {
  const wanted = skeletonOf(skeleton);
  const { candidate, missing, hasExtra } = nearest(texts, wanted, ALL_FIELDS);
  if (missing === 0 && !hasExtra) return fitWidths(candidate, wanted);
  const needed = wanted.runs.reduce((mask, run, field) => (run ? mask | (1 << field) : mask), 0);
  const [date, time] = [needed & DATE_FIELDS, needed & ~DATE_FIELDS].map((mask) =>
    mask ? patternForFields(texts, wanted, mask, point) : "",
  );
  if (!date || !time) return date || time;
  const monthWidth = wanted.runs[Field.Month].length;
  const length =
    monthWidth === 4 ? (wanted.runs[Field.Weekday] ? "full" : "long") : monthWidth === 3 ? "medium" : "short";
  return joinDateAndTime(texts, length, date, time);
}

const known = memoize((texts: CalendarTexts) =>
  memoize((point: string) => memoize((skeleton: string) => findPattern(texts, skeleton, point))),
);

/** `point` goes before the fraction of a second. */
export function bestPattern(texts: CalendarTexts, skeleton: string, point: string): string {
  return known(texts)(point)(skeleton);
}
