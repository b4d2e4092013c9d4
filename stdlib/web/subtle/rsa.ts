// RSASSA-PKCS1-v1_5, RSA-PSS and RSA-OAEP.
import { outOfRange } from "../../host/errors.ts";
import { pkeyOf, PrivateKeyObject } from "../../node/crypto/asymmetric-keys.ts";
import { findDigest } from "../../node/openssl/digests.ts";
import { lib } from "../../node/openssl/libcrypto.ts";
import { generateKey } from "../../node/openssl/pkey.ts";
import { applyRsa, Padding, sign, type Signing, verify } from "../../node/openssl/signatures.ts";
import { bigintOf } from "../../node/openssl/values.ts";
import { type Algorithm, dataError, NO_PARAMS, operationError, type Params, requireKeyType } from "./algorithm.ts";
import type { KeySlots } from "./crypto-key.ts";
import { jwkHashSuffix } from "./hashes.ts";

const digestOf = ({ algorithm }: KeySlots): int => findDigest(algorithm.hash!.name);

function rsa(name: string, jwkName: (suffix: string) => string, rest: Partial<Algorithm>): Algorithm {
  return {
    ...rest,
    name,
    operations: {
      generate: ["RsaHashedKeyGenParams", { modulusLength: "long", publicExponent: "bytes", hash: "hash" }],
      import: ["RsaHashedImportParams", { hash: "hash" }],
      ...rest.operations,
    },
    jwkNames: (key) => (jwkHashSuffix(key) ? [jwkName(jwkHashSuffix(key)!)] : []),
    describe(object, { hash }) {
      const key = pkeyOf(object);
      if (key.type !== "rsa") throw dataError("Invalid key type");
      return { name, modulusLength: key.bits, publicExponent: new Uint8Array(key.number("e")), hash };
    },
    *generate({ modulusLength, publicExponent }) {
      const e = bigintOf(publicExponent);
      if (e >= 2n ** 32n) throw operationError("The publicExponent must be equivalent to an unsigned 32-bit value");
      return new PrivateKeyObject(yield* generateKey("RSA", { bits: BigInt(modulusLength), e }));
    },
  };
}

function signingOf({ saltLength }: Params, slots: KeySlots): Signing {
  const [key, digest] = [pkeyOf(slots.object), digestOf(slots)];
  if (saltLength === undefined) return { key, digest };
  const max = Math.ceil((key.bits - 1) / 8) - lib.EVP_MD_get_size(digest) - 2;
  if (saltLength > max) throw outOfRange("algorithm.saltLength", `>= 0 && <= ${max}`, saltLength);
  return { key, digest, padding: Padding.Pss, saltLength };
}

const SIGNER: Partial<Algorithm> = {
  usages: { private: ["sign"], public: ["verify"] },
  *sign(params, key, data) {
    return yield* sign(signingOf(params, key), data);
  },
  *verify(params, key, data, signature) {
    return yield* verify(signingOf(params, key), data, signature);
  },
};

export const rsaAlgorithms = [
  rsa("RSASSA-PKCS1-v1_5", (suffix) => `RS${suffix}`, { ...SIGNER, operations: { sign: NO_PARAMS } }),
  rsa("RSA-PSS", (suffix) => `PS${suffix}`, {
    ...SIGNER,
    operations: { sign: ["RsaPssParams", { saltLength: "long" }] },
  }),
  rsa("RSA-OAEP", (suffix) => (suffix === "1" ? "RSA-OAEP" : `RSA-OAEP-${suffix}`), {
    operations: { cipher: ["RsaOaepParams", { "label?": "bytes" }] },
    usages: { private: ["decrypt", "unwrapKey"], public: ["encrypt", "wrapKey"] },
    cipher({ label }, key, data, encrypts) {
      requireKeyType(key, encrypts ? "public" : "private");
      const settings = { key: pkeyOf(key.object), padding: Padding.Oaep, digest: digestOf(key), label };
      return applyRsa(encrypts ? "publicEncrypt" : "privateDecrypt", settings, data);
    },
  }),
];
