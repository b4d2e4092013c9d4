// Hashes and HMACs.
import { hmac } from "@noble/hashes/hmac.js";
import { invalidType, requireString } from "../../host/errors.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { findCodec } from "../buffer/codecs.ts";
import { dataBytes } from "../internal/data.ts";
import { invalidValue, plainError, requireIntegerIn } from "../internal/errors.ts";
import type { Callback } from "../stream.ts";
import { digestAlgorithm, findAlgorithm } from "./algorithms.ts";
import { callable, MAX_UINT32, present, updateBytes } from "./common.ts";
import { secretBytes } from "./key-object.ts";
import { LazyTransform } from "./lazy-transform.ts";

export interface HashState {
  update(bytes: Uint8Array): HashState;
  digest(): Uint8Array;
  _cloneInto(copy?: HashState): HashState;
  destroy(): void;
}

interface Options {
  outputLength?: number;
  encoding?: string;
}

function start(name: unknown, outputLength: number | undefined): HashState {
  requireString(name, "algorithm");
  if (outputLength !== undefined) requireIntegerIn(outputLength, "options.outputLength", 0, MAX_UINT32);
  const algorithm = findAlgorithm(name);
  if (algorithm === undefined) throw new Error("Digest method not supported");
  if (outputLength === undefined || outputLength === algorithm.outputLen) return algorithm.create();
  if (algorithm.canXOF) return (algorithm.create as (options: object) => HashState)({ dkLen: outputLength });
  const message = `Output length ${outputLength} is invalid for ${name}, which does not support XOF`;
  throw plainError("ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
}

let openState: (digester: Digester) => HashState;

class Digester extends LazyTransform {
  #state: HashState | undefined;
  /** Kept when the stream ends, since `digest` may still be called once. */
  #streamed: Uint8Array | undefined = undefined;

  static {
    openState = (digester) => {
      if (digester.#state !== undefined) return digester.#state;
      throw plainError("ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    };
  }

  constructor(state: HashState, options: Options | undefined) {
    super(options);
    this.#state = state;
  }

  update(data: unknown, encoding?: string): this {
    openState(this).update(updateBytes(data, encoding));
    return this;
  }

  digest(encoding?: string): Buffer | string {
    const isSpentHmac = this instanceof Hmac && this.#state === undefined;
    const digest = this.#streamed ?? (isSpentHmac ? allocate(0) : openState(this).digest());
    this.#state = this.#streamed = undefined;
    return present(digest, encoding);
  }

  override _transform(chunk: unknown, encoding: string, callback: Callback): void {
    this.update(chunk, encoding);
    callback();
  }

  override _flush(callback: Callback): void {
    if (this.#state !== undefined) this.push((this.#streamed = this.digest() as Buffer));
    callback();
  }
}

class Hash extends Digester {
  readonly #algorithm: string;

  constructor(source: string | Hash, options?: Options) {
    const algorithm = source instanceof Hash ? source.#algorithm : source;
    const fresh = start(algorithm, options?.outputLength);
    super(source instanceof Hash ? openState(source)._cloneInto(fresh) : fresh, options);
    this.#algorithm = algorithm;
  }

  copy(options?: Options): Hash {
    return new Hash(this, options);
  }
}

class Hmac extends Digester {
  constructor(algorithm: string, key: unknown, options?: Options) {
    const encoding = options?.encoding ?? undefined;
    if (encoding !== undefined) requireString(encoding, "options.encoding");
    super(hmac.create(digestAlgorithm(algorithm, "hmac"), secretBytes(key, "key", encoding)), options);
  }
}

const [CallableHash, CallableHmac] = [callable(Hash), callable(Hmac)];
export { CallableHash as Hash, CallableHmac as Hmac };

export function createHash(algorithm: string, options?: Options): Hash {
  return new Hash(algorithm, options);
}

export function createHmac(algorithm: string, key: unknown, options?: Options): Hmac {
  return new Hmac(algorithm, key, options);
}

export function hash(algorithm: string, input: unknown, options: unknown = "hex"): Buffer | string {
  requireString(algorithm, "algorithm");
  const bytes = dataBytes(input, "input");
  const given = typeof options === "string" ? { outputEncoding: options } : options;
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw invalidType("options", "of type object", options);
  const { outputEncoding = "hex", outputLength } = given as { outputEncoding?: string; outputLength?: number };
  requireString(outputEncoding, "outputEncoding");
  if (outputEncoding.toLowerCase() !== "buffer" && !findCodec(outputEncoding))
    throw invalidValue("outputEncoding", outputEncoding);
  return present(start(algorithm, outputLength).update(bytes).digest(), outputEncoding);
}
