// The object that `require("node:crypto")` gives.
import { crypto as webcrypto, getRandomValues } from "../../web/crypto.ts";
import { getHashes } from "./algorithms.ts";
import { hkdf, hkdfSync, pbkdf2, pbkdf2Sync } from "./derive.ts";
import * as hash from "./hash.ts";
import * as linked from "./linked.ts";
import * as random from "./random.ts";
import { createSecretKey, KeyObject, timingSafeEqual } from "./secrets.ts";

export const getFips = (): number => 0;

export default {
  ...hash,
  hkdf,
  hkdfSync,
  pbkdf2,
  pbkdf2Sync,
  ...linked,
  pseudoRandomBytes: random.randomBytes,
  ...random,
  createSecretKey,
  getFips,
  getHashes,
  getRandomValues,
  KeyObject,
  timingSafeEqual,
  webcrypto,
};
