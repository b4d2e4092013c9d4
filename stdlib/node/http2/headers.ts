// Header fields, between a program's objects and the flat lists that are sent and received.
import { invalidType } from "../../host/errors.ts";
import { validateHeaderName } from "../http/fields.ts";
import { invalidValue, typeError } from "../internal/errors.ts";
import { invalidPseudoHeader } from "./errors.ts";

export const sensitiveHeaders = Symbol("sensitiveHeaders");

export type Headers = Record<string, unknown> & { [sensitiveHeaders]?: unknown };

/** Names and values in turn, and the names that must not be put in the compression's table. */
export interface FieldList {
  readonly raw: string[];
  readonly sensitive: string[];
}

export const REQUEST_PSEUDO_HEADERS = [":method", ":authority", ":scheme", ":path", ":protocol"];
export const ALL_PSEUDO_HEADERS = [...REQUEST_PSEUDO_HEADERS, ":status"];
const CONNECTION_FIELDS = new Set([
  "connection",
  "upgrade",
  "http2-settings",
  "transfer-encoding",
  "keep-alive",
  "proxy-connection",
]);
const SINGLE_FIELDS = new Set([
  ...ALL_PSEUDO_HEADERS,
  ...`access-control-allow-credentials access-control-max-age access-control-request-method age authorization content-encoding
  content-language content-length content-location content-md5 content-range content-type date dnt etag expires from host if-match
  if-modified-since if-none-match if-range if-unmodified-since last-modified location max-forwards proxy-authorization range referer
  retry-after tk upgrade-insecure-requests user-agent x-content-type-options`.split(/\s+/),
]);

/** The fields that a program gives, as an object or as a flat list, while defaults are added to them. */
export class OutgoingFields {
  /** What `sentHeaders` shows. */
  readonly object: Headers = Object.create(null);
  readonly #entries: [string, unknown][] = [];

  constructor(given: unknown = {}) {
    if (typeof given !== "object" || given === null)
      throw invalidType("headers", "of type object or an instance of Array", given);
    if (!Array.isArray(given)) this.#entries = Object.entries(given);
    else if (given.length % 2 !== 0) throw invalidValue("headers", given);
    else for (let i = 0; i < given.length; i += 2) this.#entries.push([given[i], given[i + 1]]);
    const { object } = this;
    for (const [name, value] of this.#entries) object[name] = name in object ? [object[name], value].flat() : value;
    if (sensitiveHeaders in given) object[sensitiveHeaders] = given[sensitiveHeaders];
  }

  has(name: string): boolean {
    return this.#entries.some(([own, value]) => value !== undefined && value !== null && own.toLowerCase() === name);
  }

  set(name: string, value: unknown): void {
    const entry = name in this.object ? this.#entries.find(([own]) => own === name) : undefined;
    if (entry) entry[1] = value;
    else this.#entries.push([name, value]);
    this.object[name] = value;
  }

  /** Checks them, and puts the pseudo-headers first. */
  list(pseudoHeaders: readonly string[], isStrict: boolean): FieldList {
    const [pseudo, plain, seen] = [[] as string[], [] as string[], new Set<string>()];
    for (const [given, value] of this.#entries) {
      const values = Array.isArray(value) ? value : [value];
      if (value === undefined || given === "" || values.length === 0) continue;
      const name = given.toLowerCase();
      const isPseudo = name[0] === ":";
      if ((isStrict || isPseudo) && SINGLE_FIELDS.has(name) && (values.length > 1 || seen.size === seen.add(name).size))
        throw typeError("ERR_HTTP2_HEADER_SINGLE_VALUE", `Header field "${name}" must only have a single value`);
      if (isPseudo && !pseudoHeaders.includes(name)) throw invalidPseudoHeader(name);
      if (!isPseudo) validateHeaderName(name);
      if (CONNECTION_FIELDS.has(name) || (name === "te" && `${value}` !== "trailers"))
        throw typeError(
          "ERR_HTTP2_INVALID_CONNECTION_HEADERS",
          `HTTP/1 Connection specific headers are forbidden: "${name}"`,
        );
      for (const each of values) (isPseudo ? pseudo : plain).push(name, String(each));
    }
    const { [sensitiveHeaders]: sensitive = [] } = this.object;
    if (!Array.isArray(sensitive)) throw invalidValue("headers[http2.neverIndex]", sensitive);
    return { raw: pseudo.concat(plain), sensitive: sensitive.map((name: string) => name.toLowerCase()) };
  }
}

export function headersOf({ raw, sensitive }: FieldList): Headers {
  const headers: Headers = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) {
    const [name, value] = [raw[i], raw[i + 1]];
    if (name === "set-cookie") ((headers[name] ??= []) as string[]).push(value);
    else if (headers[name] === undefined) headers[name] = name === ":status" ? Number(value) : value;
    else if (!SINGLE_FIELDS.has(name)) headers[name] += (name === "cookie" ? "; " : ", ") + value;
  }
  headers[sensitiveHeaders] = sensitive;
  return headers;
}
