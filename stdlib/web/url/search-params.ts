// The class URLSearchParams (URL, 6.2).
import { isObject } from "../../es/operations.ts";
import { requireFunction } from "../../host/errors.ts";
import { customInspect, inspect } from "../../host/inspect/inspect.ts";
import { missingArguments, typeError } from "../../node/internal/errors.ts";
import { defineInterface } from "../interface.ts";
import { type Pair, parseForm, serializeForm, toScalars } from "./percent.ts";
import type { UrlRecord } from "./record.ts";

interface ShowOptions {
  breakLength: number;
}

/** Makes `params` the live view of the record's query. */
export let followQuery: (params: URLSearchParams, record: UrlRecord) => URLSearchParams;

function toPair(entry: unknown): Pair {
  const items = isObject(entry) && Symbol.iterator in entry ? [...(entry as unknown as Iterable<unknown>)] : [];
  if (items.length === 2) return [toScalars(items[0]), toScalars(items[1])];
  throw typeError("ERR_INVALID_TUPLE", "Each query pair must be an iterable [name, value] tuple");
}

function initialPairs(init: unknown): Pair[] {
  if (init === undefined) return [];
  if (!isObject(init)) return parseForm(toScalars(init).replace(/^\?/, ""));
  const iterate = (init as Partial<Iterable<unknown>>)[Symbol.iterator];
  if (iterate === undefined || iterate === null) return [...new Map(Object.entries(init).map(toPair))];
  if (typeof iterate === "function") return Array.from(init as unknown as Iterable<unknown>, toPair);
  throw typeError("ERR_ARG_NOT_ITERABLE", "Query pairs must be iterable");
}

function invalidThis(type: string): object {
  return typeError("ERR_INVALID_THIS", `Value of "this" must be of type ${type}`);
}

let requireParams: (receiver: unknown) => void;

function requireName(count: int): void {
  if (count < 1) throw missingArguments('"name" argument');
}

function requireNameAndValue(count: int): void {
  if (count < 2) throw missingArguments('"name" and "value" arguments');
}

function matcher(name: unknown, value?: unknown): (pair: Pair) => boolean {
  const wantedName = toScalars(name);
  const wantedValue = value === undefined ? undefined : toScalars(value);
  return (pair) => pair[0] === wantedName && (wantedValue === undefined || pair[1] === wantedValue);
}

/** Sees the changes that are made while it runs. */
class PairIterator<Item> {
  #index = 0;
  readonly #pairs: () => Pair[];
  readonly #pick: (pair: Pair) => Item;

  constructor(pairs: () => Pair[], pick: (pair: Pair) => Item) {
    this.#pairs = pairs;
    this.#pick = pick;
  }

  declare [Symbol.iterator]: () => this;

  next(): IteratorResult<Item, undefined> {
    if (!isObject(this) || !(#pairs in this)) throw invalidThis("URLSearchParamsIterator");
    const pairs = this.#pairs();
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#pick(pairs[this.#index++]), done: false };
  }

  [customInspect](depth: number | null, options: object): string {
    if (depth !== null && depth < 0) return "[Object]";
    const items = this.#pairs().slice(this.#index);
    const show = (value: unknown): string => inspect(value, { ...options, depth });
    const shown = items.map((pair) => show(this.#pick(pair)));
    const body = show(items.map(this.#pick)).includes("\n") ? `\n  ${shown.join(",\n  ")}` : ` ${shown.join(", ")}`;
    return `URLSearchParams Iterator {${body} }`;
  }
}

Object.setPrototypeOf(PairIterator.prototype, Iterator.prototype);
defineInterface({ name: "URLSearchParams Iterator", prototype: PairIterator.prototype });

export class URLSearchParams {
  #pairs: Pair[];
  #record: UrlRecord | undefined = undefined;

  static {
    requireParams = (receiver) => {
      if (!isObject(receiver) || !(#pairs in receiver)) throw invalidThis("URLSearchParams");
    };
    followQuery = (params, record) => {
      params.#pairs = parseForm(record.query ?? "");
      params.#record = record;
      return params;
    };
  }

  constructor(init: unknown = undefined) {
    this.#pairs = initialPairs(init);
  }

  #updateQuery(): void {
    if (this.#record !== undefined) this.#record.changedPairs = this.#pairs;
  }

  #iterate<Item>(pick: (pair: Pair) => Item): PairIterator<Item> {
    return new PairIterator(() => this.#pairs, pick);
  }

  get size(): int {
    requireParams(this);
    return this.#pairs.length;
  }

  append(name: unknown, value: unknown): void {
    requireParams(this);
    requireNameAndValue(arguments.length);
    this.#pairs.push([toScalars(name), toScalars(value)]);
    this.#updateQuery();
  }

  delete(name: unknown, value: unknown = undefined): void {
    requireParams(this);
    requireName(arguments.length);
    const matches = matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#updateQuery();
  }

  get(name: unknown): string | null {
    requireParams(this);
    requireName(arguments.length);
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name: unknown): string[] {
    requireParams(this);
    requireName(arguments.length);
    return this.#pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name: unknown, value: unknown = undefined): boolean {
    requireParams(this);
    requireName(arguments.length);
    return this.#pairs.some(matcher(name, value));
  }

  set(name: unknown, value: unknown): void {
    requireParams(this);
    requireNameAndValue(arguments.length);
    const fresh: Pair = [toScalars(name), toScalars(value)];
    const first = this.#pairs.findIndex((pair) => pair[0] === fresh[0]);
    this.#pairs[first < 0 ? this.#pairs.length : first] = fresh;
    this.#pairs = this.#pairs.filter((pair) => pair === fresh || pair[0] !== fresh[0]);
    this.#updateQuery();
  }

  sort(): void {
    requireParams(this);
    this.#pairs.sort((a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : 0));
    this.#updateQuery();
  }

  entries(): PairIterator<Pair> {
    requireParams(this);
    return this.#iterate((pair): Pair => [pair[0], pair[1]]);
  }

  forEach(callback: unknown, self: unknown = undefined): void {
    requireParams(this);
    requireFunction(callback, "callback");
    for (let i = 0; i < this.#pairs.length; i++) callback.call(self, this.#pairs[i][1], this.#pairs[i][0], this);
  }

  keys(): PairIterator<string> {
    requireParams(this);
    return this.#iterate((pair) => pair[0]);
  }

  values(): PairIterator<string> {
    requireParams(this);
    return this.#iterate((pair) => pair[1]);
  }

  toString(): string {
    requireParams(this);
    return serializeForm(this.#pairs);
  }

  declare [Symbol.iterator]: () => PairIterator<Pair>;

  [customInspect](depth: number | null, options: ShowOptions): string {
    requireParams(this);
    if (depth !== null && depth < 0) return "[Object]";
    const { name } = this.constructor;
    const show = (colors?: { colors: false }) =>
      this.#pairs.map((pair) => pair.map((text) => inspect(text, { ...options, ...colors })).join(" => "));
    if (show({ colors: false }).join(", ").length > options.breakLength)
      return `${name} {\n  ${show().join(",\n  ")} }`;
    return this.size === 0 ? `${name} {}` : `${name} { ${show().join(", ")} }`;
  }
}

defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});
