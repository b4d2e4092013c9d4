// A key or a certificate on its way to another thread.
import { CryptoKey, type KeySlots, newCryptoKey, slotsOf } from "../../web/subtle/crypto-key.ts";
import { createPrivateKey, createPublicKey } from "../crypto/asymmetric-keys.ts";
import { createSecretKey, KeyObject } from "../crypto/key-object.ts";
import { X509Certificate } from "../crypto/x509.ts";

type Packed = [type: string, contents: unknown];

interface Exportable {
  export(options?: object): Uint8Array | string;
}

export function pack(object: object): Packed | undefined {
  if (object instanceof CryptoKey) return ["web", { ...slotsOf(object) }];
  if (object instanceof X509Certificate) return ["certificate", object.toString()];
  if (!(object instanceof KeyObject)) return undefined;
  const key = object as unknown as Exportable;
  if (object.type === "secret") return ["secret", new Uint8Array(key.export() as Uint8Array)];
  return [object.type, key.export({ type: object.type === "public" ? "spki" : "pkcs8", format: "pem" })];
}

export function unpack([type, contents]: Packed): object {
  if (type === "web") return newCryptoKey(contents as KeySlots);
  if (type === "certificate") return new X509Certificate(contents);
  if (type === "secret") return createSecretKey(contents);
  return type === "public" ? createPublicKey(contents) : createPrivateKey(contents);
}
