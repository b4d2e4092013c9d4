// CryptoKey.
import type { KeyObject } from "../../node/crypto/key-object.ts";
import { illegalConstructor, typeError } from "../../node/internal/errors.ts";
import { defineInterface, kClone, showAs } from "../interface.ts";

export interface KeyAlgorithm {
  name: string;
  length?: int;
  hash?: { name: string };
  namedCurve?: string;
  modulusLength?: int;
  publicExponent?: Uint8Array;
}

export interface KeySlots {
  readonly object: KeyObject;
  readonly algorithm: KeyAlgorithm;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

const PERMIT = Symbol();

export let slotsOf: (key: CryptoKey) => KeySlots;
export let isCryptoKey: (value: unknown) => value is CryptoKey;

function copyAlgorithm(algorithm: KeyAlgorithm): KeyAlgorithm {
  const { hash, publicExponent } = algorithm;
  return {
    ...algorithm,
    ...(hash && { hash: { ...hash } }),
    ...(publicExponent && { publicExponent: publicExponent.slice() }),
  };
}

export class CryptoKey {
  readonly #slots: KeySlots;
  // A program gets copies, so that changing them gives it no rights.
  #algorithm: KeyAlgorithm | undefined = undefined;
  #usages: string[] | undefined = undefined;

  static {
    isCryptoKey = (value): value is CryptoKey => typeof value === "object" && value !== null && #slots in value;
    slotsOf = (key) => {
      if (isCryptoKey(key)) return key.#slots;
      throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type CryptoKey');
    };
  }

  constructor(...[permit, slots]: [typeof PERMIT, KeySlots]) {
    if (permit !== PERMIT) throw illegalConstructor();
    this.#slots = slots;
  }

  get type(): string {
    return slotsOf(this).object.type;
  }

  get extractable(): boolean {
    return slotsOf(this).extractable;
  }

  get algorithm(): KeyAlgorithm {
    const { algorithm } = slotsOf(this);
    return (this.#algorithm ??= copyAlgorithm(algorithm));
  }

  get usages(): string[] {
    const { usages } = slotsOf(this);
    return (this.#usages ??= [...usages]);
  }

  [kClone](): CryptoKey {
    return newCryptoKey(this.#slots);
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth: number, options: { depth: number | null }): string {
    const { object, extractable, algorithm, usages } = this.#slots;
    return showAs(
      this,
      { type: object.type, extractable, algorithm, usages },
      options.depth === null ? null : depth,
      options,
    );
  }
}

defineInterface(CryptoKey);

export function newCryptoKey(slots: KeySlots): CryptoKey {
  return new CryptoKey(PERMIT, slots);
}
