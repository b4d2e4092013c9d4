// Language tags: their syntax and their canonical form (UTS #35, 3.2 and annex C).
import { hiddenRegExp } from "../hidden-regexp.ts";
import { type Dictionary, table } from "../data.ts";

export interface LanguageId {
  language: string;
  script: string | undefined;
  region: string | undefined;
  variants: string[];
}

export interface Tag extends LanguageId {
  /** Of the extension "u". A keyword with no value has "". */
  attributes: string[];
  keywords: Map<string, string>;
  /** The text of the other extensions, by their letter. */
  extensions: Map<string, string>;
}

type AliasKind = "languages" | "scripts" | "regions" | "variants" | "subdivisions" | "keywords";

export const LANGUAGE = "[a-z]{2,3}|[a-z]{5,8}";
export const SCRIPT = "[a-z]{4}";
export const REGION = String.raw`[a-z]{2}|\d{3}`;
export const VARIANT = String.raw`[a-z\d]{5,8}|\d[a-z\d]{3}`;
const LANGUAGE_ID = hiddenRegExp(`^(${LANGUAGE})(?:-(${SCRIPT}))?(?:-(${REGION}))?((?:-(?:${VARIANT}))*)$`);
const SUBTAGS = /^[a-z\d]{1,8}(?:-[a-z\d]{1,8})*$/i;

const aliases = table<Record<AliasKind, Dictionary<string>>>("aliases");
const likelySubtags = table<Dictionary<string>>("likelySubtags");

function titleCase(word: string): string {
  return word[0].toUpperCase() + word.slice(1).toLowerCase();
}

export function parseLanguageId(text: string): LanguageId | undefined {
  const match = SUBTAGS.test(text) && LANGUAGE_ID.exec(text.toLowerCase());
  if (!match) return undefined;
  const variants = match[4].split("-").slice(1);
  if (new Set(variants).size < variants.length) return undefined;
  return { language: match[1], script: match[2] && titleCase(match[2]), region: match[3]?.toUpperCase(), variants };
}

export function languageIdText({ language, script, region, variants }: LanguageId): string {
  return [language, script, region, ...variants].filter(Boolean).join("-");
}

/** What comes before the first key, and each key's value. The first of two equal keys counts. */
function splitAtKeys(text: string, key: RegExp): [string, Map<string, string>] {
  const [head, ...rest] = `-${text}`.split(key);
  const fields = new Map<string, string>();
  for (let i = 0; i < rest.length; i += 2) if (!fields.has(rest[i])) fields.set(rest[i], rest[i + 1].slice(1));
  return [head.slice(1), fields];
}

function fieldsText(fields: Map<string, string>): string[] {
  return [...fields.keys()].toSorted().map((key) => (fields.get(key) ? `${key}-${fields.get(key)}` : key));
}

function canonicalTransform(text: string): string | undefined {
  const [head, fields] = splitAtKeys(text, /-([a-z]\d)\b/);
  const source = head ? parseLanguageId(head) : undefined;
  if ((head && !source) || [...fields.values()].some((value) => !/^\w{3,}(?:-\w{3,})*$/.test(value))) return undefined;
  for (const [key, value] of fields) fields.set(key, aliases().keywords[`${key}-${value}`] ?? value);
  const language = source ? [languageIdText(canonicalLanguageId(source)).toLowerCase()] : [];
  return [...language, ...fieldsText(fields)].join("-");
}

/** Undefined if the text is not well formed. */
export function parseTag(text: string): Tag | undefined {
  if (!SUBTAGS.test(text)) return undefined;
  const [, main, privateUse] = /^(.*?)(?:-x-(.*))?$/.exec(text.toLowerCase())!;
  const [head, ...rest] = main.split(/-(\w)\b/);
  const id = parseLanguageId(head);
  if (!id) return undefined;
  const extensions = new Map<string, string>();
  for (let i = 0; i < rest.length; i += 2) {
    const body = rest[i] === "t" && rest[i + 1] ? canonicalTransform(rest[i + 1].slice(1)) : rest[i + 1].slice(1);
    if (!body || extensions.has(rest[i])) return undefined;
    extensions.set(rest[i], body);
  }
  if (privateUse) extensions.set("x", privateUse);
  const [attributes, keywords] = splitAtKeys(extensions.get("u") ?? "", /-(\w\w)\b/);
  if ([...keywords.keys()].some((key) => /\d$/.test(key))) return undefined;
  extensions.delete("u");
  return { ...id, attributes: attributes ? [...new Set(attributes.split("-"))] : [], keywords, extensions };
}

