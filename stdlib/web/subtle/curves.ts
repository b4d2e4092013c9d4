// Signatures and key agreement on elliptic curves.
import { pkeyOf, PrivateKeyObject, PublicKeyObject } from "../../node/crypto/asymmetric-keys.ts";
import { Curve } from "../../node/openssl/curves.ts";
import { findDigest } from "../../node/openssl/digests.ts";
import { curveKey, JWK_CURVES } from "../../node/openssl/jwk.ts";
import { generateKey, keyFromBytes } from "../../node/openssl/pkey.ts";
import { sign, type Signing, verify } from "../../node/openssl/signatures.ts";
import {
  accessError,
  type Algorithm,
  dataError,
  type Dictionary,
  NO_PARAMS,
  notSupported,
  operationError,
  type Params,
} from "./algorithm.ts";
import type { KeySlots } from "./crypto-key.ts";

const ECDSA_NAMES = new Map([
  ["P-256", "ES256"],
  ["P-384", "ES384"],
  ["P-521", "ES512"],
]);
const MAX_CONTEXT = 255;

function signingOf({ hash, context }: Params, { object }: KeySlots): Signing {
  if (context && context.length > MAX_CONTEXT) throw new RangeError("context string must be at most 255 bytes");
  return { key: pkeyOf(object), digest: hash ? findDigest(hash.name) : 0, isPlain: true, context };
}

export function signer(dictionary: Dictionary): Partial<Algorithm> {
  return {
    operations: { sign: dictionary },
    usages: { private: ["sign"], public: ["verify"] },
    *sign(params, key, data) {
      return yield* sign(signingOf(params, key), data);
    },
    *verify(params, key, data, signature) {
      return yield* verify(signingOf(params, key), data, signature);
    },
  };
}

const AGREEMENT: Partial<Algorithm> = {
  operations: { derive: ["EcdhKeyDeriveParams", { public: "key" }] },
  usages: { private: ["deriveKey", "deriveBits"], public: [] },
  *derive({ public: peer }, key, length) {
    if (peer.object.type !== "public") throw accessError("algorithm.public must be a public key");
    if (peer.algorithm.name !== key.algorithm.name) throw accessError("key algorithm mismatch");
    if (peer.algorithm.namedCurve !== key.algorithm.namedCurve) throw accessError("Named curve mismatch");
    const secret = yield* pkeyOf(key.object).agree(pkeyOf(peer.object));
    if (length === null) return secret;
    if (length > 8 * secret.length) throw operationError("derived bit length is too small");
    const kept = secret.subarray(0, Math.ceil(length / 8));
    if (length % 8 !== 0) kept[kept.length - 1] &= 0xff << (8 - (length % 8));
    return kept;
  },
};

export const isNamedCurve = (name: string): boolean => ECDSA_NAMES.has(name);

function curveIn({ namedCurve }: Params): Curve {
  if (!isNamedCurve(namedCurve)) throw notSupported("Unrecognized namedCurve");
  return new Curve(namedCurve);
}

function onNamedCurve(name: string, role: Partial<Algorithm>): Algorithm {
  const members = { namedCurve: "string" } as const;
  return {
    ...role,
    name,
    operations: { generate: ["EcKeyGenParams", members], import: ["EcKeyImportParams", members], ...role.operations },
    jwkNames: ({ namedCurve }) => (name === "ECDSA" ? [ECDSA_NAMES.get(namedCurve!)!] : []),
    describe(object, params) {
      const key = pkeyOf(object);
      curveIn(params);
      if (key.type !== "ec") throw dataError("Invalid key type");
      if (!key.isSound(object.type === "private")) throw dataError("Invalid keyData");
      if (JWK_CURVES.get(key.text("group")!) !== params.namedCurve) throw dataError("Named curve mismatch");
      return { name, namedCurve: params.namedCurve };
    },
    *generate(params) {
      return new PrivateKeyObject(yield* generateKey("EC", { group: curveIn(params).name }));
    },
    readPublic(bytes, params) {
      const key = curveKey(curveIn(params), bytes);
      if (!key) throw dataError("Invalid keyData");
      return new PublicKeyObject(key);
    },
  };
}

function onOwnCurve(name: string, role: Partial<Algorithm>): Algorithm {
  return {
    ...role,
    name,
    operations: { generate: NO_PARAMS, import: NO_PARAMS, ...role.operations },
    jwkNames: () => (role.sign ? [name, "EdDSA"] : []),
    describe(object) {
      if (pkeyOf(object).type !== name.toLowerCase()) throw dataError("Invalid key type");
      return { name };
    },
    *generate() {
      return new PrivateKeyObject(yield* generateKey(name, {}));
    },
    readPublic: (bytes) => new PublicKeyObject(keyFromBytes(name, bytes, false)),
  };
}

export const curveAlgorithms = [
  onNamedCurve("ECDSA", signer(["EcdsaParams", { hash: "hash" }])),
  onNamedCurve("ECDH", AGREEMENT),
  onOwnCurve("Ed25519", signer(NO_PARAMS)),
  onOwnCurve("Ed448", signer(["ContextParams", { "context?": "bytes" }])),
  onOwnCurve("X25519", AGREEMENT),
  onOwnCurve("X448", AGREEMENT),
];
