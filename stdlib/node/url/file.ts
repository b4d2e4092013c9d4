// File URLs as paths, without linking the class URL.
import { typeError } from "../internal/errors.ts";

interface Url {
  href: string;
  protocol: string;
  hostname: string;
  pathname: string;
}

export function isUrl(value: unknown): value is Url {
  const url = value as (Url & { auth?: unknown; path?: unknown }) | undefined;
  return !!url?.href && !!url.protocol && url.auth === undefined && url.path === undefined;
}

export function invalidFilePath(url: Url, problem: string): object {
  return Object.assign(typeError("ERR_INVALID_FILE_URL_PATH", `File URL path ${problem}`), { input: url });
}

export function requireFileScheme({ protocol }: Url): void {
  if (protocol !== "file:") throw typeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
}

export function pathOfUrl(url: Url): string {
  const { hostname, pathname } = url;
  requireFileScheme(url);
  if (hostname !== "")
    throw typeError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  if (pathname.includes("%2f") || pathname.includes("%2F"))
    throw invalidFilePath(url, "must not include encoded / characters");
  return decodeURIComponent(pathname);
}
