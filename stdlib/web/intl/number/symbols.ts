// The digits, signs and patterns that a locale writes numbers with.
import { type Dictionary, memoize, section, table } from "../data.ts";
import type { Setting } from "../locale/resolve.ts";

export const numbers = section("numbers");
/** The ten of each numbering system. */
export const digitSets = table<Dictionary<string>>("digits");

/** What stands for a compact form's number in one power of ten. */
export interface CompactForms {
  /** The power of ten that is taken out. */
  readonly exponent: int;
  /** By plural form. "0" alone means that the number is written in full. */
  readonly patterns: Dictionary<string>;
}

const LARGEST_COMPACT = 20;

export function numberingSetting(option: string | undefined): Setting {
  return { key: "nu", option, accepts: (name) => digitSets()[name] !== undefined };
}

export class Symbols {
  readonly #digits: string[] | undefined;

  readonly symbol = memoize((name: string) => this.#lookUp("symbols", name) ?? "");
  readonly minimumGrouping: int;

  /** By the power of ten of the first digit. `kind` is such as "decimalFormats/long". */
  readonly compactForms = memoize((kind: string): CompactForms[] => {
    const [group, ...rest] = kind.split("/");
    const under = (system: string): Map<string, string> =>
      numbers.entriesUnder(this.locale, `${group}/${system}/${rest.join("/")}/`);
    const own = under(this.system);
    const entries = own.size > 0 ? own : under("latn");
    return Array.from({ length: LARGEST_COMPACT + 1 }, (_, magnitude) => formsAt(entries, magnitude));
  });

  constructor(
    readonly locale: string,
    readonly system: string,
  ) {
    this.#digits = system === "latn" ? undefined : [...digitSets()[system]!];
    this.minimumGrouping = Number(numbers.get(locale, "minimumGroupingDigits"));
  }

  /** Replaces the ASCII digits. */
  localize(text: string): string {
    const digits = this.#digits;
    return digits ? text.replace(/\d/g, (digit) => digits[Number(digit)]) : text;
  }

  pattern(group: string, name: string, otherwise = name): string {
    return this.#lookUp(group, name, otherwise)!;
  }

  #lookUp(group: string, name: string, otherwise = name): string | undefined {
    const under = (system: string): string | undefined =>
      numbers.get(this.locale, `${group}/${system}/${name}`, `${group}/${system}/${otherwise}`);
    return under(this.system) ?? under("latn");
  }
}

function formsAt(entries: Map<string, string>, magnitude: int): CompactForms {
  const prefix = `1${"0".repeat(magnitude)}-`;
  const usual = entries.get(`${prefix}other`);
  if (usual === undefined && magnitude > 0) return formsAt(entries, magnitude - 1);
  const forms = [...entries].filter(([key]) => key.startsWith(prefix));
  const patterns = Object.fromEntries(forms.map(([key, pattern]) => [key.slice(prefix.length), pattern]));
  return { exponent: usual === undefined || usual === "0" ? 0 : magnitude + 1 - /0+/.exec(usual)![0].length, patterns };
}

const bySystem = memoize((system: string) => memoize((locale: string) => new Symbols(locale, system)));

export function symbolsOf(locale: string, system: string): Symbols {
  return bySystem(system)(locale);
}
