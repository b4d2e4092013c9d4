// OpenSSL's hash functions.
import type { CHash } from "@noble/hashes/utils.js";
import { Resource } from "../foreign/memory.ts";
import { Output, type Steps } from "../foreign/steps.ts";
import { check, own, quietly, slowly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { withParameters } from "./values.ts";

const CONTEXT_BYTES = 512;
/** Fetching is slow, and what it gives is kept for good. */
const fetched = new Map<string, int>();

/** An `EVP_MD`, or 0. */
export function findDigest(name: string): int {
  const key = name.toLowerCase();
  if (fetched.has(key)) return fetched.get(key)!;
  if (name.includes("\0")) return 0;
  const alias = lib.EVP_get_digestbyname(key === "dss1" ? "sha1" : name);
  const digest = quietly(lib.EVP_MD_fetch(null, alias === 0 ? name : lib.EVP_MD_get0_name(alias), null));
  if (digest !== 0) fetched.set(key, digest);
  return digest;
}

/** As in "sha256". */
export function plainDigestName(name: string): string {
  return lib.OBJ_nid2ln(lib.EVP_MD_get_type(findDigest(name)))!;
}

class LibraryHash {
  readonly blockLen: int;
  readonly outputLen: int;
  readonly #digest: int;
  readonly #context = new Resource(check(lib.EVP_MD_CTX_new()), lib.EVP_MD_CTX_free, CONTEXT_BYTES);

  constructor(digest: int) {
    this.#digest = digest;
    this.blockLen = lib.EVP_MD_get_block_size(digest);
    this.outputLen = lib.EVP_MD_get_size(digest);
    check(lib.EVP_DigestInit_ex(this.#context, digest, null));
  }

  update(bytes: Uint8Array): this {
    check(lib.EVP_DigestUpdate(this.#context, bytes, bytes.length));
    return this;
  }

  digestInto(output: Uint8Array): void {
    output.set(this.digest());
  }

  digest(): Uint8Array {
    const output = new Uint8Array(this.outputLen);
    check(lib.EVP_DigestFinal_ex(this.#context, output, null));
    return output;
  }

  _cloneInto(copy = new LibraryHash(this.#digest)): LibraryHash {
    check(lib.EVP_MD_CTX_copy_ex(copy.#context, this.#context));
    return copy;
  }

  clone(): LibraryHash {
    return this._cloneInto();
  }

  destroy(): void {
    this.#context.release();
  }
}

/** With the interface of the built-in ones. */
export function libraryHash(name: string): CHash | undefined {
  const digest = findDigest(name);
  const outputLen = digest && lib.EVP_MD_get_size(digest);
  if (outputLen <= 0) return undefined;
  const create = (): LibraryHash => new LibraryHash(digest);
  const whole = (bytes: Uint8Array): Uint8Array => create().update(bytes).digest();
  const blockLen = lib.EVP_MD_get_block_size(digest);
  return Object.assign(whole, { create, outputLen, blockLen, canXOF: false }) as unknown as CHash;
}

export function* digestOf(name: string, data: Uint8Array): Steps<Uint8Array> {
  const digest = findDigest(name);
  const output = new Uint8Array(lib.EVP_MD_get_size(digest));
  check(yield slowly(lib.EVP_Digest, data, data.length, new Output(output), null, digest, null));
  return output;
}

export function* kmac(
  name: string,
  key: Uint8Array,
  data: Uint8Array,
  size: int,
  custom?: Uint8Array,
): Steps<Uint8Array> {
  const output = new Uint8Array(size);
  if (size === 0) return output;
  const context = own(
    own(lib.EVP_MAC_fetch(null, name, null), lib.EVP_MAC_free).use(lib.EVP_MAC_CTX_new),
    lib.EVP_MAC_CTX_free,
  );
  withParameters({ size, custom }, (parameters) => check(lib.EVP_MAC_init(context, key, key.length, parameters)));
  check(yield slowly(lib.EVP_MAC_update, context, data, data.length));
  context.use(() => check(lib.EVP_MAC_final(context, output, null, size)));
  return output;
}
