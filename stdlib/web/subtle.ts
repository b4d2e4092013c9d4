// `crypto.subtle` (Web Cryptography API). The slow steps run on the worker threads.
import { fromString } from "../node/buffer/buffer.ts";
import { pkeyOf } from "../node/crypto/asymmetric-keys.ts";
import { exactBuffer } from "../node/crypto/common.ts";
import { decapsulation, encapsulation } from "../node/crypto/encapsulation.ts";
import { timingSafeEqual } from "../node/crypto/key-object.ts";
import { runPromised, type Steps } from "../node/foreign/steps.ts";
import { illegalConstructor, typeError } from "../node/internal/errors.ts";
import type { Pkey } from "../node/openssl/pkey.ts";
import { DOMException } from "./dom-exception.ts";
import { defineInterface } from "./interface.ts";
import {
  accessError,
  type Algorithm,
  dataError,
  notSupported,
  type Operation,
  type Params,
} from "./subtle/algorithm.ts";
import type { CryptoKey, KeySlots } from "./subtle/crypto-key.ts";
import { toBytes, toFormat, toJwk, toKey, toUnsigned, toUsages } from "./subtle/idl.ts";
import { exportKey, generate, importKey, isMissingLibrary, type KeyRequest, publicPartOf } from "./subtle/keys.ts";
import { normalize } from "./subtle/registry.ts";
import { supports } from "./subtle/supports.ts";

const ORDINALS = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];
const WRAP_UNIT = 8;

/** Checks the call, and gives what starts a message about each argument. */
function enter(self: unknown, method: string, given: int, needed: int): (index: int) => string {
  if (self !== subtle) throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type SubtleCrypto');
  return countArguments(method, given, needed);
}

function countArguments(method: string, given: int, needed: int): (index: int) => string {
  const prefix = `Failed to execute '${method}' on 'SubtleCrypto':`;
  if (given < needed)
    throw typeError("ERR_MISSING_ARGS", `${prefix} ${needed} arguments required, but only ${given} present.`);
  return (index) => `${prefix} ${ORDINALS[index]} argument`;
}

function perform<Result>(steps: Steps<Result>): Promise<Result> {
  return runPromised(steps).catch((cause) => {
    if (cause instanceof DOMException || isMissingLibrary(cause)) throw cause;
    throw new DOMException("The operation failed for an operation-specific reason", { name: "OperationError", cause });
  });
}

const allows = (key: KeySlots, { name }: Algorithm, usage: string): boolean =>
  key.algorithm.name === name && key.usages.includes(usage);

function requestOf(given: unknown, operation: Operation, extractable: unknown, usages: string[]): KeyRequest {
  const [algorithm, params] = normalize(given, operation);
  return { algorithm, params, extractable: !!extractable, usages };
}

function cipherFor(given: unknown, key: KeySlots, usage: string): (data: Uint8Array) => Promise<Uint8Array> {
  const [algorithm, params] = usage.endsWith("Key") ? normalize(given, "wrap", "cipher") : normalize(given, "cipher");
  if (!allows(key, algorithm, usage)) throw accessError("The requested operation is not valid for the provided key");
  return (data) => perform(algorithm.cipher!(params, key, data, usage === "encrypt" || usage === "wrapKey"));
}

function signerFor(given: unknown, key: KeySlots, usage: string): [Algorithm, Params] {
  const [algorithm, params] = normalize(given, "sign");
  if (key.algorithm.name !== algorithm.name)
    throw accessError(`Key algorithm mismatch. Unable to use this key to ${usage}`);
  if (!key.usages.includes(usage)) throw accessError(`Unable to use this key to ${usage}`);
  return [algorithm, params];
}

function encapsulatorFor(given: unknown, key: KeySlots, usage: string): Pkey {
  const [algorithm] = normalize(given, "encapsulate");
  if (key.algorithm.name !== algorithm.name) throw accessError("key algorithm mismatch");
  if (!key.usages.includes(usage)) throw accessError(`${usage.slice(0, 2)}capsulationKey does not have ${usage} usage`);
  return pkeyOf(key.object);
}

function derive(
  [algorithm, params]: [Algorithm, Params],
  key: KeySlots,
  usage: string,
  length: () => int | null,
): Promise<Uint8Array> {
  if (!key.usages.includes(usage)) throw accessError(`baseKey does not have ${usage} usage`);
  if (key.algorithm.name !== algorithm.name) throw accessError("Key algorithm mismatch");
  return perform(algorithm.derive!(params, key, length()));
}

