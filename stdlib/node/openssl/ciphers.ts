// OpenSSL's symmetric ciphers.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { INT, Resource, textAt } from "../foreign/memory.ts";
import { Output, type Steps } from "../foreign/steps.ts";
import { check, quietly, slowly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { Length } from "./values.ts";

const MODES: Record<int, string | undefined> = {
  0: "stream",
  1: "ecb",
  2: "cbc",
  3: "cfb",
  4: "ofb",
  5: "ctr",
  6: "gcm",
  7: "ccm",
  0x10001: "xts",
  0x10002: "wrap",
  0x10003: "ocb",
  0x10004: "siv",
};
const AEAD_FLAG = 0x200000;
const ALLOW_WRAP = 1;
/** What wrapping a key may add, with padding. */
const WRAP_OVERHEAD = 32;
const CONTEXT_BYTES = 2048;

enum Control {
  SetIvLength = 9,
  GetTag = 0x10,
  SetTag = 0x11,
}

export interface CipherType {
  /** An `EVP_CIPHER`. */
  readonly address: int;
  readonly name: string;
  readonly nid: int;
  readonly mode: string | undefined;
  readonly keyLength: int;
  readonly ivLength: int;
  readonly blockSize: int;
  readonly isAuthenticated: boolean;
}

const fetched = new Map<string, CipherType>();

function fetchCipher(name: string): CipherType | undefined {
  const alias = name.includes("\0") ? 0 : lib.EVP_get_cipherbyname(name);
  const address = alias && quietly(lib.EVP_CIPHER_fetch(null, lib.EVP_CIPHER_get0_name(alias), null));
  if (address === 0) return undefined;
  const nid = lib.EVP_CIPHER_get_nid(alias);
  const mode = MODES[lib.EVP_CIPHER_get_mode(address)];
  const ownName = lib.OBJ_nid2sn(nid)!.toLowerCase();
  const isAead = (lib.EVP_CIPHER_get_flags(address) & AEAD_FLAG) !== 0;
  return {
    address,
    name: ownName,
    nid,
    mode,
    keyLength: lib.EVP_CIPHER_get_key_length(address),
    ivLength: lib.EVP_CIPHER_get_iv_length(address),
    blockSize: lib.EVP_CIPHER_get_block_size(address),
    isAuthenticated: isAead && mode !== "cbc",
  };
}

export function findCipher(name: string): CipherType | undefined {
  const key = name.toLowerCase();
  const cipher = fetched.get(key) ?? fetchCipher(name);
  if (cipher) fetched.set(key, cipher);
  return cipher;
}

let listed: string[] | undefined;

export function cipherNames(): string[] {
  if (listed) return [...listed];
  const names = new Set<string>();
  const note = (_cipher: int, name: int): int => names.add(textAt(name)!.toLowerCase()).size;
  lib.EVP_get_cipherbyname("");
  lib.EVP_CIPHER_do_all_sorted($foreignCallback(note), null);
  listed = [...names].filter(findCipher).sort();
  return [...listed];
}

/** One run of a cipher. The methods that give a boolean leave no error behind. */
export class CipherContext extends Resource {
  constructor(
    readonly type: CipherType,
    readonly encrypts: boolean,
  ) {
    super(check(lib.EVP_CIPHER_CTX_new()), lib.EVP_CIPHER_CTX_free, CONTEXT_BYTES);
    if (type.mode === "wrap") lib.EVP_CIPHER_CTX_set_flags(this, ALLOW_WRAP);
    check(lib.EVP_CipherInit_ex(this, type.address, null, null, null, encrypts), "Failed to initialize cipher");
  }

  #control(control: Control, length: int, bytes?: Uint8Array): boolean {
    return (length < 2 ** (8 * INT - 1) && lib.EVP_CIPHER_CTX_ctrl(this, control, length, bytes) > 0) || quietly(false);
  }

  setIvLength(length: int): boolean {
    const { mode, ivLength } = this.type;
    return (mode === "gcm" && length === ivLength) || this.#control(Control.SetIvLength, length);
  }

  setKeyLength(length: int): boolean {
    return length === this.type.keyLength || quietly(lib.EVP_CIPHER_CTX_set_key_length(this, length)) > 0;
  }

  /** Without a tag, it sets the length of the one to come. */
  setTag(length: int, tag?: Uint8Array): boolean {
    return this.#control(Control.SetTag, length, tag);
  }

  tag(length: int): Buffer | undefined {
    const tag = allocate(length);
    return this.#control(Control.GetTag, length, tag) ? tag : undefined;
  }

  start(key: Uint8Array, iv: Uint8Array | undefined): void {
    check(
      lib.EVP_CipherInit_ex(this, null, null, key, iv?.length ? iv : null, this.encrypts),
      "Failed to initialize cipher",
    );
  }

  /** Without bytes, it announces the length of the message, as CCM needs. */
  authenticate(bytes: Uint8Array | undefined, length: int): boolean {
    return quietly(lib.EVP_CipherUpdate(this, null, new Length().bytes, bytes, length)) > 0;
  }

  /** Undefined after a failure, whose errors are left. */
  *update(input: Uint8Array): Steps<Buffer | undefined> {
    const { mode, blockSize } = this.type;
    const output = allocate(input.length + (mode === "wrap" ? WRAP_OVERHEAD : blockSize === 1 ? 0 : blockSize));
    const length = new Length();
    const status = yield slowly(lib.EVP_CipherUpdate, this, new Output(output), length, input, input.length);
    if (status <= 0) return undefined;
    return length.value === output.length ? output : (output.subarray(0, length.value) as Buffer);
  }

  /** The same. */
  finish(): Buffer | undefined {
    const [output, length] = [allocate(this.type.blockSize), new Length()];
    return lib.EVP_CipherFinal_ex(this, output, length.bytes) > 0
      ? (output.subarray(0, length.value) as Buffer)
      : undefined;
  }
}
