// The object that `require("node:crypto")` gives.
import { lazyPart } from "../../es/module/parts.ts";
import { crypto as webcrypto, getRandomValues } from "../../web/crypto.ts";
import { curveNames as getCurves } from "../openssl/curves.ts";
import { getHashes } from "./algorithms.ts";
import { createPrivateKey, createPublicKey } from "./asymmetric-keys.ts";
import * as cipher from "./cipher.ts";
import { constants } from "./constants.ts";
import { hkdf, hkdfSync, pbkdf2, pbkdf2Sync } from "./derive.ts";
import * as agreement from "./diffie-hellman.ts";
import { decapsulate, encapsulate } from "./encapsulation.ts";
import { getFips, secureHeapUsed, setFips } from "./facts.ts";
import * as generate from "./generate.ts";
import * as hash from "./hash.ts";
import { createSecretKey, KeyObject, timingSafeEqual } from "./key-object.ts";
import * as linked from "./linked.ts";
import { createMac, getMacs } from "./mac.ts";
import { parsePKCS12 } from "./pkcs12.ts";
import * as random from "./random.ts";
import * as signature from "./signature.ts";
import { Certificate } from "./spkac.ts";
import { X509Certificate } from "./x509.ts";

const { groupPrime: _, ...diffieHellman } = agreement;

const crypto = {
  ...cipher,
  ...diffieHellman,
  ...generate,
  ...hash,
  ...linked,
  ...random,
  ...signature,
  Certificate,
  constants,
  createMac,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  decapsulate,
  encapsulate,
  getCurves,
  getFips,
  getHashes,
  getMacs,
  getRandomValues,
  hkdf,
  hkdfSync,
  KeyObject,
  parsePKCS12,
  pbkdf2,
  pbkdf2Sync,
  secureHeapUsed,
  // Code that is loaded at run time may be the first to want it.
  get subtle(): unknown {
    return lazyPart(".subtle");
  },
  setFips,
  timingSafeEqual,
  webcrypto,
  X509Certificate,
};

for (const name of ["prng", "pseudoRandomBytes", "rng"])
  Object.defineProperty(crypto, name, { value: random.randomBytes, writable: true, configurable: true });

Object.defineProperty(crypto, "fips", { get: getFips, set: setFips });

export default crypto;
