// scrypt (RFC 7914): OpenSSL's, or on a system without it that of @noble/hashes, on the main thread.
import { scrypt as portableScrypt } from "@noble/hashes/scrypt.js";
import { allocate, type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { hasLibrary } from "../foreign/library.ts";
import { Output, runNow, type Steps } from "../foreign/steps.ts";
import { integerIn, rangeError, requireIntegerIn, typeError } from "../internal/errors.ts";
import { check, slowly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { callBack, MAX_INT32, MAX_UINT32, sourceBytes } from "./common.ts";

const BLOCK_BYTES = 128;
const DEFAULT_MAX_MEMORY = 32 * 2 ** 20;
const MAX_BLOCKS = 2 ** 30;

type Cost = Record<"N" | "r" | "p" | "maxmem", int>;

/** Each has two names, and 0 stands for the default. */
function costOption(options: Indexable, short: string, long: string, fallback: int): int {
  if (options[short] !== undefined && options[long] !== undefined)
    throw typeError(
      "ERR_INCOMPATIBLE_OPTION_PAIR",
      `Option "${short}" cannot be used in combination with option "${long}"`,
    );
  const name = options[short] === undefined ? long : short;
  return (options[name] !== undefined && integerIn(options[name], name, 0, MAX_UINT32)) || fallback;
}

function readCost(options: Indexable): Cost {
  const N = costOption(options, "N", "cost", 16384);
  const r = costOption(options, "r", "blockSize", 8);
  const p = costOption(options, "p", "parallelization", 1);
  const maxmem = (options.maxmem !== undefined && integerIn(options.maxmem, "maxmem", 0)) || DEFAULT_MAX_MEMORY;
  const refusal = (reason: string): Error =>
    rangeError("ERR_CRYPTO_INVALID_SCRYPT_PARAMS", `Invalid scrypt params${reason}`);
  if (N < 2 || !Number.isInteger(Math.log2(N))) throw refusal("");
  if (p * r >= MAX_BLOCKS || Math.log2(N) >= 16 * r || BLOCK_BYTES * r * (N + p + 2) > maxmem)
    throw refusal(": error:030000AC:digital envelope routines::memory limit exceeded");
  return { N, r, p, maxmem };
}

function* derive(password: Uint8Array, salt: Uint8Array, length: int, cost: Cost): Steps<Buffer> {
  if (length === 0) return allocate(0);
  if (!hasLibrary("crypto")) return viewAsBuffer(portableScrypt(password, salt, { ...cost, dkLen: length }));
  const key = allocate(length);
  const inputs = [password, password.length, salt, salt.length, cost.N, cost.r, cost.p, cost.maxmem];
  check(yield slowly(lib.EVP_PBE_scrypt, ...inputs, new Output(key), length));
  return key;
}

function prepare(password: unknown, salt: unknown, length: unknown, options: unknown): Steps<Buffer> {
  const inputs = [sourceBytes(password, "password"), sourceBytes(salt, "salt")] as const;
  requireIntegerIn(length, "keylen", 0, MAX_INT32);
  return derive(...inputs, length, readCost((options ?? {}) as Indexable));
}

function scrypt(password: unknown, salt: unknown, length: unknown, options: unknown, callback?: unknown): void {
  callBack(prepare(password, salt, length, callback === undefined ? undefined : options), callback ?? options);
}

function scryptSync(password: unknown, salt: unknown, length: unknown, options?: unknown): Buffer {
  return runNow(prepare(password, salt, length, options));
}

export const scryptFunctions = { scrypt, scryptSync };
