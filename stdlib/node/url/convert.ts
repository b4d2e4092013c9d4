// Between URLs and paths, domain names and the options of a request.
import { invalidType, notImplemented, requireString } from "../../host/errors.ts";
import { toUnicode } from "../../web/url/host.ts";
import { percentEncode } from "../../web/url/percent.ts";
import { parseUrl } from "../../web/url/record.ts";
import { URL } from "../../web/url/url.ts";
import { requireObject } from "../internal/errors.ts";
import { resolve } from "../path/functions.ts";
import { isUrl, pathOfUrl } from "./file.ts";

interface PathOptions {
  windows?: boolean;
}

const FILE_PATH_SET = /[^\w!$&'()*+,./:;=@-]+/g;

function requirePosix(options: PathOptions | undefined): void {
  if (options?.windows) throw notImplemented("Converting between URLs and Windows paths");
}

export function fileURLToPath(path: string | URL, options?: PathOptions): string {
  requirePosix(options);
  const url = typeof path === "string" ? new URL(path) : path;
  if (!isUrl(url)) throw invalidType("path", "of type string or an instance of URL", path);
  return pathOfUrl(url);
}

export function pathToFileURL(path: string, options?: PathOptions): URL {
  requireString(path, "path");
  requirePosix(options);
  const absolute = resolve(path);
  const slash = path.endsWith("/") && absolute !== "/" ? "/" : "";
  return new URL(`file://${percentEncode(absolute, FILE_PATH_SET)}${slash}`);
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
