// Which orders of text each locale has.
import { type Dictionary, table } from "../data.ts";

interface Directory {
  /** By locale: its default type if it names one, and the types that it has rules for. */
  readonly tailored: Dictionary<{ readonly type?: string; readonly types: string[] }>;
  /** The exceptions to inheriting by dropping the last subtag. */
  readonly parents: Dictionary<string>;
}

export const collationTypes = table<Directory>("collationTypes");

function ancestry(locale: string): string[] {
  if (locale === "root") return [locale];
  const shorter = locale.includes("-") ? locale.slice(0, locale.lastIndexOf("-")) : "root";
  return [locale, ...ancestry(collationTypes().parents[locale] ?? shorter)];
}

function selectable(types: string[]): string[] {
  return [...new Set(types)].filter((type) => type !== "standard" && type !== "search").toSorted();
}

/** Those that a program can ask for: in one locale, or in any. */
export function collationTypesOf(locale?: string): string[] {
  const { tailored } = collationTypes();
  return selectable((locale ? ancestry(locale) : Object.keys(tailored)).flatMap((each) => tailored[each]?.types ?? []));
}

/** The name of its rules, such as "de/phonebk". */
export function tailoringOf(locale: string, wanted: string | undefined): string {
  const { tailored } = collationTypes();
  const chain = ancestry(locale);
  const type = wanted ?? chain.map((each) => tailored[each]?.type).find(Boolean) ?? "standard";
  const holder = chain.find((each) => tailored[each]?.types.includes(type));
  return holder ? `${holder}/${type}` : tailoringOf(locale, "standard");
}
