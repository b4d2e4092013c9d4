// Public and private keys, and the many forms in which a function takes one.
import { invalidType, requireString } from "../../host/errors.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { invalidValue, requireObject, typeError } from "../internal/errors.ts";
import { Curve } from "../openssl/curves.ts";
import { curveKey, type Jwk, octetCurveOf, readJwk } from "../openssl/jwk.ts";
import { readAnyKey, readPrivateKey } from "../openssl/key-files.ts";
import { type KeyDetails, keyFromBytes, type Pkey, postQuantumKey } from "../openssl/pkey.ts";
import { postQuantumName } from "../openssl/post-quantum.ts";
import { BYTE_SOURCES, sourceBytes } from "./common.ts";
import { inputEncoding, keyWriter, type KeyWriter, requireRawFormat } from "./key-encodings.ts";
import { asKeyObject, KEY_SOURCES, KeyObject, materialOf, wrongKeyType } from "./key-object.ts";

export const pkeyOf = (key: KeyObject): Pkey => materialOf(key) as Pkey;

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType(): string | undefined {
    return pkeyOf(this).type;
  }

  get asymmetricKeyDetails(): KeyDetails {
    return pkeyOf(this).details();
  }

  export(options: unknown): ReturnType<KeyWriter> {
    requireObject(options, "options");
    const key = pkeyOf(this);
    return keyWriter(options as Indexable, {
      isPrivate: this.type === "private",
      keyType: key.type,
      prefix: "options",
    })(key);
  }
}

/** It may hold a private key, of which it gives out only the public part. */
export class PublicKeyObject extends AsymmetricKeyObject {
  constructor(key: Pkey) {
    super("public", key);
  }
}

export class PrivateKeyObject extends AsymmetricKeyObject {
  constructor(key: Pkey) {
    super("private", key);
  }
}

/** OpenSSL's name for what each format holds. */
const RAW_PARTS = new Map<unknown, string>([
  ["raw-public", "pub"],
  ["raw-private", "priv"],
  ["raw-seed", "seed"],
]);

function readRawCurveKey(namedCurve: unknown, bytes: Uint8Array, isPrivate: boolean): Pkey | undefined {
  requireString(namedCurve, "key.namedCurve");
  return isPrivate ? curveKey(new Curve(namedCurve), undefined, bytes) : curveKey(new Curve(namedCurve), bytes);
}

function readRaw({ key, format, asymmetricKeyType: type, namedCurve }: Indexable): Pkey {
  const bytes = bytesOf(key);
  if (!bytes) throw invalidType("key.key", "an instance of ArrayBuffer, Buffer, TypedArray, or DataView", key);
  requireString(type, "key.asymmetricKeyType");
  if (type !== "ec" && !octetCurveOf(type) && !postQuantumName(type)) throw invalidValue("key.asymmetricKeyType", type);
  requireRawFormat(format, type);
  const isPrivate = format !== "raw-public";
  if (octetCurveOf(type)) return keyFromBytes(type, bytes, isPrivate);
  const read =
    type === "ec" ? readRawCurveKey(namedCurve, bytes, isPrivate) : postQuantumKey(type, RAW_PARTS.get(format)!, bytes);
  if (!read) throw typeError("ERR_INVALID_ARG_VALUE", "Invalid key data");
  return read;
}

/** Creating a key takes fewer forms than using one. */
function readKey(given: unknown, isPrivate: boolean, isCreating: boolean): Pkey {
  const isBare = typeof given !== "object" || given === null || !!bytesOf(given) || !!asKeyObject(given);
  const options = (isBare ? { key: given } : given) as Indexable;
  const { key, format } = options;
  const name = isBare ? "key" : "key.key";
  const object = isPrivate && isCreating ? undefined : asKeyObject(key);
  if (object) {
    if (object.type === "private" || (object.type === "public" && !isPrivate && !isCreating)) return pkeyOf(object);
    throw wrongKeyType(object, isPrivate || isCreating ? "private" : "private or public");
  }
  if (format === "jwk") {
    requireObject(key, name);
    return readJwk(key as Jwk, isPrivate);
  }
  if (RAW_PARTS.has(format) && !(isPrivate && format === "raw-public")) return readRaw(options);
  if (typeof key !== "string" && !bytesOf(key))
    throw invalidType(name, isPrivate && isCreating ? BYTE_SOURCES : KEY_SOURCES, key);
  const bytes = sourceBytes(key, "key", options.encoding);
  return isPrivate
    ? readPrivateKey(bytes, inputEncoding(options, true))
    : readAnyKey(bytes, inputEncoding(options, undefined));
}

export const privateKeyFrom = (given: unknown): Pkey => readKey(given, true, false);
export const publicKeyFrom = (given: unknown): Pkey => readKey(given, false, false);

export function createPrivateKey(key: unknown): KeyObject {
  return new PrivateKeyObject(readKey(key, true, true));
}

export function createPublicKey(key: unknown): KeyObject {
  return new PublicKeyObject(readKey(key, false, true));
}
