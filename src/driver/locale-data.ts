// The part of the locale data that a program can ask for. stdlib/web/intl/data.ts says what the bundles are.
//
// dist/locale-data.bin starts with a line of JSON, which has each bundle's name, packed size and size. The bundles
// follow in that order, each packed by DEFLATE.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRaw, inflateRaw } from "pako";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { writeTable } from "../emit/data.ts";
import type { Unit } from "../emit/unit.ts";
import { isInternal, type Module } from "../modules/graph.ts";
import { ANY, type LocaleUses, type LocaleWork } from "../modules/locale-uses.ts";
import { ROOT } from "./installation.ts";

const ARCHIVE = join(ROOT, "dist", "locale-data.bin");
export const LOCALE_DATA_LICENSE = join(ROOT, "dist", "locale-data.LICENSE");

const READER = /\b(?:table(?:<.*>)?|section|bundleGroup)\("(\w+)"\)/g;
const ALWAYS_LINKED = ["root", "en", "en-US"];
/** The sections that only some options lead to. */
const NEEDED_BY: Record<string, string[] | undefined> = {
  currencies: ["currency"],
  units: ["unit", "notation"],
  zones: ["timeZoneName", "timeStyle"],
  regions: ["timeZoneName"],
};

interface Bundle {
  readonly packed: Uint8Array;
  /** When unpacked. */
  readonly size: number;
}

/** By name. */
export type LocaleBundles = ReadonlyMap<string, Bundle>;

/** Each locale's parent comes first in its value. */
type LocaleFacts = Record<string, string>;

function jsonBundle(value: unknown): Bundle {
  const text = Buffer.from(JSON.stringify(value));
  return { packed: deflateRaw(text), size: text.length };
}

/** With no `groups`, all. */
function readArchive(groups: ReadonlySet<string> | undefined): Map<string, Bundle> {
  if (!existsSync(ARCHIVE))
    throw new BuildError("no-locale-data", "The program uses locales, and their data has not been packed", {
      suggestion: `Run "npm run setup" in ${ROOT}.`,
    });
  const archive = readFileSync(ARCHIVE);
  const bundles = new Map<string, Bundle>();
  let start = archive.indexOf("\n") + 1;
  for (const [name, packedSize, size] of JSON.parse(archive.toString("utf8", 0, start)) as [string, number, number][]) {
    if (groups?.has(name.split("/")[0]) ?? true)
      bundles.set(name, { packed: archive.subarray(start, start + packedSize), size });
    start += packedSize;
  }
  return bundles;
}

function factsIn(bundles: LocaleBundles): LocaleFacts {
  return JSON.parse(new TextDecoder().decode(inflateRaw(bundles.get("locales")!.packed))) as LocaleFacts;
}

function languageOf(tag: string): string {
  return tag.split("-")[0].toLowerCase();
}

/** The locales that a request for `tag` may come to. With `hasRegions`, a bare language takes in all of its own. */
function matchesOf(tag: string, facts: LocaleFacts, hasRegions: boolean): string[] {
  const subtags = tag.toLowerCase().split("-");
  const isWanted = (locale: string): boolean =>
    (hasRegions && subtags.length === 1) ||
    locale
      .toLowerCase()
      .split("-")
      .every((subtag) => subtags.includes(subtag));
  return Object.keys(facts).filter((locale) => languageOf(locale) === subtags[0] && isWanted(locale));
}

function withAncestors(locales: readonly string[], facts: LocaleFacts): Set<string> {
  const all = new Set([...ALWAYS_LINKED, ...locales]);
  for (const locale of all) if (locale !== "root") all.add(facts[locale].split(" ")[0]);
  return all;
}

function narrowed(facts: LocaleFacts, tags: readonly string[]): LocaleFacts {
  const unknown = tags.find((tag) => matchesOf(tag, facts, true).length === 0);
  if (unknown !== undefined) throw new BuildError("usage", `--locales names "${unknown}", for which there is no data`);
  const kept = withAncestors(
    tags.flatMap((tag) => matchesOf(tag, facts, true)),
    facts,
  );
  return Object.fromEntries(Object.entries(facts).filter(([locale]) => kept.has(locale)));
}

/** A tag that matches nothing leads to the default locale, and one with a numeric region may be an alias. */
function askedFor(tags: readonly string[], facts: LocaleFacts): Set<string> {
  const matches = tags.map((tag) => (tag === ANY || /-\d/.test(tag) ? [] : matchesOf(tag, facts, false)));
  return withAncestors(matches.some(({ length }) => length === 0) ? Object.keys(facts) : matches.flat(), facts);
}

/** Tells whether there is data for a tag's language, and `--locales` leaves it out. */
export function droppedLocales(allowed: readonly string[]): (tag: string) => boolean {
  const all = factsIn(readArchive(new Set(["locales"])));
  const kept = narrowed(all, allowed);
  return (tag) => matchesOf(tag, all, false).length > 0 && matchesOf(tag, kept, false).length === 0;
}

function groupsReadBy(modules: readonly Module[]): Set<string> {
  const readers = modules.filter(({ ownPath }) => ownPath?.startsWith("stdlib/web/intl/"));
  return new Set(readers.flatMap(({ source }) => Array.from(source.text.matchAll(READER), ([, name]) => name)));
}

/** `allowed` is what `--locales` names. Modules that are loaded at run time get all that there is for those, or for English. */
export function selectLocaleData(
  modules: readonly Module[],
  allowed: readonly string[] | undefined,
  loadsModules: boolean,
): LocaleBundles {
  const groups = groupsReadBy(modules);
  if (groups.size === 0 && !allowed && !loadsModules) return new Map();
  const uses: LocaleUses[] = modules.flatMap((module) => (isInternal(module) ? [] : (module.words?.locales ?? [])));
  const options = new Set(uses.flatMap((use) => [...use.options]));
  for (const group of groups)
    if (NEEDED_BY[group]?.every((key) => !options.has(key) && !options.has(ANY))) groups.delete(group);

  const bundles = readArchive(loadsModules ? undefined : new Set([...groups, "locales"]));
  const allFacts = factsIn(bundles);
  const facts = allowed ? narrowed(allFacts, allowed) : allFacts;
  if (groups.size === 0 && !loadsModules) return new Map();
  const localesFor = (work: LocaleWork): Set<string> =>
    askedFor([...uses.flatMap((use) => [...use.tags[work]]), ...(loadsModules && allowed ? [ANY] : [])], facts);
  const formatted = localesFor("formats");
  // Cantonese takes its order from Chinese.
  const sorted = new Set(Array.from(localesFor("collation"), (tag) => languageOf(tag).replace("yue", "zh")));
  const isNeeded = (name: string): boolean => {
    const [group, locale = "keys", type] = name.split("/");
    return group === "collation" ? !type || sorted.has(languageOf(locale)) : locale === "keys" || formatted.has(locale);
  };
  if (allowed) bundles.set("locales", jsonBundle(facts));
  if (formatted.size <= Object.keys(facts).length) bundles.set("linkedLocales", jsonBundle([...formatted]));
  return new Map([...bundles].filter(([name]) => isNeeded(name)));
}

/** The table that runtime/text/locale_data.c reads. */
export function writeLocaleData(unit: Unit, bundles: LocaleBundles): void {
  const rows = [...bundles].flatMap(([name, { packed, size }]) => [unit.bytes(name), unit.bytes(packed), size]);
  if (rows.length > 0) writeTable(unit, "program_locale_bundles", [...rows, 0]);
}
