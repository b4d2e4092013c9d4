// Keys in PEM and DER.
import type { Buffer } from "../buffer/buffer.ts";
import type { Argument } from "../foreign/library.ts";
import { first, type Resource, second } from "../foreign/memory.ts";
import { typeError } from "../internal/errors.ts";
import type { CipherType } from "./ciphers.ts";
import { clearErrors, own, quietly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { Pkey } from "./pkey.ts";
import { decoding, reading, takeBytes, written } from "./values.ts";

export type KeyStructure = "pkcs1" | "spki" | "pkcs8" | "sec1";

export interface KeyEncoding {
  readonly format: "pem" | "der";
  /** PEM that is read says this itself. */
  readonly type?: KeyStructure;
  readonly cipher?: CipherType;
  readonly passphrase?: Uint8Array;
}

const RSA = 6;
const EC = 408;
const DER_INTEGER = 2;

let offered: Uint8Array | undefined;
let asker: int = 0;

function givePassphrase(room: int, size: int): int {
  if (offered === undefined || offered.length > (size | 0)) return -1;
  $copyToForeign(room, offered);
  return offered.length;
}

/** Lends `action` a callback that gives the passphrase. Without one, OpenSSL would ask on the terminal. */
export function withPassphrase<Result>(passphrase: Uint8Array | undefined, action: (callback: int) => Result): Result {
  offered = passphrase;
  try {
    return action((asker ||= $foreignCallback(givePassphrase)));
  } finally {
    offered = undefined;
  }
}

/** What is inside the outer sequence. */
function contentsOf(der: Uint8Array): Uint8Array {
  return der.subarray(der[1] & 0x80 ? 2 + (der[1] & 0x7f) : 2);
}

/** A private key starts with its version, 0 or 1, and a public one with the modulus. */
function isPrivatePkcs1(der: Uint8Array): boolean {
  const [tag, length, version] = contentsOf(der);
  return tag === DER_INTEGER && length === 1 && version <= 1;
}

function readPkcs8(der: Uint8Array, passphrase: Uint8Array | undefined): int {
  const [tag] = contentsOf(der);
  if (tag === DER_INTEGER || tag === undefined) {
    const info = reading(der, (bio) => lib.d2i_PKCS8_PRIV_KEY_INFO_bio(bio, null));
    return info && own(info, lib.PKCS8_PRIV_KEY_INFO_free).use(lib.EVP_PKCS82PKEY);
  }
  if (passphrase === undefined) throw typeError("ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key");
  return withPassphrase(passphrase, (ask) => reading(der, (bio) => lib.d2i_PKCS8PrivateKey_bio(bio, null, ask, null)));
}

function keyAt(address: int, fallback: string): Pkey {
  return quietly(new Pkey(address, fallback));
}

export function readPrivateKey(bytes: Uint8Array, { format, type, passphrase }: KeyEncoding): Pkey {
  clearErrors();
  const read = (): int => {
    if (format === "pem")
      return withPassphrase(passphrase, (ask) =>
        reading(bytes, (bio) => lib.PEM_read_bio_PrivateKey(bio, null, ask, null)),
      );
    if (type === "pkcs8") return readPkcs8(bytes, passphrase);
    return decoding(bytes, (pointer, length) => lib.d2i_PrivateKey(type === "sec1" ? EC : RSA, null, pointer, length));
  };
  return keyAt(read(), "Failed to read private key");
}

/** The DER in the first block of PEM with this label. */
function findBlock(pem: Uint8Array, label: string): Buffer | undefined {
  const read = (ask: int): int =>
    reading(pem, (bio) => lib.PEM_bytes_read_bio(first, second, null, label, bio, ask, null));
  return quietly(withPassphrase(undefined, read)) === 1 ? takeBytes(first.word, second.word) : undefined;
}

const readSpki = (der: Uint8Array): int => decoding(der, (pointer, length) => lib.d2i_PUBKEY(null, pointer, length));
const readRsaPublic = (der: Uint8Array): int =>
  decoding(der, (pointer, length) => lib.d2i_PublicKey(RSA, null, pointer, length));

function readCertified(der: Uint8Array): int {
  const certificate = reading(der, (bio) => lib.d2i_X509_bio(bio, null));
  return certificate && own(certificate, lib.X509_free).use(lib.X509_get_pubkey);
}

const PUBLIC_BLOCKS = { "PUBLIC KEY": readSpki, "RSA PUBLIC KEY": readRsaPublic, CERTIFICATE: readCertified };

/** A private key has a public one in it, and so has a certificate. */
export function readAnyKey(bytes: Uint8Array, encoding: KeyEncoding): Pkey {
  clearErrors();
  const failure = "Failed to read asymmetric key";
  if (encoding.format === "pem") {
    for (const [label, read] of Object.entries(PUBLIC_BLOCKS)) {
      const der = findBlock(bytes, label);
      if (der) return keyAt(read(der), failure);
    }
  } else if (encoding.type === "spki") return keyAt(readSpki(bytes), failure);
  else if (encoding.type === "pkcs1" && !isPrivatePkcs1(bytes)) return keyAt(readRsaPublic(bytes), failure);
  return readPrivateKey(bytes, encoding);
}

export function writePublicKey(key: Pkey, { format, type }: KeyEncoding): Buffer {
  const write = (bio: Resource): int => {
    if (type !== "pkcs1") return (format === "pem" ? lib.PEM_write_bio_PUBKEY : lib.i2d_PUBKEY_bio)(bio, key);
    return (format === "pem" ? lib.PEM_write_bio_RSAPublicKey : lib.i2d_RSAPublicKey_bio)(
      bio,
      lib.EVP_PKEY_get0_RSA(key),
    );
  };
  return written(write, "Failed to encode public key");
}

export function writePrivateKey(key: Pkey, { format, type, cipher, passphrase }: KeyEncoding): Buffer {
  const protection: Argument[] = [cipher?.address, passphrase, passphrase?.length, null, null];
  const write = (bio: Resource): int => {
    if (type === "pkcs8")
      return (format === "pem" ? lib.PEM_write_bio_PKCS8PrivateKey : lib.i2d_PKCS8PrivateKey_bio)(
        bio,
        key,
        ...protection,
      );
    return format === "pem"
      ? lib.PEM_write_bio_PrivateKey_traditional(bio, key, ...protection)
      : lib.i2d_PrivateKey_bio(bio, key);
  };
  return written(write, "Failed to encode private key");
}
