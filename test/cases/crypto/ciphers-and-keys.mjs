// node:crypto against known answers, and through each form of key. Random keys are checked by round trips.
import crypto from "node:crypto";
import { promisify } from "node:util";

const fault = (action) => (async () => action())().then(() => "accepted", (error) => `${error.name} ${error.code}`);
const bytes = (length, fill) => Buffer.alloc(length, fill);
const message = Buffer.from("a message that is longer than one block");

for (const name of ["rmd160", "RSA-SHA512/256", "sha2-224", "blake2b512", "sm3"])
  console.log(name, crypto.hash(name, message).slice(0, 16), crypto.createHmac(name, "key").update(message).digest("hex").slice(0, 16));
console.log(crypto.hash("sha256", bytes(100_001, 7)), crypto.createHash("shake128", { outputLength: 1 }).copy({ outputLength: 3 }).digest("hex"));
for (const name of ["md5", "sha256", "sha512", "sha3-256"]) {
  // Pieces of each length, so that they meet the blocks' ends in each way.
  const pieces = crypto.createHash(name);
  for (let length = 0; length < 300; length++) pieces.update(bytes(length, length)).update(pieces.copy().digest().subarray(0, length % 3));
  console.log(pieces.digest("base64"));
}
console.log(crypto.scryptSync("a", "b", 8, { N: 16 }), await promisify(crypto.scrypt)("a", "b", 8, { cost: 16 }), crypto.pbkdf2Sync("a", "b", 3, 8, "sha512"));
console.log(await fault(() => crypto.scryptSync("a", "b", 8, { N: 2, cost: 2 })), await fault(() => crypto.randomUUID({ disableEntropyCache: 1 })));

for (const [name, ivLength, options] of [["aes-128-cbc", 16], ["aes-256-ctr", 16], ["aes-256-gcm", 12], ["aes-128-ccm", 12, { authTagLength: 8 }], ["aes-128-ocb", 12, { authTagLength: 12 }], ["chacha20-poly1305", 12]]) {
  const [key, iv] = [bytes(crypto.getCipherInfo(name).keyLength, 1), bytes(ivLength, 2)];
  const isSealed = ivLength === 12;
  const cipher = crypto.createCipheriv(name, key, iv, options);
  if (isSealed) cipher.setAAD(iv, { plaintextLength: message.length });
  const sealed = Buffer.concat([cipher.update(message), cipher.final()]);
  const open = (text) => {
    const decipher = crypto.createDecipheriv(name, crypto.createSecretKey(key), iv, options);
    if (isSealed) decipher.setAuthTag(cipher.getAuthTag()).setAAD(iv, { plaintextLength: text.length });
    return decipher.update(text, undefined, "utf8") + decipher.final("utf8");
  };
  console.log(name, sealed.toString("base64"), open(sealed), await fault(() => open(sealed.map((byte) => byte ^ 1))));
}
console.log(await fault(() => crypto.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).setAuthTag(bytes(4))), await fault(() => crypto.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).final()));
console.log(await fault(() => crypto.createCipheriv("aes-128-cbc", bytes(15), bytes(16))), await fault(() => crypto.createCipheriv("aes-128-cbc", bytes(16), null)), crypto.getCiphers().includes("aes-256-gcm"));

