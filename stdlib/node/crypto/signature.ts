// Signatures, and RSA's encryption.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { runNow } from "../foreign/steps.ts";
import { invalidValue, plainError, rangeError, typeError } from "../internal/errors.ts";
import { findDigest } from "../openssl/digests.ts";
import { operationFailed } from "../openssl/errors.ts";
import type { Pkey } from "../openssl/pkey.ts";
import * as signatures from "../openssl/signatures.ts";
import { type Callback, Writable, type WritableOptions } from "../stream.ts";
import { findAlgorithm, libraryDigest } from "./algorithms.ts";
import { privateKeyFrom, publicKeyFrom } from "./asymmetric-keys.ts";
import { callable, callBack, present, sourceBytes, updateBytes } from "./common.ts";
import type { HashState } from "./hash.ts";

const MAX_CONTEXT = 255;

function integerOption(options: Indexable, name: string): int | undefined {
  const value = options[name];
  if (value !== undefined && value !== (value as int) >> 0) throw invalidValue(`options.${name}`, value);
  return value as int | undefined;
}

/** The options come in the same object as the key. */
function readSigning(given: unknown, readKey: (given: unknown) => Pkey, digest: int): signatures.Signing {
  const options = (typeof given === "object" && given !== null ? given : {}) as Indexable;
  const [padding, saltLength] = [integerOption(options, "padding"), integerOption(options, "saltLength")];
  const { dsaEncoding = "der", context } = options;
  if (dsaEncoding !== "der" && dsaEncoding !== "ieee-p1363") throw invalidValue("options.dsaEncoding", dsaEncoding);
  if (context !== undefined && !ArrayBuffer.isView(context))
    throw invalidType("options.context", "an instance of Buffer, TypedArray, or DataView", context);
  if (context && context.byteLength > MAX_CONTEXT)
    throw rangeError("ERR_OUT_OF_RANGE", "context string must be at most 255 bytes");
  return {
    key: readKey(given),
    digest,
    padding,
    saltLength,
    isPlain: dsaEncoding !== "der",
    context: bytesOf(context),
  };
}

function requireKey(key: unknown): void {
  if (!key) throw plainError("ERR_CRYPTO_SIGN_KEY_REQUIRED", "No key provided to sign");
}

class Digesting extends Writable {
  readonly #digest: int;
  #state: HashState | undefined;

  constructor(algorithm: unknown, options?: WritableOptions) {
    requireString(algorithm, "algorithm");
    super(options);
    this.#digest = findDigest(algorithm);
    this.#state = findAlgorithm(algorithm)?.create();
    if (this.#digest === 0 || !this.#state) throw typeError("ERR_CRYPTO_INVALID_DIGEST", "Invalid digest");
  }

  #openState(): HashState {
    if (!this.#state) throw plainError("ERR_CRYPTO_INVALID_STATE", "Not initialised");
    return this.#state;
  }

  static finish(
    stream: Digesting,
    key: unknown,
    readKey: (given: unknown) => Pkey,
  ): [signatures.Signing, digest: Uint8Array] {
    const signing = readSigning(key, readKey, stream.#digest);
    const digest = stream.#openState().digest();
    stream.#state = undefined;
    return [signing, digest];
  }

  update(data: unknown, encoding?: string): this {
    this.#openState().update(updateBytes(data, encoding));
    return this;
  }

  override _write(chunk: unknown, encoding: string, callback: Callback): void {
    this.update(chunk, encoding);
    callback();
  }
}

export const Sign = callable(
  class Sign extends Digesting {
    sign(key: unknown, encoding?: string): Buffer | string {
      requireKey(key);
      return present(runNow(signatures.sign(...Digesting.finish(this, key, privateKeyFrom), true)), encoding);
    }
  },
);

export const Verify = callable(
  class Verify extends Digesting {
    verify(key: unknown, signature: unknown, encoding?: string): boolean {
      const bytes = sourceBytes(signature, "signature", encoding);
      const [signing, digest] = Digesting.finish(this, key, publicKeyFrom);
      if (!signatures.asDer(signing, bytes)) throw operationFailed("Malformed signature");
      return runNow(signatures.verify(signing, digest, bytes, true));
    }
  },
);

export const createSign = (algorithm: unknown, options?: WritableOptions): object => new Sign(algorithm, options);
export const createVerify = (algorithm: unknown, options?: WritableOptions): object => new Verify(algorithm, options);

function checkOneShot(algorithm: unknown, callback: unknown): void {
  if (algorithm !== undefined && algorithm !== null) requireString(algorithm, "algorithm");
  if (callback !== undefined) requireFunction(callback, "callback");
}

const digestOrDefault = (algorithm: unknown): int =>
  typeof algorithm === "string" ? libraryDigest(algorithm, "algorithm") : 0;

export function sign(algorithm: unknown, data: unknown, key: unknown, callback?: unknown): Buffer | void {
  checkOneShot(algorithm, callback);
  const message = sourceBytes(data, "data");
  requireKey(key);
  const steps = signatures.sign(readSigning(key, privateKeyFrom, digestOrDefault(algorithm)), message);
  return callback === undefined ? runNow(steps) : callBack(steps, callback);
}

export function verify(
  algorithm: unknown,
  data: unknown,
  key: unknown,
  signature: unknown,
  callback?: unknown,
): boolean | void {
  checkOneShot(algorithm, callback);
  const [message, bytes] = [sourceBytes(data, "data"), bytesOf(signature)];
  if (!bytes) throw invalidType("signature", "an instance of Buffer, TypedArray, or DataView", signature);
  const steps = signatures.verify(readSigning(key, publicKeyFrom, digestOrDefault(algorithm)), message, bytes);
  return callback === undefined ? runNow(steps) : callBack(steps, callback);
}

function rsaFunction(operation: signatures.RsaOperation, usualPadding: int): (key: unknown, data: unknown) => Buffer {
  return (given, data) => {
    const { padding, oaepHash, oaepLabel, encoding } = Object(given) as Indexable;
    if (oaepHash !== undefined) requireString(oaepHash, "key.oaepHash");
    const label = oaepLabel === undefined ? undefined : sourceBytes(oaepLabel, "key.oaepLabel", encoding);
    const digest = oaepHash === undefined ? undefined : findDigest(oaepHash);
    if (digest === 0) throw plainError("ERR_OSSL_EVP_INVALID_DIGEST", "Invalid digest used");
    const key = (operation.startsWith("private") ? privateKeyFrom : publicKeyFrom)(given);
    const settings = { key, padding: Number(padding || usualPadding), digest, label };
    return runNow(signatures.applyRsa(operation, settings, sourceBytes(data, "buffer", encoding)));
  };
}

export const publicEncrypt = rsaFunction("publicEncrypt", signatures.Padding.Oaep);
export const privateDecrypt = rsaFunction("privateDecrypt", signatures.Padding.Oaep);
export const privateEncrypt = rsaFunction("privateEncrypt", signatures.Padding.Pkcs1);
export const publicDecrypt = rsaFunction("publicDecrypt", signatures.Padding.Pkcs1);
