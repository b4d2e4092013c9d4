// From the locales that a caller asks for to the one that is used (ECMA-402, 9.2).
import { localeFacts } from "../data.ts";
import { isObject, Options } from "../options.ts";
import { defaultLocale } from "./default.ts";
import { canonicalize, canonicalKeyword, parseTag, tagText } from "./tag.ts";

/** A keyword of the extension "u" that a service takes. */
export interface Setting {
  readonly key: string;
  /** The value that the options give, which wins. Null sets aside what the tag says. */
  readonly option: string | null | undefined;
  accepts(value: string, dataLocale: string): boolean;
}

export interface Resolved {
  /** What `resolvedOptions` reports. */
  readonly locale: string;
  readonly dataLocale: string;
  /** For each setting, its value if one was asked for and accepted. */
  readonly values: (string | undefined)[];
}

export type Availability = (locale: string) => boolean;

/** The tag of each instance of Intl.Locale. */
export const localeTags = new WeakMap<object, string>();

export function hasData(locale: string): boolean {
  return localeFacts()[locale] !== undefined;
}

export function canonicalTag(text: string): string {
  if (hasData(text)) return text;
  const tag = parseTag(text);
  if (!tag) throw new RangeError(`Invalid language tag: ${text}`);
  return tagText(canonicalize(tag));
}

export function requestedLocales(locales: unknown): string[] {
  if (locales === undefined) return [];
  if (typeof locales === "string") return [canonicalTag(locales)];
  if (locales === null) throw new TypeError("Incorrect locale information provided");
  const list: Indexable = Object(localeTags.has(locales) ? [locales] : locales);
  const tags = new Set<string>();
  for (let i = 0, length = Math.trunc(+(list.length as number)); i < length; i++) {
    if (!(i in list)) continue;
    const item = list[i];
    if (typeof item !== "string" && !isObject(item)) throw new TypeError("Language ID should be string or object.");
    tags.add(localeTags.get(item as object) ?? canonicalTag(`${item}`));
  }
  return [...tags];
}

function bestAvailable(tag: string, isAvailable: Availability): string | undefined {
  if (isAvailable(tag)) return tag;
  return tag.includes("-") ? bestAvailable(tag.slice(0, tag.lastIndexOf("-")), isAvailable) : undefined;
}

export function dataLocaleOf(tag: string): string {
  return bestAvailable(tag, hasData) ?? "en";
}

export function resolveLocale(
  requested: readonly string[],
  settings: readonly Setting[] = [],
  isAvailable: Availability = hasData,
): Resolved {
  const chosen = requested.find((tag) => bestAvailable(tag, isAvailable));
  const base = chosen ? bestAvailable(chosen, isAvailable)! : defaultLocale();
  const dataLocale = dataLocaleOf(base);
  const keywords = chosen?.includes("-u-") ? parseTag(chosen)!.keywords : undefined;
  let extension = "";
  const values = settings.map(({ key, option, accepts }) => {
    const accepted = (value: string | undefined): string | undefined =>
      value !== undefined && accepts(value, dataLocale) ? value : undefined;
    const fromTag = option === null ? undefined : accepted(keywords?.get(key));
    const value = accepted(option ? canonicalKeyword(key, option) : undefined) ?? fromTag;
    if (value !== undefined && value === fromTag) extension += value ? `-${key}-${value}` : `-${key}`;
    return value;
  });
  return { locale: extension ? `${base}-u${extension}` : base, dataLocale, values };
}

export function supportedLocales(
  service: string,
  locales: unknown,
  options: unknown,
  isAvailable: Availability = hasData,
): string[] {
  const requested = requestedLocales(locales);
  Options.coerced(options, `Intl.${service}.supportedLocalesOf`).checkMatcher();
  return requested.filter((tag) => bestAvailable(tag, isAvailable));
}
