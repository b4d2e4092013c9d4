// Key encapsulation: a fresh secret, and a ciphertext from which only the private key recovers it.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import type { Foreign } from "../foreign/library.ts";
import { first, type Resource, second } from "../foreign/memory.ts";
import { Output, runNow, type Steps } from "../foreign/steps.ts";
import { operationFailed, quietly, slowly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import type { Pkey } from "../openssl/pkey.ts";
import { copyOf, Length, withParameters } from "../openssl/values.ts";
import { privateKeyFrom, publicKeyFrom } from "./asymmetric-keys.ts";
import { callBack, sourceBytes } from "./common.ts";

interface Encapsulation {
  sharedKey: Buffer;
  ciphertext: Buffer;
}

function ensure(status: int, operation: string): void {
  if (quietly(status) <= 0) throw operationFailed(`${operation} failed`);
}

/** Before version 3.5, OpenSSL has to be told the one scheme that each older type of key has. */
function begin(key: Pkey, context: Resource, initialize: Foreign): int {
  const operation = key.type === "rsa" ? "RSASVE" : key.type?.startsWith("ml-kem") ? undefined : "DHKEM";
  return withParameters({ operation }, (parameters) => initialize(context, parameters));
}

export function* encapsulation(key: Pkey): Steps<Encapsulation> {
  const context = key.context();
  try {
    ensure(begin(key, context, lib.EVP_PKEY_encapsulate_init), "Encapsulation");
    ensure(lib.EVP_PKEY_encapsulate(context, null, first.holding(0), null, second.holding(0)), "Encapsulation");
    const [ciphertext, sharedKey] = [first.word, second.word].map(allocate);
    const outputs = [ciphertext, sharedKey].flatMap((bytes) => [new Output(bytes), new Length(bytes.length)]);
    ensure(yield slowly(lib.EVP_PKEY_encapsulate, context, ...outputs), "Encapsulation");
    return { sharedKey, ciphertext };
  } finally {
    context.release();
  }
}

export function* decapsulation(key: Pkey, ciphertext: Uint8Array): Steps<Buffer> {
  const context = key.context();
  try {
    ensure(begin(key, context, lib.EVP_PKEY_decapsulate_init), "Decapsulation");
    ensure(lib.EVP_PKEY_decapsulate(context, null, first.holding(0), ciphertext, ciphertext.length), "Decapsulation");
    const [room, length] = [allocate(first.word), new Length(first.word)];
    const call = slowly(lib.EVP_PKEY_decapsulate, context, new Output(room), length, ciphertext, ciphertext.length);
    ensure(yield call, "Decapsulation");
    return copyOf(room.subarray(0, length.value));
  } finally {
    context.release();
  }
}

export function encapsulate(key: unknown, callback?: unknown): Encapsulation | void {
  const steps = encapsulation(publicKeyFrom(key));
  return callback === undefined ? runNow(steps) : callBack(steps, callback);
}

export function decapsulate(key: unknown, ciphertext: unknown, callback?: unknown): Buffer | void {
  const steps = decapsulation(privateKeyFrom(key), sourceBytes(ciphertext, "ciphertext"));
  return callback === undefined ? runNow(steps) : callBack(steps, callback);
}
