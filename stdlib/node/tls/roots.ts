// The certificates that are trusted unless a program names others: the system's, or the built-in ones on a system that
// has none, and those in the file that NODE_EXTRA_CA_CERTS names.
import { invalidType, requireString } from "../../host/errors.ts";
import { processObject } from "../../host/process/process.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import type { Resource } from "../foreign/memory.ts";
import { readdirSync, readFileSync } from "../fs/sync.ts";
import { invalidValue, requireArray } from "../internal/errors.ts";
import { type Certificate, readCertificates } from "../openssl/certificate.ts";
import { check, operationFailed, own } from "../openssl/errors.ts";
import { trust } from "./libssl.ts";

const SYSTEM_FOLDER = "/etc/ssl/certs";
const SYSTEM_FILES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];
const HASHED_NAME = /^[\da-f]{8}\.\d+$/;
const STORE_BYTES = 16 * 1024;

/** As under Node, a later change to these has no effect. */
const { NODE_EXTRA_CA_CERTS, SSL_CERT_DIR, SSL_CERT_FILE } = (
  processObject as { env: Record<string, string | undefined> }
).env;

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => (made ??= [make()])[0];
}

function blocksIn(text: string): string[] {
  return text.match(/-----BEGIN (?:TRUSTED )?CERTIFICATE-----[^-]+-----END (?:TRUSTED )?CERTIFICATE-----/g) ?? [];
}

function unlessMissing<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES"].includes((error as { code: string }).code)) return [];
    throw error;
  }
}

const blocksOfFile = (path: string): string[] => unlessMissing(() => blocksIn(readFileSync(path, "latin1") as string));
const hashedFiles = (folder: string): string[] =>
  unlessMissing(() => readdirSync(folder) as string[])
    .filter((name) => HASHED_NAME.test(name))
    .map((name) => `${folder}/${name}`);

/** OpenSSL finds a certificate in such a folder by its subject, so that it need not read them all. */
const systemFolders = once(() =>
  (SSL_CERT_DIR?.split(":") ?? (SSL_CERT_FILE ? [] : [SYSTEM_FOLDER])).filter(
    (folder) => hashedFiles(folder).length > 0,
  ),
);

const systemFile = once((): string[] => {
  if (SSL_CERT_FILE) return blocksOfFile(SSL_CERT_FILE);
  return SSL_CERT_DIR || systemFolders().length > 0
    ? []
    : (SYSTEM_FILES.map(blocksOfFile).find((blocks) => blocks.length > 0) ?? []);
});

const extraFile = once((): string[] => {
  try {
    return NODE_EXTRA_CA_CERTS
      ? blocksIn(readFileSync(NODE_EXTRA_CA_CERTS, "latin1") as string).map((block) => `${block}\n`)
      : [];
  } catch (error) {
    emitWarning(`Ignoring extra certs from \`${NODE_EXTRA_CA_CERTS}\`, load failed: ${(error as Error).message}`);
    return [];
  }
});

export const builtInRoots = once(() => Object.freeze(blocksIn($builtInRoots())));
const systemRoots = once(() =>
  Object.freeze([...new Set([...systemFolders().flatMap(hashedFiles).flatMap(blocksOfFile), ...systemFile()])]),
);
const extraRoots = once(() => Object.freeze([...extraFile()]));
const hasSystemRoots = (): boolean =>
  !!(SSL_CERT_DIR || SSL_CERT_FILE) || systemFolders().length > 0 || systemFile().length > 0;
const usualRoots = once(() => Object.freeze([...(hasSystemRoots() ? systemRoots() : builtInRoots()), ...extraFile()]));

const parse = (blocks: readonly string[]): Certificate[] =>
  blocks.flatMap((block) => readCertificates(fromString(block))[0]);
const usualCertificates = once(() => parse([...(hasSystemRoots() ? systemFile() : builtInRoots()), ...extraFile()]));

/** What `setDefaultCACertificates` gave. */
let chosen: { readonly certificates: Certificate[]; readonly blocks: readonly string[] } | undefined;
let sharedStore: Resource | undefined;

export function emptyStore(): Resource {
  return own(trust.X509_STORE_new(), trust.X509_STORE_free, STORE_BYTES);
}

export function newDefaultStore(): Resource {
  const store = emptyStore();
  for (const folder of chosen ? [] : systemFolders()) check(trust.X509_STORE_load_path(store, folder));
  for (const certificate of chosen?.certificates ?? usualCertificates())
    check(trust.X509_STORE_add_cert(store, certificate));
  return store;
}

/** It must not be changed. */
export function defaultStore(): Resource {
  return (sharedStore ??= newDefaultStore());
}

export function getCACertificates(type: unknown = "default"): readonly string[] {
  requireString(type, "type");
  if (type === "default") return chosen?.blocks ?? usualRoots();
  if (type === "bundled") return builtInRoots();
  if (type === "system" || type === "extra") return type === "system" ? systemRoots() : extraRoots();
  throw invalidValue("type", type);
}

export function setDefaultCACertificates(sources: unknown): void {
  requireArray(sources, "certs");
  const texts = sources.map((source, index) => {
    if (typeof source === "string" || ArrayBuffer.isView(source))
      return bytesOf(source) ?? fromString(source as string);
    throw invalidType(`certs[${index}]`, "of type string or an instance of ArrayBufferView", source);
  });
  const found = texts.flatMap((text) => {
    const [certificates, error] = readCertificates(text);
    if (error && (error as { code?: string }).code !== "ERR_OSSL_PEM_NO_START_LINE") throw error;
    return certificates;
  });
  if (sources.length > 0 && found.length === 0)
    throw operationFailed("No valid certificates found in the provided array");
  const byText = new Map(found.map((certificate) => [certificate.pem, certificate]));
  chosen = { certificates: [...byText.values()], blocks: Object.freeze([...byText.keys()]) };
  sharedStore = undefined;
}
