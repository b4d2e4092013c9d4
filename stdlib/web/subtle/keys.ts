// Making a CryptoKey, and the formats in which one comes and goes.
import { fromString } from "../../node/buffer/buffer.ts";
import { pkeyOf, PrivateKeyObject, PublicKeyObject } from "../../node/crypto/asymmetric-keys.ts";
import { exactBuffer } from "../../node/crypto/common.ts";
import { type KeyObject, type KeyType, SecretKeyObject } from "../../node/crypto/key-object.ts";
import type { Steps } from "../../node/foreign/steps.ts";
import { type Jwk, rawPrivateKey, rawPublicKey, readJwk, writeJwk } from "../../node/openssl/jwk.ts";
import { readAnyKey, readPrivateKey, writePrivateKey, writePublicKey } from "../../node/openssl/key-files.ts";
import { lib } from "../../node/openssl/libcrypto.ts";
import { Pkey } from "../../node/openssl/pkey.ts";
import { DOMException } from "../dom-exception.ts";
import { accessError, type Algorithm, dataError, notSupported, type Params, syntaxError } from "./algorithm.ts";
import { type CryptoKey, type KeySlots, newCryptoKey } from "./crypto-key.ts";
import { secretOf } from "./hashes.ts";
import { toUsages } from "./idl.ts";
import { algorithmNamed, normalize } from "./registry.ts";

