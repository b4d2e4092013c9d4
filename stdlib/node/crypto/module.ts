// The object that `require("node:crypto")` gives.
import { crypto as webcrypto, getRandomValues, subtle } from "../../web/crypto.ts";
import { getHashes } from "./algorithms.ts";
import * as derive from "./derive.ts";
import * as hash from "./hash.ts";
import * as missing from "./missing.ts";
import * as random from "./random.ts";
import { createSecretKey, KeyObject, timingSafeEqual } from "./secrets.ts";

export const getFips = (): number => 0;

export default {
  ...hash,
  ...derive,
  ...random,
  ...missing,
  createSecretKey,
  getFips,
  getHashes,
  getRandomValues,
  KeyObject,
  subtle,
  timingSafeEqual,
  webcrypto,
};
