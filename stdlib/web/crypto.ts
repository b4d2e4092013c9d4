// The global `crypto`.
import { isTypedArray } from "../es/typed-array/view.ts";
import { randomFillSync, randomUUID } from "../node/crypto/random.ts";
import { illegalConstructor, typeError } from "../node/internal/errors.ts";
import { requirePart } from "../node/internal/parts.ts";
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

function requireCrypto(self: unknown): void {
  if (self !== crypto) throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type Crypto');
}

export class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle(): object | undefined {
    requireCrypto(this);
    return requirePart("subtle");
  }

  getRandomValues(array: Uint8Array): Uint8Array {
    requireCrypto(this);
    return getRandomValues(array);
  }

  randomUUID(): string {
    requireCrypto(this);
    return randomUUID();
  }
}

defineInterface(Crypto);

export const crypto: Crypto = Object.create(Crypto.prototype);
