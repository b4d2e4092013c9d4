// Agreeing on a secret: in a finite field, on a curve, and with key objects.
import { invalidType, requireFunction, requireString } from "../../host/errors.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { findCodec } from "../buffer/codecs.ts";
import type { Foreign } from "../foreign/library.ts";
import { first, type Resource } from "../foreign/memory.ts";
import { runNow } from "../foreign/steps.ts";
import {
  invalidValue,
  plainError,
  rangeError,
  requireIntegerIn,
  requireObject,
  typeError,
} from "../internal/errors.ts";
import { Curve, PointForm } from "../openssl/curves.ts";
import { check, operationFailed, own, quietly } from "../openssl/errors.ts";
import { curveKey, rawPublicKey } from "../openssl/jwk.ts";
import { lib } from "../openssl/libcrypto.ts";
import { generateKey } from "../openssl/pkey.ts";
import { bigintBytes, bigintOf, copyOf, newNumber, numberBytes } from "../openssl/values.ts";
import { privateKeyFrom, publicKeyFrom } from "./asymmetric-keys.ts";
import { callable, callBack, MAX_INT32, present, sourceBytes } from "./common.ts";

const GROUPS: Record<string, Foreign | undefined> = {
  modp1: lib.BN_get_rfc2409_prime_768,
  modp2: lib.BN_get_rfc2409_prime_1024,
  modp5: lib.BN_get_rfc3526_prime_1536,
  modp14: lib.BN_get_rfc3526_prime_2048,
  modp15: lib.BN_get_rfc3526_prime_3072,
  modp16: lib.BN_get_rfc3526_prime_4096,
  modp17: lib.BN_get_rfc3526_prime_6144,
  modp18: lib.BN_get_rfc3526_prime_8192,
};
const DEFAULT_GENERATOR = 2;

/** What `DH_check_pub_key` finds. */
enum KeyFault {
  TooSmall = 1,
  TooLarge = 2,
}

export function groupPrime(name: string): Buffer {
  const prime = Object.hasOwn(GROUPS, name.toLowerCase()) ? GROUPS[name.toLowerCase()] : undefined;
  if (!prime) throw plainError("ERR_CRYPTO_UNKNOWN_DH_GROUP", "Unknown DH group");
  return own(prime(null), lib.BN_clear_free).use((number) => numberBytes(number));
}

function badGenerator(): Error {
  return plainError("ERR_OSSL_DH_BAD_GENERATOR", "error:02800065:Diffie-Hellman routines::bad generator");
}

function groupOf(prime: Uint8Array, generator: Uint8Array): Resource {
  if (bigintOf(generator) < 2n) throw badGenerator();
  const group = own(lib.DH_new(), lib.DH_free);
  check(lib.DH_set0_pqg(group, newNumber(prime), null, newNumber(generator)));
  return group;
}

let stateOf: (party: Party) => Resource;

class Party {
  readonly #state: Resource;

  static {
    stateOf = (party) => party.#state;
  }

  constructor(state: Resource) {
    this.#state = state;
  }

