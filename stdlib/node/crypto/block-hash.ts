// The hash functions, over compression functions in C, with the interface that @noble/hashes builds HMAC and the
// key derivations on. Its own versions of these run at a hundredth of the speed that programs expect.
import type { CHash } from "@noble/hashes/utils.js";
import { encodeText } from "../buffer/bytes.ts";
import { codecFor } from "../buffer/codecs.ts";

/** As in runtime/buffer/hashes.c. */
enum Compression {
  Md5,
  Ripemd160,
  Sha1,
  Sha256,
  Sha512,
  Keccak,
}

const KECCAK_BYTES = 200;

/** What follows the message, in SHA-3's padding. */
enum Suffix {
  Sha3 = 0x06,
  Shake = 0x1f,
}

interface Design {
  readonly compression: Compression;
  readonly blockLen: int;
  readonly start: Uint8Array;
  readonly suffix?: Suffix;
}

class BlockHash {
  readonly blockLen: int;
  readonly outputLen: int;
  readonly #design: Design;
  /** The state, and then the tail: the bytes that do not fill a block yet, with room for the padding after them. */
  readonly #memory: Uint8Array;
  readonly #tailStart: int;
  #length: int = 0;

  constructor(design: Design, outputLen: int) {
    this.blockLen = design.blockLen;
    this.outputLen = outputLen;
    this.#design = design;
    this.#tailStart = design.start.length;
    this.#memory = new Uint8Array(this.#tailStart + 2 * design.blockLen);
    $copyBetween(this.#memory, 0, design.start, 0, this.#tailStart);
  }

  #compress(bytes: Uint8Array, from: int, to: int): void {
    $hashBlocks(this.#design.compression, this.blockLen, this.#memory, bytes, from, to);
  }

  #compressTail(count: int): void {
    this.#compress(this.#memory, this.#tailStart, this.#tailStart + count);
  }

  update(bytes: Uint8Array): this {
    const { blockLen } = this;
    const held = this.#length % blockLen;
    const count = $viewLength(bytes);
    const from = Math.min((blockLen - held) % blockLen, count);
    this.#length += count;
    $copyBetween(this.#memory, this.#tailStart + held, bytes, 0, from);
    if (held + count < blockLen && held > 0) return this;
    if (held > 0) this.#compressTail(blockLen);
    const to = count - (this.#length % blockLen);
    this.#compress(bytes, from, to);
    $copyBetween(this.#memory, this.#tailStart, bytes, to, count - to);
    return this;
  }

  digestInto(output: Uint8Array): void {
    const { blockLen } = this;
    const held = this.#length % blockLen;
    const memory = this.#memory.fill(0, this.#tailStart + held);
    memory[this.#tailStart + held] = this.#design.suffix ?? 0x80;
    if (this.#design.suffix) return this.#squeeze(output);
    const count = held + 1 + blockLen / 8 > blockLen ? 2 * blockLen : blockLen;
    const end = this.#tailStart + count;
    for (let bits = 8 * this.#length, i = 0; bits > 0; bits = Math.floor(bits / 256), i++)
      memory[this.#design.compression <= Compression.Ripemd160 ? end - 8 + i : end - 1 - i] = bits % 256;
    this.#compressTail(count);
    $copyBetween(output, 0, memory, 0, this.outputLen);
  }

  #squeeze(output: Uint8Array): void {
    const { blockLen } = this;
    this.#memory[this.#tailStart + blockLen - 1] |= 0x80;
    for (let done = 0; done < this.outputLen; done += blockLen) {
      this.#compressTail(blockLen);
      this.#memory.fill(0, this.#tailStart);
      $copyBetween(output, done, this.#memory, 0, Math.min(blockLen, this.outputLen - done));
    }
  }

  digest(): Uint8Array {
    const output = new Uint8Array(this.outputLen);
    this.digestInto(output);
    return output;
  }

  _cloneInto(copy = new BlockHash(this.#design, this.outputLen)): BlockHash {
    copy.#memory.set(this.#memory);
    copy.#length = this.#length;
    return copy;
  }

  clone(): BlockHash {
    return this._cloneInto();
  }

  destroy(): void {
    this.#memory.fill(0);
  }
}

function algorithm(design: Design, outputLen: int): CHash {
  const create = (options?: { dkLen: int }): BlockHash => new BlockHash(design, options?.dkLen ?? outputLen);
  const whole = (bytes: Uint8Array): Uint8Array => create().update(bytes).digest();
  const canXOF = design.suffix === Suffix.Shake;
  return Object.assign(whole, { create, outputLen, blockLen: design.blockLen, canXOF }) as unknown as CHash;
}

function chained(compression: Compression, outputLen: int, start: Uint8Array | string): CHash {
  const state = typeof start === "string" ? encodeText(start, codecFor("hex")) : start;
  return algorithm({ compression, blockLen: compression === Compression.Sha512 ? 128 : 64, start: state }, outputLen);
}

function sponge(bits: int, suffix: Suffix): CHash {
  const [blockLen, start] = [KECCAK_BYTES - bits / 4, new Uint8Array(KECCAK_BYTES)];
  return algorithm({ compression: Compression.Keccak, blockLen, start, suffix }, bits / 8);
}

const SHA512_START =
  "6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1" +
  "510e527fade682d19b05688c2b3e6c1f1f83d9abfb41bd6b5be0cd19137e2179";

/** SHA-512/t starts from a hash of its own name. */
function shortenedSha512(bits: int): CHash {
  const start = encodeText(SHA512_START, codecFor("hex")).map((byte) => byte ^ 0xa5);
  const name = encodeText(`SHA-512/${bits}`, codecFor("utf8"));
  return chained(Compression.Sha512, bits / 8, chained(Compression.Sha512, 64, start)(name));
}

export const blockHashes = {
  md5: chained(Compression.Md5, 16, "0123456789abcdeffedcba9876543210"),
  ripemd160: chained(Compression.Ripemd160, 20, "0123456789abcdeffedcba9876543210f0e1d2c3"),
  sha1: chained(Compression.Sha1, 20, "67452301efcdab8998badcfe10325476c3d2e1f0"),
  sha224: chained(Compression.Sha256, 28, "c1059ed8367cd5073070dd17f70e5939ffc00b316858151164f98fa7befa4fa4"),
  sha256: chained(Compression.Sha256, 32, "6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd19"),
  sha384: chained(
    Compression.Sha512,
    48,
    "cbbb9d5dc1059ed8629a292a367cd5079159015a3070dd17152fecd8f70e5939" +
      "67332667ffc00b318eb44a8768581511db0c2e0d64f98fa747b5481dbefa4fa4",
  ),
  sha512: chained(Compression.Sha512, 64, SHA512_START),
  "sha512-224": shortenedSha512(224),
  "sha512-256": shortenedSha512(256),
  "sha3-224": sponge(224, Suffix.Sha3),
  "sha3-256": sponge(256, Suffix.Sha3),
  "sha3-384": sponge(384, Suffix.Sha3),
  "sha3-512": sponge(512, Suffix.Sha3),
  shake128: sponge(128, Suffix.Shake),
  shake256: sponge(256, Suffix.Shake),
};
