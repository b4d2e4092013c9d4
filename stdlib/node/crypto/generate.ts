// Generating keys and primes.
import { invalidType, outOfRange, requireFunction, requireString } from "../../host/errors.ts";
import { allocate } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { runLater, runNow, type Steps, withoutCalls } from "../foreign/steps.ts";
import {
  integerIn,
  invalidValue,
  rangeError,
  requireBoolean,
  requireIntegerIn,
  requireObject,
  typeError,
} from "../internal/errors.ts";
import { Curve } from "../openssl/curves.ts";
import { check, own, slowly } from "../openssl/errors.ts";
import { octetCurveOf } from "../openssl/jwk.ts";
import { lib } from "../openssl/libcrypto.ts";
import {
  generateDomain,
  generateIn,
  generateKey as generatePkey,
  keyFromParts,
  type Pkey,
  Selection,
} from "../openssl/pkey.ts";
import { postQuantumName, requirePostQuantum } from "../openssl/post-quantum.ts";
import { bigintBytes, bigintOf, numberBytes, ownNumber } from "../openssl/values.ts";
import { invalidDigest } from "./algorithms.ts";
import { findDigest } from "../openssl/digests.ts";
import { PrivateKeyObject, PublicKeyObject } from "./asymmetric-keys.ts";
import { callBack, exactBuffer, MAX_INT32, MAX_UINT32 } from "./common.ts";
import { groupPrime } from "./diffie-hellman.ts";
import { keyWriter } from "./key-encodings.ts";
import { type KeyObject, SecretKeyObject } from "./key-object.ts";
import { randomFillSync } from "./random.ts";

const DEFAULT_EXPONENT = 0x10001;
const DEFAULT_GENERATOR = 2;

const isAbsent = (value: unknown): value is undefined | null => value === undefined || value === null;

function optionalInteger(options: Indexable, name: string, max = MAX_INT32): int | undefined {
  return isAbsent(options[name]) ? undefined : integerIn(options[name], `options.${name}`, 0, max);
}

function digestOption(options: Indexable, name: string): string | undefined {
  const value = options[name];
  if (value === undefined) return undefined;
  requireString(value, `options.${name}`);
  if (findDigest(value) !== 0) return lib.EVP_MD_get0_name(findDigest(value));
  throw name === "hashAlgorithm"
    ? invalidDigest(value)
    : typeError("ERR_CRYPTO_INVALID_DIGEST", `Invalid MGF1 digest: ${value}`);
}

function rsaGeneration(type: string, options: Indexable): Steps<Pkey> {
  const bits = BigInt(integerIn(options.modulusLength, "options.modulusLength", 0, MAX_UINT32));
  const e = BigInt(optionalInteger(options, "publicExponent", MAX_UINT32) ?? DEFAULT_EXPONENT);
  if (type === "rsa") return generatePkey("RSA", { bits, e });
  if (options.saltLength !== undefined) requireIntegerIn(options.saltLength, "options.saltLength", 0, MAX_INT32);
  const digest = digestOption(options, "hashAlgorithm");
  const maskDigest = digestOption(options, "mgf1HashAlgorithm") ?? digest;
  const saltlen = (options.saltLength as int | undefined) ?? (digest && lib.EVP_MD_get_size(findDigest(digest)));
  return generatePkey("RSA-PSS", { bits, e, digest, "mgf1-digest": maskDigest, saltlen });
}

function* inDomain(domain: Steps<Pkey>): Steps<Pkey> {
  return yield* generateIn(yield* domain);
}

function dsaGeneration(options: Indexable): Steps<Pkey> {
  const pbits = BigInt(integerIn(options.modulusLength, "options.modulusLength", 0, MAX_UINT32));
  return inDomain(generateDomain("DSA", { pbits, qbits: optionalInteger(options, "divisorLength") }));
}

