// Symmetric ciphers.
import { invalidType, outOfRange, requireString } from "../../host/errors.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { codecFor } from "../buffer/codecs.ts";
import { runNow } from "../foreign/steps.ts";
import {
  invalidValue,
  plainError,
  rangeError,
  requireIntegerIn,
  requireObject,
  typeError,
} from "../internal/errors.ts";
import { CipherContext, type CipherType, findCipher } from "../openssl/ciphers.ts";
import { clearErrors, opensslError } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { copyOf } from "../openssl/values.ts";
import type { Callback } from "../stream.ts";
import { StringDecoder } from "../string_decoder.ts";
import { callable, MAX_INT32, MAX_UINT32, sourceBytes, updateBytes } from "./common.ts";
import { unknownCipher } from "./key-encodings.ts";
import { secretBytes } from "./key-object.ts";
import { LazyTransform } from "./lazy-transform.ts";

export { cipherNames as getCiphers } from "../openssl/ciphers.ts";

const FULL_TAG = 16;
const GCM_TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];
/** CCM shares this many bytes between the nonce and the message's length. */
const CCM_FIELD_BYTES = 15;
const UNAUTHENTICATED = "Unsupported state or unable to authenticate data";

interface Options {
  authTagLength?: unknown;
  plaintextLength?: unknown;
  encoding?: string;
}

const invalidState = (operation?: string): Error =>
  plainError("ERR_CRYPTO_INVALID_STATE", operation ? `Invalid state for operation ${operation}` : "Invalid state");
const invalidIv = (): Error => typeError("ERR_CRYPTO_INVALID_IV", "Invalid initialization vector");
const invalidTag = (length: int): Error =>
  typeError("ERR_CRYPTO_INVALID_AUTH_TAG", `Invalid authentication tag length: ${length}`);

function lengthOption(options: Options | undefined, name: "authTagLength" | "plaintextLength"): int | undefined {
  const value = options?.[name] ?? undefined;
  if (value !== undefined && (value as int) >>> 0 !== value) throw invalidValue(`options.${name}`, value);
  return value as int | undefined;
}

function encodingOption(options: Options | undefined): string | undefined {
  const encoding = options?.encoding ?? undefined;
  if (encoding !== undefined) requireString(encoding, "options.encoding");
  return encoding;
}

/** Gives the tag's length. */
function prepareAuthentication(context: CipherContext, name: string, ivLength: int, given: int | undefined): int {
  const { mode } = context.type;
  if (!context.setIvLength(ivLength)) throw invalidIv();
  if (given === undefined && (mode === "ccm" || mode === "ocb"))
    throw typeError("ERR_CRYPTO_INVALID_AUTH_TAG", `authTagLength required for ${name}`);
  const length = given ?? FULL_TAG;
  if (!(mode === "gcm" ? GCM_TAG_LENGTHS.includes(length) : context.setTag(length))) throw invalidTag(length);
  return length;
}

function acceptsIv({ isAuthenticated, mode, ivLength }: CipherType, length: int): boolean {
  return isAuthenticated ? length > 0 && (mode !== "stream" || length <= ivLength) : length === ivLength;
}

class Cipher extends LazyTransform {
  readonly #context: CipherContext;
  readonly #tagLength: int = 0;
  readonly #maxLength: int = MAX_INT32;
  /** The one that was set, or once encrypting is over, the one that was made. */
  #tag: Uint8Array | undefined = undefined;
  /** CCM checks the tag as it decrypts, but the failure is reported at the end. */
  #isForged = false;
  #hasData = false;
  #decoder: StringDecoder | undefined = undefined;
  #decoderCodec: unknown = undefined;

  constructor(encrypts: boolean, name: unknown, key: unknown, iv: unknown, options: Options | undefined) {
    super(options);
    requireString(name, "cipher");
    const keyBytes = secretBytes(key, "key", encodingOption(options));
    const ivBytes = iv === null ? allocate(0) : sourceBytes(iv, "iv");
    const tagLength = lengthOption(options, "authTagLength");
    const type = findCipher(name);
    if (!type) throw unknownCipher();
    if (!acceptsIv(type, ivBytes.length)) throw invalidIv();
    const context = (this.#context = new CipherContext(type, encrypts));
    if (type.isAuthenticated) this.#tagLength = prepareAuthentication(context, name, ivBytes.length, tagLength);
    if (type.mode === "ccm") this.#maxLength = Math.min(256 ** (CCM_FIELD_BYTES - ivBytes.length) - 1, MAX_INT32);
    if (!context.setKeyLength(keyBytes.length)) throw rangeError("ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length");
    context.start(keyBytes, ivBytes);
  }

  get #isOver(): boolean {
    return this.#context.address === 0;
  }

