// An asymmetric key: what it is, and making one from its parts or at random.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import type { Foreign } from "../foreign/library.ts";
import { first, newMemory, Resource, WORD } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { plainDigestName } from "./digests.ts";
import { check, own, quietly, slowly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { postQuantumName, requirePostQuantum } from "./post-quantum.ts";
import { bigintOf, nameFrom, numberBytes, type Parameters, produce, withParameters } from "./values.ts";

/** By OpenSSL's identifier. */
const TYPES: Record<int, string | undefined> = {
  6: "rsa",
  912: "rsa-pss",
  116: "dsa",
  28: "dh",
  408: "ec",
  1034: "x25519",
  1035: "x448",
  1087: "ed25519",
  1088: "ed448",
};
const KEY_BYTES = 4096;

export enum Selection {
  Parameters = 0x84,
  PublicKey = 0x86,
  KeyPair = 0x87,
}

export interface KeyDetails {
  modulusLength?: int;
  publicExponent?: bigint;
  divisorLength?: int;
  namedCurve?: string;
  hashAlgorithm?: string;
  mgf1HashAlgorithm?: string;
  saltLength?: int;
}

/** These have a name, and no identifier. */
function postQuantumType(address: int): string | undefined {
  return postQuantumName(lib.EVP_PKEY_get0_type_name(address)?.toLowerCase())?.toLowerCase();
}

export class Pkey extends Resource {
  readonly type: string | undefined;

  /** Takes over an `EVP_PKEY`, and throws OpenSSL's error for 0. */
  constructor(address: int, fallback?: string) {
    super(check(address, fallback), lib.EVP_PKEY_free, KEY_BYTES);
    this.type = TYPES[lib.EVP_PKEY_get_id(address)] ?? postQuantumType(address);
  }

  get bits(): int {
    return lib.EVP_PKEY_get_bits(this);
  }

  /** The most bytes that an operation with it gives. */
  get size(): int {
    return lib.EVP_PKEY_get_size(this);
  }

  get isRsa(): boolean {
    return this.type === "rsa" || this.type === "rsa-pss";
  }

  get isEdwards(): boolean {
    return this.type === "ed25519" || this.type === "ed448";
  }

  get isPostQuantumSigner(): boolean {
    return !!this.type?.includes("-dsa-");
  }

  equals(other: Pkey): boolean {
    return quietly(lib.EVP_PKEY_eq(this, other)) === 1;
  }

  number(name: string, size?: int): Buffer {
    check(lib.EVP_PKEY_get_bn_param(this, name, first.holding(0)));
    return own(first.word, lib.BN_clear_free).use((number) => numberBytes(number, size));
  }

  octets(name: string): Buffer {
    check(lib.EVP_PKEY_get_octet_string_param(this, name, null, 0, first.holding(0)));
    const bytes = allocate(first.word);
    check(lib.EVP_PKEY_get_octet_string_param(this, name, bytes, bytes.length, first));
    return bytes.subarray(0, first.word) as Buffer;
  }

  text(name: string): string | undefined {
    return nameFrom((room, size) => quietly(lib.EVP_PKEY_get_utf8_string_param(this, name, room, size, null)));
  }

  /** A key that restricts its use always says the salt's length, and leaves out what is as by default. */
  #pssDetails(): KeyDetails {
    if (quietly(lib.EVP_PKEY_get_int_param(this, "saltlen", first)) <= 0) return {};
    const saltLength = first.int;
    const [hashAlgorithm, mgf1HashAlgorithm] = ["digest", "mgf1-digest"].map((name) =>
      plainDigestName(this.text(name) ?? "sha1"),
    );
    return { hashAlgorithm, mgf1HashAlgorithm, saltLength };
  }

  details(): KeyDetails {
    if (this.type === "dsa")
      return { modulusLength: this.bits, divisorLength: bigintOf(this.number("q")).toString(2).length };
    if (this.type === "ec") return this.text("group") ? { namedCurve: this.text("group") } : {};
    if (!this.isRsa) return {};
    const details = { modulusLength: this.bits, publicExponent: bigintOf(this.number("e")) };
    return this.type === "rsa" ? details : { ...details, ...this.#pssDetails() };
  }

  /** A context for the operation that `begin` starts. */
  context(begin?: Foreign): Resource {
    const context = own(lib.EVP_PKEY_CTX_new(this, null), lib.EVP_PKEY_CTX_free);
    if (begin) check(begin(context));
    return context;
  }

  isSound(isPrivate: boolean): boolean {
    const test = isPrivate ? lib.EVP_PKEY_check : lib.EVP_PKEY_public_check_quick;
    return this.context().use((context) => quietly(test(context)) === 1);
  }

  *agree(peer: Pkey): Steps<Buffer> {
    const context = this.context(lib.EVP_PKEY_derive_init);
    try {
      if (this.type === "dh") check(lib.EVP_PKEY_CTX_set_dh_pad(context, true));
      check(lib.EVP_PKEY_derive_set_peer(context, peer));
      return yield* produce(lib.EVP_PKEY_derive, context, this.size);
    } finally {
      context.release();
    }
  }
}

export function setParameters(context: Resource, parameters: Parameters): void {
  withParameters(parameters, (array) => check(lib.EVP_PKEY_CTX_set_params(context, array)));
}

function contextFor(algorithm: string, begin: Foreign): Resource {
  const context = own(lib.EVP_PKEY_CTX_new_from_name(null, algorithm, null), lib.EVP_PKEY_CTX_free);
  check(begin(context));
  return context;
}

export function keyFromParts(algorithm: string, selection: Selection, parts: Parameters): Pkey {
  return contextFor(algorithm, lib.EVP_PKEY_fromdata_init).use((context) => {
    withParameters(parts, (array) => check(lib.EVP_PKEY_fromdata(context, first.holding(0), selection, array)));
    return new Pkey(first.word);
  });
}

/** For the curves of RFC 7748 and RFC 8032. */
export function keyFromBytes(algorithm: string, bytes: Uint8Array, isPrivate: boolean): Pkey {
  const make = isPrivate ? lib.EVP_PKEY_new_raw_private_key_ex : lib.EVP_PKEY_new_raw_public_key_ex;
  return new Pkey(make(null, algorithm, null, bytes, bytes.length));
}

/** `part` is "pub", "priv" or "seed". Undefined if the bytes are no such key. */
export function postQuantumKey(type: string, part: string, bytes: Uint8Array): Pkey | undefined {
  requirePostQuantum(type);
  // OpenSSL takes no bytes for a part that is left out.
  if (bytes.length === 0) return undefined;
  try {
    return keyFromParts(type, part === "pub" ? Selection.PublicKey : Selection.KeyPair, { [part]: bytes });
  } catch {
    return undefined;
  }
}

function* generateWith(context: Resource, parameters: Parameters): Steps<Pkey> {
  const result = newMemory(WORD);
  try {
    setParameters(context, parameters);
    check(yield slowly(lib.EVP_PKEY_generate, context, result));
    return new Pkey($loadForeign(result.address, WORD));
  } finally {
    context.release();
    result.release();
  }
}

export function* generateKey(algorithm: string, parameters: Parameters): Steps<Pkey> {
  return yield* generateWith(contextFor(algorithm, lib.EVP_PKEY_keygen_init), parameters);
}

export function* generateDomain(algorithm: string, parameters: Parameters): Steps<Pkey> {
  return yield* generateWith(contextFor(algorithm, lib.EVP_PKEY_paramgen_init), parameters);
}

export function* generateIn(domain: Pkey): Steps<Pkey> {
  return yield* generateWith(domain.context(lib.EVP_PKEY_keygen_init), {});
}