function curveGeneration({ namedCurve, paramEncoding }: Indexable): Steps<Pkey> {
  requireString(namedCurve, "options.namedCurve");
  if (!isAbsent(paramEncoding) && paramEncoding !== "named" && paramEncoding !== "explicit")
    throw invalidValue("options.paramEncoding", paramEncoding);
  return generatePkey("EC", {
    group: new Curve(namedCurve).name,
    encoding: paramEncoding === "explicit" ? "explicit" : "named_curve",
  });
}

function dhGeneration(options: Indexable): Steps<Pkey> {
  for (const pair of [
    ["group", "prime"],
    ["group", "primeLength"],
    ["group", "generator"],
    ["prime", "primeLength"],
  ]) {
    if (pair.some((name) => isAbsent(options[name]))) continue;
    throw typeError(
      "ERR_INCOMPATIBLE_OPTION_PAIR",
      `Option "${pair[0]}" cannot be used in combination with option "${pair[1]}"`,
    );
  }
  const { group, prime } = options;
  if (!isAbsent(group)) requireString(group, "options.group");
  if (!isAbsent(prime) && !ArrayBuffer.isView(prime))
    throw invalidType("options.prime", "an instance of Buffer, TypedArray, or DataView", prime);
  const pbits = optionalInteger(options, "primeLength");
  const generator = optionalInteger(options, "generator") ?? DEFAULT_GENERATOR;
  if (pbits !== undefined)
    return inDomain(generateDomain("DH", { pbits, type: "generator", "safeprime-generator": generator }));
  const p = isAbsent(group) ? bytesOf(prime) : groupPrime(group);
  if (!p) throw typeError("ERR_MISSING_OPTION", "At least one of the group, prime, or primeLength options is required");
  return inDomain(
    withoutCalls(() => keyFromParts("DH", Selection.Parameters, { p: bigintOf(p), g: BigInt(generator) })),
  );
}

function generation(type: string, options: unknown): Steps<Pkey> {
  if (postQuantumName(type)) requirePostQuantum(type);
  if (octetCurveOf(type) || postQuantumName(type)) return generatePkey(type, {});
  if (!["rsa", "rsa-pss", "dsa", "ec", "dh"].includes(type))
    throw invalidValue("type", type, "must be a supported key type");
  requireObject(options, "options");
  const given = options as Indexable;
  if (type.startsWith("rsa")) return rsaGeneration(type, given);
  return type === "dsa" ? dsaGeneration(given) : type === "ec" ? curveGeneration(given) : dhGeneration(given);
}

function presenter(options: Indexable | undefined, keyType: string, isPrivate: boolean): (key: Pkey) => unknown {
  const name = isPrivate ? "privateKeyEncoding" : "publicKeyEncoding";
  const encoding = options?.[name];
  if (isAbsent(encoding)) return (key) => new (isPrivate ? PrivateKeyObject : PublicKeyObject)(key);
  if (typeof encoding !== "object") throw invalidValue(`options.${name}`, encoding);
  return keyWriter(encoding as Indexable, { isPrivate, keyType, prefix: `options.${name}` });
}

function preparePair(type: unknown, options: unknown): Steps<{ publicKey: unknown; privateKey: unknown }> {
  requireString(type, "type");
  if (options !== undefined) requireObject(options, "options");
  const [showPublic, showPrivate] = [false, true].map((isPrivate) => presenter(options as Indexable, type, isPrivate));
  const steps = generation(type, options);
  return (function* () {
    const key = yield* steps;
    return { publicKey: showPublic(key), privateKey: showPrivate(key) };
  })();
}

export function generateKeyPairSync(type: unknown, options?: unknown): object {
  return runNow(preparePair(type, options));
}

export function generateKeyPair(type: unknown, options: unknown, callback?: unknown): void {
  if (typeof options === "function") return generateKeyPair(type, undefined, options);
  requireFunction(callback, "callback");
  runLater(preparePair(type, options), (error, pair) =>
    error ? callback(error) : callback(null, pair.publicKey, pair.privateKey),
  );
}

Object.defineProperty(generateKeyPair, Symbol.for("nodejs.util.promisify.custom"), {
  value: (type: unknown, options?: unknown): Promise<object> =>
    new Promise((resolve, reject) =>
      generateKeyPair(type, options, (error: unknown, publicKey: unknown, privateKey: unknown) =>
        error ? reject(error) : resolve({ publicKey, privateKey }),
      ),
    ),
});

