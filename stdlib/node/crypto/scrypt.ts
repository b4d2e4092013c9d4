// scrypt (RFC 7914).
import { scrypt as derive } from "@noble/hashes/scrypt.js";
import { allocate, type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { rangeError, requireIntegerIn } from "../internal/errors.ts";
import { copyOf, deferred, type Derivation } from "./derive.ts";

const BLOCK_BYTES = 128;

const prepare: Derivation<Buffer> = ([password, salt, length, given]) => {
  const inputs = [copyOf(password, "password"), copyOf(salt, "salt")] as const;
  requireIntegerIn(length, "keylen", 0, 2 ** 31 - 1);
  const options = (given ?? {}) as Record<string, int | undefined>;
  const N = options.N || options.cost || 16384;
  const r = options.r || options.blockSize || 8;
  const p = options.p || options.parallelization || 1;
  const needed = BLOCK_BYTES * r * (N + p + 2);
  if (N < 2 || !Number.isInteger(Math.log2(N)) || needed > (options.maxmem || 32 * 2 ** 20))
    throw rangeError("ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params");
  return () =>
    length === 0 ? allocate(0) : viewAsBuffer(derive(...inputs, { N, r, p, dkLen: length, maxmem: needed }));
};

const scrypt = deferred(prepare);
const scryptSync = (...args: unknown[]): Buffer => prepare(args)();

export const scryptFunctions = { scrypt, scryptSync };
