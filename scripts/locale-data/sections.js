// What differs by locale, as sections of keys and values. stdlib/web/intl/data.ts describes the format.
import { attributesIn, readElements, toTag } from "./cldr.js";
import { additionsFor, corrected } from "./corrections.js";
import { LOCALES } from "./locales.js";
import SIMPLE_UNITS from "../../stdlib/web/intl/number/units.json" with { type: "json" };

const INHERITED = "↑↑↑";
/** A key has a step for each element: its attributes if it has any, or else its name. These are the exceptions. */
const SILENT = /^(?:ldml|calendars|(?:date|time|decimal|percent)Format|(?:decimal|percent|currency)FormatLength)$/;
const NAMED =
  /^(?:symbols|\w+Formats|miscPatterns|zone|metazone|relative|displayName|symbol|unitPattern|regionFormat)$/;
const DEFAULT_TYPES = { dateTimeFormat: "standard", currencyFormat: "standard", listPattern: "standard" };
const DISTINGUISHING = ["numberSystem", "key", "type", "id", "request", "count", "yeartype", "alt"];
const UNUSED_ATTRIBUTES = ["case", "gender", "menu", "scope"];
const USED_ALTERNATIVES = new Set([undefined, "narrow", "short"]);

const UNITS = SIMPLE_UNITS.join("|");
const FIELDS = "era|year|quarter|month|week|weekday|day|dayperiod|hour|minute|second|zone";
const CALENDAR_PARTS = [
  String.raw`\*|months|monthPatterns|days|dayPeriods|eras|cyclicNameSets/(?:\*|years)|(?:date|time)Formats/(?:\*|\w+/pattern)`,
  String.raw`dateTimeFormats/(?!\w+/relative|availableFormats/\w*[QwW])`,
].join("|");

/** A section takes the paths that match, and keeps what is captured as the key. */
const SECTIONS = [
  ["numbers", /^numbers\/((?:symbols|(?:decimal|percent|currency)Formats|miscPatterns|minimumGrouping).*)/],
  ["currencies", /^numbers\/currencies\/(.*)/],
  [
    "units",
    new RegExp(`^units/(\\w+/(?:\\*|per/.*|[a-z]+-(?:${UNITS})(?:-per-(?:${UNITS}))?/(?:unitP|perUnitP).*)|hms/.*)$`),
  ],
  ["dates", new RegExp(`^dates/(gregorian/(?:${CALENDAR_PARTS}).*|fields/(?:${FIELDS})/displayName)$`)],
  ["calendars", new RegExp(`^dates/((?!fields|timeZoneNames)[\\w-]+/(?:${CALENDAR_PARTS}).*)`)],
  ["fields", new RegExp(`^dates/fields/((?:${FIELDS})(?:-\\w+)?/(?!relativePeriod).*)`)],
  ["zones", /^dates\/timeZoneNames\/(.*)/],
  ["lists", /^listPatterns\/(.*)/],
  ["regions", /^localeDisplayNames\/territories\/(.*)/],
  ["names", /^localeDisplayNames\/((?:localeDisplayPattern|languages|scripts|variants|types\/calendar-).*)/],
];

function stepOf({ name, attributes }) {
  const values = DISTINGUISHING.map((key) => attributes[key] ?? (key === "type" && DEFAULT_TYPES[name])).filter(
    Boolean,
  );
  if (values.length === 0) return SILENT.test(name) ? "" : `${name}/`;
  return `${NAMED.test(name) ? `${name}/` : ""}${values.join("-")}/`;
}

/** It ends with a slash. */
function pathOf(element) {
  return element ? (element.path ??= pathOf(element.parent) + stepOf(element)) : "";
}

function place(path) {
  for (const [section, pattern] of SECTIONS) {
    const key = pattern.exec(path)?.[1];
    // A unit's name is enough, without its category.
    if (key) return [section, section === "units" ? key.replace(/^(\w+\/)[a-z]+-/, "$1") : key];
  }
  return undefined;
}

/** Follows a path such as `../../calendar[@type='gregorian']/months`. */
function aliasTarget({ parent, attributes }) {
  let target = parent;
  for (const step of attributes.path.split("/"))
    target =
      step === ".." ? target.parent : { name: step.split("[")[0], attributes: attributesIn(step), parent: target };
  return place(`${pathOf(target)}*`)
    ?.join(" ")
    .slice(0, -1);
}

function* entriesOf(tag) {
  for (const element of readElements(`main/${tag.replaceAll("-", "_")}`)) {
    const { name, attributes, text, children } = element;
    if (children.length > 0 || text === INHERITED || !USED_ALTERNATIVES.has(attributes.alt)) continue;
    if (UNUSED_ATTRIBUTES.some((key) => key in attributes)) continue;
    if (name === "alias") yield [`${pathOf(element.parent)}*`, aliasTarget(element)];
    else if (!text.includes("\n"))
      yield [pathOf(element).slice(0, -1), attributes.numbers ? `${text}\t${attributes.numbers}` : text];
  }
}

/** Gives the bundles, and the numbering systems of the locales that name one. */
export function packSections() {
  const sections = new Map(SECTIONS.map(([name]) => [name, new Map()]));
  const numberingSystems = new Map();
  const add = (section, tag, key, value) => {
    const byLocale = sections.get(section);
    if (!byLocale.has(tag)) byLocale.set(tag, new Map());
    byLocale.get(tag).set(section === "names" ? toTag(key) : key, value);
  };
  for (const tag of ["root", ...LOCALES]) {
    for (const [path, value] of [...entriesOf(tag), ...additionsFor(tag)]) {
      if (path === "numbers/defaultNumberingSystem") numberingSystems.set(tag, value);
      const [section, key] = (value && place(path)) || [];
      if (section) add(section, tag, key, corrected(tag, path, value));
      // Date patterns name fields too.
      if (section === "dates" && key.startsWith("fields/")) add("fields", tag, key.slice("fields/".length), value);
    }
  }
  const bundles = [];
  for (const [section, byLocale] of sections) {
    const keys = [...new Set([...byLocale.values()].flatMap((values) => [...values.keys()]))].toSorted();
    bundles.push([`${section}/keys`, keys.join("\n")]);
    for (const [tag, values] of byLocale)
      bundles.push([
        `${section}/${tag}`,
        keys
          .map((key) => values.get(key) ?? "")
          .join("\n")
          .replace(/(?<!\n)\n+$/, ""),
      ]);
  }
  return { bundles, numberingSystems };
}
