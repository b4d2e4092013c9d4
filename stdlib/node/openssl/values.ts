// Bytes, numbers, lists and parameters, as OpenSSL holds them.
import { allocate, type Buffer, fromString } from "../buffer/buffer.ts";
import type { Argument, Foreign } from "../foreign/library.ts";
import { bytesAt, copyOutside, first, type Resource, INT, WORD } from "../foreign/memory.ts";
import { Output, type Steps } from "../foreign/steps.ts";
import { check, own, slowly } from "./errors.ts";
import { lib } from "./libcrypto.ts";

/** A BIO_ctrl: what reading gives when a memory buffer is empty. */
const SET_EOF_RETURN = 130;
const MAX_NAME = 256;

function newBio(): Resource {
  return own(lib.BIO_new(lib.BIO_s_mem()), lib.BIO_free);
}

/** Lends `action` a BIO from which the bytes can be read. */
export function reading<Result>(bytes: Uint8Array, action: (bio: Resource) => Result): Result {
  return newBio().use((bio) => {
    if (bytes.length > 0) check(lib.BIO_write(bio, bytes, bytes.length));
    lib.BIO_ctrl(bio, SET_EOF_RETURN, 0, null);
    return action(bio);
  });
}

export function drain(bio: Resource | int): Buffer {
  const bytes = allocate(lib.BIO_ctrl_pending(bio));
  if (bytes.length > 0) lib.BIO_read(bio, bytes, bytes.length);
  return bytes;
}

/** What `write` puts in a BIO. It gives OpenSSL's status. */
export function written(write: (bio: Resource) => int, fallback?: string): Buffer {
  return newBio().use((bio) => {
    check(write(bio), fallback);
    return drain(bio);
  });
}

/** For a `d2i` function: lends `action` a pointer to a pointer to the bytes. */
export function decoding(bytes: Uint8Array, action: (pointer: Argument, length: int) => int): int {
  return copyOutside(bytes).use((copy) => action(first.holding(copy.address), bytes.length));
}

/** Takes over bytes that OpenSSL has allocated. */
export function takeBytes(address: int, length: int): Buffer {
  const bytes = bytesAt(address, length);
  lib.CRYPTO_free(address, "", 0);
  return bytes;
}

/** What an `i2d` function makes of an object. */
export function encoded(encode: Foreign, object: Argument): Buffer {
  const length = check(encode(object, first.holding(0)));
  return takeBytes(first.word, length);
}

/** A `size_t` that a call on any thread may write. */
export class Length extends Output {
  constructor(value: int = 0) {
    super(new Uint8Array(WORD));
    // Every supported processor puts the low byte first.
    for (let i = 0; i < INT; i++) this.bytes[i] = value >>> (8 * i);
  }

  get value(): int {
    const { bytes } = this;
    return (bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24)) >>> 0;
  }
}

/** For the functions that take a context, room for the result and its length, and then their input. */
export function* produce(target: Foreign, context: Resource, room: int, input?: Uint8Array): Steps<Buffer> {
  const [bytes, length] = [allocate(room), new Length(room)];
  check(yield slowly(target, context, new Output(bytes), length, input, input?.length));
  return length.value === room ? bytes : copyOf(bytes.subarray(0, length.value));
}

export function copyOf(bytes: Uint8Array): Buffer {
  const copy = allocate(bytes.length);
  copy.set(bytes);
  return copy;
}

/** Big-endian. The caller owns it. */
export function newNumber(bytes: Uint8Array): int {
  return check(lib.BN_bin2bn(bytes, bytes.length, null));
}

export function ownNumber(bytes: Uint8Array): Resource {
  return own(newNumber(bytes), lib.BN_clear_free);
}

export function numberBytes(number: Argument, size: int = (lib.BN_num_bits(number) + 7) >> 3): Buffer {
  const bytes = allocate(size);
  check(lib.BN_bn2binpad(number, bytes, size) + 1);
  return bytes;
}

export function bigintBytes(value: bigint | int): Buffer {
  const digits = value.toString(16);
  return fromString(digits.length % 2 === 0 ? digits : `0${digits}`, "hex");
}

export function bigintOf(bytes: Uint8Array): bigint {
  return BigInt(`0x0${$decodeHex(bytes, 0, bytes.length)}`);
}

/** The addresses in a `STACK_OF`, which may be null. */
export function itemsOf(stack: int): int[] {
  const count = stack === 0 ? 0 : lib.OPENSSL_sk_num(stack);
  return Array.from({ length: count }, (_, index) => lib.OPENSSL_sk_value(stack, index));
}

/** Maps the items of a stack that the caller owns, and frees them all. */
export function consume<Item>(stack: int, destroy: Foreign<unknown>, convert: (item: int) => Item): Item[] {
  try {
    return itemsOf(stack).map(convert);
  } finally {
    lib.OPENSSL_sk_pop_free(stack, destroy.symbol);
  }
}

/** The text that `write` puts in a buffer, unless it fails. */
export function nameFrom(write: (room: Uint8Array, size: int) => int): string | undefined {
  const room = new Uint8Array(MAX_NAME);
  return write(room, MAX_NAME - 1) > 0 ? $decodeUtf8(room, 0, room.indexOf(0)) : undefined;
}

export function dottedName(object: int): string | undefined {
  return nameFrom((room, size) => lib.OBJ_obj2txt(room, size, object, true));
}

export type Parameters = Record<string, string | int | bigint | Uint8Array | undefined>;

/** Lends `action` an array of `OSSL_PARAM`. Until that is made, the builder only points at what it is given. */
export function withParameters<Result>(parameters: Parameters, action: (array: Resource) => Result): Result {
  const builder = own(lib.OSSL_PARAM_BLD_new(), lib.OSSL_PARAM_BLD_free);
  const held = [builder];
  const hold = (resource: Resource): Resource => held[held.push(resource) - 1];
  const text = (value: string): Resource => hold(copyOutside(fromString(`${value}\0`)));
  const push = (key: Resource, value: Parameters[string]): int => {
    if (typeof value === "string") return lib.OSSL_PARAM_BLD_push_utf8_string(builder, key, text(value), 0);
    if (typeof value === "number") return lib.OSSL_PARAM_BLD_push_int(builder, key, value);
    if (typeof value === "bigint") return lib.OSSL_PARAM_BLD_push_BN(builder, key, hold(ownNumber(bigintBytes(value))));
    return lib.OSSL_PARAM_BLD_push_octet_string(builder, key, hold(copyOutside(value!)), value!.length);
  };
  try {
    for (const [key, value] of Object.entries(parameters)) if (value !== undefined) check(push(text(key), value));
    return action(hold(own(lib.OSSL_PARAM_BLD_to_param(builder), lib.OSSL_PARAM_free)));
  } finally {
    for (const resource of held) resource.release();
  }
}
