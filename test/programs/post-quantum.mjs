// Round trips with the keys that OpenSSL has from version 3.5. It prints whether it has them, then each outcome.
import crypto from "node:crypto";

const { subtle } = crypto;
const message = Buffer.from("message");
const same = (one, other) => Buffer.from(one).equals(Buffer.from(other));

function signsWith(type) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync(type);
  const key = crypto.createPrivateKey({ format: "jwk", key: privateKey.export({ format: "jwk" }) });
  const signature = crypto.sign(null, message, { key, context: message });
  const verifies = (context) => crypto.verify(null, message, { key: publicKey, context }, signature);
  return verifies(message) && !verifies(undefined);
}

function encapsulates() {
  const { publicKey, privateKey } = crypto.generateKeyPairSync("ml-kem-768");
  const { sharedKey, ciphertext } = crypto.encapsulate(publicKey.export({ format: "pem", type: "spki" }));
  return same(crypto.decapsulate(privateKey.export({ format: "pem", type: "pkcs8" }), ciphertext), sharedKey);
}

async function copyOf(key, format) {
  return subtle.importKey(format, await subtle.exportKey(format, key), key.algorithm, true, key.usages);
}

async function subtleSigns() {
  const { publicKey, privateKey } = await subtle.generateKey("ML-DSA-44", true, ["sign", "verify"]);
  const signature = await subtle.sign("ML-DSA-44", await copyOf(privateKey, "raw-seed"), message);
  return subtle.verify("ML-DSA-44", await copyOf(publicKey, "jwk"), signature, message);
}

async function subtleEncapsulates() {
  const name = "ML-KEM-512";
  const { publicKey, privateKey } = await subtle.generateKey(name, true, ["encapsulateKey", "decapsulateBits"]);
  const sent = await subtle.encapsulateKey(name, await copyOf(publicKey, "raw-public"), "AES-GCM", true, ["encrypt"]);
  const received = await subtle.decapsulateBits(name, await copyOf(privateKey, "pkcs8"), sent.ciphertext);
  return same(received, await subtle.exportKey("raw", sent.sharedKey));
}

console.log(process.versions.openssl, SubtleCrypto.supports("generateKey", "ML-KEM-512"));
const trials = [
  () => signsWith("ml-dsa-65"),
  () => signsWith("slh-dsa-sha2-128f"),
  encapsulates,
  subtleSigns,
  subtleEncapsulates,
];
for (const trial of trials) console.log(await (async () => trial())().catch((error) => error.code));
