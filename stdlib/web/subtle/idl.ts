// Converting arguments as Web IDL says. `subject` starts each message.
import { type Bytes, bytesOf } from "../../node/buffer/bytes.ts";
import { typeError } from "../../node/internal/errors.ts";
import { isCryptoKey, type KeySlots, slotsOf } from "./crypto-key.ts";

export const USAGES = [
  "encrypt",
  "decrypt",
  "sign",
  "verify",
  "deriveKey",
  "deriveBits",
  "wrapKey",
  "unwrapKey",
  "encapsulateKey",
  "encapsulateBits",
  "decapsulateKey",
  "decapsulateBits",
];
const FORMATS = ["raw", "raw-public", "raw-seed", "raw-secret", "raw-private", "pkcs8", "spki", "jwk"];
const JWK_STRINGS = [
  "kty",
  "use",
  "alg",
  "crv",
  "x",
  "y",
  "d",
  "n",
  "e",
  "p",
  "q",
  "dp",
  "dq",
  "qi",
  "k",
  "pub",
  "priv",
];

export const isObjectLike = (value: unknown): value is Indexable => Object(value) === value;

export function toBytes(value: unknown, subject: string): Bytes {
  const bytes = bytesOf(value);
  if (bytes) return bytes;
  throw typeError(
    "ERR_INVALID_ARG_TYPE",
    `${subject} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`,
  );
}

export function toKey(value: unknown, subject: string): KeySlots {
  if (isCryptoKey(value)) return slotsOf(value);
  throw typeError("ERR_INVALID_ARG_TYPE", `${subject} is not of type CryptoKey.`);
}

export function toUnsigned(value: unknown, bits: int, subject: string): int {
  const number = Math.trunc(+(value as number)) + 0;
  if (!Number.isFinite(number)) throw typeError("ERR_INVALID_ARG_TYPE", `${subject} is not a finite number.`);
  if (number >= 0 && number < 2 ** bits) return number;
  throw typeError("ERR_OUT_OF_RANGE", `${subject} is outside the expected range of 0 to ${2 ** bits - 1}.`);
}

function toEnum(value: unknown, type: string, choices: readonly string[], subject: string): string {
  if (choices.includes(`${value}`)) return `${value}`;
  throw typeError("ERR_INVALID_ARG_VALUE", `${subject} '${value}' is not a valid enum value of type ${type}.`);
}

export function toFormat(value: unknown, subject: string): string {
  return toEnum(value, "KeyFormat", FORMATS, subject);
}

function toSequence(value: unknown, subject: string): unknown[] {
  if (isObjectLike(value) && typeof value[Symbol.iterator] === "function") return [...(value as unknown as unknown[])];
  throw typeError("ERR_INVALID_ARG_TYPE", `${subject} can not be converted to sequence.`);
}

/** Each once, in the standard's order. */
export function toUsages(value: unknown, subject: string): string[] {
  const given = toSequence(value, subject).map((usage, index) =>
    toEnum(usage, "KeyUsage", USAGES, `${subject}[${index}]`),
  );
  return USAGES.filter((usage) => given.includes(usage));
}

export function toJwk(value: unknown, subject: string): Indexable {
  if (value === undefined || value === null) return {};
  if (!isObjectLike(value)) throw typeError("ERR_INVALID_ARG_TYPE", `${subject} cannot be converted to a dictionary`);
  const jwk: Indexable = {};
  for (const name of JWK_STRINGS) if (value[name] !== undefined) jwk[name] = `${value[name]}`;
  if (value.key_ops !== undefined) jwk.key_ops = toSequence(value.key_ops, subject).map(String);
  if (value.ext !== undefined) jwk.ext = !!value.ext;
  return jwk;
}
