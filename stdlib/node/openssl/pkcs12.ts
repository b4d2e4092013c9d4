// Archives of a key and its certificates (PKCS #12).
import { first, type Resource, second, Slot } from "../foreign/memory.ts";
import { plainError } from "../internal/errors.ts";
import { Certificate } from "./certificate.ts";
import { type OpensslError, opensslError, own, quietly } from "./errors.ts";
import { lib } from "./libcrypto.ts";
import { Pkey } from "./pkey.ts";
import { consume, reading } from "./values.ts";

const third = new Slot();

export interface Archive {
  readonly key: Pkey | undefined;
  /** The key's. */
  readonly certificate: Certificate | undefined;
  readonly others: Certificate[];
}

/** `passphrase` ends in a zero. `failure` makes what is thrown of OpenSSL's error. */
export function readArchive(
  bytes: Uint8Array,
  passphrase: Uint8Array | undefined,
  failure: (error: OpensslError, isArchive: boolean) => Error,
): Archive {
  const archive = reading(bytes, (bio) => lib.d2i_PKCS12_bio(bio, null));
  const parse = (parsed: Resource): int =>
    lib.PKCS12_parse(parsed, passphrase, first.holding(0), second.holding(0), third.holding(0));
  if (archive === 0 || own(archive, lib.PKCS12_free).use(parse) !== 1) {
    const error = opensslError();
    const isUnsupported = [error.reason, ...(error.opensslErrorStack ?? [])].some((each) =>
      each?.endsWith("unsupported"),
    );
    throw isUnsupported
      ? plainError("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported PKCS12 PFX data")
      : failure(error, archive !== 0);
  }
  const [key, certificate, others] = [first.word, second.word, third.word];
  return quietly({
    key: key === 0 ? undefined : new Pkey(key),
    certificate: certificate === 0 ? undefined : new Certificate(certificate),
    others: consume(others, lib.X509_free, Certificate.shared),
  });
}
