// Intl.DisplayNames.
import { hiddenRegExp } from "./hidden-regexp.ts";
import { fill, section } from "./data.ts";
import { requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { canonicalize, canonicalKeyword, parseLanguageId, parseTag, REGION, SCRIPT } from "./locale/tag.ts";
import { currencies } from "./number/names.ts";
import { definedOnly, isKeywordValue, Options, tagInstances, type Width, WIDTHS } from "./options.ts";

const TYPES = ["language", "region", "script", "currency", "calendar", "dateTimeField"] as const;
const FIELDS = "era year quarter month weekOfYear weekday day dayPeriod hour minute second timeZoneName".split(" ");
/** Where CLDR has another word for it. */
const CLDR_NAMES = new Map([
  ["weekOfYear", "week"],
  ["dayPeriod", "dayperiod"],
  ["timeZoneName", "zone"],
  ["gregory", "gregorian"],
  ["ethioaa", "ethiopic-amete-alem"],
]);

const [names, regions, fields] = [section("names"), section("regions"), section("fields")];

interface Resolved {
  readonly locale: string;
  readonly style: Width;
  readonly type: (typeof TYPES)[number];
  readonly fallback: "code" | "none";
  readonly languageDisplay: "dialect" | "standard" | undefined;
}

function check(isValid: unknown): void {
  if (!isValid) throw new RangeError("invalid_argument");
}

export class DisplayNames {
  readonly #resolved: Resolved;
  readonly #locale: string;

  constructor(locales: unknown, given: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.strict(given, "Intl.DisplayNames");
    options.checkMatcher();
    const { locale, dataLocale } = resolveLocale(requested);
    const style = options.choice("style", WIDTHS) ?? "long";
    const type = options.choice("type", TYPES);
    if (type === undefined) throw new TypeError("invalid_argument");
    const fallback = options.choice("fallback", ["code", "none"]) ?? "code";
    const display = options.choice("languageDisplay", ["dialect", "standard"]) ?? "dialect";
    this.#resolved = { locale, style, type, fallback, languageDisplay: type === "language" ? display : undefined };
    this.#locale = dataLocale;
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("DisplayNames", locales, options);
  }

  resolvedOptions(): object {
    return definedOnly(this.#resolved);
  }

  of(given: unknown): string | undefined {
    const { type, style } = this.#resolved;
    const code = `${given}`;
    switch (type) {
      case "language":
        return this.#language(code);
      case "region":
        check(hiddenRegExp(`^(?:${REGION})$`, "i").test(code));
        return this.#region(code);
      case "script":
        check(hiddenRegExp(`^${SCRIPT}$`, "i").test(code));
        return this.#named("scripts", code);
      case "currency":
        check(/^[a-z]{3}$/i.test(code));
        return currencies.get(this.#locale, `${code.toUpperCase()}/displayName`) ?? this.#orCode(code.toUpperCase());
      case "calendar": {
        check(isKeywordValue(code));
        const calendar = canonicalKeyword("ca", code.toLowerCase());
        return (
          this.#lookUp(`types/calendar-${CLDR_NAMES.get(calendar) ?? calendar}`) ?? this.#orCode(code.toLowerCase())
        );
      }
      default:
        check(FIELDS.includes(code));
        return fields.get(
          this.#locale,
          `${CLDR_NAMES.get(code) ?? code}${style === "long" ? "" : `-${style}`}/displayName`,
        );
    }
  }

  #orCode(code: string): string | undefined {
    return this.#resolved.fallback === "code" ? code : undefined;
  }

  #lookUp(key: string, within = names): string | undefined {
    return within.get(this.#locale, this.#resolved.style === "long" ? key : `${key}-short`, key);
  }

  #named(kind: string, code: string): string | undefined {
    return this.#lookUp(`${kind}/${code}`) ?? this.#orCode(code);
  }

  #region(code: string): string | undefined {
    return this.#lookUp(code, regions) ?? this.#orCode(code);
  }

  /** A name such as "British English" takes in the subtags that it can, and the others follow in brackets. */
  #language(code: string): string | undefined {
    check(parseLanguageId(code));
    const { language, script, region, variants } = canonicalize(parseTag(code)!);
    const dialects = this.#resolved.languageDisplay === "dialect" ? [[script, region], [script], [region]] : [];
    const keyOf = (subtags: (string | undefined)[]): string => `languages/${[language, ...subtags].join("-")}`;
    const taken = dialects.find((subtags) => subtags.every(Boolean) && this.#lookUp(keyOf(subtags))) ?? [];
    const name = this.#lookUp(keyOf(taken)) ?? this.#orCode(language);
    const details = [
      ...(script && !taken.includes(script) ? [this.#named("scripts", script)] : []),
      ...(region && !taken.includes(region) ? [this.#region(region)] : []),
      ...variants.map((variant) => this.#named("variants", variant.toUpperCase())),
    ];
    if (name === undefined || details.includes(undefined)) return undefined;
    if (details.length === 0) return name;
    const [pattern, separator] = ["Pattern", "Separator"].map((key) =>
      this.#lookUp(`localeDisplayPattern/locale${key}`)!,
    );
    const [round, square] = pattern.includes("（") ? ["（）", "［］"] : ["()", "[]"];
    const joined = (details as string[]).reduce((list, detail) => fill(separator, list, detail));
    return fill(pattern, name, joined.replaceAll(round[0], square[0]).replaceAll(round[1], square[1]));
  }
}

tagInstances(DisplayNames);
