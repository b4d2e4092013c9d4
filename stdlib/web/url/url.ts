// The class URL (URL, 6.1).
import { ErrorType } from "../../../layout/kinds.ts";
import { makeError } from "../../es/error/create.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { missingArguments } from "../../node/internal/errors.ts";
import { defineInterface, showAs } from "../interface.ts";
import { createObjectURL, revokeObjectURL } from "./object-urls.ts";
import { percentEncode, toScalars, USER_SET } from "./percent.ts";
import { endOfHost, isSpecialScheme, parseUrl, SCHEME, type UrlRecord, withoutBreaks } from "./record.ts";
import { followQuery, URLSearchParams } from "./search-params.ts";

export function invalidUrl(input: string, base?: string): object {
  const error = makeError(ErrorType.Type, "Invalid URL");
  return Object.assign(error, { code: "ERR_INVALID_URL", input }, base === undefined ? {} : { base });
}

function parseAgainst(input: string, base: string | undefined): UrlRecord | undefined {
  if (base === undefined) return parseUrl(input);
  const record = parseUrl(base);
  return record && parseUrl(input, record);
}

function parseOrThrow(input: string, base?: string): UrlRecord {
  const record = parseAgainst(input, base);
  if (record === undefined) throw invalidUrl(input, base);
  return record;
}

function requireInput(count: int): void {
  if (count === 0) throw missingArguments('"url" argument');
}

function optional(value: unknown): string | undefined {
  return value === undefined ? undefined : toScalars(value);
}

/** The new query or fragment that a setter was given. */
function afterMark(value: unknown, mark: string): string | undefined {
  const text = toScalars(value);
  return text === "" ? undefined : withoutBreaks(text.startsWith(mark) ? text.slice(1) : text);
}

function setLeadingPort(record: UrlRecord, text: string): void {
  const digits = /^\d+/.exec(text);
  if (digits !== null) record.setPort(Number(digits[0]));
}

function setAddress(record: UrlRecord, value: string, mayHavePort: boolean): void {
  if (typeof record.path === "string") return;
  const [address] = record.withSlashes(withoutBreaks(value)).split(/[/?#]/, 1);
  const colon = record.scheme === "file" ? address.length : endOfHost(address);
  const hasPort = colon < address.length;
  if (hasPort && !mayHavePort) return;
  if (colon === 0 && (hasPort || record.username || record.password || record.port !== undefined)) return;
  if (record.setHost(address.slice(0, colon))) setLeadingPort(record, address.slice(colon + 1));
}

export class URL {
  #record: UrlRecord;
  #searchParams: URLSearchParams | undefined = undefined;

  constructor(input: unknown, base: unknown = undefined) {
    requireInput(arguments.length);
    this.#record = parseOrThrow(toScalars(input), optional(base));
  }

  static canParse(input: unknown, base: unknown = undefined): boolean {
    requireInput(arguments.length);
    return parseAgainst(toScalars(input), optional(base)) !== undefined;
  }

  static parse(input: unknown, base: unknown = undefined): URL | null {
    requireInput(arguments.length);
    const record = parseAgainst(toScalars(input), optional(base));
    return record === undefined ? null : new URL(record.serialize());
  }

  static createObjectURL = createObjectURL;
  static revokeObjectURL = revokeObjectURL;

  #updateSearchParams(): void {
    if (this.#searchParams === undefined) return;
    followQuery(this.#searchParams, this.#record);
  }

  toString(): string {
    return this.#record.serialize();
  }

  get href(): string {
    return this.#record.serialize();
  }

  set href(value: string) {
    this.#record = parseOrThrow(toScalars(value));
    this.#updateSearchParams();
  }

  get origin(): string {
    return this.#record.origin;
  }

  get protocol(): string {
    return `${this.#record.scheme}:`;
  }

  set protocol(value: string) {
    const record = this.#record;
    const scheme = SCHEME.exec(withoutBreaks(`${value}:`))?.[0].toLowerCase();
    if (scheme === undefined || isSpecialScheme(scheme) !== record.isSpecial) return;
    if (scheme === "file" && (record.username || record.password || record.port !== undefined)) return;
    if (record.scheme === "file" && record.host === "") return;
    record.scheme = scheme;
    record.setPort(record.port);
  }

  get username(): string {
    return this.#record.username;
  }

  set username(value: string) {
    if (this.#record.mayHaveUserOrPort) this.#record.username = percentEncode(toScalars(value), USER_SET);
  }

  get password(): string {
    return this.#record.password;
  }

  set password(value: string) {
    if (this.#record.mayHaveUserOrPort) this.#record.password = percentEncode(toScalars(value), USER_SET);
  }

  get host(): string {
    return this.#record.hostAndPort;
  }

  set host(value: string) {
    setAddress(this.#record, toScalars(value), true);
  }

  get hostname(): string {
    return this.#record.host ?? "";
  }

  set hostname(value: string) {
    setAddress(this.#record, toScalars(value), false);
  }

  get port(): string {
    return `${this.#record.port ?? ""}`;
  }

  set port(value: string) {
    const text = `${value}`;
    if (text === "") this.#record.setPort(undefined);
    else if (this.#record.mayHaveUserOrPort) setLeadingPort(this.#record, withoutBreaks(text));
  }

  get pathname(): string {
    return this.#record.pathname;
  }

  set pathname(value: string) {
    const record = this.#record;
    if (typeof record.path === "string") return;
    const text = record.withSlashes(withoutBreaks(toScalars(value)));
    record.setPath(text === "" && record.host === undefined ? "/" : text);
  }

  get search(): string {
    return this.#record.query ? `?${this.#record.query}` : "";
  }

  set search(value: string) {
    this.#record.setQuery(afterMark(value, "?"));
    this.#updateSearchParams();
  }

  get searchParams(): URLSearchParams {
    return (this.#searchParams ??= followQuery(new URLSearchParams(), this.#record));
  }

  get hash(): string {
    return this.#record.fragment ? `#${this.#record.fragment}` : "";
  }

  set hash(value: string) {
    this.#record.setFragment(afterMark(value, "#"));
  }

  toJSON(): string {
    return this.#record.serialize();
  }

  [customInspect](depth: number | null, options: object): unknown {
    if (depth !== null && depth < 0) return this;
    const { href, origin, protocol, username, password, host, hostname, port, pathname } = this;
    const { search, searchParams, hash } = this;
    const parts = { href, origin, protocol, username, password, host, hostname, port, pathname };
    return showAs(this, { ...parts, search, searchParams, hash }, depth, options);
  }
}

defineInterface(URL);
