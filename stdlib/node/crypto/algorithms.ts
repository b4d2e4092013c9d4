// The hash functions, by OpenSSL's names.
import { md5, ripemd160, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from "@noble/hashes/sha2.js";
import { sha3_224, sha3_256, sha3_384, sha3_512, shake128, shake256 } from "@noble/hashes/sha3.js";
import type { CHash } from "@noble/hashes/utils.js";
import { ErrorType } from "../../../layout/kinds.ts";
import { codedError, requireString } from "../../host/errors.ts";

const algorithms = new Map(
  Object.entries({
    md5,
    ripemd160,
    sha1,
    sha224,
    sha256,
    "sha3-224": sha3_224,
    "sha3-256": sha3_256,
    "sha3-384": sha3_384,
    "sha3-512": sha3_512,
    sha384,
    sha512,
    "sha512-224": sha512_224,
    "sha512-256": sha512_256,
    shake128,
    shake256,
  }) as [string, CHash][],
);

export function findAlgorithm(name: string): CHash | undefined {
  const plain = name.toLowerCase().replace(/^rsa-/, "");
  return algorithms.get(plain.replace(/^sha2?-/, "sha").replace("/", "-"));
}

/** For the functions that are built on a hash of fixed length. */
export function digestAlgorithm(name: unknown, argument: string): CHash {
  requireString(name, argument);
  const algorithm = findAlgorithm(name);
  if (algorithm !== undefined && !algorithm.canXOF) return algorithm;
  throw codedError(ErrorType.Type, "ERR_CRYPTO_INVALID_DIGEST", `Invalid digest: ${name}`);
}

export function getHashes(): string[] {
  return [...algorithms.keys()];
}
