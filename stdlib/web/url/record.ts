// URL records, their parser and their serializer (URL, 4).
//
// The standard's parser takes a character at a time. This one first cuts the text into its components, which gives
// the same result because no state reads past a "?" or a "#". A function that gives false has met a failure.
import { parseHost } from "./host.ts";
import * as percent from "./percent.ts";
import { percentEncode } from "./percent.ts";

const DEFAULT_PORTS = new Map([
  ["http", 80],
  ["https", 443],
  ["ws", 80],
  ["wss", 443],
  ["ftp", 21],
]);
const MAX_PORT = 65535;
const SPACE = 32;
const DRIVE = /^[a-z][:|]$/i;
const NORMALIZED_DRIVE = /^[a-z]:$/i;
const STARTS_WITH_DRIVE = /^[a-z][:|](?:[/\\]|$)/i;
export const SCHEME = /^[a-z][a-z\d+.-]*(?=:)/i;

export function isSpecialScheme(scheme: string): boolean {
  return scheme === "file" || DEFAULT_PORTS.has(scheme);
}

export function withoutBreaks(text: string): string {
  return text.replace(/[\t\n\r]/g, "");
}

/** The index of the colon that ends the host, or the length. */
export function endOfHost(text: string): int {
  const colon = text.indexOf(":", text.startsWith("[") ? text.indexOf("]") : 0);
  return colon < 0 ? text.length : colon;
}

export class UrlRecord {
  scheme: string;
  username = "";
  password = "";
  host: string | undefined = undefined;
  port: int | undefined = undefined;
  /** A string is an opaque path. */
  path: string[] | string = [];
  fragment: string | undefined = undefined;
  /** The parameters, if they have changed since the query was written out. That waits, so that a change is cheap. */
  changedPairs: percent.Pair[] | undefined = undefined;
  private writtenQuery: string | undefined = undefined;

  constructor(scheme: string) {
    this.scheme = scheme;
  }

  get query(): string | undefined {
    if (this.changedPairs !== undefined) this.query = percent.serializeForm(this.changedPairs) || undefined;
    return this.writtenQuery;
  }

  set query(text: string | undefined) {
    this.writtenQuery = text;
    this.changedPairs = undefined;
  }

  get isSpecial(): boolean {
    return isSpecialScheme(this.scheme);
  }

  get mayHaveUserOrPort(): boolean {
    return Boolean(this.host) && this.scheme !== "file";
  }

  get hostAndPort(): string {
    return (this.host ?? "") + (this.port === undefined ? "" : `:${this.port}`);
  }

  get pathname(): string {
    const { path } = this;
    return typeof path === "string" ? path : path.length === 0 ? "" : `/${path.join("/")}`;
  }

  get origin(): string {
    if (DEFAULT_PORTS.has(this.scheme)) return `${this.scheme}://${this.hostAndPort}`;
    const inner = this.scheme === "blob" ? parseUrl(this.pathname) : undefined;
    return inner?.scheme === "http" || inner?.scheme === "https" ? inner.origin : "null";
  }

  serialize(): string {
    const { username, password, pathname, query, fragment } = this;
    let text = `${this.scheme}:`;
    if (this.host !== undefined) {
      const user = password === "" ? username : `${username}:${password}`;
      text += `//${user === "" ? "" : `${user}@`}${this.hostAndPort}`;
    } else if (pathname.startsWith("//")) text += "/.";
    return text + pathname + (query === undefined ? "" : `?${query}`) + (fragment === undefined ? "" : `#${fragment}`);
  }

  /** A special URL reads a backslash as a slash. */
  withSlashes(text: string): string {
    return this.isSpecial ? text.replaceAll("\\", "/") : text;
  }

  setHost(text: string): boolean {
    const isFile = this.scheme === "file";
    const host = isFile && text === "" ? "" : parseHost(text, this.isSpecial);
    if (host !== undefined) this.host = isFile && host === "localhost" ? "" : host;
    return host !== undefined;
  }

  setPort(port: number | undefined): boolean {
    if (port !== undefined && port > MAX_PORT) return false;
    this.port = port === DEFAULT_PORTS.get(this.scheme) ? undefined : port;
    return true;
  }

  setQuery(text: string | undefined): void {
    this.query = text && percentEncode(text, this.isSpecial ? percent.SPECIAL_QUERY_SET : percent.QUERY_SET);
  }

  setFragment(text: string | undefined): void {
    this.fragment = text && percentEncode(text, percent.FRAGMENT_SET);
  }

  /** `text` is empty, or starts at the root with or without its slash. */
  setPath(text: string): void {
    this.path = [];
    if (text !== "" || this.isSpecial) this.appendPath(text.startsWith("/") ? text.slice(1) : text);
  }

