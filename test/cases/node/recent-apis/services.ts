import { createHash, createHmac, pbkdf2Sync, scryptSync } from "node:crypto";
import { lookup } from "node:dns/promises";
import { Agent } from "node:https";
import { show } from "./show.ts";

const bytes = (text: string) => new TextEncoder().encode(text);
const mixed = "a\r\n👨‍👩‍👧e\u0301🇩🇪🇫🇷\u1100\u1161\u11a8👍🏽1️⃣क्षि\u200b\ud800";

await show(
  () => lookup("127.0.0.1"),
  () => new Agent({ maxSockets: 2 }).maxSockets,
  () => process.getBuiltinModule("node:punycode").toASCII("é.example"),
  () => scryptSync("password", "salt", 8, { N: 16 }),
  async () => Buffer.from(await crypto.subtle.digest("SHA-1", bytes("a"))),
  async () => {
    const key = await crypto.subtle.importKey("raw", bytes("k"), { name: "HMAC", hash: "SHA-256" }, false, ["sign", "verify"]);
    const code = await crypto.subtle.sign("HMAC", key, bytes("a"));
    return [Buffer.from(code), ...(await Promise.all(["a", "b"].map((text) => crypto.subtle.verify("HMAC", key, code, bytes(text)))))];
  },
  () => Array.from(new Intl.Segmenter().segment(mixed), ({ segment }) => segment.length).join(),
  () => ["b10", "B2", "a"].sort(new Intl.Collator("en", { numeric: true }).compare),
  () => Intl.NumberFormat("en-US", { maximumFractionDigits: 1 }).format(1234.56),
  () => new Intl.DateTimeFormat("en-US", { timeZone: "UTC", month: "long", day: "numeric" }).format(0),
  () => typeof new Intl.DateTimeFormat("en-US", { timeZone: undefined }).resolvedOptions().timeZone,
);

// Every way in which a message can end within a block, given whole and in uneven pieces.
const message = Buffer.from(Array.from({ length: 300 }, (_, i) => i * 7));
for (const name of ["md5", "ripemd160", "sha3-224", "sha3-512", "sha1", "sha224", "sha256", "sha384", "sha512", "sha512-224", "sha512-256"]) {
  const all = createHash(name);
  for (let length = 0; length < message.length; length++)
    all.update(createHash(name).update(message.subarray(0, length)).digest()).update(message.subarray(length));
  console.log(name, all.copy().digest("base64url"), createHmac(name, message).update("a").digest("base64url").slice(0, 12), pbkdf2Sync("a", "b", 3, 70, name).subarray(-4));
}
console.log(createHash("shake256", { outputLength: 300 }).update(message).digest().subarray(-8));

await show(
  ...["", "YQ", " Y Q = = ", "YWI=", "/+8A", "YQ=", "YWJjZ", "YWJj*", "Y-_j", "YW\u0141j", "=YQQ"].map((text) => () => escape(atob(text))),
  ...["", "\xff\0a\xe9", "\u0161"].map((text) => () => btoa(text)),
);
