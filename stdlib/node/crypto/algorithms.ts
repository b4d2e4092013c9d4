// The hash functions, by OpenSSL's names.
import type { CHash } from "@noble/hashes/utils.js";
import { requireString } from "../../host/errors.ts";
import { typeError } from "../internal/errors.ts";
import { blockHashes } from "./block-hash.ts";

const algorithms = new Map(Object.entries(blockHashes));

export function findAlgorithm(name: string): CHash | undefined {
  if (algorithms.has(name)) return algorithms.get(name);
  const plain = name.toLowerCase().replace(/^rsa-/, "");
  return algorithms.get(plain.replace(/^sha2?-/, "sha").replace("/", "-"));
}

/** For the functions that are built on a hash of fixed length. */
export function digestAlgorithm(name: unknown, argument: string): CHash {
  requireString(name, argument);
  const algorithm = findAlgorithm(name);
  if (algorithm !== undefined && !algorithm.canXOF) return algorithm;
  throw typeError("ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
}

export function getHashes(): string[] {
  return [...algorithms.keys()].sort();
}