  shortenPath(): void {
    const path = this.path as string[];
    if (this.scheme !== "file" || path.length !== 1 || !NORMALIZED_DRIVE.test(path[0])) path.pop();
  }

  appendPath(text: string): void {
    const path = this.path as string[];
    const segments = percentEncode(text, percent.PATH_SET).split("/");
    for (let i = 0; i < segments.length; i++) {
      const segment = segments[i];
      const dots = segment.includes("%") ? segment.replace(/%2e/gi, ".") : segment;
      if (dots === "..") this.shortenPath();
      if (dots === ".." || dots === ".") {
        if (i === segments.length - 1) path.push("");
      } else if (this.scheme === "file" && path.length === 0 && DRIVE.test(segment)) path.push(`${segment[0]}:`);
      else path.push(segment);
    }
  }
}

function endOfAuthority(text: string): int {
  const slash = text.indexOf("/");
  return slash < 0 ? text.length : slash;
}

/** `text` follows the two slashes. */
function parseAuthorityAndPath(url: UrlRecord, text: string): boolean {
  const end = endOfAuthority(text);
  const at = text.lastIndexOf("@", end);
  if (at >= 0) {
    const [username, ...password] = text.slice(0, at).split(":");
    url.username = percentEncode(username, percent.USER_SET);
    url.password = percentEncode(password.join(":"), percent.USER_SET);
  }
  const address = text.slice(at + 1, end);
  const colon = endOfHost(address);
  const port = address.slice(colon + 1);
  if (colon === 0 && end > 0) return false;
  url.setPath(text.slice(end));
  return url.setHost(address.slice(0, colon)) && (port === "" || (/^\d+$/.test(port) && url.setPort(Number(port))));
}

function resolvePath(url: UrlRecord, text: string, base: UrlRecord): void {
  url.path = base.path.slice();
  if (text === "") {
    url.query ??= base.query;
    return;
  }
  url.shortenPath();
  url.appendPath(text);
}

function parseFile(url: UrlRecord, text: string, base: UrlRecord | undefined): boolean {
  url.host = "";
  if (text.startsWith("//")) {
    const rest = text.slice(2);
    const end = STARTS_WITH_DRIVE.test(rest) ? 0 : endOfAuthority(rest);
    url.setPath(rest.slice(end));
    return url.setHost(rest.slice(0, end));
  }
  const isAbsolute = text.startsWith("/");
  const path = isAbsolute ? text.slice(1) : text;
  if (base !== undefined) url.host = base.host;
  if (base === undefined || STARTS_WITH_DRIVE.test(path)) url.appendPath(path);
  else if (isAbsolute) url.appendPath(NORMALIZED_DRIVE.test(base.path[0]) ? `${base.path[0]}/${path}` : path);
  else resolvePath(url, path, base);
  return true;
}

/** `base` has the same scheme, and no opaque path. */
function parseHierarchy(url: UrlRecord, text: string, base: UrlRecord | undefined): boolean {
  if (url.scheme === "file") return parseFile(url, text, base);
  if (text.startsWith("//") || (url.isSpecial && base === undefined))
    return parseAuthorityAndPath(url, url.isSpecial ? text.replace(/^\/+/, "") : text.slice(2));
  if (base !== undefined) {
    url.username = base.username;
    url.password = base.password;
    url.host = base.host;
    url.port = base.port;
  }
  if (text.startsWith("/")) url.setPath(text);
  else if (base !== undefined) resolvePath(url, text, base);
  else url.path = percentEncode(text, percent.CONTROL_SET).replace(/ $/, "%20");
  return true;
}

function trimControls(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= SPACE) start++;
  while (end > start && text.charCodeAt(end - 1) <= SPACE) end--;
  return text.slice(start, end);
}

/** What precedes and what follows the first `mark`. */
function cut(text: string, mark: string): [string, string | undefined] {
  const index = text.indexOf(mark);
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1)];
}

export function parseUrl(input: string, base?: UrlRecord): UrlRecord | undefined {
  const [resource, fragment] = cut(withoutBreaks(trimControls(input)), "#");
  const [text, query] = cut(resource, "?");
  const scheme = SCHEME.exec(text)?.[0].toLowerCase();
  if (scheme === undefined && base === undefined) return undefined;
  const url = new UrlRecord(scheme ?? base!.scheme);
  url.setQuery(query);
  url.setFragment(fragment);
  if (scheme !== undefined) {
    const isRelative = url.isSpecial && base?.scheme === scheme;
    const rest = url.withSlashes(text.slice(scheme.length + 1));
    return parseHierarchy(url, rest, isRelative ? base : undefined) ? url : undefined;
  }
  if (typeof base!.path !== "string") return parseHierarchy(url, url.withSlashes(text), base) ? url : undefined;
  resolvePath(url, "", base!);
  return resource === "" && fragment !== undefined ? url : undefined;
}
