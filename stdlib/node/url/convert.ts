// Between URLs and paths, domain names and the options of a request.
import { invalidType, requireString } from "../../host/errors.ts";
import { toUnicode } from "../../web/url/host.ts";
import { percentEncode } from "../../web/url/percent.ts";
import { parseUrl } from "../../web/url/record.ts";
import { URL } from "../../web/url/url.ts";
import { type Buffer, fromString } from "../buffer/buffer.ts";
import { invalidValue, requireObject } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import { resolve as resolveOnWindows } from "../path/windows.ts";
import { invalidFilePath, isUrl, pathOfUrl, requireFileScheme } from "./file.ts";

interface PathOptions {
  windows?: boolean;
}

const FILE_PATH_SET = /[^\w!$&'()*+,./:;=@-]+/g;

function windowsPathOfUrl(url: URL): string {
  requireFileScheme(url);
  if (/%2f|%5c/i.test(url.pathname)) throw invalidFilePath(url, "must not include encoded \\ or / characters");
  const path = decodeURIComponent(url.pathname.replaceAll("/", "\\"));
  if (url.hostname !== "") return `\\\\${toUnicode(url.hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw invalidFilePath(url, "must be absolute");
  return path.slice(1);
}

function toUrl(path: string | URL): URL {
  const url = typeof path === "string" ? new URL(path) : path;
  if (!isUrl(url)) throw invalidType("path", "of type string or an instance of URL", path);
  return url;
}

export function fileURLToPath(path: string | URL, options?: PathOptions): string {
  return options?.windows ? windowsPathOfUrl(toUrl(path)) : pathOfUrl(toUrl(path));
}

/** The escapes may stand for any bytes, so they are kept out of the conversion and decoded after it. */
export function fileURLToPathBuffer(path: string | URL, options?: PathOptions): Buffer {
  const url = new URL(toUrl(path).href);
  url.pathname = url.pathname.replaceAll("%", "%25");
  const escaped = fileURLToPath(url, options);
  const toByte = (_: string, digits: string): string => String.fromCharCode(parseInt(digits, 16));
  return fromString(
    fromString(escaped)
      .toString("latin1")
      .replace(/%([\da-f]{2})/gi, toByte),
    "latin1",
  );
}

function fileUrl(host: string, absolute: string, endsInSlash: boolean): URL {
  const slash = endsInSlash && !absolute.endsWith("/") ? "/" : "";
  return new URL(`file://${host}${percentEncode(absolute, FILE_PATH_SET)}${slash}`);
}

function urlOfWindowsPath(given: string): URL {
  const path = given.replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? "\\\\" : ""));
  const forward = (text: string): string => text.replaceAll("\\", "/");
  if (!path.startsWith("\\\\"))
    return fileUrl("", forward(resolveOnWindows(path)).replace(/^\/?/, "/"), /[\\/]$/.test(path));
  const end = path.indexOf("\\", 2);
  if (end <= 2) throw invalidValue("path", given, end < 0 ? "Missing UNC resource path" : "Empty UNC servername");
  return fileUrl(path.slice(2, end), forward(path.slice(end)), false);
}

export function pathToFileURL(path: string, options?: PathOptions): URL {
  requireString(path, "path");
  return options?.windows ? urlOfWindowsPath(path) : fileUrl("", resolve(path), path.endsWith("/"));
}

export function domainToASCII(domain: string): string {
  return parseUrl(`ws://${domain}`)?.host ?? "";
}

export function domainToUnicode(domain: string): string {
  return toUnicode(domainToASCII(domain));
}

export function urlToHttpOptions(url: URL): Indexable {
  requireObject(url, "url");
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options: Indexable = Object.assign(Object.create(null), url, {
    protocol,
    hostname: hostname?.startsWith("[") ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ""}${search || ""}`,
    href,
  });
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}
