// Intl.ListFormat.
import { section } from "./data.ts";
import { requestedLocales, resolveLocale, supportedLocales } from "./locale/resolve.ts";
import { Options, tagInstances, type Width, WIDTHS } from "./options.ts";
import { fillParts, type Part, textOf, tidy } from "./parts.ts";

const KINDS = { conjunction: "standard", disjunction: "or", unit: "unit" };
type ListType = keyof typeof KINDS;

const lists = section("lists");

/** Spanish and Hebrew fit the conjunction to the word after it. */
function fitted(pattern: string, locale: string, next: string): string {
  const language = locale.split("-")[0];
  if (language === "he") return /^[\u0591-\u05f4]|^$/.test(next) ? pattern : pattern.replace("ו{1}", "ו-{1}");
  if (language !== "es") return pattern;
  if (/^(?:i|hi(?![ae]))/i.test(next)) return pattern.replace(" y ", " e ");
  return /^(?:h?o|8|11(?: |$))/i.test(next) ? pattern.replace(" o ", " u ") : pattern;
}

export function joinList(locale: string, type: ListType, style: Width, items: readonly Part[][]): Part[] {
  const kind = style === "long" ? KINDS[type] : `${KINDS[type]}-${style}`;
  const last = items.length - 1;
  const openings: Part[][] = [];
  const closings: Part[][] = [];
  // Each pattern holds the rest of the list, so it is cut in two there.
  for (let i = 0; i < last; i++) {
    const place = last === 1 ? "2" : i === last - 1 ? "end" : i === 0 ? "start" : "middle";
    const pattern = lists.get(locale, `${kind}/${place}`)!;
    const [before, after] = (i === last - 1 ? fitted(pattern, locale, textOf(items[last])) : pattern).split("{1}");
    openings.push(fillParts(before, [items[i]]));
    closings.push(fillParts(after, [items[i]]));
  }
  return [...openings, items[last] ?? [], ...closings.toReversed()].flat();
}

export class ListFormat {
  readonly #resolved: { locale: string; type: ListType; style: Width };
  readonly #dataLocale: string;

  constructor(locales: unknown = undefined, given?: unknown) {
    const requested = requestedLocales(locales);
    const options = Options.strict(given, "Intl.ListFormat");
    options.checkMatcher();
    const { locale, dataLocale } = resolveLocale(requested);
    const type = options.choice("type", ["conjunction", "disjunction", "unit"]) ?? "conjunction";
    this.#resolved = { locale, type, style: options.choice("style", WIDTHS) ?? "long" };
    this.#dataLocale = dataLocale;
  }

  static supportedLocalesOf(locales: unknown, options: unknown = undefined): string[] {
    return supportedLocales("ListFormat", locales, options);
  }

  resolvedOptions(): object {
    return { ...this.#resolved };
  }

  format(list: Iterable<unknown> | undefined): string {
    return textOf(this.#parts(list));
  }

  formatToParts(list: Iterable<unknown> | undefined): Part[] {
    return tidy(this.#parts(list));
  }

  #parts(list: Iterable<unknown> = []): Part[] {
    const items: Part[][] = [];
    for (const value of list) {
      if (typeof value !== "string") throw new TypeError(`Iterable yielded ${String(value)} which is not a string`);
      items.push([{ type: "element", value }]);
    }
    return joinList(this.#dataLocale, this.#resolved.type, this.#resolved.style, items);
  }
}

tagInstances(ListFormat);
