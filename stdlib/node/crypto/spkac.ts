// `crypto.Certificate`: the signed public key and challenge that HTML's keygen element made.
import type { Buffer } from "../buffer/buffer.ts";
import { type Resource, WORD } from "../foreign/memory.ts";
import { own, quietly } from "../openssl/errors.ts";
import { writePublicKey } from "../openssl/key-files.ts";
import { lib } from "../openssl/libcrypto.ts";
import { stringBytes } from "../openssl/names.ts";
import { Pkey } from "../openssl/pkey.ts";
import { callable, sourceBytes } from "./common.ts";

/** Undefined if it cannot be read. */
function withSpkac<Result>(
  source: unknown,
  encoding: unknown,
  action: (spkac: Resource, key: Pkey) => Result,
): Result | undefined {
  const text = sourceBytes(source, "spkac", encoding);
  const address = text.length === 0 ? 0 : quietly(lib.NETSCAPE_SPKI_b64_decode(text, text.length));
  if (address === 0) return undefined;
  return own(address, lib.NETSCAPE_SPKI_free).use((spkac) => {
    const key = quietly(lib.NETSCAPE_SPKI_get_pubkey(spkac));
    return key === 0 ? undefined : action(spkac, new Pkey(key));
  });
}

/** The signed part comes first, and has the challenge after the key. */
const challengeOf = ({ address }: Resource): Buffer =>
  stringBytes($loadForeign($loadForeign(address, WORD) + WORD, WORD));

const methods = {
  verifySpkac: (source: unknown, encoding?: string): boolean =>
    withSpkac(source, encoding, (spkac, key) => quietly(lib.NETSCAPE_SPKI_verify(spkac, key))) === 1,
  exportPublicKey: (source: unknown, encoding?: string): Buffer | string =>
    withSpkac(source, encoding, (_, key) => writePublicKey(key, { format: "pem" })) ?? "",
  exportChallenge: (source: unknown, encoding?: string): Buffer | string =>
    withSpkac(source, encoding, challengeOf) ?? "",
};

export const Certificate = Object.assign(callable(class Certificate {}), methods);
Object.assign(Certificate.prototype, methods);