for (const [type, options, digest] of [["rsa", { modulusLength: 1024 }, "sha256"], ["ec", { namedCurve: "P-384" }, "sha384"], ["ed25519", {}, null]]) {
  const { publicKey, privateKey } = await promisify(crypto.generateKeyPair)(type, options);
  const forms = [{ format: "pem", type: "pkcs8" }, { format: "der", type: "pkcs8", cipher: "aes-128-cbc", passphrase: "secret" }, { format: "jwk" }];
  const copies = forms.map((form) => crypto.createPrivateKey({ ...form, key: privateKey.export(form) }).equals(privateKey));
  const signature = await promisify(crypto.sign)(digest, message, privateKey);
  const pem = publicKey.export({ format: "pem", type: "spki" });
  console.log(type, publicKey.asymmetricKeyDetails, copies, Object.keys(publicKey.export({ format: "jwk" })).sort(), crypto.verify(digest, message, pem, signature), crypto.verify(digest, bytes(1), pem, signature));
  console.log(await fault(() => crypto.sign(digest, message, publicKey)), await fault(() => crypto.createPrivateKey(pem)));
  if (!digest) continue;
  const settings = { dsaEncoding: "ieee-p1363", padding: crypto.constants.RSA_PKCS1_PSS_PADDING };
  const streamed = crypto.createSign(digest).update(message).sign({ key: privateKey, ...settings });
  console.log(streamed.length, crypto.verify(digest, message, { key: pem, ...settings }, streamed), crypto.createVerify(digest).update(message).verify(pem, signature));
  const oaep = { oaepHash: "sha256", oaepLabel: bytes(3, 1) };
  if (type === "rsa") console.log(`${crypto.privateDecrypt({ key: privateKey, ...oaep }, crypto.publicEncrypt({ key: pem, ...oaep }, message))}`);
}

const [left, right] = [1, 2].map(() => crypto.generateKeyPairSync("x25519"));
console.log(crypto.diffieHellman({ ...left, publicKey: right.publicKey }).equals(crypto.diffieHellman({ ...right, publicKey: left.publicKey })));
for (const create of [() => crypto.createECDH("secp256k1"), () => crypto.getDiffieHellman("modp2")]) {
  const [one, two] = [create(), create()];
  const [first, second] = [one.generateKeys(), two.generateKeys()];
  console.log(one.computeSecret(second).equals(two.computeSecret(first)), await fault(() => one.computeSecret(bytes(1, 1))));
}
console.log(crypto.checkPrimeSync(crypto.generatePrimeSync(64, { bigint: true })), await promisify(crypto.checkPrime)(91n));

const { subtle } = crypto;
const hex = (buffer) => Buffer.from(buffer).toString("hex");
const base = await subtle.importKey("raw", message, "PBKDF2", false, ["deriveKey"]);
for (const params of [{ name: "AES-GCM", iv: bytes(12), tagLength: 96 }, { name: "AES-CBC", iv: bytes(16) }, { name: "AES-CTR", counter: bytes(16, 255), length: 2 }]) {
  const key = await subtle.deriveKey({ name: "PBKDF2", hash: "SHA-256", salt: bytes(8), iterations: 2 }, base, { name: params.name, length: 128 }, true, ["decrypt", "encrypt"]);
  const sealed = await subtle.encrypt(params, key, message);
  console.log(hex(sealed), `${Buffer.from(await subtle.decrypt(params, key, sealed))}`, await subtle.exportKey("jwk", key));
  console.log(await fault(() => subtle.decrypt(params, key, sealed.slice(1))), await fault(() => subtle.wrapKey("raw", key, key, params)));
}
for (const params of [{ name: "RSA-PSS", modulusLength: 1024, publicExponent: new Uint8Array([1, 0, 1]), hash: "SHA-256", saltLength: 20 }, { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" }, { name: "Ed25519" }]) {
  const pair = await subtle.generateKey(params, false, ["sign", "verify"]);
  const key = await subtle.importKey("spki", await subtle.exportKey("spki", pair.publicKey), params, true, ["verify"]);
  const signature = await subtle.sign(params, pair.privateKey, message);
  console.log(key.algorithm, await subtle.verify(params, key, signature, message), await subtle.verify(params, key, signature, bytes(1)), await fault(() => subtle.exportKey("pkcs8", pair.privateKey)));
}
const neutral = Buffer.concat([bytes(1, 1), bytes(63, 0)]);
const degenerate = await subtle.importKey("raw", neutral.subarray(0, 32), "Ed25519", true, ["verify"]);
console.log(await subtle.verify("Ed25519", degenerate, neutral, message), crypto.verify(null, message, crypto.KeyObject.from(degenerate), neutral));
console.log(hex(await subtle.digest("SHA-384", bytes(70_000, 3))).slice(0, 32));
