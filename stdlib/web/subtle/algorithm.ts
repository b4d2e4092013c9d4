// What `crypto.subtle` knows of an algorithm (Web Cryptography API).
import type { KeyObject, KeyType } from "../../node/crypto/key-object.ts";
import type { Steps } from "../../node/foreign/steps.ts";
import { DOMException } from "../dom-exception.ts";
import type { KeyAlgorithm, KeySlots } from "./crypto-key.ts";

/** An algorithm's dictionary after conversion. Each has only the members that its operation declares. */
export interface Params {
  name: string;
  hash: { name: string };
  length: int;
  outputLength: int;
  tagLength: int;
  saltLength: int;
  iterations: int;
  modulusLength: int;
  parallelism: int;
  memory: int;
  passes: int;
  version?: int;
  namedCurve: string;
  public: KeySlots;
  iv: Uint8Array;
  counter: Uint8Array;
  salt: Uint8Array;
  info: Uint8Array;
  publicExponent: Uint8Array;
  nonce: Uint8Array;
  secretValue?: Uint8Array;
  associatedData?: Uint8Array;
  additionalData?: Uint8Array;
  label?: Uint8Array;
  context?: Uint8Array;
  customization?: Uint8Array;
  functionName?: Uint8Array;
}

export type MemberType = "bytes" | "hash" | "key" | "string" | "octet" | "short" | "long";

/** A member whose name ends in "?" is optional. */
export type Dictionary = readonly [name: string, members: Readonly<Record<string, MemberType>>];
export const NO_PARAMS: Dictionary = ["Algorithm", {}];

/** "cipher" and "encapsulate" are both ways, "sign" includes verifying, and "wrap" is for a cipher that only wraps keys. */
export type Operation =
  | "digest"
  | "generate"
  | "import"
  | "length"
  | "cipher"
  | "wrap"
  | "sign"
  | "derive"
  | "encapsulate";

export interface Algorithm {
  readonly name: string;
  readonly operations: Partial<Record<Operation, Dictionary>>;
  readonly usages?: Partial<Record<KeyType, readonly string[]>>;
  /** Its keys have no format "raw", but only "raw-secret" or "raw-public". */
  readonly isModern?: boolean;
  /** For one that only some versions of OpenSSL have. */
  isAvailable?(): boolean;
  /** The first is written into a JWK. */
  jwkNames?(key: KeyAlgorithm): readonly string[];
  /** Throws if the key is not one for this algorithm. */
  describe?(key: KeyObject, params: Params): KeyAlgorithm;
  /** A secret or private key. */
  generate?(params: Params): Steps<KeyObject>;
  readPublic?(bytes: Uint8Array, params: Params): KeyObject;
  readSeed?(bytes: Uint8Array): KeyObject;
  /** The bits of a derived key, or null for as many as there are. */
  keyLength?(params: Params): int | null;
  digest?(params: Params, data: Uint8Array): Steps<Uint8Array>;
  cipher?(params: Params, key: KeySlots, data: Uint8Array, encrypts: boolean): Steps<Uint8Array>;
  sign?(params: Params, key: KeySlots, data: Uint8Array): Steps<Uint8Array>;
  /** Without this, signing again and comparing serves. */
  verify?(params: Params, key: KeySlots, data: Uint8Array, signature: Uint8Array): Steps<boolean>;
  derive?(params: Params, key: KeySlots, length: int | null): Steps<Uint8Array>;
}

export const dataError = (message: string, cause?: unknown): Error =>
  new DOMException(message, cause ? { name: "DataError", cause } : "DataError");
export const operationError = (message: string): Error => new DOMException(message, "OperationError");
export const accessError = (message: string): Error => new DOMException(message, "InvalidAccessError");
export const notSupported = (message: string): Error => new DOMException(message, "NotSupportedError");
export const syntaxError = (message: string): Error => new DOMException(message, "SyntaxError");

export function requireKeyType({ object }: KeySlots, type: KeyType): void {
  if (object.type !== type) throw accessError(`Key must be a ${type} key`);
}
