// Digests, and what is built on them: HMAC, KMAC, HKDF, PBKDF2 and Argon2.
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import type { CHash } from "@noble/hashes/utils.js";
import type { Bytes } from "../../node/buffer/bytes.ts";
import { findAlgorithm } from "../../node/crypto/algorithms.ts";
import { argon2Steps, MAX_LANES, MIN_KILOBYTES_PER_LANE, MIN_TAG_BYTES } from "../../node/crypto/argon2.ts";
import { stretch } from "../../node/crypto/derive.ts";
import { type KeyObject, materialOf, SecretKeyObject } from "../../node/crypto/key-object.ts";
import { randomFillSync } from "../../node/crypto/random.ts";
import { hasLibrary } from "../../node/foreign/library.ts";
import { type Steps, withoutCalls } from "../../node/foreign/steps.ts";
import { digestOf, kmac } from "../../node/openssl/digests.ts";
import {
  type Algorithm,
  dataError,
  type Dictionary,
  NO_PARAMS,
  notSupported,
  operationError,
  type Params,
} from "./algorithm.ts";
import type { KeyAlgorithm } from "./crypto-key.ts";

/** Hashing less takes no longer than a trip to another thread. */
const MIN_BYTES_FOR_A_WORKER = 64 * 1024;
const MAX_HKDF_INFO = 1024;

export const secretOf = (key: KeyObject): Bytes => materialOf(key) as Bytes;
const hashOf = ({ hash }: Partial<KeyAlgorithm>): CHash => findAlgorithm(hash!.name)!;

export function randomKey(bits: int): Steps<KeyObject> {
  return withoutCalls(() => new SecretKeyObject(randomFillSync(new Uint8Array(bits / 8))));
}

/** As in "256", for the names in a JWK. The SHA-3 family has none. */
export function jwkHashSuffix({ hash }: KeyAlgorithm): string | undefined {
  return /^SHA-(\d+)$/.exec(hash!.name)?.[1];
}

function digest(name: string): Algorithm {
  return {
    name,
    operations: { digest: NO_PARAMS },
    digest: (_, data) =>
      data.length >= MIN_BYTES_FOR_A_WORKER && hasLibrary("crypto")
        ? digestOf(name, data)
        : withoutCalls(() => findAlgorithm(name)!(data)),
  };
}

/** Drafts of the standard name the length in two ways. */
function outputBytes({ outputLength, length }: Params, type: string): int {
  const bits = outputLength ?? length;
  if (bits === undefined)
    throw Object.assign(new TypeError(`'outputLength' is required in '${type}'.`), { code: "ERR_MISSING_OPTION" });
  if (bits % 8 !== 0) throw notSupported(`Unsupported ${type} length`);
  return bits / 8;
}

function shake(bits: int): Algorithm {
  return {
    name: `cSHAKE${bits}`,
    operations: {
      digest: [
        "CShakeParams",
        { "outputLength?": "long", "length?": "long", "functionName?": "bytes", "customization?": "bytes" },
      ],
    },
    digest(params, data) {
      for (const name of ["functionName", "customization"] as const)
        if (params[name]?.length) throw notSupported(`Unsupported CShakeParams ${name}`);
      const create = findAlgorithm(`shake${bits}`)!.create as (options: object) => ReturnType<CHash["create"]>;
      const state = create({ dkLen: outputBytes(params, "CShakeParams") });
      return withoutCalls(() => state.update(data).digest());
    },
  };
}

function checkedLength(length: int, type: string, refuse: (message: string) => Error): int {
  if (length === 0) throw refuse(`${type}.length cannot be 0`);
  if (length % 8 !== 0) throw notSupported(`Unsupported ${type}.length`);
  return length;
}

function macKeyLength(key: KeyObject, { length }: Params, type: string): int {
  const bits = 8 * secretOf(key).length;
  if (length !== undefined) checkedLength(length, type, dataError);
  if (bits === 0) throw dataError("Zero-length key is not supported");
  if (length !== undefined && length !== bits) throw dataError("Invalid key length");
  return bits;
}

const HMAC_MEMBERS = { hash: "hash", "length?": "long" } as const;

const HMAC: Algorithm = {
  name: "HMAC",
  operations: {
    generate: ["HmacKeyGenParams", HMAC_MEMBERS],
    import: ["HmacImportParams", HMAC_MEMBERS],
    length: ["HmacImportParams", HMAC_MEMBERS],
    sign: NO_PARAMS,
  },
  usages: { secret: ["sign", "verify"] },
  jwkNames: (key) => (jwkHashSuffix(key) ? [`HS${jwkHashSuffix(key)}`] : []),
  describe: (key, params) => ({
    name: "HMAC",
    length: macKeyLength(key, params, "HmacImportParams"),
    hash: params.hash,
  }),
  generate: (params) =>
    randomKey(checkedLength(params.length ?? 8 * hashOf(params).blockLen, "HmacKeyGenParams", operationError)),
  keyLength: (params) => checkedLength(params.length ?? 8 * hashOf(params).blockLen, "HmacImportParams", dataError),
  sign: (_, { algorithm, object }, data) => withoutCalls(() => hmac(hashOf(algorithm), secretOf(object), data)),
};

