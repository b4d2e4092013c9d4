// Argon2, message authentication codes, key encapsulation, PKCS #12, and what `crypto.subtle` says that it supports.
import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import { promisify } from "node:util";
import { certify } from "./tls/certificates.mjs";

const fault = (action) => (async () => action())().then(() => "accepted", (error) => `${error.name} ${error.code}`);
const bytes = (length, fill) => Buffer.alloc(length, fill);
const hex = (buffer) => Buffer.from(buffer).toString("hex");
const { subtle } = crypto;

// The inputs of RFC 9106.
const cost = { nonce: bytes(16, 2), associatedData: bytes(12, 4), parallelism: 4, memory: 32, passes: 3 };
const settings = { ...cost, message: bytes(32, 1), secret: bytes(8, 3), tagLength: 32 };
for (const name of ["Argon2d", "Argon2i", "Argon2id"]) {
  const key = await subtle.importKey("raw-secret", settings.message, name, false, ["deriveBits"]);
  const tags = [crypto.argon2Sync(name.toLowerCase(), settings), await promisify(crypto.argon2)(name.toLowerCase(), settings), await subtle.deriveBits({ name, ...cost, secretValue: settings.secret }, key, 256)];
  console.log(name, new Set(tags.map(hex)));
}
for (const change of [{ memory: 31 }, { nonce: "short" }, { passes: undefined }]) console.log(await fault(() => crypto.argon2Sync("argon2id", { ...settings, ...change })));

for (const [name, options] of [["hmac", { digest: "sha256" }], ["cmac", { cipher: "aes-256-cbc" }], ["gmac", { cipher: "aes-256-gcm", iv: bytes(12) }], ["poly1305"], ["kmac128", { customization: bytes(3, 1), outputLength: 20 }]]) {
  const mac = crypto.createMac(name, bytes(32, 7), options).update("one").update(bytes(40, 2));
  console.log(name, crypto.getMacs().includes(name), mac.final("hex"), await fault(() => mac.update("more")));
}
for (const [name, options] of [["hmac"], ["poly1305", { digest: "sha1" }], ["unheard-of"]]) console.log(await fault(() => crypto.createMac(name, bytes(32), options)));

const { publicKey, privateKey } = crypto.generateKeyPairSync("rsa", { modulusLength: 1024 });
for (const { sharedKey, ciphertext } of [crypto.encapsulate(publicKey), await promisify(crypto.encapsulate)(publicKey)])
  console.log(sharedKey.length, ciphertext.length, (await promisify(crypto.decapsulate)(privateKey, ciphertext)).equals(sharedKey), await fault(() => crypto.decapsulate(privateKey, bytes(3))));
console.log(await fault(() => crypto.encapsulate(crypto.generateKeyPairSync("ed25519").publicKey)));

const { key, cert } = certify("owner");
const pack = 'file=$(mktemp) && cat >"$file" && openssl pkcs12 -export -in "$file" -passout pass:secret; rm "$file"';
const archive = execFileSync("sh", ["-c", pack], { input: key + cert });
const contents = crypto.parsePKCS12(archive, { passphrase: "secret" });
console.log(contents.certificate.subject, contents.certificate.checkPrivateKey(contents.privateKey), contents.additionalCertificates);
console.log(await fault(() => crypto.parsePKCS12(archive, { passphrase: "wrong" })), await fault(() => crypto.parsePKCS12(bytes(9))));

const hkdf = { name: "HKDF", hash: "SHA-256", salt: bytes(0), info: bytes(0) };
for (const [operation, ...questions] of [
  ["encrypt", [{ name: "AES-CBC", iv: bytes(16) }], [{ name: "AES-CBC", iv: bytes(15) }], ["RSA-OAEP"], ["AES-KW"]],
  ["sign", ["Ed25519"], ["HMAC"], ["ECDSA"], ["SHA-1"]],
  ["generateKey", [{ name: "ECDH", namedCurve: "P-256" }], [{ name: "ECDH", namedCurve: "P-1" }], [{ name: "AES-GCM", length: 100 }]],
  ["deriveBits", [hkdf, 8], [hkdf, 7], [hkdf]],
  ["deriveKey", [hkdf, { name: "AES-GCM", length: 128 }], [hkdf, "HKDF"]],
  ["wrapKey", ["AES-KW", "HMAC"], ["AES-KW", "PBKDF2"], ["AES-KW"]],
  ["getPublicKey", ["ECDSA"], ["HMAC"]],
  ["nothing", ["HMAC"]],
])
  console.log(operation, ...questions.map((question) => SubtleCrypto.supports(operation, ...question)));
