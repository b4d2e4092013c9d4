// KeyObject, symmetric keys, and comparing secrets.
import { invalidType } from "../../host/errors.ts";
import { kClone } from "../../web/interface.ts";
import { CryptoKey, slotsOf } from "../../web/subtle/crypto-key.ts";
import type { importKeyObject } from "../../web/subtle/keys.ts";
import { Buffer } from "../buffer/buffer.ts";
import { type Bytes, bytesOf, isBytes } from "../buffer/bytes.ts";
import { Resource } from "../foreign/memory.ts";
import { invalidValue, rangeError, requireObject, typeError } from "../internal/errors.ts";
import { requirePart } from "../internal/parts.ts";
import type { Pkey } from "../openssl/pkey.ts";
import { sourceBytes } from "./common.ts";

export type KeyType = "secret" | "public" | "private";

export function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [left, right] = [first, second].map((value, index) => {
    const bytes = bytesOf(value);
    if (bytes !== undefined) return bytes;
    const message = `The "buf${index + 1}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    throw typeError("ERR_INVALID_ARG_TYPE", message);
  });
  if (left.length !== right.length) {
    const message = "Input buffers must have the same byte length";
    throw rangeError("ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
  }
  let difference = 0;
  for (let i = 0; i < left.length; i++) difference |= left[i] ^ right[i];
  return difference === 0;
}

export let materialOf: (key: KeyObject) => Bytes | Pkey;

export class KeyObject {
  readonly #type: KeyType;
  readonly #material: Bytes | Pkey;

  static {
    materialOf = (key) => key.#material;
  }

  constructor(type: KeyType, material: Bytes | Pkey) {
    if (!["secret", "public", "private"].includes(type)) throw invalidValue("type", type);
    if (!isBytes(material) && !(material instanceof Resource)) throw invalidType("handle", "of type object", material);
    this.#type = type;
    this.#material = material;
  }

  static from(key: unknown): KeyObject {
    if (!(key instanceof CryptoKey)) throw invalidType("key", "an instance of CryptoKey", key);
    return slotsOf(key).object;
  }

  get type(): KeyType {
    return this.#type;
  }

  [kClone](): KeyObject {
    return Reflect.construct(KeyObject, [this.#type, this.#material], this.constructor);
  }

  equals(other: unknown): boolean {
    if (!(other instanceof KeyObject)) throw invalidType("otherKeyObject", "an instance of KeyObject", other);
    if (this.#type !== other.#type) return false;
    const [left, right] = [this.#material, other.#material];
    if (!isBytes(left)) return left.equals(right as Pkey);
    return left.length === (right as Bytes).length && timingSafeEqual(left, right);
  }

  toCryptoKey(algorithm: unknown, extractable: unknown, usages: unknown): CryptoKey {
    return requirePart<typeof importKeyObject>("toCryptoKey")(this, algorithm, extractable, usages);
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: "KeyObject", configurable: true });

export class SecretKeyObject extends KeyObject {
  /** Copies the bytes. */
  constructor(bytes: Uint8Array) {
    super("secret", new Uint8Array(bytes));
  }

  get symmetricKeySize(): number {
    return (materialOf(this) as Bytes).length;
  }

  export(options: { format?: string } = {}): Buffer | { kty: string; k: string } {
    requireObject(options, "options");
    const { format = "buffer" } = options;
    if (format !== "buffer" && format !== "jwk")
      throw invalidValue("options.format", format, "must be one of: undefined, 'buffer', 'jwk'");
    const copy = Buffer.from(materialOf(this));
    return format === "jwk" ? { kty: "oct", k: copy.toString("base64url") } : copy;
  }
}

/** Undefined unless the value is a KeyObject or a CryptoKey. */
export function asKeyObject(value: unknown): KeyObject | undefined {
  return value instanceof KeyObject ? value : value instanceof CryptoKey ? slotsOf(value).object : undefined;
}

export function wrongKeyType(key: KeyObject, expected: string): Error {
  return typeError("ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE", `Invalid key object type ${key.type}, expected ${expected}.`);
}

export const KEY_SOURCES =
  "of type string or an instance of ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey";

export function secretBytes(secret: unknown, name: string, encoding?: unknown): Bytes {
  const key = asKeyObject(secret);
  if (key && key.type !== "secret") throw wrongKeyType(key, "secret");
  if (key) return materialOf(key) as Bytes;
  if (typeof secret !== "string" && bytesOf(secret) === undefined) throw invalidType(name, KEY_SOURCES, secret);
  return sourceBytes(secret, name, encoding);
}

export function createSecretKey(key: unknown, encoding?: string): KeyObject {
  return new SecretKeyObject(sourceBytes(key, "key", encoding));
}