  #checkLength(length: int): void {
    if (length <= this.#maxLength) return;
    if (this.#context.type.mode !== "ccm") throw outOfRange("data", `at most ${MAX_INT32} bytes long`, length);
    throw rangeError("ERR_CRYPTO_INVALID_MESSAGELEN", "Invalid message length");
  }

  #process(input: Uint8Array): Buffer {
    const failure = "Trying to add data in unsupported state";
    if (this.#isOver) throw new Error(failure);
    this.#checkLength(input.length);
    this.#hasData = true;
    const output = runNow(this.#context.update(input));
    if (output) return output;
    if (this.#context.encrypts || this.#context.type.mode !== "ccm") throw opensslError(failure);
    clearErrors();
    this.#isForged = true;
    return allocate(0);
  }

  #finish(): Buffer {
    if (this.#isOver) throw invalidState();
    return this.#context.use((context) => {
      const { isAuthenticated, mode } = context.type;
      if (isAuthenticated && !context.encrypts) {
        if (mode === "ccm" && !this.#hasData) this.#process(allocate(0));
        if (!this.#tag || this.#isForged) throw new Error(UNAUTHENTICATED);
        if (mode === "ccm") return allocate(0);
      }
      const output = context.finish();
      if (!output) throw opensslError(isAuthenticated ? UNAUTHENTICATED : "Unsupported state");
      if (!isAuthenticated || !context.encrypts) return output;
      this.#tag = context.tag(this.#tagLength);
      if (!this.#tag) throw new Error(UNAUTHENTICATED);
      return output;
    });
  }

  #decoderFor(encoding: string): StringDecoder {
    const codec = codecFor(encoding);
    if ((this.#decoderCodec ??= codec) !== codec) throw plainError("ERR_INTERNAL_ASSERTION", "Cannot change encoding");
    return (this.#decoder ??= new StringDecoder(encoding));
  }

  update(data: unknown, inputEncoding?: string, outputEncoding?: string): Buffer | string {
    const output = this.#process(updateBytes(data, inputEncoding));
    return outputEncoding && outputEncoding !== "buffer" ? this.#decoderFor(outputEncoding).write(output) : output;
  }

  final(outputEncoding?: string): Buffer | string {
    const output = this.#finish();
    return outputEncoding && outputEncoding !== "buffer" ? this.#decoderFor(outputEncoding).end(output) : output;
  }

  setAutoPadding(isEnabled?: unknown): this {
    if (this.#isOver || lib.EVP_CIPHER_CTX_set_padding(this.#context, !!isEnabled) <= 0)
      throw invalidState("setAutoPadding");
    return this;
  }

  setAAD(data: unknown, options?: Options): this {
    const length = lengthOption(options, "plaintextLength");
    const bytes = sourceBytes(data, "aadbuf", encodingOption(options));
    const context = this.#context;
    if (this.#isOver || !context.type.isAuthenticated) throw invalidState("setAAD");
    if (context.type.mode === "ccm") {
      if (length === undefined)
        throw typeError("ERR_MISSING_ARGS", "options.plaintextLength required for CCM mode with AAD");
      this.#checkLength(length);
      if (!context.authenticate(undefined, length)) throw invalidState("setAAD");
    }
    if (!context.authenticate(bytes, bytes.length)) throw invalidState("setAAD");
    return this;
  }

  static takeTag(cipher: Cipher): Buffer {
    if (!cipher.#isOver || !cipher.#tag) throw invalidState("getAuthTag");
    return copyOf(cipher.#tag);
  }

  static giveTag(cipher: Cipher, tag: Uint8Array): void {
    if (cipher.#isOver || !cipher.#context.type.isAuthenticated || cipher.#tag) throw invalidState("setAuthTag");
    if (tag.length !== cipher.#tagLength) throw invalidTag(tag.length);
    if (!cipher.#context.setTag(tag.length, tag)) throw invalidState("setAuthTag");
    cipher.#tag = tag;
  }

  override _transform(chunk: unknown, encoding: string, callback: Callback): void {
    this.push(this.#process(updateBytes(chunk, encoding)));
    callback();
  }

  override _flush(callback: Callback): void {
    try {
      this.push(this.#finish());
    } catch (error) {
      return callback(error as Error);
    }
    callback();
  }
}

export const Cipheriv = callable(
  class Cipheriv extends Cipher {
    constructor(name: unknown, key: unknown, iv: unknown, options?: Options) {
      super(true, name, key, iv, options);
    }

    getAuthTag(): Buffer {
      return Cipher.takeTag(this);
    }
  },
);

export const Decipheriv = callable(
  class Decipheriv extends Cipher {
    constructor(name: unknown, key: unknown, iv: unknown, options?: Options) {
      super(false, name, key, iv, options);
    }

    setAuthTag(tag: unknown, encoding?: string): this {
      Cipher.giveTag(this, sourceBytes(tag, "buffer", encoding));
      return this;
    }
  },
);

export const createCipheriv = (name: unknown, key: unknown, iv: unknown, options?: Options): Cipher =>
  new Cipheriv(name, key, iv, options);
export const createDecipheriv = (name: unknown, key: unknown, iv: unknown, options?: Options): Cipher =>
  new Decipheriv(name, key, iv, options);

export function getCipherInfo(nameOrNid: unknown, options: unknown = {}): object | undefined {
  if (typeof nameOrNid === "number") requireIntegerIn(nameOrNid, "nameOrNid", -MAX_INT32 - 1, MAX_INT32);
  else if (typeof nameOrNid !== "string") throw invalidType("nameOrNid", "one of type string or number", nameOrNid);
  requireObject(options, "options");
  const wanted = options as { keyLength?: int; ivLength?: int };
  for (const name of ["keyLength", "ivLength"] as const)
    if (wanted[name] !== undefined) requireIntegerIn(wanted[name], `options.${name}`, 0, MAX_UINT32);
  const type = findCipher(typeof nameOrNid === "string" ? nameOrNid : (lib.OBJ_nid2sn(nameOrNid) ?? ""));
  clearErrors();
  if (!type) return undefined;
  const { mode, name, nid, blockSize } = type;
  const { keyLength = type.keyLength, ivLength = type.ivLength } = wanted;
  const fitsIv = (context: CipherContext): boolean =>
    ivLength === type.ivLength || (type.isAuthenticated && context.setIvLength(ivLength));
  if (!new CipherContext(type, true).use((context) => context.setKeyLength(keyLength) && fitsIv(context)))
    return undefined;
  return {
    __proto__: null,
    mode,
    name,
    nid,
    keyLength,
    ...(mode !== "stream" && { blockSize }),
    ...(ivLength > 0 && { ivLength }),
  };
}
