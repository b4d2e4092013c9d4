// Headers (Fetch Standard, 5.1).
import { customInspect } from "../../host/inspect/inspect.ts";
import { isToken } from "../../node/http/fields.ts";
import { defineInterface, requireArguments, showAs } from "../interface.ts";
import { trimField } from "./mime-type.ts";

export type HeadersInit = Iterable<Iterable<unknown>> | Record<string, unknown>;

function toName(given: unknown, method: string): string {
  const name = `${given}`;
  if (!isToken(name)) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return name;
}

function toValue(given: unknown, method: string): string {
  const value = trimField(`${given}`);
  if ([...value].some((character) => "\0\r\n".includes(character) || character > "\xff"))
    throw new TypeError(`Headers.${method}: "${value}" is an invalid header value.`);
  return value;
}

export let freezeHeaders: (headers: Headers) => void;
/** In the order and the case in which they were first given. */
export let listHeaders: (headers: Headers) => [name: string, value: string][];

export class Headers {
  /** By lower-case name. */
  readonly #fields = new Map<string, { name: string; values: string[] }>();
  /** What iteration gives, until the next change. */
  #sorted: [name: string, value: string][] | undefined = undefined;
  #isFrozen = false;

  static {
    freezeHeaders = (headers) => void (headers.#isFrozen = true);
    listHeaders = (headers) => Array.from(headers.#fields.values(), ({ name }) => [name, headers.get(name)!]);
  }

  constructor(init: HeadersInit = {}) {
    if (typeof init !== "object" || init === null)
      throw new TypeError("Headers constructor: the argument must be a sequence or a record.");
    if (#fields in init) {
      for (const [key, { name, values }] of init.#fields) this.#fields.set(key, { name, values: [...values] });
      return;
    }
    for (const pair of Symbol.iterator in init ? init : Object.entries(init)) {
      if (typeof pair !== "object") throw new TypeError("Headers constructor: each pair must be a sequence.");
      const items = [...pair];
      if (items.length !== 2)
        throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${items.length}.`);
      this.append(items[0], items[1]);
    }
  }

  #writable(): Map<string, { name: string; values: string[] }> {
    if (this.#isFrozen) throw new TypeError("immutable");
    this.#sorted = undefined;
    return this.#fields;
  }

  append(givenName: unknown, givenValue: unknown): void {
    requireArguments("Headers.append", arguments.length, 2);
    const [name, value] = [toName(givenName, "append"), toValue(givenValue, "append")];
    const field = this.#writable().get(name.toLowerCase());
    if (field) field.values.push(value);
    else this.#fields.set(name.toLowerCase(), { name, values: [value] });
  }

  set(givenName: unknown, value: unknown): void {
    requireArguments("Headers.set", arguments.length, 2);
    const [name, values] = [toName(givenName, "set"), [toValue(value, "set")]];
    this.#writable().set(name.toLowerCase(), { name, values });
  }

  delete(name: unknown): void {
    requireArguments("Headers.delete", arguments.length, 1);
    this.#writable().delete(toName(name, "delete").toLowerCase());
  }

  get(name: unknown): string | null {
    requireArguments("Headers.get", arguments.length, 1);
    const key = toName(name, "get").toLowerCase();
    return this.#fields.get(key)?.values.join(key === "cookie" ? "; " : ", ") ?? null;
  }

  has(name: unknown): boolean {
    requireArguments("Headers.has", arguments.length, 1);
    return this.#fields.has(toName(name, "has").toLowerCase());
  }

  getSetCookie(): string[] {
    return [...(this.#fields.get("set-cookie")?.values ?? [])];
  }

  #sortedPairs(): [name: string, value: string][] {
    const pairsOf = (key: string): [string, string][] =>
      key === "set-cookie" ? this.getSetCookie().map((cookie) => [key, cookie]) : [[key, this.get(key)!]];
    return (this.#sorted ??= [...this.#fields.keys()].sort().flatMap(pairsOf));
  }

  /** It goes by position, so it sees the changes that are made meanwhile. */
  *entries(): Generator<[string, string]> {
    for (let i = 0; i < this.#sortedPairs().length; i++) yield [...this.#sortedPairs()[i]];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<string> {
    for (const [, value] of this) yield value;
  }

  forEach(callback: (value: string, name: string, headers: Headers) => void, self?: unknown): void {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  [Symbol.iterator](): Generator<[string, string]> {
    return this.entries();
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, Object.fromEntries(listHeaders(this)), depth, options);
  }
}

defineInterface(Headers);