function keccakMac(bits: int): Algorithm {
  const name = `KMAC${bits}`;
  const imported: Dictionary = ["KmacImportParams", { "length?": "long" }];
  const signing: Dictionary = ["KmacParams", { "outputLength?": "long", "length?": "long", "customization?": "bytes" }];
  return {
    name,
    operations: { generate: ["KmacKeyGenParams", imported[1]], import: imported, length: imported, sign: signing },
    usages: { secret: ["sign", "verify"] },
    isModern: true,
    jwkNames: () => [`K${bits}`],
    describe: (key, params) => ({ name, length: macKeyLength(key, params, "KmacImportParams") }),
    generate: ({ length = bits }) => randomKey(checkedLength(length, "KmacKeyGenParams", operationError)),
    keyLength: ({ length = bits }) => checkedLength(length, "KmacImportParams", dataError),
    sign: (params, { object }, data) =>
      kmac(name, secretOf(object), data, outputBytes(params, "KmacParams"), params.customization),
  };
}

function derivation(
  name: string,
  dictionary: Dictionary,
  derive: (params: Params, key: Bytes, size: int) => Steps<Uint8Array>,
): Algorithm {
  return {
    name,
    operations: { import: NO_PARAMS, length: NO_PARAMS, derive: dictionary },
    usages: { secret: ["deriveKey", "deriveBits"] },
    describe: () => ({ name }),
    keyLength: () => null,
    derive(params, { object }, length) {
      if (length === null) throw operationError("length cannot be null");
      if (length % 8 !== 0) throw operationError("length must be a multiple of 8");
      return derive(params, secretOf(object), length / 8);
    },
  };
}

const HKDF = derivation("HKDF", ["HkdfParams", { hash: "hash", salt: "bytes", info: "bytes" }], (params, key, size) => {
  if (params.info.length > MAX_HKDF_INFO) throw operationError(`algorithm.info must be at most ${MAX_HKDF_INFO} bytes`);
  return withoutCalls(() =>
    size === 0 ? new Uint8Array(0) : hkdf(hashOf(params), key, params.salt, params.info, size),
  );
});

const PBKDF2 = derivation(
  "PBKDF2",
  ["Pbkdf2Params", { hash: "hash", iterations: "long", salt: "bytes" }],
  (params, key, size) => {
    if (params.iterations === 0) throw operationError("iterations cannot be zero");
    return stretch(key, params.salt, params.iterations, size, params.hash.name);
  },
);

const ARGON2_VERSION = 0x13;
const ARGON2_PARAMS: Dictionary = [
  "Argon2Params",
  {
    nonce: "bytes",
    parallelism: "long",
    memory: "long",
    passes: "long",
    "version?": "octet",
    "secretValue?": "bytes",
    "associatedData?": "bytes",
  },
];

function argon2(name: string): Algorithm {
  const algorithm = derivation(name, ARGON2_PARAMS, (params, message, tagLength) => {
    const { nonce, parallelism, memory, passes, version = ARGON2_VERSION, secretValue, associatedData } = params;
    if (tagLength < MIN_TAG_BYTES) throw operationError(`length must be >= ${8 * MIN_TAG_BYTES}`);
    if (version !== ARGON2_VERSION) throw operationError(`${version} is not a valid Argon2 version`);
    if (parallelism === 0 || parallelism > MAX_LANES) throw operationError("parallelism must be > 0 and < 16777215");
    if (memory < MIN_KILOBYTES_PER_LANE * parallelism)
      throw operationError("memory must be at least 8 times the degree of parallelism");
    if (passes === 0) throw operationError("passes must be > 0");
    const settings = { message, nonce, secret: secretValue, associatedData, parallelism, tagLength, memory, passes };
    return argon2Steps(name.toLowerCase(), settings);
  });
  return { ...algorithm, isModern: true };
}

const DIGESTS = ["SHA-1", "SHA-256", "SHA-384", "SHA-512", "SHA3-256", "SHA3-384", "SHA3-512"];

export const hashAlgorithms = [
  ...DIGESTS.map(digest),
  shake(128),
  shake(256),
  HMAC,
  keccakMac(128),
  keccakMac(256),
  HKDF,
  PBKDF2,
  ...["Argon2d", "Argon2i", "Argon2id"].map(argon2),
];