function parseJwk(bytes: Uint8Array): Indexable {
  try {
    return toJwk(JSON.parse($decodeUtf8(bytes, 0, bytes.length)), "The wrapped key");
  } catch (error) {
    throw dataError("Invalid wrapped JWK key", error);
  }
}

export class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  async encrypt(algorithm: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
    const at = enter(this, "encrypt", arguments.length, 3);
    const [slots, bytes] = [toKey(key, at(1)), toBytes(data, at(2))];
    return exactBuffer(await cipherFor(algorithm, slots, "encrypt")(bytes));
  }

  async decrypt(algorithm: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
    const at = enter(this, "decrypt", arguments.length, 3);
    const [slots, bytes] = [toKey(key, at(1)), toBytes(data, at(2))];
    return exactBuffer(await cipherFor(algorithm, slots, "decrypt")(bytes));
  }

  async sign(given: unknown, key: unknown, data: unknown): Promise<ArrayBuffer> {
    const at = enter(this, "sign", arguments.length, 3);
    const [slots, bytes] = [toKey(key, at(1)), toBytes(data, at(2))];
    const [algorithm, params] = signerFor(given, slots, "sign");
    return exactBuffer(await perform(algorithm.sign!(params, slots, bytes)));
  }

  async verify(given: unknown, key: unknown, signature: unknown, data: unknown): Promise<boolean> {
    const at = enter(this, "verify", arguments.length, 4);
    const [slots, claimed, bytes] = [
      toKey(key, at(1)),
      new Uint8Array(toBytes(signature, at(2))),
      toBytes(data, at(3)),
    ];
    const [algorithm, params] = signerFor(given, slots, "verify");
    if (algorithm.verify) return perform(algorithm.verify(params, slots, bytes, claimed));
    const expected = await perform(algorithm.sign!(params, slots, bytes));
    return expected.length > 0 && expected.length === claimed.length && timingSafeEqual(expected, claimed);
  }

  async digest(given: unknown, data: unknown): Promise<ArrayBuffer> {
    const bytes = toBytes(data, enter(this, "digest", arguments.length, 2)(1));
    const [algorithm, params] = normalize(given, "digest");
    return exactBuffer(await perform(algorithm.digest!(params, bytes)));
  }

  async generateKey(algorithm: unknown, extractable: unknown, usages: unknown): Promise<object> {
    const at = enter(this, "generateKey", arguments.length, 3);
    return perform(generate(requestOf(algorithm, "generate", extractable, toUsages(usages, at(2)))));
  }

  async deriveKey(
    algorithm: unknown,
    key: unknown,
    derived: unknown,
    extractable: unknown,
    usages: unknown,
  ): Promise<CryptoKey> {
    const at = enter(this, "deriveKey", arguments.length, 5);
    const [slots, wanted] = [toKey(key, at(1)), toUsages(usages, at(4))];
    const derivation = normalize(algorithm, "derive");
    const request = requestOf(derived, "import", extractable, wanted);
    const [measurer, params] = normalize(derived, "length");
    return importKey(
      "raw-secret",
      await derive(derivation, slots, "deriveKey", () => measurer.keyLength!(params)),
      request,
    );
  }

  async deriveBits(algorithm: unknown, key: unknown, length: unknown = null): Promise<ArrayBuffer> {
    const at = enter(this, "deriveBits", arguments.length, 2);
    const [slots, bits] = [toKey(key, at(1)), length === null ? null : toUnsigned(length, 32, at(2))];
    return exactBuffer(await derive(normalize(algorithm, "derive"), slots, "deriveBits", () => bits));
  }

  async importKey(
    format: unknown,
    data: unknown,
    algorithm: unknown,
    extractable: unknown,
    usages: unknown,
  ): Promise<CryptoKey> {
    const at = enter(this, "importKey", arguments.length, 4);
    const form = toFormat(format, at(0));
    const contents = form === "jwk" ? toJwk(data, at(1)) : toBytes(data, at(1));
    return importKey(form, contents, requestOf(algorithm, "import", extractable, toUsages(usages, at(4))));
  }

  async exportKey(format: unknown, key: unknown): Promise<object> {
    const at = enter(this, "exportKey", arguments.length, 2);
    return exportKey(toFormat(format, at(0)), toKey(key, at(1)));
  }

  async wrapKey(format: unknown, key: unknown, wrappingKey: unknown, algorithm: unknown): Promise<ArrayBuffer> {
    const at = enter(this, "wrapKey", arguments.length, 4);
    const [form, slots, wrapper] = [toFormat(format, at(0)), toKey(key, at(1)), toKey(wrappingKey, at(2))];
    const wrap = cipherFor(algorithm, wrapper, "wrapKey");
    const exported = exportKey(form, slots);
    if (exported instanceof ArrayBuffer) return exactBuffer(await wrap(new Uint8Array(exported)));
    const json = JSON.stringify(exported);
    const unit = wrapper.algorithm.name === "AES-KW" ? WRAP_UNIT : 1;
    return exactBuffer(await wrap(fromString(json.padEnd(Math.ceil(json.length / unit) * unit))));
  }

  async unwrapKey(
    format: unknown,
    data: unknown,
    key: unknown,
    algorithm: unknown,
    inner: unknown,
    extractable: unknown,
    usages: unknown,
  ): Promise<CryptoKey> {
    const at = enter(this, "unwrapKey", arguments.length, 7);
    const [form, wrapped, wrapper] = [toFormat(format, at(0)), toBytes(data, at(1)), toKey(key, at(2))];
    const request = requestOf(inner, "import", extractable, toUsages(usages, at(6)));
    const bytes = await cipherFor(algorithm, wrapper, "unwrapKey")(wrapped);
    return importKey(form, form === "jwk" ? parseJwk(bytes) : bytes, request);
  }

  async getPublicKey(key: unknown, usages: unknown): Promise<CryptoKey> {
    const at = enter(this, "getPublicKey", arguments.length, 2);
    const [slots, wanted] = [toKey(key, at(0)), toUsages(usages, at(1))];
    const { type } = slots.object;
    if (type !== "private") throw (type === "secret" ? notSupported : accessError)("key must be a private key");
    return publicPartOf(slots, wanted);
  }

  async encapsulateBits(algorithm: unknown, key: unknown): Promise<object> {
    const at = enter(this, "encapsulateBits", arguments.length, 2);
    const steps = encapsulation(encapsulatorFor(algorithm, toKey(key, at(1)), "encapsulateBits"));
    const { sharedKey, ciphertext } = await perform(steps);
    return { sharedKey: exactBuffer(sharedKey), ciphertext: exactBuffer(ciphertext) };
  }

  async encapsulateKey(
    algorithm: unknown,
    key: unknown,
    shared: unknown,
    extractable: unknown,
    usages: unknown,
  ): Promise<object> {
    const at = enter(this, "encapsulateKey", arguments.length, 5);
    const [slots, request] = [toKey(key, at(1)), requestOf(shared, "import", extractable, toUsages(usages, at(4)))];
    const { sharedKey, ciphertext } = await perform(encapsulation(encapsulatorFor(algorithm, slots, "encapsulateKey")));
    return { ciphertext: exactBuffer(ciphertext), sharedKey: importKey("raw-secret", sharedKey, request) };
  }

  async decapsulateBits(algorithm: unknown, key: unknown, ciphertext: unknown): Promise<ArrayBuffer> {
    const at = enter(this, "decapsulateBits", arguments.length, 3);
    const [slots, bytes] = [toKey(key, at(1)), toBytes(ciphertext, at(2))];
    return exactBuffer(await perform(decapsulation(encapsulatorFor(algorithm, slots, "decapsulateBits"), bytes)));
  }

  async decapsulateKey(
    algorithm: unknown,
    key: unknown,
    ciphertext: unknown,
    shared: unknown,
    extractable: unknown,
    usages: unknown,
  ): Promise<CryptoKey> {
    const at = enter(this, "decapsulateKey", arguments.length, 6);
    const [slots, bytes] = [toKey(key, at(1)), toBytes(ciphertext, at(2))];
    const request = requestOf(shared, "import", extractable, toUsages(usages, at(5)));
    const steps = decapsulation(encapsulatorFor(algorithm, slots, "decapsulateKey"), bytes);
    return importKey("raw-secret", await perform(steps), request);
  }

  static supports(operation: unknown, algorithm: unknown, lengthOrAlgorithm: unknown = null): boolean {
    if (this !== SubtleCrypto)
      throw typeError("ERR_INVALID_THIS", 'Value of "this" must be of type SubtleCrypto constructor');
    countArguments("supports", arguments.length, 2);
    return supports(`${operation}`, algorithm, lengthOrAlgorithm);
  }
}

defineInterface(SubtleCrypto);

export const subtle: SubtleCrypto = Object.create(SubtleCrypto.prototype);