export interface KeyRequest {
  readonly algorithm: Algorithm;
  readonly params: Params;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

export const isMissingLibrary = (error: unknown): boolean =>
  (error as { code?: unknown }).code === "ERR_MISSING_LIBRARY";

function checkUsages({ algorithm: { name, usages: allowed }, usages }: KeyRequest, ...types: KeyType[]): void {
  if (usages.every((usage) => types.some((type) => allowed![type]?.includes(usage)))) return;
  const article = name === "HMAC" || name.startsWith("KMAC") ? "" : /^[AEMR]/.test(name) ? "an " : "a ";
  throw syntaxError(`Unsupported key usage for ${article}${name} key`);
}

function requireUsage(usages: readonly string[], type: KeyType, occasion: string): void {
  if (usages.length === 0 && type !== "public") throw syntaxError(`Usages cannot be empty when ${occasion}.`);
}

function checkRequest(request: KeyRequest, type: KeyType): void {
  const { name, operations } = request.algorithm;
  if (request.extractable && !operations.generate) throw syntaxError(`${name} keys are not extractable`);
  checkUsages(request, type);
}

export function adopt(object: KeyObject, request: KeyRequest): CryptoKey {
  const { algorithm, params, extractable, usages } = request;
  if (!algorithm.usages![object.type]) throw notSupported("Unrecognized algorithm name");
  checkRequest(request, object.type);
  const described = algorithm.describe!(object, params);
  requireUsage(usages, object.type, `importing a ${object.type} key`);
  return newCryptoKey({ object, algorithm: described, extractable, usages });
}

/** `keyObject.toCryptoKey`. */
export function importKeyObject(object: KeyObject, given: unknown, extractable: unknown, usages: unknown): CryptoKey {
  const [algorithm, params] = normalize(given, "import");
  return adopt(object, { algorithm, params, extractable: !!extractable, usages: toUsages(usages, "keyUsages") });
}

export function publicPartOf({ object, algorithm }: KeySlots, usages: readonly string[]): CryptoKey {
  const request = { algorithm: algorithmNamed(algorithm.name), params: algorithm as Params, extractable: true, usages };
  return adopt(new PublicKeyObject(pkeyOf(object)), request);
}

export function* generate(request: KeyRequest): Steps<CryptoKey | { publicKey: CryptoKey; privateKey: CryptoKey }> {
  const { algorithm, params, extractable } = request;
  const type = algorithm.usages!.secret ? "secret" : "private";
  const usagesOf = (kind: KeyType): string[] =>
    request.usages.filter((usage) => algorithm.usages![kind]!.includes(usage));
  checkUsages(request, type, "public");
  const object = yield* algorithm.generate!(params);
  requireUsage(usagesOf(type), type, "creating a key");
  const slots = { object, algorithm: algorithm.describe!(object, params), extractable, usages: usagesOf(type) };
  if (type === "secret") return newCryptoKey(slots);
  const publicSlots = {
    ...slots,
    object: new PublicKeyObject(pkeyOf(object)),
    extractable: true,
    usages: usagesOf("public"),
  };
  return { publicKey: newCryptoKey(publicSlots), privateKey: newCryptoKey(slots) };
}

function jwkTypeOf({ name, usages, operations, readSeed }: Algorithm): string {
  if (usages!.secret) return "oct";
  if (readSeed) return "AKP";
  return name.startsWith("RSA") ? "RSA" : "namedCurve" in operations.import![1] ? "EC" : "OKP";
}

function checkJwk(jwk: Jwk, { algorithm, params, extractable, usages }: KeyRequest): void {
  const kty = jwkTypeOf(algorithm);
  if (!jwk.kty) throw dataError("Invalid keyData");
  if (jwk.kty !== kty) throw dataError('Invalid JWK "kty" Parameter');
  if (kty === "EC" && jwk.crv !== params.namedCurve)
    throw dataError('JWK "crv" does not match the requested algorithm');
  if (kty === "OKP" && jwk.crv !== algorithm.name) throw dataError('JWK "crv" Parameter and algorithm name mismatch');
  if (kty === "AKP" && jwk.alg !== algorithm.name) throw dataError('JWK "alg" Parameter and algorithm name mismatch');
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== (algorithm.sign ? "sig" : "enc"))
    throw dataError('Invalid JWK "use" Parameter');
  const operations = jwk.key_ops as string[] | undefined;
  if (operations && new Set(operations).size < operations.length) throw dataError("Duplicate key operation");
  if (operations && !usages.every((usage) => operations.includes(usage)))
    throw dataError("Key operations and usage mismatch");
  if (jwk.ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
}

function isRawPublic(format: string, { readPublic, isModern }: Algorithm): boolean {
  return !!readPublic && (format === "raw-public" || (format === "raw" && !isModern));
}

/** The kind of key that the data holds, and how to read it; undefined if the algorithm has no such format. */
function readerFor(
  format: string,
  data: Uint8Array | Jwk,
  request: KeyRequest,
): [KeyType, () => KeyObject] | undefined {
  const { algorithm, params } = request;
  const [bytes, jwk] = [data as Uint8Array, data as Jwk];
  if (algorithm.usages!.secret) {
    if (format === "raw-secret" || (format === "raw" && !algorithm.isModern))
      return ["secret", () => new SecretKeyObject(bytes)];
    if (format !== "jwk" || !algorithm.jwkNames) return undefined;
    return ["secret", () => new SecretKeyObject(fromString(jwk.k as string, "base64url"))];
  }
  if (format === "spki")
    return ["public", () => new PublicKeyObject(readAnyKey(bytes, { format: "der", type: format }))];
  if (format === "pkcs8")
    return ["private", () => new PrivateKeyObject(readPrivateKey(bytes, { format: "der", type: format }))];
  if (format === "raw-seed" && algorithm.readSeed) return ["private", () => algorithm.readSeed!(bytes)];
  if (format === "jwk" && (algorithm.readSeed ? jwk.priv : jwk.d) !== undefined)
    return ["private", () => new PrivateKeyObject(readJwk(jwk, true))];
  if (format === "jwk") return ["public", () => new PublicKeyObject(readJwk(jwk, false))];
  return isRawPublic(format, algorithm) ? ["public", () => algorithm.readPublic!(bytes, params)] : undefined;
}

export function importKey(format: string, data: Uint8Array | Jwk, request: KeyRequest): CryptoKey {
  const { algorithm } = request;
  const [type, read] = readerFor(format, data, request) ?? [];
  if (!type) throw notSupported(`Unable to import ${algorithm.name} using ${format} format`);
  const jwk = format === "jwk" ? (data as Jwk) : undefined;
  checkRequest(request, type);
  if (jwk) checkJwk(jwk, request);
  if (jwk && type === "secret" && jwk.k === undefined) throw dataError("Invalid keyData");
  let object: KeyObject;
  try {
    object = read!();
  } catch (error) {
    throw error instanceof DOMException || isMissingLibrary(error) ? error : dataError("Invalid keyData", error);
  }
  const names = jwk?.alg === undefined ? [] : algorithm.jwkNames!(algorithm.describe!(object, request.params));
  if (names.length > 0 && !names.includes(jwk!.alg as string))
    throw dataError('JWK "alg" does not match the requested algorithm');
  return adopt(object, request);
}

function jwkOf({ object, algorithm, extractable, usages }: KeySlots): Jwk {
  const [alg] = algorithm.namedCurve ? [] : algorithmNamed(algorithm.name).jwkNames!(algorithm);
  const members =
    object instanceof SecretKeyObject
      ? object.export({ format: "jwk" })
      : writeJwk(pkeyOf(object), object.type === "private");
  return { key_ops: [...usages], ext: extractable, ...(alg && { alg }), ...members };
}

/** The standard wants the point in full, however it came. */
function withFullPoint(key: Pkey): Pkey {
  if (key.type !== "ec") return key;
  const copy = new Pkey(lib.EVP_PKEY_dup(key));
  lib.EVP_PKEY_set_utf8_string_param(copy, "point-format", "uncompressed");
  return copy;
}

function bytesIn(format: string, object: KeyObject, algorithm: Algorithm): Uint8Array | undefined {
  const { isModern, readSeed } = algorithm;
  if (object.type === "secret")
    return format === "raw-secret" || (format === "raw" && !isModern) ? secretOf(object).slice() : undefined;
  const key = pkeyOf(object);
  if (object.type === "private" && format === "raw-seed" && readSeed) return rawPrivateKey(key);
  if (object.type === "private")
    return format === "pkcs8" ? writePrivateKey(key, { format: "der", type: format }) : undefined;
  if (format === "spki") return writePublicKey(withFullPoint(key), { format: "der", type: format });
  return isRawPublic(format, algorithm) ? rawPublicKey(key) : undefined;
}

export function exportKey(format: string, key: KeySlots): ArrayBuffer | Jwk {
  const algorithm = algorithmNamed(key.algorithm.name);
  if (!algorithm.operations.generate) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!key.extractable) throw accessError("key is not extractable");
  if (format === "jwk") return jwkOf(key);
  const bytes = bytesIn(format, key.object, algorithm);
  if (!bytes) throw notSupported(`Unable to export ${algorithm.name} ${key.object.type} key using ${format} format`);
  return exactBuffer(bytes);
}
