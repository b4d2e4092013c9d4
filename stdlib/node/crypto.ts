// node:crypto.
export { crypto as webcrypto, getRandomValues } from "../web/crypto.ts";
export { scrypt, scryptSync, subtle } from "./crypto/linked.ts";
export { getHashes } from "./crypto/algorithms.ts";
export { hkdf, hkdfSync, pbkdf2, pbkdf2Sync } from "./crypto/derive.ts";
export { createHash, createHmac, Hash, hash, Hmac } from "./crypto/hash.ts";
export { createSecretKey, KeyObject, timingSafeEqual } from "./crypto/secrets.ts";
export { default, getFips } from "./crypto/module.ts";
export { randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 } from "./crypto/random.ts";
