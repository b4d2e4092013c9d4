// Deriving keys. The slow derivations are OpenSSL's; a system without it gets those of @noble/hashes, on the main thread.
import { hkdf as expandKey } from "@noble/hashes/hkdf.js";
import { pbkdf2 as portablePbkdf2 } from "@noble/hashes/pbkdf2.js";
import { outOfRange, requireString } from "../../host/errors.ts";
import { allocate, type Buffer, MAX_LENGTH, viewAsBuffer } from "../buffer/buffer.ts";
import { hasLibrary } from "../foreign/library.ts";
import { Output, runNow, type Steps, withoutCalls } from "../foreign/steps.ts";
import { rangeError, requireIntegerIn } from "../internal/errors.ts";
import { check, slowly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { digestAlgorithm, libraryDigest } from "./algorithms.ts";
import { callBack, exactBuffer, MAX_INT32, sourceBytes } from "./common.ts";
import { secretBytes } from "./key-object.ts";

const MAX_HKDF_BLOCKS = 255;
const MAX_HKDF_INFO = 1024;

export function* stretch(
  password: Uint8Array,
  salt: Uint8Array,
  iterations: int,
  length: int,
  digest: string,
): Steps<Buffer> {
  if (length === 0) return allocate(0);
  if (!hasLibrary("crypto"))
    return viewAsBuffer(
      portablePbkdf2(digestAlgorithm(digest, "digest"), password, salt, { c: iterations, dkLen: length }),
    );
  const key = allocate(length);
  const inputs = [password, password.length, salt, salt.length];
  check(
    yield slowly(
      lib.PKCS5_PBKDF2_HMAC,
      ...inputs,
      iterations,
      libraryDigest(digest, "digest"),
      length,
      new Output(key),
    ),
  );
  return key;
}

function preparePbkdf2(
  password: unknown,
  salt: unknown,
  iterations: unknown,
  length: unknown,
  digest: unknown,
): Steps<Buffer> {
  requireString(digest, "digest");
  const inputs = [sourceBytes(password, "password"), sourceBytes(salt, "salt")] as const;
  requireIntegerIn(iterations, "iterations", 1, MAX_INT32);
  requireIntegerIn(length, "keylen", 0, MAX_INT32);
  digestAlgorithm(digest, "digest");
  return stretch(...inputs, iterations, length, digest);
}

export function pbkdf2(
  password: unknown,
  salt: unknown,
  iterations: unknown,
  length: unknown,
  digest: unknown,
  callback: unknown,
): void {
  callBack(
    preparePbkdf2(password, salt, iterations, length, typeof digest === "function" ? undefined : digest),
    callback,
  );
}

export function pbkdf2Sync(
  password: unknown,
  salt: unknown,
  iterations: unknown,
  length: unknown,
  digest: unknown,
): Buffer {
  return runNow(preparePbkdf2(password, salt, iterations, length, digest));
}

/** It is a few hashes, which take less time than a trip to another thread. */
function prepareHkdf(digest: unknown, key: unknown, salt: unknown, info: unknown, length: unknown): Steps<ArrayBuffer> {
  requireString(digest, "digest");
  const inputs = [secretBytes(key, "ikm"), sourceBytes(salt, "salt"), sourceBytes(info, "info")] as const;
  requireIntegerIn(length, "length", 0, MAX_LENGTH);
  if (inputs[2].length > MAX_HKDF_INFO)
    throw outOfRange("info", `must not contain more than ${MAX_HKDF_INFO} bytes`, inputs[2].length);
  const algorithm = digestAlgorithm(digest, "digest");
  if (length > MAX_HKDF_BLOCKS * algorithm.outputLen)
    throw rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
  return withoutCalls(() => {
    if (length === 0) throw new Error("HKDF derivation failed");
    return exactBuffer(expandKey(algorithm, ...inputs, length));
  });
}

export function hkdf(
  digest: unknown,
  key: unknown,
  salt: unknown,
  info: unknown,
  length: unknown,
  callback: unknown,
): void {
  callBack(prepareHkdf(digest, key, salt, info, length), callback);
}

export function hkdfSync(digest: unknown, key: unknown, salt: unknown, info: unknown, length: unknown): ArrayBuffer {
  return runNow(prepareHkdf(digest, key, salt, info, length));
}
