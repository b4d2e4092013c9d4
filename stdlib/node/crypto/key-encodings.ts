// The options that say how an asymmetric key is written.
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { invalidValue, plainError } from "../internal/errors.ts";
import { type CipherType, findCipher } from "../openssl/ciphers.ts";
import { PointForm } from "../openssl/curves.ts";
import { type Jwk, octetCurveOf, rawPrivateKey, rawPublicKey, writeJwk } from "../openssl/jwk.ts";
import { type KeyEncoding, type KeyStructure, writePrivateKey, writePublicKey } from "../openssl/key-files.ts";
import type { Pkey } from "../openssl/pkey.ts";
import { hasSeed, postQuantumName } from "../openssl/post-quantum.ts";
import { sourceBytes } from "./common.ts";

export type KeyWriter = (key: Pkey) => Buffer | string | Jwk;

/** What is being read or written. An input that may be either kind of key has no `isPrivate`. */
interface Subject {
  readonly isPrivate?: boolean;
  readonly keyType?: string;
  readonly prefix: string;
}

function incompatible(encoding: string, reason: string): Error {
  return plainError("ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", `The selected key encoding ${encoding} ${reason}.`);
}

export function unknownCipher(): Error {
  return plainError("ERR_CRYPTO_UNKNOWN_CIPHER", "Unknown cipher");
}

function structureOption(type: unknown, { isPrivate, keyType, prefix }: Subject): KeyStructure {
  const isKnown =
    type === "pkcs1" ||
    (type === "spki" ? isPrivate !== true : (type === "pkcs8" || type === "sec1") && isPrivate !== false);
  if (!isKnown) throw invalidValue(`${prefix}.type`, type);
  if (type === "pkcs1" && (keyType ?? "rsa") !== "rsa") throw incompatible(type, "can only be used for RSA keys");
  if (type === "sec1" && (keyType ?? "ec") !== "ec") throw incompatible(type, "can only be used for EC keys");
  return type as KeyStructure;
}

function passphraseOption({ passphrase, encoding }: Indexable, prefix: string): Uint8Array {
  if (typeof passphrase !== "string" && !bytesOf(passphrase)) throw invalidValue(`${prefix}.passphrase`, passphrase);
  return sourceBytes(passphrase, "key.passphrase", encoding);
}

export function inputEncoding(options: Indexable, isPrivate: true | undefined): KeyEncoding {
  const { format = "pem", type, passphrase } = options;
  if (format !== "pem" && format !== "der") throw invalidValue("options.format", format);
  return {
    format,
    type: type === undefined && format === "pem" ? undefined : structureOption(type, { isPrivate, prefix: "options" }),
    passphrase: passphrase === undefined ? undefined : passphraseOption(options, "options"),
  };
}

function cipherOption({ cipher, passphrase, format, type }: Indexable, prefix: string): CipherType | undefined {
  if (cipher === undefined || cipher === null) {
    if (passphrase !== undefined) throw invalidValue(`${prefix}.cipher`, cipher);
    return undefined;
  }
  if (typeof cipher !== "string") throw invalidValue(`${prefix}.cipher`, cipher);
  if (format === "der" && type !== "pkcs8") throw incompatible(`${type}`, "does not support encryption");
  const found = findCipher(cipher);
  if (!found) throw unknownCipher();
  return found;
}

export function requireRawFormat(format: unknown, keyType: string | undefined): void {
  const hasRawForms = keyType === "ec" || octetCurveOf(keyType) || postQuantumName(keyType);
  const formats = ["raw-public", hasSeed(keyType) ? "raw-seed" : "raw-private"];
  if (hasRawForms && formats.includes(format as string)) return;
  throw plainError(
    "ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS",
    "The selected key encoding is incompatible with the key type",
  );
}

function rawWriter({ format, type }: Indexable, { isPrivate, keyType, prefix }: Subject): KeyWriter {
  requireRawFormat(format, keyType);
  if (isPrivate) return rawPrivateKey;
  if (type !== undefined && type !== "compressed" && type !== "uncompressed")
    throw invalidValue(`${prefix}.type`, type);
  return (key) => rawPublicKey(key, type === "compressed" ? PointForm.Compressed : PointForm.Uncompressed);
}

export function keyWriter(options: Indexable, subject: Subject): KeyWriter {
  const { isPrivate = false, prefix } = subject;
  const { format } = options;
  const isRaw = isPrivate ? format === "raw-private" || format === "raw-seed" : format === "raw-public";
  if (format === "jwk" || isRaw) {
    if (isPrivate && (options.passphrase ?? options.cipher) !== undefined)
      throw incompatible(`${format}`, "does not support encryption");
    return format === "jwk" ? (key) => writeJwk(key, isPrivate) : rawWriter(options, subject);
  }
  if (format !== "pem" && format !== "der") throw invalidValue(`${prefix}.format`, format);
  const type = structureOption(options.type, subject);
  const cipher = isPrivate ? cipherOption(options, prefix) : undefined;
  const encoding: KeyEncoding = {
    format,
    type,
    cipher,
    passphrase: cipher && new Uint8Array(passphraseOption(options, prefix)),
  };
  return (key) => {
    const bytes = (isPrivate ? writePrivateKey : writePublicKey)(key, encoding);
    return format === "pem" ? bytes.toString() : bytes;
  };
}
