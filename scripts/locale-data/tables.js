// What all locales share, as JSON. The module that reads a table declares its type.
import { readFileSync } from "node:fs";
import { filesIn, readElements, readText, supplemental, toTag, wordsOf } from "./cldr.js";
import { LIKELY, PARENT_OF } from "./locales.js";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const KEYWORDS = filesIn("bcp47").flatMap((file) =>
  readElements(`bcp47/${file}`).filter(({ name }) => name === "type"),
);

/** An object from the elements of one name. `entry` gives keys with spaces between them, and their value. */
function tableOf(file, name, entry) {
  const rows = supplemental(file, name).map((element) => entry(element.attributes, element) ?? []);
  return Object.fromEntries(rows.flatMap(([keys, value]) => wordsOf(keys).map((key) => [toTag(key), value])));
}

function locales(numberingSystems) {
  const numberingSystemOf = (tag) => numberingSystems.get(tag) ?? numberingSystemOf(PARENT_OF.get(tag));
  const regionOf = (tag) =>
    /-([A-Z]{2}|\d{3})\b/.exec(tag)?.[1] ?? (LIKELY.get(tag) ?? LIKELY.get(tag.split("-")[0])).split("-")[2];
  return Object.fromEntries(
    Array.from(PARENT_OF, ([tag, parent]) => [tag, `${parent} ${regionOf(tag)} ${numberingSystemOf(tag)}`]),
  );
}

/** A language that is its own answer is left out of the value. */
function likelySubtags() {
  return Object.fromEntries(
    Array.from(LIKELY, ([from, to]) => [from, to.split("-")[0] === from ? to.slice(from.length) : to]),
  );
}

function keywordAliases() {
  const aliases = {};
  for (const { attributes, parent } of KEYWORDS) {
    const { name, alias, preferred } = attributes;
    const others = preferred ? [name] : wordsOf(alias).filter((word) => /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(word));
    for (const other of others) aliases[`${parent.attributes.name}-${other.toLowerCase()}`] = preferred ?? name;
  }
  return aliases;
}

function aliases() {
  const read = (name) => tableOf("supplementalMetadata", name, ({ type, replacement }) => [type, toTag(replacement)]);
  return {
    languages: read("languageAlias"),
    scripts: read("scriptAlias"),
    regions: read("territoryAlias"),
    variants: read("variantAlias"),
    subdivisions: read("subdivisionAlias"),
    keywords: keywordAliases(),
  };
}

function preferences() {
  const days = (name) =>
    tableOf("supplementalData", name, ({ territories, day }) => [territories, WEEKDAYS.indexOf(day) + 1]);
  const scripts = readText("properties/scriptMetadata.txt")
    .split("\n")
    .map((line) => line.split("; "));
  return {
    calendars: tableOf("supplementalData", "calendarPreference", ({ territories, ordering }) => [
      territories,
      wordsOf(ordering.replace("gregorian", "gregory")),
    ]),
    hours: tableOf("supplementalData", "hours", ({ regions, preferred }) => [regions, preferred]),
    firstDay: days("firstDay"),
    weekendStart: days("weekendStart"),
    weekendEnd: days("weekendEnd"),
    rightToLeft: scripts.filter((fields) => /^\w{4}$/.test(fields[0]) && fields[6] === "YES").map(([code]) => code),
  };
}

function plurals() {
  const rulesOf = ({ locales: tags }, { children }) => [
    tags,
    Object.fromEntries(children.map(({ attributes, text }) => [attributes.count, text.split("@")[0].trim()])),
  ];
  return {
    cardinal: tableOf("plurals", "pluralRules", rulesOf),
    ordinal: tableOf("ordinals", "pluralRules", rulesOf),
    ranges: tableOf("pluralRanges", "pluralRanges", ({ locales: tags }, { children }) => [
      tags,
      Object.fromEntries(children.map(({ attributes: { start, end, result } }) => [`${start} ${end}`, result])),
    ]),
  };
}

function dayPeriods() {
  const ruleOf = ({ attributes: { type, at, from = at, before = at } }) => [type, parseInt(from), parseInt(before)];
  return tableOf("dayPeriods", "dayPeriodRules", ({ locales: tags }, { parent, children }) =>
    parent.attributes.type ? undefined : [tags, children.map(ruleOf)],
  );
}

/** Each zone's region and names, of which the first is the one that ICU reports. */
function zoneIdentifiers() {
  const zones = KEYWORDS.filter(({ parent, attributes }) => parent.attributes.name === "tz" && attributes.alias);
  return zones.map(({ attributes: { name, alias, region } }) => {
    const isPlace = !alias.startsWith("Etc/") && alias.split(" ")[0].includes("/");
    return [isPlace ? (region ?? name.slice(0, 2).toUpperCase()) : "", ...wordsOf(alias)];
  });
}

function metazones() {
  const minutesOf = (text) => (text ? Date.parse(`${text.replace(" ", "T")}Z`) / 60_000 : null);
  const periodOf = ({ attributes: { mzone, from, to, dstOffset } }) => [
    mzone,
    minutesOf(from),
    minutesOf(to),
    ...(dstOffset ? [parseInt(dstOffset)] : []),
  ];
  const read = (name, entry) => Object.fromEntries(supplemental("metaZones", name).map(entry));
  return {
    periods: read("timezone", ({ attributes, children }) => [attributes.type, children.map(periodOf)]),
    references: read("mapZone", ({ attributes: { other, territory, type } }) => [`${other} ${territory}`, type]),
    primary: read("primaryZone", ({ attributes, text }) => [attributes.iso3166, text]),
  };
}

function japaneseEras() {
  const eras = supplemental("supplementalData", "era").filter(
    ({ parent }) => parent.parent.attributes.type === "japanese",
  );
  return eras.map(({ attributes }) => [Number(attributes.type), ...attributes.start.split("-").map(Number)]);
}

/** With those that were withdrawn in recent years, as ICU lists them. */
function currenciesInUse() {
  const isRecent = ({ to = "9999", tender }) => to >= "2020" && tender !== "false";
  const rows = supplemental("supplementalData", "currency").map(({ attributes }) => attributes);
  return [...new Set([...rows.filter(isRecent).map(({ iso4217 }) => iso4217), "SVC", "XDR", "XSU"])];
}

/** scripts/observed-months.js writes a line for each calendar: its name, its first day, and its years. */
function observedMonths() {
  const rows = readFileSync("scripts/locale-data/observed-months.txt", "utf8")
    .trim()
    .split("\n")
    .map((line) => wordsOf(line));
  return Object.fromEntries(
    rows.map(([calendar, firstDay, ...years]) => [calendar, { firstDay: Number(firstDay), years }]),
  );
}

export function packTables(numberingSystems) {
  const tables = {
    locales: locales(numberingSystems),
    likelySubtags: likelySubtags(),
    aliases: aliases(),
    preferences: preferences(),
    plurals: plurals(),
    dayPeriods: dayPeriods(),
    digits: tableOf("numberingSystems", "numberingSystem", ({ id, digits }) => digits && [id, digits]),
    currencyDigits: tableOf("supplementalData", "info", ({ iso4217, digits }) => [iso4217, Number(digits)]),
    currenciesInUse: currenciesInUse(),
    zoneIdentifiers: zoneIdentifiers(),
    metazones: metazones(),
    japaneseEras: japaneseEras(),
    observedMonths: observedMonths(),
  };
  return Object.entries(tables).map(([name, table]) => [name, JSON.stringify(table)]);
}
