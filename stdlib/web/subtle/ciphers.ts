// AES in its modes, and ChaCha20-Poly1305.
import { Buffer } from "../../node/buffer/buffer.ts";
import type { Steps } from "../../node/foreign/steps.ts";
import { CipherContext, findCipher } from "../../node/openssl/ciphers.ts";
import { opensslError } from "../../node/openssl/errors.ts";
import { bigintOf } from "../../node/openssl/values.ts";
import { type Algorithm, dataError, type Dictionary, NO_PARAMS, operationError, type Params } from "./algorithm.ts";
import type { KeySlots } from "./crypto-key.ts";
import { randomKey, secretOf } from "./hashes.ts";

const BLOCK = 16;
const AES_LENGTHS = [128, 192, 256];
const USAGES = { secret: ["encrypt", "decrypt", "wrapKey", "unwrapKey"] };
const AEAD_PARAMS: Dictionary = ["AeadParams", { iv: "bytes", "tagLength?": "octet", "additionalData?": "bytes" }];
/** RFC 3394. */
const WRAP_IV = new Uint8Array(8).fill(0xa6);

interface Run {
  /** OpenSSL's name. */
  readonly cipher: string;
  readonly key: KeySlots;
  readonly iv: Uint8Array;
  readonly encrypts: boolean;
  readonly additionalData?: Uint8Array;
  readonly tagBytes?: int;
}

function* run({ cipher, key, iv, encrypts, additionalData, tagBytes = 0 }: Run, data: Uint8Array): Steps<Uint8Array> {
  const context = new CipherContext(findCipher(cipher)!, encrypts);
  const ensure = <Result>(result: Result | undefined | false): Result => {
    if (result) return result;
    throw opensslError("Cipher job failed");
  };
  try {
    const end = data.length - (encrypts ? 0 : tagBytes);
    if (tagBytes > 0)
      ensure(context.setIvLength(iv.length) && (context.type.mode !== "ocb" || context.setTag(tagBytes)));
    context.start(secretOf(key.object), iv);
    if (tagBytes > 0 && !encrypts) ensure(context.setTag(tagBytes, data.subarray(end)));
    if (additionalData?.length) ensure(context.authenticate(additionalData, additionalData.length));
    const pieces = [ensure(yield* context.update(data.subarray(0, end))), ensure(context.finish())];
    if (tagBytes > 0 && encrypts) pieces.push(ensure(context.tag(tagBytes)));
    return Buffer.concat(pieces);
  } finally {
    context.release();
  }
}

const aesName = ({ algorithm }: KeySlots, mode: string): string => `aes-${algorithm.length}-${mode}`;

function requireBlock(bytes: Uint8Array, member: string): void {
  if (bytes.length !== BLOCK) throw operationError(`algorithm.${member} must contain exactly 16 bytes`);
}

/** Only the low `length` bits count, and they wrap around, whereas OpenSSL carries through the whole block. */
function* counterMode(key: KeySlots, { counter, length }: Params, data: Uint8Array): Steps<Uint8Array> {
  const period = 1n << BigInt(length);
  const start = bigintOf(counter) % period;
  if (BigInt(Math.ceil(data.length / BLOCK)) > period) throw new Error("The counter would repeat");
  const settings = { cipher: aesName(key, "ctr"), key, iv: counter, encrypts: true };
  const split = Number(period - start) * BLOCK;
  if (data.length <= split) return yield* run(settings, data);
  const wrapped = Buffer.from((bigintOf(counter) - start).toString(16).padStart(2 * BLOCK, "0"), "hex");
  const rest = new Uint8Array(data.subarray(split));
  return Buffer.concat([yield* run(settings, data.subarray(0, split)), yield* run({ ...settings, iv: wrapped }, rest)]);
}

