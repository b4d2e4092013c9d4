// The hash functions, by OpenSSL's names. The usual ones are built in, and need no library.
import type { CHash } from "@noble/hashes/utils.js";
import { requireString } from "../../host/errors.ts";
import { hasLibrary } from "../foreign/library.ts";
import { typeError } from "../internal/errors.ts";
import { findDigest, libraryHash } from "../openssl/digests.ts";
import { blockHashes } from "./block-hash.ts";

const builtIn = new Map(Object.entries(blockHashes));

/** By the built-in name. Each with "RSA-" before it is one too, and the second part of a name may follow a slash. */
const ALIASES: Record<string, string[]> = {
  md5: ["md5WithRSAEncryption", "ssl3-md5"],
  ripemd160: ["ripemd", "ripemd-160", "ripemd160WithRSA", "rmd160"],
  sha1: ["RSA-SHA1-2", "sha-1", "sha1WithRSAEncryption", "ssl3-sha1"],
  shake128: ["shake-128"],
  shake256: ["shake-256"],
};
const FROM_LIBRARY = ["RSA-SM3", "blake2b512", "blake2s256", "md5-sha1", "sm3", "sm3WithRSAEncryption"];

function aliasesOf(name: string): string[] {
  const [, bits] = /^sha(\d{3}.*)/.exec(name) ?? [];
  const signed = name.startsWith("shake") ? [] : [`RSA-${name.toUpperCase().replace("512-", "512/")}`];
  if (name.startsWith("sha3-")) return [...signed, `id-rsassa-pkcs1-v1_5-with-${name}`];
  if (bits === undefined) return [...signed, ...ALIASES[name]];
  return [...signed, `${name}WithRSAEncryption`, ...["sha-", "sha2-"].map((start) => start + bits.replace("-", "/"))];
}

let byAlias: Map<string, CHash> | undefined;

export function findAlgorithm(name: string): CHash | undefined {
  if (builtIn.has(name)) return builtIn.get(name);
  byAlias ??= new Map(
    [...builtIn].flatMap(([own, hash]) => [own, ...aliasesOf(own)].map((each) => [each.toLowerCase(), hash] as const)),
  );
  return byAlias.get(name.toLowerCase()) ?? (hasLibrary("crypto") ? libraryHash(name) : undefined);
}

export function invalidDigest(name: string): Error {
  return typeError("ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
}

/** For the functions that are built on a hash of fixed length. */
export function digestAlgorithm(name: unknown, argument: string): CHash {
  requireString(name, argument);
  const algorithm = findAlgorithm(name);
  if (algorithm === undefined || algorithm.canXOF) throw invalidDigest(name);
  return algorithm;
}

/** OpenSSL's own form of it. */
export function libraryDigest(name: unknown, argument: string): int {
  requireString(name, argument);
  const digest = findDigest(name);
  if (digest === 0) throw invalidDigest(name);
  return digest;
}

export function getHashes(): string[] {
  const others = hasLibrary("crypto") ? FROM_LIBRARY.filter(findDigest) : [];
  return [...[...builtIn.keys()].flatMap((name) => [name, ...aliasesOf(name)]), ...others].sort();
}
