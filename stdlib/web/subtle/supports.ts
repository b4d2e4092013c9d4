// `SubtleCrypto.supports`: whether an operation would take an algorithm and its parameters, given the right key.
//
// An algorithm checks its parameters when it is asked for an operation's steps, and works only when those are run. So
// asking, with a made-up key, and dropping the steps applies the real checks at no cost.
import { SecretKeyObject } from "../../node/crypto/key-object.ts";
import type { Algorithm, Operation, Params } from "./algorithm.ts";
import type { KeySlots } from "./crypto-key.ts";
import { isNamedCurve } from "./curves.ts";
import { isObjectLike, toUnsigned } from "./idl.ts";
import { normalize } from "./registry.ts";

const SHARED_KEY_BITS = 256;
const SOME_BYTES = new Uint8Array(32);

function madeUpKey({ name }: Algorithm): KeySlots {
  const algorithm = { name, length: SHARED_KEY_BITS };
  return { object: new SecretKeyObject(SOME_BYTES), algorithm, extractable: false, usages: [] };
}

function available(given: unknown, ...operations: Operation[]): [Algorithm, Params] {
  const [algorithm, params] = normalize(given, ...operations);
  const isCurveKnown = params.namedCurve === undefined || isNamedCurve(params.namedCurve);
  if (!isCurveKnown || algorithm.isAvailable?.() === false) throw new RangeError(algorithm.name);
  return [algorithm, params];
}

function ciphers(given: unknown, ...operations: Operation[]): boolean {
  const [algorithm, params] = available(given, ...operations);
  return !algorithm.usages!.secret || !!algorithm.cipher!(params, madeUpKey(algorithm), SOME_BYTES, true);
}

function signs(given: unknown): boolean {
  const [algorithm, params] = available(given, "sign");
  return !!algorithm.sign!(params, madeUpKey(algorithm), SOME_BYTES);
}

function derives(given: unknown, length: int | null): boolean {
  const [algorithm, params] = available(given, "derive");
  if (params.public) return params.public.object.type === "public" && params.public.algorithm.name === algorithm.name;
  return !!algorithm.derive!(params, madeUpKey(algorithm), length);
}

function imports(given: unknown): boolean {
  const [algorithm, params] = available(given, "import");
  return params.length === undefined || algorithm.keyLength!(params) !== null;
}

/** An algorithm that can be asked without its parameters. */
function named(given: unknown): Algorithm {
  const name = isObjectLike(given) ? given.name : given;
  return available({ name, hash: "SHA-256", namedCurve: "P-256" }, "import")[0];
}

const exports = (given: unknown): boolean => !!named(given).operations.generate;

function takesSharedKey(given: unknown): boolean {
  const [algorithm, { length = SHARED_KEY_BITS }] = available(given, "import");
  return !!algorithm.usages!.secret && length === SHARED_KEY_BITS;
}

/** May throw instead of giving false. */
function answer(operation: string, given: unknown, other: unknown): boolean {
  switch (operation) {
    case "encrypt":
    case "decrypt":
      return ciphers(given, "cipher");
    case "wrapKey":
      return ciphers(given, "wrap", "cipher") && exports(other);
    case "unwrapKey":
      return ciphers(given, "wrap", "cipher") && imports(other);
    case "sign":
    case "verify":
      return signs(given);
    case "digest": {
      const [algorithm, params] = available(given, "digest");
      return !!algorithm.digest!(params, SOME_BYTES);
    }
    case "generateKey": {
      const [algorithm, params] = available(given, "generate");
      return !!algorithm.generate!(params);
    }
    case "deriveBits":
      return derives(given, other === null ? null : toUnsigned(other, 32, "length"));
    case "deriveKey": {
      const [derived, params] = available(other, "length");
      return imports(other) && derives(given, derived.keyLength!(params));
    }
    case "importKey":
      return imports(given);
    case "exportKey":
      return exports(given);
    case "getPublicKey":
      return !!named(given).usages!.private;
    case "encapsulateBits":
    case "decapsulateBits":
      return !!available(given, "encapsulate");
    case "encapsulateKey":
    case "decapsulateKey":
      return !!available(given, "encapsulate") && takesSharedKey(other);
    default:
      return false;
  }
}

export function supports(operation: string, algorithm: unknown, lengthOrAlgorithm: unknown): boolean {
  try {
    return answer(operation, algorithm, lengthOrAlgorithm);
  } catch {
    return false;
  }
}
