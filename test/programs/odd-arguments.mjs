// Calls the functions and methods that lead to the runtime's C, or to a system library, with seeded odd arguments and
// receivers. Any of them may throw, and none may crash. It names each before it tries it, and ends with the count.
//
//   odd-arguments [CALLS OF EACH] [INDEX TO START FROM] [SEED] [trace]
import buffer from "node:buffer";
import crypto from "node:crypto";
import { writeSync } from "node:fs";
import http from "node:http";
import http2 from "node:http2";
import net from "node:net";
import path from "node:path";
import querystring from "node:querystring";
import { DatabaseSync } from "node:sqlite";
import { PassThrough } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import tls from "node:tls";
import url from "node:url";
import util from "node:util";
import zlib from "node:zlib";

const [calls = 100, first = 0, seed = 1] = process.argv.slice(2, 5).map(Number);
const isTraced = process.argv[5] === "trace";
const ignore = () => {};

const { privateKey, publicKey } = crypto.generateKeyPairSync("ec", { namedCurve: "P-256" });
const secret = Buffer.alloc(32, 1);

function detached() {
  const bytes = Buffer.from(new ArrayBuffer(100_000));
  bytes.buffer.transfer();
  return bytes;
}

/** It shrinks when any argument is converted. */
let shrinking;
const shrinker = (result) => ({ [Symbol.toPrimitive]: () => (shrinking.buffer.resize(0), result) });
const overstated = (name) => Object.defineProperty(Buffer.alloc(8), name, { value: 50_000_000 });

const PRIMITIVES = [undefined, null, true, -1, 0, 1, 1.5, 16, NaN, -(2 ** 40), 2 ** 53, 1n, Symbol.iterator];
const WORDS = ["", "text", "é€\ud800", "hex", "utf16le", "base64", "sha256", "aes-256-gcm", "prime256v1", "::1"];
const MAKERS = [
  ...[...PRIMITIVES, ...WORDS, secret, privateKey, publicKey, ignore].map((value) => () => value),
  () => ({}),
  () => [1, "a"],
  () => [secret, overstated("length")],
  () => ({ length: 3, byteLength: 3 }),
  () => new String("text"),
  () => Object.create(Buffer.prototype),
  () => Buffer.alloc(12),
  () => new Float64Array(2),
  () => new DataView(new ArrayBuffer(8)),
  () => new ArrayBuffer(8),
  () => overstated("length"),
  () => overstated("byteLength"),
  detached,
  () => shrinking,
  () => shrinker(50_000),
  () => shrinker("hex"),
];

const database = () => new DatabaseSync(":memory:");
const withKeys = (agreement) => (agreement.generateKeys(), agreement);
const SUBJECTS = {
  buffer: () => buffer,
  Buffer: () => Buffer,
  "a Buffer": () => Buffer.from("some text to search in"),
  "a shrinking Buffer": () => shrinking,
  "an overstated Buffer": () => overstated("length"),
  StringDecoder: () => new StringDecoder("utf16le"),
  TextDecoder: () => new TextDecoder(),
  TextEncoder: () => new TextEncoder(),
  Blob: () => new Blob(["text"]),
  Headers: () => new Headers(),
  URLSearchParams: () => new URLSearchParams("a=b"),
  url: () => url,
  path: () => path,
  querystring: () => querystring,
  zlib: () => zlib,
  Gzip: () => zlib.createGzip(),
  crypto: () => crypto,
  subtle: () => crypto.subtle,
  Hash: () => crypto.createHash("sha256"),
  Hmac: () => crypto.createHmac("sha256", secret),
  Cipher: () => crypto.createCipheriv("aes-256-gcm", secret, secret),
  Decipher: () => crypto.createDecipheriv("aes-256-gcm", secret, secret),
  Sign: () => crypto.createSign("sha256"),
  Verify: () => crypto.createVerify("sha256"),
  ECDH: () => withKeys(crypto.createECDH("prime256v1")),
  DiffieHellman: () => crypto.createDiffieHellman(crypto.getDiffieHellman("modp1").getPrime()),
  KeyObject: () => privateKey,
  X509Certificate: () => new crypto.X509Certificate(tls.rootCertificates[0]),
  SecureContext: () => {
    const { context } = tls.createSecureContext({ ca: [] });
    const names = ["addCACert", "addCRL", "setCert", "setKey", "loadPKCS12", "setDHParam", "setTicketKeys"];
    return Object.fromEntries(names.map((name) => [name, context[name].bind(context)]));
  },
  TLSSocket: () => new tls.TLSSocket(new PassThrough(), { ca: [] }),
  BlockList: () => new net.BlockList(),
  ServerResponse: () => new http.ServerResponse({ method: "GET" }),
  PassThrough: () => new PassThrough({ encoding: "hex" }),
  DatabaseSync: database,
  StatementSync: () => database().prepare("select ?, :a"),
  others: () => ({
    atob,
    btoa,
    isIP: net.isIP,
    checkServerIdentity: tls.checkServerIdentity,
    convertALPNProtocols: tls.convertALPNProtocols,
    getUnpackedSettings: http2.getUnpackedSettings,
    validateHeaderName: http.validateHeaderName,
    validateHeaderValue: http.validateHeaderValue,
    stripVTControlCharacters: util.stripVTControlCharacters,
    parseEnv: util.parseEnv,
    toUSVString: util.toUSVString,
  }),
};

/** Private methods, and those that would reach the network, load code or work for long. */
const LEFT_OUT = /^(_|constructor$|connect$|loadExtension$|generatePrime|checkPrime|pbkdf2|scrypt)/;
const INHERITED = [Object, Function, Uint8Array, PassThrough].map(({ prototype }) => prototype);

function methodsOf(object) {
  const names = new Set();
  for (let each = object; each; each = Object.getPrototypeOf(each)) {
    const isShared = INHERITED.includes(each) || each === Object.getPrototypeOf(PassThrough.prototype);
    if (isShared && object.constructor !== PassThrough) break;
    if (each === Object.prototype) break;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(each)))
      if (typeof value === "function" && !LEFT_OUT.test(name)) names.add(name);
  }
  return [...names];
}

function tryMethod(make, name, index) {
  let state = index * 7919 + seed;
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  for (let i = 0; i < calls; i++) {
    shrinking = Buffer.from(new ArrayBuffer(100_000, { maxByteLength: 100_000 }));
    const [receiver, ...choices] = Array.from({ length: 2 + below(4) }, () => below(MAKERS.length));
    const [subject, args] = [make(), choices.map((choice) => MAKERS[choice]())];
    const self = below(8) === 0 ? MAKERS[receiver]() : subject;
    if (isTraced) writeSync(2, `${self === subject ? "" : `on ${receiver}: `}${choices.join(" ")}\n`);
    try {
      subject[name].apply(self, args);
    } catch {
      // A refusal is what most of these deserve.
    }
  }
}

shrinking = Buffer.alloc(0);
const methods = Object.entries(SUBJECTS).flatMap(([title, make]) =>
  methodsOf(make()).map((name) => [title, make, name]),
);
process.on("uncaughtException", ignore).on("unhandledRejection", ignore);
for (const [index, [title, make, name]] of methods.entries()) {
  if (index < first) continue;
  writeSync(1, `${index} ${title} ${name}\n`);
  tryMethod(make, name, index);
  await new Promise(setImmediate);
}
writeSync(1, `${methods.length} tried\n`);
process.exit();
