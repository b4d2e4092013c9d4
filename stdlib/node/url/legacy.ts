// The interface from before the URL standard, which also takes a URL that is only a path.
import { invalidType, requireString } from "../../host/errors.ts";
import { toAscii, toUnicode } from "../../web/url/host.ts";
import { percentEncode } from "../../web/url/percent.ts";
import { invalidUrl, URL } from "../../web/url/url.ts";
import { invalidValue, requireObject } from "../internal/errors.ts";
import { parse as parseQuery, stringify as stringifyQuery } from "../querystring.ts";
import { isSlashed, resolveReference } from "./legacy-resolve.ts";

interface FormatOptions {
  auth?: boolean;
  fragment?: boolean;
  search?: boolean;
  unicode?: boolean;
}

const PLAIN_PATH = /^(\/\/?(?!\/)[^?\s#@]*)(\?[^\s#]*)?$/;
const UNSAFE_SET = /[\t\n\r "'<>\\^`{|}]+/g;
const AUTH_SET = /[^\w!'()*.:~-]+/g;
const MAX_HOSTNAME = 255;

function withoutPadding(text: string): string {
  const isPadding = (character: string): boolean =>
    character <= " " || character === "\u00a0" || character === "\ufeff";
  let [start, end] = [0, text.length];
  while (start < end && isPadding(text[start])) start++;
  while (end > start && isPadding(text[end - 1])) end--;
  return text.slice(start, end);
}

function hostnameOf(text: string, input: string): string {
  if (text === "" || text.length > MAX_HOSTNAME) return "";
  const isIpv6 = text.startsWith("[") && text.endsWith("]");
  const hostname = isIpv6 ? text.toLowerCase() : toAscii(text);
  if (!hostname || (isIpv6 ? /[^!-~]|[#%/<>?@\\^|]/ : /[^!-~]|[#%/:<>?@[\\\]^|]/).test(hostname))
    throw invalidUrl(input);
  return hostname;
}

/** Gives what follows the authority. */
function takeAuthority(url: Url, text: string, input: string): string {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, "");
  const at = authority.lastIndexOf("@");
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const address = authority.slice(at + 1);
  const [host] = address.split(/[ "%';<>\\^`{|}]/, 1);
  const port = /:(\d*)$/.exec(host);
  const name = host.slice(0, port?.index);
  if (name.includes(":") && !name.startsWith("[")) throw invalidValue("url", "Invalid port in url", input);
  const hostname = hostnameOf(name, input);
  url.port = port?.[1] || null;
  url.host = url.port === null ? hostname : `${hostname}:${url.port}`;
  url.hostname = hostname.replace(/^\[|\]$/g, "");
  const rest = address.slice(host.length) + text.slice(end);
  return hostname.startsWith("[") && !rest.startsWith("/") ? `/${rest}` : rest;
}

/** Gives what follows the protocol and the authority. */
function takeOrigin(url: Url, text: string, slashesDenoteHost: boolean, input: string): string {
  const protocol = /^[a-z\d.+-]+:/i.exec(text)?.[0].toLowerCase() ?? null;
  const rest = text.slice(protocol?.length);
  url.protocol = protocol;
  if (protocol === "javascript:") return rest;
  if (rest.startsWith("//") && (slashesDenoteHost || protocol !== null || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    return takeAuthority(url, rest.slice(2), input);
  }
  return protocol !== null && !isSlashed(protocol) ? takeAuthority(url, rest, input) : rest;
}

function updatePathAndHref(url: Url): Url {
  url.path = (url.pathname ?? "") + (url.search ?? "") || null;
  url.href = url.format();
  return url;
}

function formatAuthority(url: Partial<Url>): string {
  const auth = url.auth ? `${percentEncode(url.auth, AUTH_SET)}@` : "";
  if (url.host) return auth + url.host;
  if (!url.hostname) return "";
  const needsBrackets = url.hostname.includes(":") && !url.hostname.startsWith("[");
  return auth + (needsBrackets ? `[${url.hostname}]` : url.hostname) + (url.port ? `:${url.port}` : "");
}

function withPrefix(prefix: string, text: string): string {
  return text === "" || text.startsWith(prefix) ? text : prefix + text;
}

export class Url {
  protocol: string | null = null;
  slashes: boolean | null = null;
  auth: string | null = null;
  host: string | null = null;
  port: string | null = null;
  hostname: string | null = null;
  hash: string | null = null;
  search: string | null = null;
  query: string | object | null = null;
  pathname: string | null = null;
  path: string | null = null;
  href: string | null = null;

  parse(input: string, parsesQuery = false, slashesDenoteHost = false): this {
    requireString(input, "url");
    let rest = withoutPadding(input).replace(/^[^?#]*/, (start) => start.replaceAll("\\", "/"));
    if (slashesDenoteHost || !PLAIN_PATH.test(rest)) {
      rest = takeOrigin(this, rest, slashesDenoteHost, input);
      if (this.protocol !== "javascript:") rest = percentEncode(rest, UNSAFE_SET);
    }
    const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest)!;
    this.hash = hash ?? null;
    this.search = search ?? null;
    this.query = parsesQuery ? parseQuery(search?.slice(1)) : (search?.slice(1) ?? null);
    this.pathname = pathname || (isSlashed(this.protocol) && this.hostname ? "/" : null);
    updatePathAndHref(this);
    return this;
  }

  format(): string {
    const protocol = this.protocol && !this.protocol.endsWith(":") ? `${this.protocol}:` : this.protocol || "";
    let authority = formatAuthority(this);
    let pathname = percentEncode(this.pathname || "", /[#?]/g);
    if (this.slashes || (isSlashed(protocol) && authority !== "")) {
      authority = `//${authority}`;
      pathname = withPrefix("/", pathname);
    } else if (protocol === "file:") authority = "//";
    const search = withPrefix("?", this.search || stringifyQuery(this.query)).replaceAll("#", "%23");
    return protocol + authority + pathname + search + withPrefix("#", this.hash || "");
  }

  resolve(relative: string | Url): string {
    return this.resolveObject(relative).format();
  }

  resolveObject(relative: string | Url): Url {
    const reference = Object.assign(new Url(), parse(relative, false, true));
    return updatePathAndHref(resolveReference(Object.assign(new Url(), this), reference));
  }
}

export function parse(url: string | Url, parsesQuery?: boolean, slashesDenoteHost?: boolean): Url {
  return url instanceof Url ? url : new Url().parse(url, parsesQuery, slashesDenoteHost);
}

export function resolve(from: string, to: string): string {
  return parse(from, false, true).resolve(to);
}

export function resolveObject(from: string, to: string): Url | string {
  return from ? parse(from, false, true).resolveObject(to) : to;
}

function formatStandard(original: URL, options: FormatOptions): string {
  requireObject(options, "options");
  const url = new URL(original);
  if (!(options.fragment ?? true)) url.hash = "";
  if (!(options.search ?? true)) url.search = "";
  if (!(options.auth ?? true)) url.username = url.password = "";
  if (!options.unicode || url.hostname === "") return url.href;
  const start = url.href.indexOf(url.username || url.password ? "@" : "//");
  return url.href.slice(0, start) + url.href.slice(start).replace(url.hostname, toUnicode);
}

export function format(url: string | URL | Partial<Url>, options?: FormatOptions): string {
  if (typeof url === "string") return parse(url).format();
  if (typeof url !== "object" || url === null) throw invalidType("urlObject", "one of type object or string", url);
  return url instanceof URL ? formatStandard(url, options || {}) : Url.prototype.format.call(url);
}
