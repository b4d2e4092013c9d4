// The locale data that an executable carries: named bundles of text, each unpacked when it is first needed.
//
// A **table** is one bundle of JSON, the same for all locales. A **section** has a bundle of keys, one to a line, and
// for each locale a bundle with the values that it does not inherit, on the lines of their keys. A key that ends with
// "/*" is an alias: what is missing under it is looked for under the section and the prefix that its value names.
//
// The build links what the program's modules name in a call of `table`, `section` or `bundleGroup`.
import { notImplemented } from "../../host/errors.ts";

/** A build leaves out what the program's text does not seem to ask for. */
export function notLinked(what: string): object {
  return notImplemented(`Using ${what}, in a program that does not spell it where it calls Intl,`);
}

/** So that a key such as "constructor" is not found in it. */
export type Dictionary<Value> = Record<string, Value | undefined>;

function withoutPrototypes(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  for (const inner of Object.values(value)) withoutPrototypes(inner);
  return Object.setPrototypeOf(value, null);
}

export function table<Contents>(name: string): () => Contents {
  let contents: Contents | undefined;
  return () => (contents ??= withoutPrototypes(JSON.parse($localeBundle(name)!)) as Contents);
}

/** Reads the bundles whose names start with `group`. */
export function bundleGroup(group: string): (name: string) => string | undefined {
  return (name) => $localeBundle(`${group}/${name}`);
}

/** Remembers what `compute` gives for each key. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** Each locale's parent, region and numbering system, with spaces between. */
export const localeFacts = table<Dictionary<string>>("locales");

export function parentOf(locale: string): string | undefined {
  return localeFacts()[locale]?.split(" ")[0];
}

export function regionOf(locale: string): string {
  return localeFacts()[locale]!.split(" ")[1];
}

export function numberingSystemOf(locale: string): string {
  return localeFacts()[locale]!.split(" ")[2];
}

/** The entry for the locale, or for the nearest that its tag starts with. */
export function nearestIn<Value>(entries: Dictionary<Value>, tag: string): Value | undefined {
  return entries[tag] ?? (tag.includes("-") ? nearestIn(entries, tag.slice(0, tag.lastIndexOf("-"))) : undefined);
}

/** Fills `{0}`, `{1}` and so on. */
export function fill(pattern: string, ...values: string[]): string {
  return pattern.replace(/\{(\d)\}/g, (_, index) => values[index]);
}

let linkedLocales: string[] | null | undefined;

function isLinked(locale: string): boolean {
  if (linkedLocales === undefined) linkedLocales = JSON.parse($localeBundle("linkedLocales") ?? "null");
  return linkedLocales?.includes(locale) ?? true;
}

const sections = new Map<string, Section>();

export class Section {
  #lines: Map<string, int> | undefined;

  /** The values of a locale and of its ancestors, nearest first. */
  readonly #layersOf: (locale: string) => string[][] = memoize((locale) => {
    if (!isLinked(locale)) throw notLinked(`the locale "${locale}"`);
    const own = $localeBundle(`${this.name}/${locale}`)?.split("\n");
    const inherited = locale === "root" ? [] : this.#layersOf(parentOf(locale)!);
    return own ? [own, ...inherited] : inherited;
  });

  constructor(readonly name: string) {}

  /** `otherwise` is a key that is tried before an alias is followed, as the plural form "other" is. */
  get(locale: string, key: string, otherwise = key): string | undefined {
    const value = this.#inherited(locale, key) ?? this.#inherited(locale, otherwise);
    if (value !== undefined) return value;
    const alias = this.#aliasOf(locale, key);
    return alias?.section.get(locale, alias.rename(key), alias.rename(otherwise));
  }

  /** By the rest of the key. The locale's own come first. */
  entriesUnder(locale: string, prefix: string): Map<string, string> {
    const entries = new Map<string, string>();
    const lines = [...this.#index()].filter(([key]) => key.startsWith(prefix) && !key.endsWith("*"));
    for (const layer of this.#layersOf(locale)) {
      for (const [key, line] of lines) {
        const rest = key.slice(prefix.length);
        if (layer[line] && !entries.has(rest)) entries.set(rest, layer[line]);
      }
    }
    const alias = this.#aliasOf(locale, prefix);
    for (const [rest, value] of alias?.section.entriesUnder(locale, alias.rename(prefix)) ?? [])
      if (!entries.has(rest)) entries.set(rest, value);
    return entries;
  }

  #index(): Map<string, int> {
    if (this.#lines) return this.#lines;
    const keys = $localeBundle(`${this.name}/keys`)?.split("\n");
    if (!keys) throw notLinked(`an option that needs the names of ${this.name}`);
    this.#lines = new Map();
    for (let line = 0; line < keys.length; line++) this.#lines.set(keys[line], line);
    return this.#lines;
  }

  #inherited(locale: string, key: string): string | undefined {
    const line = this.#index().get(key);
    if (line !== undefined) for (const layer of this.#layersOf(locale)) if (layer[line]) return layer[line];
    return undefined;
  }

  #aliasOf(locale: string, key: string): { section: Section; rename(key: string): string } | undefined {
    for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1)) {
      const target = this.#inherited(locale, `${key.slice(0, end)}/*`);
      if (target === undefined) continue;
      const [name, prefix] = target.split(" ");
      return { section: sections.get(name)!, rename: (old) => prefix + old.slice(end + 1) };
    }
    return undefined;
  }
}

export function section(name: string): Section {
  if (!sections.has(name)) sections.set(name, new Section(name));
  return sections.get(name)!;
}
