// OpenSSL's queue of errors. A failure that is not reported must be cleared, or the next report would be of it.
import { Resource } from "../foreign/memory.ts";
import type { Foreign } from "../foreign/library.ts";
import type { Output, SlowCall } from "../foreign/steps.ts";
import type { Argument } from "../foreign/library.ts";
import { lib } from "./libcrypto.ts";

export interface OpensslError extends Error {
  code?: string;
  library?: string;
  reason?: string;
  opensslErrorStack?: string[];
}

/** The parts of OpenSSL that Node names in a code, by number. */
const PARTS: Record<int, string | undefined> = {
  2: "SYS",
  3: "BN",
  4: "RSA",
  5: "DH",
  6: "EVP",
  7: "BUF",
  8: "OBJ",
  9: "PEM",
  10: "DSA",
  11: "X509",
  13: "ASN1",
  14: "CONF",
  15: "CRYPTO",
  16: "EC",
  32: "BIO",
  33: "PKCS7",
  34: "X509V3",
  35: "PKCS12",
  36: "RAND",
  37: "DSO",
};
const SSL_PART = 20;
const PART_SHIFT = 23;
const MAX_MESSAGE = 256;

/** What the last call on a worker left in that thread's queue. */
let fromWorker: int[] = [];
const queue = { take: lib.ERR_get_error, keep: (errors: int[]): void => void (fromWorker = errors) };

export function slowly(target: Foreign, ...args: (Argument | Output)[]): SlowCall {
  return { target, args, errors: queue };
}

export function clearErrors(): void {
  if (fromWorker.length > 0) fromWorker = [];
  lib.ERR_clear_error();
}

/** For a result whose failure is an answer. */
export function quietly<Result>(result: Result): Result {
  clearErrors();
  return result;
}

function describe(packed: int): string {
  const text = new Uint8Array(MAX_MESSAGE);
  lib.ERR_error_string_n(packed, text, MAX_MESSAGE);
  return $decodeUtf8(text, 0, text.indexOf(0));
}

function codeOf(packed: int, reason: string): string {
  const part = packed >>> PART_SHIFT;
  const prefix = part === SSL_PART ? "SSL_" : PARTS[part] ? `OSSL_${PARTS[part]}_` : "OSSL_";
  return `ERR_${prefix}${reason.toUpperCase().replaceAll(" ", "_")}`;
}

/** Empties the queue. The error is of its oldest entry, or has the message `fallback` if there is none. */
export function opensslError(fallback = "OpenSSL failed"): OpensslError {
  const entries = fromWorker;
  fromWorker = [];
  for (let packed; (packed = lib.ERR_get_error()) !== 0;) entries.push(packed);
  if (entries.length === 0) return new Error(fallback);
  const [oldest, ...later] = entries;
  const error: OpensslError = new Error(describe(oldest));
  if (later.length > 0) error.opensslErrorStack = later.map(describe).reverse();
  const [library, reason] = [lib.ERR_lib_error_string(oldest), lib.ERR_reason_error_string(oldest)];
  if (library !== undefined) error.library = library;
  if (reason !== undefined) Object.assign(error, { reason, code: codeOf(oldest, reason) });
  return error;
}

/** Most functions give a positive number, or a pointer, unless they fail. */
export function check(result: int, fallback?: string): int {
  if (result <= 0) throw opensslError(fallback);
  return result;
}

export function own(address: int, destroy: Foreign<unknown>, size?: int): Resource {
  return new Resource(check(address), destroy, size);
}

export function operationFailed(message: string): Error {
  return Object.assign(new Error(message), { code: "ERR_CRYPTO_OPERATION_FAILED" });
}