  /** The check takes long, and is of no use to most. */
  get verifyError(): int {
    return quietly(lib.DH_check(this.#state, first.holding(0))) === 1 ? first.int : first.int || 1;
  }

  #number(get: Foreign, encoding: unknown, name = ""): Buffer | string {
    if (get(this.#state) !== 0) return present(numberBytes(get(this.#state)), encoding);
    throw plainError("ERR_CRYPTO_INVALID_STATE", `No ${name} key - did you forget to generate one?`);
  }

  generateKeys(encoding?: string): Buffer | string {
    check(lib.DH_generate_key(this.#state), "Key generation failed");
    return present(numberBytes(lib.DH_get0_pub_key(this.#state), lib.DH_size(this.#state)), encoding);
  }

  computeSecret(key: unknown, inputEncoding?: string, outputEncoding?: string): Buffer | string {
    return own(newNumber(sourceBytes(key, "key", inputEncoding)), lib.BN_clear_free).use((peer) => {
      const faults = quietly(lib.DH_check_pub_key(this.#state, peer, first.holding(0))) === 1 ? first.int : -1;
      if (faults === KeyFault.TooSmall) throw rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too small");
      if (faults === KeyFault.TooLarge) throw rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Supplied key is too large");
      if (faults !== 0) throw rangeError("ERR_CRYPTO_INVALID_KEYTYPE", "Invalid key type");
      if (lib.DH_get0_priv_key(this.#state) === 0)
        throw plainError("ERR_CRYPTO_INVALID_STATE", "Cannot compute shared secret without a private key");
      const secret = allocate(lib.DH_size(this.#state));
      check(lib.DH_compute_key_padded(secret, peer, this.#state));
      return present(secret, outputEncoding);
    });
  }

  getPrime(encoding?: string): Buffer | string {
    return this.#number(lib.DH_get0_p, encoding);
  }

  getGenerator(encoding?: string): Buffer | string {
    return this.#number(lib.DH_get0_g, encoding);
  }

  getPublicKey(encoding?: string): Buffer | string {
    return this.#number(lib.DH_get0_pub_key, encoding, "public");
  }

  getPrivateKey(encoding?: string): Buffer | string {
    return this.#number(lib.DH_get0_priv_key, encoding, "private");
  }
}

function chooseGroup(sizeOrKey: unknown, keyEncoding: unknown, given: unknown, generatorEncoding: unknown): Resource {
  if (keyEncoding && keyEncoding !== "buffer" && !(typeof keyEncoding === "string" && findCodec(keyEncoding)))
    return chooseGroup(sizeOrKey, undefined, keyEncoding, given);
  const generator = given || DEFAULT_GENERATOR;
  for (const [name, value] of Object.entries({ sizeOrKey, generator })) {
    if (typeof value === "number") requireIntegerIn(value, name, -MAX_INT32 - 1, MAX_INT32);
    else if (typeof value !== "string" && !bytesOf(value))
      throw invalidType(
        name,
        "one of type number or string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView",
        value,
      );
  }
  if (typeof sizeOrKey === "number") {
    if (typeof generator !== "number") throw typeError("ERR_INVALID_ARG_TYPE", "Second argument must be an int32");
    const group = own(lib.DH_new(), lib.DH_free);
    check(lib.DH_generate_parameters_ex(group, sizeOrKey, generator, null));
    return group;
  }
  const base =
    typeof generator === "number"
      ? bigintBytes(Math.max(generator, 0))
      : sourceBytes(generator, "generator", generatorEncoding);
  return groupOf(sourceBytes(sizeOrKey, "sizeOrKey", keyEncoding), base);
}

export const DiffieHellman = callable(
  class DiffieHellman extends Party {
    constructor(sizeOrKey: unknown, keyEncoding?: unknown, generator?: unknown, generatorEncoding?: unknown) {
      super(chooseGroup(sizeOrKey, keyEncoding, generator, generatorEncoding));
    }

    setPublicKey(key: unknown, encoding?: string): this {
      lib.DH_set0_key(stateOf(this), newNumber(sourceBytes(key, "key", encoding)), null);
      return this;
    }

    setPrivateKey(key: unknown, encoding?: string): this {
      lib.DH_set0_key(stateOf(this), null, newNumber(sourceBytes(key, "key", encoding)));
      return this;
    }
  },
);

export const DiffieHellmanGroup = callable(
  class DiffieHellmanGroup extends Party {
    constructor(name: unknown) {
      requireString(name, "name");
      super(groupOf(groupPrime(name), bigintBytes(DEFAULT_GENERATOR)));
    }
  },
);

function pointForm(format: unknown): PointForm {
  if (!format || format === "uncompressed") return PointForm.Uncompressed;
  if (format === "compressed" || format === "hybrid")
    return format === "hybrid" ? PointForm.Hybrid : PointForm.Compressed;
  throw typeError("ERR_CRYPTO_ECDH_INVALID_FORMAT", `Invalid ECDH format: ${format}`);
}

function convertPoint(curve: Curve, point: Uint8Array, form: PointForm): Buffer {
  const converted = curve.convert(point, form);
  if (!converted) throw operationFailed("Failed to convert Buffer to EC_POINT");
  return converted;
}

export const ECDH = callable(
  class ECDH {
    readonly #curve: Curve;
    #scalar: Buffer | undefined = undefined;
    #point: Buffer | undefined = undefined;

    constructor(curve: unknown) {
      requireString(curve, "curve");
      this.#curve = new Curve(curve);
    }

    static convertKey(
      key: unknown,
      curve: unknown,
      inputEncoding?: string,
      outputEncoding?: string,
      format?: string,
    ): Buffer | string {
      requireString(curve, "curve");
      const point = sourceBytes(key, "key", inputEncoding);
      const form = pointForm(format);
      return point.length === 0 ? "" : present(convertPoint(new Curve(curve), point, form), outputEncoding);
    }

    generateKeys(encoding?: string, format?: string): Buffer | string {
      runNow(generateKey("EC", { group: this.#curve.name })).use((key) => {
        this.#scalar = key.number("priv");
        this.#point = rawPublicKey(key);
      });
      return this.getPublicKey(encoding, format);
    }

    computeSecret(key: unknown, inputEncoding?: string, outputEncoding?: string): Buffer | string {
      const point = sourceBytes(key, "key", inputEncoding);
      const mine = this.#scalar && curveKey(this.#curve, this.#point, this.#scalar);
      if (!mine) throw rangeError("ERR_CRYPTO_INVALID_KEYPAIR", "Invalid key pair");
      const peer = curveKey(this.#curve, point);
      if (!peer) throw plainError("ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve");
      return present(runNow(mine.agree(peer)), outputEncoding);
    }

    getPublicKey(encoding?: string, format?: string): Buffer | string {
      const form = pointForm(format);
      if (!this.#point) throw operationFailed("Failed to get ECDH public key");
      return present(convertPoint(this.#curve, this.#point, form), encoding);
    }

    getPrivateKey(encoding?: string): Buffer | string {
      if (!this.#scalar) throw operationFailed("Failed to get ECDH private key");
      return present(copyOf(this.#scalar), encoding);
    }

    setPublicKey(key: unknown, encoding?: string): this {
      this.#point = convertPoint(this.#curve, sourceBytes(key, "key", encoding), PointForm.Uncompressed);
      return this;
    }

    setPrivateKey(key: unknown, encoding?: string): this {
      const scalar = sourceBytes(key, "key", encoding);
      const point = this.#curve.publicPoint(scalar);
      if (!point) throw rangeError("ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve.");
      this.#scalar = bigintBytes(bigintOf(scalar));
      this.#point = point;
      return this;
    }
  },
);

export const createDiffieHellman = (...args: ConstructorParameters<typeof DiffieHellman>): object =>
  new DiffieHellman(...args);
export const createDiffieHellmanGroup = (name: unknown): object => new DiffieHellmanGroup(name);
export const getDiffieHellman = createDiffieHellmanGroup;
export const createECDH = (curve: unknown): object => new ECDH(curve);

export function diffieHellman(options: unknown, callback?: unknown): Buffer | void {
  requireObject(options, "options");
  if (callback !== undefined) requireFunction(callback, "callback");
  const { privateKey, publicKey } = options as Indexable;
  for (const [name, key] of Object.entries({ privateKey, publicKey }))
    if (key === undefined) throw invalidValue(`options.${name}`, key);
  const [mine, peer] = [privateKeyFrom(privateKey), publicKeyFrom(publicKey)];
  if (mine.type !== peer.type || !["dh", "ec", "x25519", "x448"].includes(mine.type!))
    throw plainError(
      "ERR_CRYPTO_INCOMPATIBLE_KEY",
      `Incompatible key types for Diffie-Hellman: ${mine.type} and ${peer.type}`,
    );
  return callback === undefined ? runNow(mine.agree(peer)) : callBack(mine.agree(peer), callback);
}
