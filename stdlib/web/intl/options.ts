// Reading the options of Intl's constructors (ECMA-402, 9.2), and what their classes have in common.

/** A value of a Unicode extension's keyword, such as a calendar's name. */
const KEYWORD_VALUE = /^[a-z\d]{3,8}(?:-[a-z\d]{3,8})*$/i;
const NONE = Object.create(null) as Indexable;

export const WIDTHS = ["long", "short", "narrow"] as const;
export type Width = (typeof WIDTHS)[number];

export function isObject(value: unknown): value is Indexable {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

export function isKeywordValue(text: string): boolean {
  return KEYWORD_VALUE.test(text);
}

export class Options {
  private constructor(
    private readonly given: Indexable,
    /** The constructor or the method that they were given to. */
    readonly owner: string,
  ) {}

  /** The older constructors take a primitive too. */
  static coerced(given: unknown, owner: string): Options {
    if (given === null) throw new TypeError(`${owner} called on null or undefined`);
    return new Options(given === undefined ? NONE : Object(given), owner);
  }

  static strict(given: unknown, owner: string): Options {
    if (given !== undefined && !isObject(given)) throw new TypeError("invalid_argument");
    return new Options(given ?? NONE, owner);
  }

  raw(name: string): unknown {
    return this.given[name];
  }

  text(name: string): string | undefined {
    const value = this.given[name];
    return value === undefined ? undefined : `${value}`;
  }

  flag(name: string): boolean | undefined {
    const value = this.given[name];
    return value === undefined ? undefined : Boolean(value);
  }

  choice<Word extends string>(name: string, words: readonly Word[]): Word | undefined {
    const value = this.text(name);
    if (value !== undefined && !words.includes(value as Word)) throw this.outOfRange(name, value);
    return value as Word | undefined;
  }

  integer(name: string, least: int, most: int): int | undefined {
    return integerWithin(this.given[name], name, least, most);
  }

  keyword(name: string): string | undefined {
    const value = this.text(name);
    if (value !== undefined && !isKeywordValue(value)) throw new RangeError(`Invalid ${name} : ${value}`);
    return value?.toLowerCase();
  }

  /** Both matchers find the same locale, as in V8. */
  checkMatcher(): void {
    this.choice("localeMatcher", ["lookup", "best fit"]);
  }

  outOfRange(name: string, value: string): RangeError {
    return new RangeError(`Value ${value} out of range for ${this.owner} options property ${name}`);
  }
}

export function integerWithin(value: unknown, name: string, least: int, most: int): int | undefined {
  if (value === undefined) return undefined;
  const number = +(value as number);
  if (!(number >= least && number <= most)) throw new RangeError(`${name} value is out of range.`);
  return Math.floor(number) + 0;
}

/** For `resolvedOptions`, which leaves out what does not apply. */
export function definedOnly(options: object): object {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

export function tagInstances(type: { name: string; prototype: object }, tag = `Intl.${type.name}`): void {
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

/** The same class, as a function that needs no `new`. */
export function withOptionalNew(type: new (locales: unknown, options: unknown) => object): Function {
  function construct(locales: unknown = undefined, options?: unknown): object {
    return Reflect.construct(type, [locales, options], new.target ?? construct);
  }
  const { length: _, ...statics } = Object.getOwnPropertyDescriptors(type) as PropertyDescriptorMap;
  Object.defineProperty(type.prototype, "constructor", { value: construct });
  return Object.defineProperties(construct, statics);
}

/** A bound method such as `format` has no name. */
export function unnamed<Method extends Function>(method: Method): Method {
  return method;
}

/** Keeps what `make` last gave for a locale and no options, since a method such as `toLocaleString` is called in loops. */
export function reusing<Made>(
  make: (locales: unknown, options: unknown) => Made,
): (locales: unknown, options: unknown) => Made {
  let lastLocales: unknown;
  let last: Made | undefined;
  return (locales, options) => {
    if (options !== undefined || (locales !== undefined && typeof locales !== "string")) return make(locales, options);
    if (last === undefined || locales !== lastLocales) {
      last = make(locales, undefined);
      lastLocales = locales;
    }
    return last;
  };
}
