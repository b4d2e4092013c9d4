// Of `crypto.subtle`: digests, HMAC, PBKDF2 and HKDF, with raw keys.
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { pbkdf2 } from "@noble/hashes/pbkdf2.js";
import type { CHash } from "@noble/hashes/utils.js";
import { invalidType, notImplemented } from "../host/errors.ts";
import { type Bytes, bytesOf } from "../node/buffer/bytes.ts";
import { digestAlgorithm } from "../node/crypto/algorithms.ts";
import { timingSafeEqual } from "../node/crypto/secrets.ts";
import { unimplemented } from "../node/internal/stand-ins.ts";
import { DOMException } from "./dom-exception.ts";
import { defineInterface } from "./interface.ts";

type Named = string | { name: string };

interface Algorithm {
  name: string;
  hash?: Named;
  salt?: unknown;
  info?: unknown;
  iterations?: int;
}

const materials = new WeakMap<CryptoKey, Bytes>();

const nameOf = (algorithm: Named): string => (typeof algorithm === "string" ? algorithm : algorithm.name).toUpperCase();

function hashOf(algorithm: Named): CHash {
  if (/^SHA-(1|256|384|512)$/.test(nameOf(algorithm))) return digestAlgorithm(nameOf(algorithm), "algorithm");
  throw new DOMException("Unrecognized algorithm name", "NotSupportedError");
}

function sourceBytes(source: unknown, name: string): Bytes {
  const bytes = bytesOf(source);
  if (bytes) return bytes;
  throw invalidType(name, "an instance of ArrayBuffer, Buffer, TypedArray, or DataView", source);
}

function materialFor(usage: string, algorithm: Named, key: CryptoKey): Bytes {
  if (key.algorithm.name === nameOf(algorithm) && key.usages.includes(usage)) return materials.get(key)!;
  throw new DOMException(`Unable to use this key to ${usage}`, "InvalidAccessError");
}

function authenticate(usage: string, algorithm: Named, key: CryptoKey, data: unknown): Uint8Array {
  const material = materialFor(usage, algorithm, key);
  return hmac(hashOf(key.algorithm.hash!), material, sourceBytes(data, "data"));
}

export class CryptoKey {
  readonly type = "secret";

  constructor(
    readonly extractable: boolean,
    readonly algorithm: Algorithm,
    readonly usages: string[],
  ) {}
}

export class SubtleCrypto {
  async digest(algorithm: Named, data: unknown): Promise<ArrayBuffer> {
    return new Uint8Array(hashOf(algorithm)(sourceBytes(data, "data"))).buffer;
  }

  async importKey(
    format: string,
    data: unknown,
    given: Algorithm,
    extractable: boolean,
    usages: string[],
  ): Promise<CryptoKey> {
    const name = nameOf(given);
    if (format !== "raw" || !["HMAC", "PBKDF2", "HKDF"].includes(name))
      throw notImplemented(`crypto.subtle.importKey for a ${format} ${name} key`);
    const material = new Uint8Array(sourceBytes(data, "keyData"));
    const algorithm =
      name === "HMAC" ? { name, length: 8 * material.length, hash: { name: nameOf(given.hash!) } } : { name };
    const key = new CryptoKey(!!extractable, algorithm, [...usages]);
    materials.set(key, material);
    return key;
  }

  async sign(algorithm: Named, key: CryptoKey, data: unknown): Promise<ArrayBuffer> {
    return new Uint8Array(authenticate("sign", algorithm, key, data)).buffer;
  }

  async verify(algorithm: Named, key: CryptoKey, signature: unknown, data: unknown): Promise<boolean> {
    const [expected, given] = [authenticate("verify", algorithm, key, data), sourceBytes(signature, "signature")];
    return expected.length === given.length && timingSafeEqual(expected, given);
  }

  async deriveBits(algorithm: Algorithm, key: CryptoKey, bits: int): Promise<ArrayBuffer> {
    const material = materialFor("deriveBits", algorithm, key);
    const [hash, salt] = [hashOf(algorithm.hash!), sourceBytes(algorithm.salt, "salt")];
    const derived =
      key.algorithm.name === "HKDF"
        ? hkdf(hash, material, salt, sourceBytes(algorithm.info, "info"), bits / 8)
        : pbkdf2(hash, material, salt, { c: algorithm.iterations!, dkLen: bits / 8 });
    return new Uint8Array(derived).buffer;
  }
}

for (const name of ["decrypt", "deriveKey", "encrypt", "exportKey", "generateKey", "unwrapKey", "wrapKey"])
  Object.assign(SubtleCrypto.prototype, { [name]: unimplemented(`crypto.subtle.${name}`) });
for (const type of [CryptoKey, SubtleCrypto]) defineInterface(type);

export const subtle = new SubtleCrypto();
