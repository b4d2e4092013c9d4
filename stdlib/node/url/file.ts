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

export function pathOfUrl({ protocol, hostname, pathname }: Url): string {
  if (protocol !== "file:") throw typeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (hostname !== "")
    throw typeError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  if (pathname.includes("%2f") || pathname.includes("%2F"))
    throw typeError("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  return decodeURIComponent(pathname);
}