export function tagText(tag: Tag): string {
  const extensions = new Map(tag.extensions);
  const unicode = [...tag.attributes.toSorted(), ...fieldsText(tag.keywords)].join("-");
  if (unicode) extensions.set("u", unicode);
  const privateUse = extensions.has("x") ? [`x-${extensions.get("x")}`] : [];
  extensions.delete("x");
  return [languageIdText(tag), ...fieldsText(extensions), ...privateUse].join("-");
}

/** Undefined if nothing is known of it. */
export function addLikelySubtags<Id extends LanguageId>(id: Id): Id | undefined {
  const { language, script, region } = id;
  if (language !== "und" && script && region) return id;
  const candidates = [[script, region], [script], [region], []].filter((rest) => rest.every(Boolean));
  for (const key of candidates.map((rest) => [language, ...rest].join("-"))) {
    const likely = likelySubtags()[key]?.split("-");
    if (!likely) continue;
    const known = language === "und" ? likely[0] : language;
    return { ...id, language: known, script: script ?? likely[1], region: region ?? likely[2] };
  }
  return undefined;
}

/** Undefined if no alias matches. */
function replaceLanguage(id: LanguageId): LanguageId | undefined {
  const { language, script, region, variants } = id;
  const variantSets = [variants, ...variants.map((variant) => [variant])].filter((set) => set.length > 0);
  const patterns = [
    ...[language, "und"].flatMap((first) => variantSets.map((set) => [first, ...set])),
    ...(region ? [[language, region]] : []),
    ...(script ? [[language, script]] : []),
    [language],
  ];
  const matched = patterns.find((pattern) => aliases().languages[pattern.join("-")]);
  const other = matched && parseTag(aliases().languages[matched.join("-")]!);
  if (!other) return undefined;
  const kept = (subtag: string | undefined): string | undefined => (matched.includes(subtag!) ? undefined : subtag);
  return {
    language: other.language === "und" ? language : other.language,
    script: kept(script) ?? other.script,
    region: kept(region) ?? other.region,
    variants: [...new Set([...variants.filter(kept), ...other.variants])].toSorted(),
  };
}

/** A country that was split gives way to the part where the language is most spoken. */
function replaceRegion(id: LanguageId): string | undefined {
  const successors = id.region && aliases().regions[id.region]?.split(" ");
  if (!successors) return id.region;
  const likely = successors.length > 1 && addLikelySubtags({ ...id, region: undefined })?.region;
  return likely && successors.includes(likely) ? likely : successors[0];
}

function canonicalLanguageId(given: LanguageId): LanguageId {
  let id = { ...given, variants: given.variants.toSorted() };
  for (let next; (next = replaceLanguage(id));) id = next;
  const variants = new Set(id.variants.map((variant) => aliases().variants[variant] ?? variant));
  const script = id.script && (aliases().scripts[id.script] ?? id.script);
  return { language: id.language, script, region: replaceRegion(id), variants: [...variants].toSorted() };
}

export function canonicalKeyword(key: string, value: string): string {
  const place = key === "rg" || key === "sd" ? aliases().subdivisions[value]?.split(" ")[0].toLowerCase() : undefined;
  if (place) return place.length === 2 ? `${place}zzzz` : place;
  const preferred = aliases().keywords[`${key}-${value}`] ?? value;
  return preferred === "true" ? "" : preferred;
}

export function canonicalize(tag: Tag): Tag {
  const keywords = new Map(Array.from(tag.keywords, ([key, value]) => [key, canonicalKeyword(key, value)]));
  const id = canonicalLanguageId(tag);
  // ICU writes this one variant as a keyword.
  if (id.variants.join() === "posix") keywords.set("va", id.variants.pop()!);
  return { ...tag, ...id, keywords };
}
