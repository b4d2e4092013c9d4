// `crypto.createMac`: any of OpenSSL's message authentication codes.
import { invalidType, requireString } from "../../host/errors.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { findCodec } from "../buffer/codecs.ts";
import type { Resource } from "../foreign/memory.ts";
import { integerIn, invalidValue, plainError, requireObject, typeError } from "../internal/errors.ts";
import { check, opensslError, operationFailed, own, quietly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { type Parameters, withParameters } from "../openssl/values.ts";
import type { Callback } from "../stream.ts";
import { MAX_UINT32, present, updateBytes } from "./common.ts";
import { KeyObject, secretBytes } from "./key-object.ts";
import { LazyTransform } from "./lazy-transform.ts";

const NAMES = "blake2bmac blake2smac cmac gmac hmac kmac-128 kmac-256 kmac128 kmac256 poly1305 siphash".split(" ");
const BYTE_TYPES = "ArrayBuffer, Buffer, TypedArray";

function toName(value: unknown, name: string): string {
  requireString(value, name);
  if (value === "" || value.includes("\0"))
    throw invalidValue(name, value, "must be non-empty and contain no NUL bytes");
  return value;
}

function toBytes(value: unknown, name: string): Uint8Array {
  const bytes = bytesOf(value);
  if (!bytes) throw invalidType(name, `an instance of ${BYTE_TYPES}, or DataView`, value);
  return bytes;
}

/** Each option, with OpenSSL's name for it. */
const OPTIONS: [option: string, parameter: string, convert: (value: unknown, name: string) => Parameters[string]][] = [
  ["digest", "digest", toName],
  ["cipher", "cipher", toName],
  ["iv", "iv", toBytes],
  ["customization", "custom", toBytes],
  ["salt", "salt", toBytes],
  ["outputLength", "size", (value, name) => BigInt(integerIn(value, name, 0, MAX_UINT32))],
];

function refusal(option: string, problem: string): Error {
  return typeError("ERR_INVALID_ARG_VALUE", `The property 'options.${option}' ${problem}`);
}

/** OpenSSL would pass over a parameter that the algorithm does not have. */
function readParameters(context: Resource, algorithm: string, options: Indexable): Parameters {
  const settable = lib.EVP_MAC_CTX_settable_params(context);
  const takes = (parameter: string): boolean => lib.OSSL_PARAM_locate_const(settable, parameter) !== 0;
  const parameters: Parameters = {};
  for (const [option, parameter, convert] of OPTIONS) {
    const value = options[option];
    if (value !== undefined) parameters[parameter] = convert(value, `options.${option}`);
    if (value !== undefined && !takes(parameter)) throw refusal(option, `is not supported by MAC ${algorithm}`);
  }
  const title = algorithm.toUpperCase();
  for (const needed of ["digest", "cipher"])
    if (takes(needed) && parameters[needed] === undefined) throw refusal(needed, `is required for ${title}`);
  if (takes("iv") && !(parameters.iv as Uint8Array | undefined)?.length)
    throw refusal("iv", `must be non-empty for ${title}`);
  return parameters;
}

function findMac(name: string): Resource | undefined {
  const address = quietly(lib.EVP_MAC_fetch(null, name, null));
  return address === 0 ? undefined : own(address, lib.EVP_MAC_free);
}

function start(givenAlgorithm: unknown, key: unknown, options: unknown = {}): Resource {
  const algorithm = toName(givenAlgorithm, "algorithm");
  requireObject(options, "options");
  if (!bytesOf(key) && !(key instanceof KeyObject))
    throw invalidType("key", `an instance of ${BYTE_TYPES}, DataView, or KeyObject`, key);
  const mac = findMac(algorithm);
  if (!mac) throw typeError("ERR_CRYPTO_INVALID_MAC", `Invalid MAC: ${algorithm}`);
  const context = own(mac.use(lib.EVP_MAC_CTX_new), lib.EVP_MAC_CTX_free);
  const parameters = readParameters(context, algorithm, options as Indexable);
  const secret = secretBytes(key, "key");
  if (withParameters(parameters, (array) => lib.EVP_MAC_init(context, secret, secret.length, array)) !== 1) {
    const error = opensslError();
    throw error.code ? error : operationFailed("Failed to initialize MAC");
  }
  if (parameters.size !== undefined && Number(parameters.size) !== lib.EVP_MAC_CTX_get_mac_size(context))
    throw refusal("outputLength", `was not honored by MAC ${algorithm}`);
  return context;
}

function checkEncoding(encoding: unknown, name: string): void {
  if (encoding === undefined || encoding === "buffer") return;
  requireString(encoding, name);
  if (!findCodec(encoding)) throw invalidValue(name, encoding);
}

class Mac extends LazyTransform {
  readonly #context: Resource;

  constructor(algorithm: unknown, key: unknown, options?: object) {
    const context = start(algorithm, key, options);
    super(options);
    this.#context = context;
  }

  #openContext(): Resource {
    if (this.#context.address === 0) throw plainError("ERR_CRYPTO_MAC_FINALIZED", "MAC already finalized");
    return this.#context;
  }

  update(data: unknown, encoding?: string): this {
    const context = this.#openContext();
    if (typeof data === "string") checkEncoding(encoding, "inputEncoding");
    const bytes = updateBytes(data, encoding);
    check(lib.EVP_MAC_update(context, bytes, bytes.length));
    return this;
  }

  final(encoding?: string): Buffer | string {
    const context = this.#openContext();
    checkEncoding(encoding, "outputEncoding");
    const code = allocate(lib.EVP_MAC_CTX_get_mac_size(context));
    context.use(() => code.length === 0 || check(lib.EVP_MAC_final(context, code, null, code.length)));
    return present(code, encoding);
  }

  override _transform(chunk: unknown, encoding: string, callback: Callback): void {
    this.update(chunk, encoding);
    callback();
  }

  override _flush(callback: Callback): void {
    this.push(this.final() as Buffer);
    callback();
  }
}

export function createMac(algorithm: unknown, key: unknown, options?: object): Mac {
  return new Mac(algorithm, key, options);
}

export function getMacs(): string[] {
  return NAMES.filter((name) => findMac(name)?.use(() => true));
}
