// Intl.Collator, and what `localeCompare` calls.
import { Order, type Strictness } from "./collation/order.ts";
import { tailoringNamed } from "./collation/table.ts";
import { collationTypes, collationTypesOf, tailoringOf } from "./collation/types.ts";
import { hasData, requestedLocales, resolveLocale, type Setting, supportedLocales } from "./locale/resolve.ts";
import { memoize } from "./data.ts";
import { Options, reusing, tagInstances, unnamed, withOptionalNew } from "./options.ts";

const CASE_ORDERS = ["upper", "lower", "false"] as const;

interface Resolved extends Strictness {
  readonly locale: string;
  readonly usage: string;
  readonly collation: string;
}

function hasOrder(locale: string): boolean {
  const { tailored, parents } = collationTypes();
  const isListed =
    tailored[locale] !== undefined || /^(?:zh|sr|bs|pa)-/.test(locale) || parents[locale]?.startsWith("zh");
  return isListed === true && hasData(locale);
}

/** A sort may pass the same options to `localeCompare` for every pair. */
const orderFor = memoize((description: string): Order => {
  const [tailoring, sensitivity, ignorePunctuation, numeric, caseFirst] = description.split(" ");
  const strictness = {
    sensitivity,
    ignorePunctuation: ignorePunctuation === "true",
    numeric: numeric === "true",
    caseFirst,
  };
  return new Order(tailoringNamed(tailoring), strictness as Strictness);
});

const tailoringsOf = memoize((locale: string) => memoize((type: string | undefined) => tailoringOf(locale, type)));

function readCollation(locales: unknown, given: unknown, owner: string): [Order, Resolved] {
  const requested = requestedLocales(locales);
  const options = Options.coerced(given, owner);
  const usage = options.choice("usage", ["sort", "search"]) ?? "sort";
  options.checkMatcher();
  const type = options.keyword("collation");
  const numericOption = options.flag("numeric")?.toString();
  const settings: Setting[] = [
    { key: "co", option: type, accepts: (name, found) => usage === "sort" && collationTypesOf(found).includes(name) },
    {
      key: "kf",
      option: options.choice("caseFirst", CASE_ORDERS),
      accepts: (word) => CASE_ORDERS.some((each) => each === word),
    },
    { key: "kn", option: numericOption, accepts: (word) => word === "" || word === "false" },
  ];
  const { locale, dataLocale, values } = resolveLocale(requested, settings, hasOrder);
  const tailoring = tailoringsOf(dataLocale)(usage === "search" ? usage : values[0]);
  const { upperFirst, shifted } = tailoringNamed(tailoring).rules;
  const sensitivity = options.choice("sensitivity", ["base", "accent", "case", "variant"]) ?? "variant";
  const ignorePunctuation = options.flag("ignorePunctuation") ?? shifted;
  const numeric = values[2] === "";
  const caseFirst = (values[1] as Strictness["caseFirst"] | undefined) ?? (upperFirst ? "upper" : "false");
  const collation = tailoring.split("/")[1].replace(/^(?:standard|search)$/, "default");
  return [
    orderFor(`${tailoring} ${sensitivity} ${ignorePunctuation} ${numeric} ${caseFirst}`),
    { locale, usage, sensitivity, ignorePunctuation, collation, numeric, caseFirst },
  ];
}

class Collator {
  readonly #order: Order;
  readonly #resolved: Resolved;
  #compare: ((left: unknown, right: unknown) => int) | undefined;

  constructor(locales: unknown, options: unknown) {
    [this.#order, this.#resolved] = readCollation(locales, options, "Intl.Collator");
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("Collator", locales, options, hasOrder);
  }

  resolvedOptions(): object {
    return { ...this.#resolved };
  }

  get compare(): (left: unknown, right: unknown) => int {
    return (this.#compare ??= unnamed((left, right) => this.#order.compare(`${left}`, `${right}`)));
  }
}

tagInstances(Collator);

export const collator = withOptionalNew(Collator);

const orderOf = reusing((locales, options) => readCollation(locales, options, "String.prototype.localeCompare")[0]);

/** @fast */
export function localeCompare(left: string, right: string, locales: unknown, options: unknown): int {
  return orderOf(locales, options).compare(left, right);
}
