// Deriving keys. The forms with a callback do their work on the main thread, in a later turn of the loop.
import { hkdf as expandKey } from "@noble/hashes/hkdf.js";
import { pbkdf2 as stretchKey } from "@noble/hashes/pbkdf2.js";
import { requireFunction } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { allocate, type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { rangeError, requireIntegerIn } from "../internal/errors.ts";
import { digestAlgorithm } from "./algorithms.ts";
import { secretBytes } from "./secrets.ts";

/** Checks the arguments and copies them, and gives the work. */
export type Derivation<Key> = (args: unknown[]) => () => Key;

const MAX_INT32 = 2 ** 31 - 1;
const MAX_HKDF_BLOCKS = 255;

export function copyOf(secret: unknown, name: string): Uint8Array {
  return new Uint8Array(secretBytes(secret, name));
}

const preparePbkdf2: Derivation<Buffer> = ([password, salt, iterations, length, digest]) => {
  const passwordBytes = copyOf(password, "password");
  const saltBytes = copyOf(salt, "salt");
  requireIntegerIn(iterations, "iterations", 1, MAX_INT32);
  requireIntegerIn(length, "keylen", 0, MAX_INT32);
  const algorithm = digestAlgorithm(digest, "digest");
  if (length === 0) return () => allocate(0);
  return () => viewAsBuffer(stretchKey(algorithm, passwordBytes, saltBytes, { c: iterations, dkLen: length }));
};

const prepareHkdf: Derivation<ArrayBuffer> = ([digest, key, salt, info, length]) => {
  const algorithm = digestAlgorithm(digest, "digest");
  const inputs = [copyOf(key, "ikm"), copyOf(salt, "salt"), copyOf(info, "info")] as const;
  requireIntegerIn(length, "length", 0);
  if (length > MAX_HKDF_BLOCKS * algorithm.outputLen)
    throw rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  return () => new Uint8Array(expandKey(algorithm, ...inputs, length)).buffer;
};

export function deferred<Key>(prepare: Derivation<Key>) {
  return (...args: unknown[]): void => {
    const callback = typeof args.at(-1) === "function" ? args.pop() : undefined;
    const work = prepare(args);
    requireFunction(callback, "callback");
    setImmediate(() => callback(null, work()));
  };
}

export const pbkdf2 = deferred(preparePbkdf2);
export const pbkdf2Sync = (...args: unknown[]): Buffer => preparePbkdf2(args)();
export const hkdf = deferred(prepareHkdf);
export const hkdfSync = (...args: unknown[]): ArrayBuffer => prepareHkdf(args)();
