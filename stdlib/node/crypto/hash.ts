// Hashes and HMACs.
import { hmac } from "@noble/hashes/hmac.js";
import { requireString } from "../../host/errors.ts";
import { allocate, type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { findCodec } from "../buffer/codecs.ts";
import { dataBytes } from "../internal/data.ts";
import { invalidValue, plainError, requireIntegerIn } from "../internal/errors.ts";
import { type Callback, Transform } from "../stream.ts";
import { digestAlgorithm, findAlgorithm } from "./algorithms.ts";
import { secretBytes } from "./secrets.ts";

interface State {
  update(bytes: Uint8Array): State;
  digest(): Uint8Array;
  clone(): State;
}

interface Options {
  outputLength?: number;
  encoding?: string;
}

function start(name: unknown, outputLength: number | undefined): State {
  requireString(name, "algorithm");
  const algorithm = findAlgorithm(name);
  if (algorithm === undefined) throw new Error("Digest method not supported");
  if (outputLength === undefined || outputLength === algorithm.outputLen) return algorithm.create();
  requireIntegerIn(outputLength, "options.outputLength", 0, 0xffffffff);
  if (algorithm.canXOF) return (algorithm.create as (options: object) => State)({ dkLen: outputLength });
  const message = `Output length ${outputLength} is invalid for ${name}, which does not support XOF`;
  throw plainError("ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
}

/** An encoding that is not known gives the bytes. */
function present(digest: Uint8Array, encoding: unknown): Buffer | string {
  const codec = encoding ? findCodec(encoding) : undefined;
  return codec === undefined ? viewAsBuffer(digest) : codec.decode(digest, 0, digest.length);
}

let openState: (digester: Digester) => State;

class Digester extends Transform {
  #state: State | undefined;
  /** Kept when the stream ends, since `digest` may still be called once. */
  #streamed: Uint8Array | undefined = undefined;

  static {
    openState = (digester) => {
      if (digester.#state !== undefined) return digester.#state;
      throw plainError("ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    };
  }

  constructor(state: State, options: Options | undefined) {
    super(options);
    this.#state = state;
  }

  update(data: unknown, encoding?: string): this {
    openState(this).update(dataBytes(data, "data", encoding));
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

export class Hash extends Digester {
  constructor(algorithm: string | Hash, options?: Options) {
    super(algorithm instanceof Hash ? openState(algorithm).clone() : start(algorithm, options?.outputLength), options);
  }

  copy(options?: Options): Hash {
    return new Hash(this, options);
  }
}

export class Hmac extends Digester {
  constructor(algorithm: string, key: unknown, options?: Options) {
    super(hmac.create(digestAlgorithm(algorithm, "hmac"), secretBytes(key, "key", options?.encoding)), options);
  }
}

export function createHash(algorithm: string, options?: Options): Hash {
  return new Hash(algorithm, options);
}

export function createHmac(algorithm: string, key: unknown, options?: Options): Hmac {
  return new Hmac(algorithm, key, options);
}

export function hash(
  algorithm: string,
  input: unknown,
  options?: string | { outputEncoding?: string; outputLength?: number },
): Buffer | string {
  const { outputEncoding = "hex", outputLength } = typeof options === "object" ? options : { outputEncoding: options };
  if (outputEncoding !== "buffer" && !findCodec(outputEncoding)) throw invalidValue("outputEncoding", outputEncoding);
  return present(start(algorithm, outputLength).update(dataBytes(input, "input")).digest(), outputEncoding);
}
