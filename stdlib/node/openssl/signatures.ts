// Signing and verifying, and RSA's encryption.
import { Buffer } from "../buffer/buffer.ts";
import type { Argument } from "../foreign/library.ts";
import { first, type Resource } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { plainError, typeError } from "../internal/errors.ts";
import { check, operationFailed, own, quietly, slowly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { type Pkey, setParameters } from "./pkey.ts";
import { bigintOf, decoding, encoded, newNumber, numberBytes, produce } from "./values.ts";

export enum Padding {
  Pkcs1 = 1,
  Oaep = 4,
  Pss = 6,
}

/** When signing, as long as fits; when verifying, whatever it is. */
const ANY_SALT_LENGTH = -2;
/** OpenSSL takes the context of a signature from this version on, and before it ignores the parameter. */
const FIRST_WITH_CONTEXT = 0x30200000;

export interface Signing {
  readonly key: Pkey;
  /** An `EVP_MD`, or 0 for the key's own. */
  readonly digest: int;
  readonly padding?: int;
  readonly saltLength?: int;
  /** The two numbers of DSA or ECDSA stand side by side (IEEE P1363), and not in DER. */
  readonly isPlain?: boolean;
  readonly context?: Uint8Array;
}

function configure(operation: Argument, { key, padding, saltLength, context }: Signing): void {
  if (context?.length) {
    const takesContext = key.isEdwards || key.isPostQuantumSigner;
    if (!takesContext || lib.OpenSSL_version_num() < FIRST_WITH_CONTEXT)
      throw operationFailed("Context parameter is unsupported");
    // Plain Ed25519 has no context; its variant does.
    const instance = key.type === "ed25519" ? "Ed25519ctx" : undefined;
    setParameters(operation as Resource, { "context-string": context, instance });
  }
  if (!key.isRsa) return;
  const chosen = padding ?? (key.type === "rsa-pss" ? Padding.Pss : Padding.Pkcs1);
  check(lib.EVP_PKEY_CTX_set_rsa_padding(operation, chosen));
  const salt = saltLength ?? (padding === Padding.Pss ? ANY_SALT_LENGTH : undefined);
  if (chosen === Padding.Pss && salt !== undefined) check(lib.EVP_PKEY_CTX_set_rsa_pss_saltlen(operation, salt));
}

/** The size of each number in a plain signature, or 0 if that is not wanted. */
function halfSize({ key, isPlain }: Signing): int {
  if (!isPlain) return 0;
  return key.type === "ec" ? (key.bits + 7) >> 3 : key.type === "dsa" ? key.number("q").length : 0;
}

function present(signing: Signing, der: Buffer): Buffer {
  const half = halfSize(signing);
  if (half === 0) return der;
  const pair = own(
    decoding(der, (pointer, length) => lib.d2i_ECDSA_SIG(null, pointer, length)),
    lib.ECDSA_SIG_free,
  );
  return pair.use(() =>
    Buffer.concat([lib.ECDSA_SIG_get0_r, lib.ECDSA_SIG_get0_s].map((get) => numberBytes(get(pair), half))),
  );
}

/** Undefined if it has the wrong length. */
export function asDer(signing: Signing, signature: Uint8Array): Uint8Array | undefined {
  const half = halfSize(signing);
  if (half === 0) return signature;
  if (signature.length !== 2 * half) return undefined;
  return own(lib.ECDSA_SIG_new(), lib.ECDSA_SIG_free).use((pair) => {
    lib.ECDSA_SIG_set0(pair, newNumber(signature.subarray(0, half)), newNumber(signature.subarray(half)));
    return encoded(lib.i2d_ECDSA_SIG, pair);
  });
}

function* withContext<Result>(context: Resource, steps: (context: Resource) => Steps<Result>): Steps<Result> {
  try {
    return yield* steps(context);
  } finally {
    context.release();
  }
}

function messageContext(signing: Signing, begin: typeof lib.EVP_DigestSignInit): Resource {
  const context = own(lib.EVP_MD_CTX_new(), lib.EVP_MD_CTX_free);
  check(begin(context, first, signing.digest, null, signing.key));
  configure(first.word, signing);
  return context;
}

function digestContext(signing: Signing, begin: typeof lib.EVP_PKEY_sign_init): Resource {
  // These sign the message itself, and not a digest.
  if (signing.key.isEdwards || signing.key.isPostQuantumSigner)
    throw plainError("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation");
  const context = signing.key.context(begin);
  configure(context, signing);
  check(lib.EVP_PKEY_CTX_set_signature_md(context, signing.digest));
  return context;
}

/** `isDigest` says that the data has been hashed already. */
export function* sign(signing: Signing, data: Uint8Array, isDigest = false): Steps<Buffer> {
  const context = isDigest
    ? digestContext(signing, lib.EVP_PKEY_sign_init)
    : messageContext(signing, lib.EVP_DigestSignInit);
  const target = isDigest ? lib.EVP_PKEY_sign : lib.EVP_DigestSign;
  return present(signing, yield* withContext(context, () => produce(target, context, signing.key.size, data)));
}

const P25519 = 2n ** 255n - 19n;
const Y_OF_ORDER_8 = 0x7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7n;
const P448 = 2n ** 448n - 2n ** 224n - 1n;

/** A point on an Edwards curve is written as its y, little-endian, and then the sign of its x. */
function hasSmallOrder({ type }: Pkey, point: Uint8Array): boolean {
  const prime = type === "ed25519" ? P25519 : P448;
  const y = BigInt.asUintN(8 * point.length - 1, bigintOf(Uint8Array.from(point).reverse())) % prime;
  return [0n, 1n, ...(type === "ed25519" ? [Y_OF_ORDER_8] : [])].some((small) => y === small || y === prime - small);
}

/** With such a key, one signature would be good for many messages. OpenSSL accepts it, and Node does not. */
function isDegenerate(key: Pkey, signature: Uint8Array): boolean {
  return (
    key.isEdwards && [key.octets("pub"), signature.subarray(0, key.size / 2)].some((point) => hasSmallOrder(key, point))
  );
}

export function* verify(signing: Signing, data: Uint8Array, signature: Uint8Array, isDigest = false): Steps<boolean> {
  const context = isDigest
    ? digestContext(signing, lib.EVP_PKEY_verify_init)
    : messageContext(signing, lib.EVP_DigestVerifyInit);
  const target = isDigest ? lib.EVP_PKEY_verify : lib.EVP_DigestVerify;
  return yield* withContext(context, function* () {
    const der = asDer(signing, signature);
    if (der === undefined || (der.length > 0 && isDegenerate(signing.key, der))) return false;
    return quietly(yield slowly(target, context, der, der.length, data, data.length)) === 1;
  });
}

const RSA_OPERATIONS = {
  publicEncrypt: [lib.EVP_PKEY_encrypt_init, lib.EVP_PKEY_encrypt],
  privateDecrypt: [lib.EVP_PKEY_decrypt_init, lib.EVP_PKEY_decrypt],
  privateEncrypt: [lib.EVP_PKEY_sign_init, lib.EVP_PKEY_sign],
  publicDecrypt: [lib.EVP_PKEY_verify_recover_init, lib.EVP_PKEY_verify_recover],
};

export type RsaOperation = keyof typeof RSA_OPERATIONS;

export interface RsaSettings {
  readonly key: Pkey;
  readonly padding: int;
  /** For OAEP. */
  readonly digest?: int;
  readonly label?: Uint8Array;
}

/** Unless the library hides bad padding, the time that decrypting takes gives the message away (the Marvin attack). */
function requireImplicitRejection(context: Resource): void {
  if (quietly(lib.EVP_PKEY_CTX_ctrl_str(context, "rsa_pkcs1_implicit_rejection", "1")) > 0) return;
  throw typeError("ERR_INVALID_ARG_VALUE", "RSA_PKCS1_PADDING is no longer supported for private decryption");
}

export function* applyRsa(
  operation: RsaOperation,
  { key, padding, digest, label }: RsaSettings,
  data: Uint8Array,
): Steps<Buffer> {
  const [begin, target] = RSA_OPERATIONS[operation];
  return yield* withContext(key.context(begin), (context) => {
    check(lib.EVP_PKEY_CTX_set_rsa_padding(context, padding));
    if (operation === "privateDecrypt" && padding === Padding.Pkcs1) requireImplicitRejection(context);
    if (digest) check(lib.EVP_PKEY_CTX_set_rsa_oaep_md(context, digest));
    if (label?.length) setParameters(context, { "oaep-label": label });
    return produce(target, context, key.size, data);
  });
}
