// Argon2 (RFC 9106): OpenSSL's, or before its version 3.2 that of @noble/hashes, on the main thread.
import { argon2d, argon2i, argon2id } from "@noble/hashes/argon2.js";
import { outOfRange, requireString } from "../../host/errors.ts";
import { allocate, type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { hasLibrary } from "../foreign/library.ts";
import { Output, runNow, type Steps } from "../foreign/steps.ts";
import { integerIn, invalidValue, requireObject } from "../internal/errors.ts";
import { check, own, quietly, slowly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { withParameters } from "../openssl/values.ts";
import { callBack, MAX_UINT32, sourceBytes } from "./common.ts";

const PORTABLE = new Map(Object.entries({ argon2d, argon2i, argon2id }));
const MIN_NONCE_BYTES = 8;
export const MIN_TAG_BYTES = 4;
export const MAX_LANES = 2 ** 24 - 1;
export const MIN_KILOBYTES_PER_LANE = 8;

interface Settings {
  readonly message: Uint8Array;
  readonly nonce: Uint8Array;
  readonly secret: Uint8Array | undefined;
  readonly associatedData: Uint8Array | undefined;
  readonly parallelism: int;
  readonly tagLength: int;
  /** In kilobytes. */
  readonly memory: int;
  readonly passes: int;
}

function readSettings(given: Indexable): Settings {
  const bytes = (name: string): Uint8Array => sourceBytes(given[name], `parameters.${name}`);
  const count = (name: string, min: int, max = MAX_UINT32): int =>
    integerIn(given[name], `parameters.${name}`, min, max);
  const [message, nonce] = [bytes("message"), bytes("nonce")];
  if (nonce.length < MIN_NONCE_BYTES)
    throw outOfRange("parameters.nonce.byteLength", `>= ${MIN_NONCE_BYTES} && <= ${MAX_UINT32}`, nonce.length);
  const parallelism = count("parallelism", 1, MAX_LANES);
  return {
    message,
    nonce,
    parallelism,
    tagLength: count("tagLength", MIN_TAG_BYTES),
    memory: count("memory", MIN_KILOBYTES_PER_LANE * parallelism),
    passes: count("passes", 1),
    secret: given.secret === undefined ? undefined : bytes("secret"),
    associatedData: given.associatedData === undefined ? undefined : bytes("associatedData"),
  };
}

export function* argon2Steps(algorithm: string, settings: Settings): Steps<Buffer> {
  const { message, nonce, secret, associatedData, parallelism, tagLength, memory, passes } = settings;
  const kdf = hasLibrary("crypto") ? quietly(lib.EVP_KDF_fetch(null, algorithm, null)) : 0;
  if (kdf === 0) {
    const cost = { t: passes, m: memory, p: parallelism, dkLen: tagLength, maxmem: MAX_UINT32 };
    const extras = { key: secret, personalization: associatedData };
    return viewAsBuffer(PORTABLE.get(algorithm)!(message, nonce, { ...cost, ...extras }));
  }
  const context = own(own(kdf, lib.EVP_KDF_free).use(lib.EVP_KDF_CTX_new), lib.EVP_KDF_CTX_free);
  try {
    const cost = { iter: BigInt(passes), memcost: BigInt(memory), lanes: parallelism, size: BigInt(tagLength) };
    const parameters = { pass: message, salt: nonce, secret, ad: associatedData, ...cost };
    withParameters(parameters, (array) => check(lib.EVP_KDF_CTX_set_params(context, array)));
    const tag = allocate(tagLength);
    check(yield slowly(lib.EVP_KDF_derive, context, new Output(tag), tagLength, null));
    return tag;
  } finally {
    context.release();
  }
}

function prepare(algorithm: unknown, parameters: unknown): Steps<Buffer> {
  requireString(algorithm, "algorithm");
  if (!PORTABLE.has(algorithm))
    throw invalidValue("algorithm", algorithm, "must be one of: 'argon2d', 'argon2i', 'argon2id'");
  requireObject(parameters, "parameters");
  return argon2Steps(algorithm, readSettings(parameters as Indexable));
}

function argon2(algorithm: unknown, parameters: unknown, callback: unknown): void {
  callBack(prepare(algorithm, parameters), callback);
}

function argon2Sync(algorithm: unknown, parameters: unknown): Buffer {
  return runNow(prepare(algorithm, parameters));
}

export const argon2Functions = { argon2, argon2Sync };
