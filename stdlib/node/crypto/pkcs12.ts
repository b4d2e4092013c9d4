// `crypto.parsePKCS12`.
import { invalidType } from "../../host/errors.ts";
import { bytesOf, joinBytes } from "../buffer/bytes.ts";
import { invalidValue, requireObject } from "../internal/errors.ts";
import { operationFailed } from "../openssl/errors.ts";
import { readArchive } from "../openssl/pkcs12.ts";
import { PrivateKeyObject } from "./asymmetric-keys.ts";
import { sourceBytes } from "./common.ts";
import { X509Certificate } from "./x509.ts";

function terminated(passphrase: unknown): Uint8Array {
  const bytes = sourceBytes(passphrase, "options.passphrase");
  if (bytes.includes(0)) throw invalidValue("options.passphrase", passphrase, "must not contain null bytes");
  return joinBytes(bytes, new Uint8Array(1));
}

export function parsePKCS12(bundle: unknown, options: unknown = {}): object {
  if (!bytesOf(bundle))
    throw invalidType("bundle", "an instance of ArrayBuffer, TypedArray, DataView, or Buffer", bundle);
  requireObject(options, "options");
  const { passphrase } = options as Indexable;
  const secret = passphrase === undefined ? undefined : terminated(passphrase);
  const { key, certificate, others } = readArchive(sourceBytes(bundle, "bundle"), secret, (error, isArchive) =>
    isArchive ? error : operationFailed("Input is not a valid PKCS#12 structure"),
  );
  return {
    privateKey: key ? new PrivateKeyObject(key) : null,
    certificate: certificate ? new X509Certificate(certificate) : null,
    additionalCertificates: others.map((other) => new X509Certificate(other)),
  };
}