function authenticated(
  cipherOf: (key: KeySlots) => string,
  tagLengths: int[],
  checkIv: (iv: Uint8Array) => void,
): Algorithm["cipher"] {
  return ({ name, iv, additionalData, tagLength = 128 }, key, data, encrypts) => {
    if (!tagLengths.includes(tagLength)) throw operationError(`${tagLength} is not a valid ${name} tag length`);
    checkIv(iv);
    if (!encrypts && data.length < tagLength / 8) throw operationError("The provided data is too small.");
    return run({ cipher: cipherOf(key), key, iv, encrypts, additionalData, tagBytes: tagLength / 8 }, data);
  };
}

function aes(mode: string, dictionary: Dictionary, cipher: Algorithm["cipher"]): Algorithm {
  const name = `AES-${mode}`;
  const keyLength = ({ length }: Params): int => {
    if (AES_LENGTHS.includes(length)) return length;
    throw operationError("AES key length must be 128, 192, or 256 bits");
  };
  return {
    name,
    operations: {
      generate: ["AesKeyGenParams", { length: "short" }],
      length: ["AesDerivedKeyParams", { length: "short" }],
      import: NO_PARAMS,
      [mode === "KW" ? "wrap" : "cipher"]: dictionary,
    },
    usages: mode === "KW" ? { secret: ["wrapKey", "unwrapKey"] } : USAGES,
    isModern: mode === "OCB",
    jwkNames: ({ length }) => [`A${length}${mode}`],
    describe(key) {
      const length = 8 * secretOf(key).length;
      if (!AES_LENGTHS.includes(length)) throw dataError("Invalid key length");
      return { name, length };
    },
    generate: (params) => randomKey(keyLength(params)),
    keyLength,
    cipher,
  };
}

const CHACHA: Algorithm = {
  name: "ChaCha20-Poly1305",
  operations: { generate: NO_PARAMS, length: NO_PARAMS, import: NO_PARAMS, cipher: AEAD_PARAMS },
  usages: USAGES,
  isModern: true,
  jwkNames: () => ["C20P"],
  describe(key) {
    if (secretOf(key).length !== 32) throw dataError("Invalid key length");
    return { name: "ChaCha20-Poly1305" };
  },
  generate: () => randomKey(256),
  keyLength: () => 256,
  cipher: authenticated(
    () => "chacha20-poly1305",
    [128],
    (iv) => {
      if (iv.length !== 12) throw operationError("algorithm.iv must contain exactly 12 bytes");
    },
  ),
};

export const ciphers = [
  aes("CBC", ["AesCbcParams", { iv: "bytes" }], ({ iv }, key, data, encrypts) => {
    requireBlock(iv, "iv");
    return run({ cipher: aesName(key, "cbc"), key, iv, encrypts }, data);
  }),
  aes("CTR", ["AesCtrParams", { counter: "bytes", length: "octet" }], (params, key, data) => {
    requireBlock(params.counter, "counter");
    if (params.length === 0 || params.length > 128)
      throw operationError("AES-CTR algorithm.length must be between 1 and 128");
    return counterMode(key, params, data);
  }),
  aes(
    "GCM",
    AEAD_PARAMS,
    authenticated(
      (key) => aesName(key, "gcm"),
      [32, 64, 96, 104, 112, 120, 128],
      (iv) => {
        if (iv.length < 12) throw operationError("algorithm.iv must contain at least 12 bytes");
      },
    ),
  ),
  aes(
    "OCB",
    AEAD_PARAMS,
    authenticated(
      (key) => aesName(key, "ocb"),
      [64, 96, 128],
      (iv) => {
        if (iv.length >= BLOCK) throw operationError("AES-OCB algorithm.iv must be no more than 15 bytes");
      },
    ),
  ),
  aes("KW", NO_PARAMS, (_, key, data, encrypts) => {
    if (data.length < BLOCK) throw operationError("The provided data is too small.");
    return run({ cipher: `aes${key.algorithm.length}-wrap`, key, iv: WRAP_IV, encrypts }, data);
  }),
  CHACHA,
];
