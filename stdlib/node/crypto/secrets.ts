// Symmetric keys, and comparing secrets.
import { invalidType } from "../../host/errors.ts";
import { kClone } from "../../web/interface.ts";
import { Buffer } from "../buffer/buffer.ts";
import { type Bytes, bytesOf } from "../buffer/bytes.ts";
import { dataBytes } from "../internal/data.ts";
import { rangeError, typeError } from "../internal/errors.ts";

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

export class KeyObject {
  readonly #bytes: Bytes;

  constructor(bytes: Bytes) {
    if (!(bytes instanceof Uint8Array)) throw invalidType("handle", "of type object", bytes);
    this.#bytes = Buffer.from(bytes);
  }

  get type(): string {
    return "secret";
  }

  get symmetricKeySize(): number {
    return this.#bytes.length;
  }

  get [Symbol.toStringTag](): string {
    return "KeyObject";
  }

  [kClone](): KeyObject {
    return new KeyObject(this.#bytes);
  }

  export(options?: { format?: string }): Buffer | { kty: string; k: string } {
    const copy = Buffer.from(this.#bytes);
    return options?.format === "jwk" ? { kty: "oct", k: copy.toString("base64url") } : copy;
  }

  equals(other: unknown): boolean {
    if (!(other instanceof KeyObject)) throw invalidType("otherKeyObject", "an instance of KeyObject", other);
    return this.#bytes.length === other.#bytes.length && timingSafeEqual(this.#bytes, other.#bytes);
  }
}

export function secretBytes(secret: unknown, name: string, encoding?: unknown): Bytes {
  const bytes =
    typeof secret === "string"
      ? dataBytes(secret, name, encoding)
      : bytesOf(secret instanceof KeyObject ? secret.export() : secret);
  if (bytes !== undefined) return bytes;
  const kinds = name === "key" ? "DataView, KeyObject, or CryptoKey" : "or DataView";
  throw invalidType(name, `of type string or an instance of ArrayBuffer, Buffer, TypedArray, ${kinds}`, secret);
}

export function createSecretKey(key: unknown, encoding?: string): KeyObject {
  return new KeyObject(secretBytes(key, "key", encoding));
}
