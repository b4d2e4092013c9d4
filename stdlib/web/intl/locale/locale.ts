// Intl.Locale.
import { hiddenRegExp } from "../hidden-regexp.ts";
import { collationTypesOf } from "../collation/types.ts";
import { numberingSystemOf } from "../data.ts";
import { zonesIn } from "../date/zone-identifiers.ts";
import { isKeywordValue, isObject, Options, tagInstances } from "../options.ts";
import { forRegion, HOUR_CYCLES, preferences, preferredHourCycle } from "./preferences.ts";
import { dataLocaleOf, localeTags } from "./resolve.ts";
import {
  addLikelySubtags,
  canonicalize,
  LANGUAGE,
  languageIdText,
  parseLanguageId,
  parseTag,
  REGION,
  SCRIPT,
  type Tag,
  tagText,
  VARIANT,
} from "./tag.ts";

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];

function malformed(): RangeError {
  return new RangeError("Incorrect locale information provided");
}

function withSubtagOptions(tag: Tag, options: Options): Tag {
  const subtag = (name: string, syntax: string): string | undefined => {
    const value = options.text(name);
    if (value !== undefined && !hiddenRegExp(`^(?:${syntax})$`, "i").test(value)) throw malformed();
    return value;
  };
  const text = languageIdText({
    language: subtag("language", LANGUAGE) ?? tag.language,
    script: subtag("script", SCRIPT) ?? tag.script,
    region: subtag("region", REGION) ?? tag.region,
    variants: subtag("variants", `(?:${VARIANT})(?:-(?:${VARIANT}))*`)?.split("-") ?? tag.variants,
  });
  const id = parseLanguageId(text);
  if (!id) throw malformed();
  return { ...tag, ...id };
}

function setKeywordOptions({ keywords }: Tag, options: Options): void {
  const set = (key: string, value: string | undefined): void => {
    if (value === undefined) return;
    if (!isKeywordValue(value)) throw malformed();
    keywords.set(key, value.toLowerCase());
  };
  set("ca", options.text("calendar"));
  set("co", options.text("collation"));
  set(
    "fw",
    options.text("firstDayOfWeek")?.replace(/^[0-7]$/, (digit) => WEEKDAYS[Number(digit)]),
  );
  set("hc", options.choice("hourCycle", HOUR_CYCLES));
  set("kf", options.choice("caseFirst", ["upper", "lower", "false"]));
  set("kn", options.flag("numeric")?.toString());
  set("nu", options.text("numberingSystem"));
}

export class Locale {
  readonly #tag: Tag;

  constructor(given: unknown, givenOptions: unknown = undefined) {
    if (typeof given !== "string" && !isObject(given))
      throw new TypeError("First argument to Intl.Locale constructor can't be empty or missing");
    const text = localeTags.get(given as object) ?? `${given}`;
    const options = Options.coerced(givenOptions, "Intl.Locale");
    const parsed = parseTag(text);
    if (!parsed) throw malformed();
    const tag = withSubtagOptions(canonicalize(parsed), options);
    setKeywordOptions(tag, options);
    this.#tag = canonicalize(tag);
    localeTags.set(this, tagText(this.#tag));
  }

  toString(): string {
    return tagText(this.#tag);
  }

  maximize(): Locale {
    return new Locale(tagText(this.#maximal));
  }

  minimize(): Locale {
    const full = this.#maximal;
    const trials = [
      { ...full, script: undefined, region: undefined },
      { ...full, script: undefined },
      { ...full, region: undefined },
    ];
    const isEnough = (trial: Tag): boolean => languageIdText(addLikelySubtags(trial) ?? trial) === languageIdText(full);
    return new Locale(tagText(trials.find(isEnough) ?? full));
  }

  get language(): string {
    return this.#tag.language;
  }

  get script(): string | undefined {
    return this.#tag.script;
  }

  get region(): string | undefined {
    return this.#tag.region;
  }

  get variants(): string | undefined {
    return this.#tag.variants.join("-") || undefined;
  }

  get baseName(): string {
    return languageIdText(this.#tag);
  }

  get calendar(): string | undefined {
    return this.#keyword("ca");
  }

  get caseFirst(): string | undefined {
    return this.#keyword("kf");
  }

  get collation(): string | undefined {
    return this.#keyword("co");
  }

  get firstDayOfWeek(): string | undefined {
    return this.#keyword("fw");
  }

  get hourCycle(): string | undefined {
    return this.#keyword("hc");
  }

  get numeric(): boolean {
    return this.#keyword("kn") === "";
  }

  get numberingSystem(): string | undefined {
    return this.#keyword("nu");
  }

  getCalendars(): string[] {
    return this.#chosen("ca") ?? [...forRegion(preferences().calendars, this.#preferredRegion)];
  }

  getCollations(): string[] {
    return this.#chosen("co") ?? collationTypesOf(languageIdText(this.#tag));
  }

  getHourCycles(): string[] {
    return this.#chosen("hc") ?? [preferredHourCycle(this.#tag.language, this.#preferredRegion)];
  }

  getNumberingSystems(): string[] {
    return this.#chosen("nu") ?? [numberingSystemOf(dataLocaleOf(languageIdText(this.#tag)))];
  }

  getTimeZones(): string[] | undefined {
    const { region } = this.#tag;
    return region === undefined ? undefined : zonesIn(region);
  }

  getTextInfo(): object {
    return { direction: preferences().rightToLeft.includes(this.#maximal.script!) ? "rtl" : "ltr" };
  }

  getWeekInfo(): object {
    const region = this.#preferredRegion;
    const { firstDay, weekendStart, weekendEnd } = preferences();
    const chosen = WEEKDAYS.lastIndexOf(this.#keyword("fw")!);
    const weekend = new Set([forRegion(weekendStart, region), forRegion(weekendEnd, region)]);
    return { firstDay: chosen > 0 ? chosen : forRegion(firstDay, region), weekend: [...weekend].toSorted() };
  }

  get #maximal(): Tag {
    return addLikelySubtags(this.#tag) ?? this.#tag;
  }

  get #preferredRegion(): string {
    const regionIn = (key: string): string | undefined => /^(?:[a-z]{2}|\d{3})/.exec(this.#keyword(key) ?? "")?.[0];
    return (regionIn("rg") ?? this.#tag.region ?? regionIn("sd") ?? this.#maximal.region ?? "001").toUpperCase();
  }

  #keyword(key: string): string | undefined {
    return this.#tag.keywords.get(key);
  }

  #chosen(key: string): string[] | undefined {
    const value = this.#keyword(key);
    return value ? [value] : undefined;
  }
}

tagInstances(Locale);
