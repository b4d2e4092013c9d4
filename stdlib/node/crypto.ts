// node:crypto.
export { crypto as webcrypto, getRandomValues, subtle } from "../web/crypto.ts";
export { getHashes } from "./crypto/algorithms.ts";
export { hkdf, hkdfSync, pbkdf2, pbkdf2Sync } from "./crypto/derive.ts";
export { createHash, createHmac, Hash, hash, Hmac } from "./crypto/hash.ts";
export { createSecretKey, KeyObject, timingSafeEqual } from "./crypto/secrets.ts";
export { Cipheriv, Decipheriv, DiffieHellman, ECDH, Sign, Verify, X509Certificate } from "./crypto/missing.ts";
export { checkPrime, checkPrimeSync, createCipheriv, createDecipheriv } from "./crypto/missing.ts";
export { createDiffieHellman, createECDH, createPrivateKey, createPublicKey, createSign } from "./crypto/missing.ts";
export { createVerify, diffieHellman, generateKey, generateKeyPair, generateKeyPairSync } from "./crypto/missing.ts";
export { generateKeySync, generatePrime, generatePrimeSync, getCiphers, getCurves } from "./crypto/missing.ts";
export { getDiffieHellman, privateDecrypt, privateEncrypt, publicDecrypt, publicEncrypt } from "./crypto/missing.ts";
export { scrypt, scryptSync, sign, verify } from "./crypto/missing.ts";
export { default, getFips } from "./crypto/module.ts";
export { randomBytes, randomFill, randomFillSync, randomInt, randomUUID } from "./crypto/random.ts";
