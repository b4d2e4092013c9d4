// Intl.RelativeTimeFormat.
import { numberingSystemOf, section } from "./data.ts";
import { requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { fromNumber } from "./number/decimal.ts";
import { numberingSetting } from "./number/symbols.ts";
import { NumberWriter } from "./number/writer.ts";
import { Options, tagInstances, type Width, WIDTHS } from "./options.ts";
import { fillParts, literal, type Part, textOf, tidy } from "./parts.ts";

const UNIT = /^(second|minute|hour|day|week|month|quarter|year)s?$/;
const fields = section("fields");

export class RelativeTimeFormat {
  readonly #resolved: { locale: string; style: Width; numeric: string; numberingSystem: string };
  readonly #writer: NumberWriter;

  constructor(locales: unknown = undefined, given?: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.coerced(given, "Intl.RelativeTimeFormat");
    options.checkMatcher();
    const { locale, dataLocale, values } = resolveLocale(requested, [
      numberingSetting(options.keyword("numberingSystem")),
    ]);
    const numberingSystem = values[0] ?? numberingSystemOf(dataLocale);
    const style = options.choice("style", WIDTHS) ?? "long";
    this.#resolved = {
      locale,
      style,
      numeric: options.choice("numeric", ["always", "auto"]) ?? "always",
      numberingSystem,
    };
    this.#writer = new NumberWriter(dataLocale, { __proto__: null, numberingSystem, roundingMode: "halfEven" });
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("RelativeTimeFormat", locales, options);
  }

  resolvedOptions(): object {
    return { ...this.#resolved };
  }

  format(value: unknown, unit: unknown): string {
    return textOf(this.#parts(value, unit, "Intl.RelativeTimeFormat.prototype.format()"));
  }

  formatToParts(value: unknown, unit: unknown): Part[] {
    return tidy(this.#parts(value, unit, "Intl.RelativeTimeFormat.prototype.formatToParts()"));
  }

  #parts(givenValue: unknown, givenUnit: unknown, method: string): Part[] {
    const [value, name] = [+(givenValue as number), `${givenUnit}`];
    if (!Number.isFinite(value)) throw new RangeError(`Value need to be finite number for ${method}`);
    const unit = UNIT.exec(name)?.[1];
    if (!unit) throw new RangeError(`Invalid unit argument for ${method} '${name}'`);
    const { style, numeric } = this.#resolved;
    const { dataLocale } = this.#writer.settings;
    const field = style === "long" ? unit : `${unit}-${style}`;
    // ICU takes what is within half a hundredth of a whole number for that number.
    const phrase = numeric === "auto" && fields.get(dataLocale, `${field}/relative/${Math.round(value * 100) / 100}`);
    if (phrase) return [literal(phrase)];
    const amount = fromNumber(Math.abs(value));
    const tense = `${field}/${value < 0 || Object.is(value, -0) ? "past" : "future"}`;
    const pattern = fields.get(dataLocale, `${tense}/${this.#writer.pluralFormOf(amount)}`, `${tense}/other`)!;
    return fillParts(pattern, [this.#writer.parts(amount).map((part) => ({ ...part, unit }))]);
  }
}

tagInstances(RelativeTimeFormat);