export function generateKeySync(type: unknown, options: unknown): KeyObject {
  requireString(type, "type");
  requireObject(options, "options");
  const { length } = options as Indexable;
  if (type === "hmac") requireIntegerIn(length, "options.length", 8, MAX_INT32);
  else if (type !== "aes") throw invalidValue("type", type, "must be a supported key type");
  else if (length !== 128 && length !== 192 && length !== 256)
    throw invalidValue("options.length", length, "must be one of: 128, 192, 256");
  return new SecretKeyObject(randomFillSync(allocate((length as int) >> 3)));
}

export function generateKey(type: unknown, options: unknown, callback?: unknown): void {
  if (typeof options === "function") return generateKey(type, undefined, options);
  requireFunction(callback, "callback");
  const key = generateKeySync(type, options);
  callBack(
    withoutCalls(() => key),
    callback,
  );
}

function naturalNumber(value: unknown, name: string): bigint {
  if (typeof value === "bigint" && value < 0n) throw outOfRange(name, ">= 0", value);
  if (typeof value === "bigint") return value;
  const bytes = bytesOf(value);
  if (!bytes)
    throw invalidType(name, "of type bigint or an instance of ArrayBuffer, TypedArray, Buffer, or DataView", value);
  return bigintOf(bytes);
}

function preparePrime(size: unknown, options: unknown): Steps<ArrayBuffer | bigint> {
  requireIntegerIn(size, "size", 1, MAX_INT32);
  requireObject(options, "options");
  const { safe = false, bigint = false, ...given } = options as Indexable;
  requireBoolean(safe, "options.safe");
  requireBoolean(bigint, "options.bigint");
  const [add, rem] = ["add", "rem"].map((name) =>
    given[name] === undefined ? undefined : naturalNumber(given[name], `options.${name}`),
  );
  // The search would never end.
  if (add !== undefined && add.toString(2).length > size) throw rangeError("ERR_OUT_OF_RANGE", "invalid options.add");
  if (add !== undefined && rem !== undefined && rem >= add) throw rangeError("ERR_OUT_OF_RANGE", "invalid options.rem");
  return (function* () {
    const prime = own(lib.BN_new(), lib.BN_clear_free);
    const congruence = [add, rem].map((value) => (value === undefined ? undefined : ownNumber(bigintBytes(value))));
    check(yield slowly(lib.BN_generate_prime_ex, prime, size, safe, ...congruence, null));
    const bytes = prime.use((number) => numberBytes(number));
    return bigint ? bigintOf(bytes) : exactBuffer(bytes);
  })();
}

export function generatePrimeSync(size: unknown, options: unknown = {}): ArrayBuffer | bigint {
  return runNow(preparePrime(size, options));
}

export function generatePrime(size: unknown, options: unknown = {}, callback?: unknown): void {
  if (typeof options === "function") return generatePrime(size, {}, options);
  callBack(preparePrime(size, options), callback);
}

/** OpenSSL 3 chooses the count of checks itself, under Node too. */
function prepareCheck(candidate: unknown, options: unknown): Steps<boolean> {
  const number = ownNumber(bytesOf(candidate) ?? bigintBytes(naturalNumber(candidate, "candidate")));
  requireObject(options, "options");
  const { checks = 0 } = options as Indexable;
  requireIntegerIn(checks, "options.checks", 0, MAX_INT32);
  return (function* () {
    return check(1 + (yield slowly(lib.BN_check_prime, number, null, null))) === 2;
  })();
}

export function checkPrimeSync(candidate: unknown, options: unknown = {}): boolean {
  return runNow(prepareCheck(candidate, options));
}

export function checkPrime(candidate: unknown, options: unknown = {}, callback?: unknown): void {
  if (typeof options === "function") return checkPrime(candidate, {}, options);
  callBack(prepareCheck(candidate, options), callback);
}
