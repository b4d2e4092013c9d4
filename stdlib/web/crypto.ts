// The global `crypto`, which has only its random values.
import { isTypedArray } from "../es/typed-array/view.ts";
import { randomFillSync, randomUUID } from "../node/crypto/random.ts";
import { unimplemented } from "../node/internal/errors.ts";
import { DOMException } from "./dom-exception.ts";
import { defineInterface } from "./interface.ts";

const QUOTA = 65536;
const SUBTLE_METHODS =
  "decrypt deriveBits deriveKey digest encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey";

export const subtle = Object.fromEntries(
  SUBTLE_METHODS.split(" ").map((name) => [name, unimplemented(`crypto.subtle.${name}`)]),
);

export function getRandomValues(array: Uint8Array): Uint8Array {
  if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith("Float"))
    throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  if (array.byteLength > QUOTA)
    throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  return randomFillSync(array);
}

class Crypto {
  get subtle(): object {
    return subtle;
  }

  getRandomValues(array: Uint8Array): Uint8Array {
    return getRandomValues(array);
  }

  randomUUID(): string {
    return randomUUID();
  }
}

defineInterface(Crypto);

export const crypto = new Crypto();
