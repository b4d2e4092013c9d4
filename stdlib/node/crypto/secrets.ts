// Symmetric keys, and comparing secrets.
import { ErrorType } from "../../../layout/kinds.ts";
import { codedError, invalidType } from "../../host/errors.ts";
import { Buffer } from "../buffer/buffer.ts";
import { type Bytes, bytesOf } from "../buffer/bytes.ts";
import { dataBytes } from "../internal/data.ts";

export function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [left, right] = [first, second].map((value, index) => {
    const bytes = bytesOf(value);
    if (bytes !== undefined) return bytes;
    const message = `The "buf${index + 1}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    throw codedError(ErrorType.Type, "ERR_INVALID_ARG_TYPE", message);
  });
  if (left.length !== right.length) {
    const message = "Input buffers must have the same byte length";
    throw codedError(ErrorType.Range, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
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
  return bytesOf(secret instanceof KeyObject ? secret.export() : secret) ?? dataBytes(secret, name, encoding);
}

export function createSecretKey(key: unknown, encoding?: string): KeyObject {
  return new KeyObject(secretBytes(key, "key", encoding));
}
