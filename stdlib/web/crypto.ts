// The global `crypto`.
import { isTypedArray } from "../es/typed-array/view.ts";
import { randomFillSync, randomUUID } from "../node/crypto/random.ts";
import { findPart } from "../node/internal/parts.ts";
import { DOMException } from "./dom-exception.ts";
import { defineInterface } from "./interface.ts";

const QUOTA = 65536;

export function getRandomValues(array: Uint8Array): Uint8Array {
  if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith("Float"))
    throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  if (array.byteLength > QUOTA)
    throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  return randomFillSync(array);
}

export class Crypto {
  get subtle(): object | undefined {
    return findPart("subtle");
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
