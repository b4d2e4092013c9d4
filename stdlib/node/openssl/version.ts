// `process.versions.openssl`.
import { hasLibrary } from "../foreign/library.ts";
import { lib } from "./libcrypto.ts";

/** The number reads as 0xMNN00PP0. */
export function opensslVersion(): string | undefined {
  if (!hasLibrary("crypto")) return undefined;
  const number = lib.OpenSSL_version_num();
  return `${number >>> 28}.${(number >>> 20) & 0xff}.${(number >>> 4) & 0xff}`;
}
