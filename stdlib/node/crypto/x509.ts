// X509Certificate.
import { invalidType, requireString } from "../../host/errors.ts";
import { kClone, showAs } from "../../web/interface.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { first, WORD } from "../foreign/memory.ts";
import { dataBytes } from "../internal/data.ts";
import { invalidValue, requireBoolean, requireObject, typeError } from "../internal/errors.ts";
import { Certificate, readCertificate } from "../openssl/certificate.ts";
import { check, quietly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { nameText } from "../openssl/names.ts";
import { Pkey } from "../openssl/pkey.ts";
import { dottedName } from "../openssl/values.ts";
import { pkeyOf, PublicKeyObject } from "./asymmetric-keys.ts";
import { KeyObject } from "./key-object.ts";

/** The flags of X509_check_host: for each option, its default and the flag that the other value sets. */
const CHECK_OPTIONS = {
  wildcards: [true, 0x2],
  partialWildcards: [true, 0x4],
  multiLabelWildcards: [false, 0x8],
  singleLabelSubdomains: [false, 0x10],
} as const;
const SUBJECT_FLAGS = new Map([
  ["default", 0],
  ["always", 0x1],
  ["never", 0x20],
]);
const MALFORMED = -2;
const SHOWN =
  "subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid";

function checkFlags(options: unknown = {}): int {
  requireObject(options, "options");
  const given = options as Indexable;
  const { subject = "default" } = given;
  requireString(subject, "options.subject");
  let flags = SUBJECT_FLAGS.get(subject);
  for (const [name, [usual, flag]] of Object.entries(CHECK_OPTIONS)) {
    const value = given[name] === undefined ? usual : given[name];
    requireBoolean(value, `options.${name}`);
    if (flags !== undefined && value !== usual) flags |= flag;
  }
  if (flags === undefined) throw invalidValue("options.subject", subject);
  return flags;
}

function matches(name: unknown, argument: string, test: (name: string) => int): boolean {
  requireString(name, argument);
  const result = name.includes("\0") ? MALFORMED : test(name);
  if (result === MALFORMED)
    throw quietly(typeError("ERR_INVALID_ARG_VALUE", argument === "ip" ? "Invalid IP" : "Invalid name"));
  return check(result + 1) === 2;
}

function keyArgument(key: unknown, type: string): Pkey {
  if (!(key instanceof KeyObject)) throw invalidType("pkey", "an instance of KeyObject", key);
  if (key.type !== type) throw invalidValue("pkey", key);
  return pkeyOf(key);
}

export class X509Certificate {
  readonly #certificate: Certificate;
  readonly #issuer: X509Certificate | undefined;
  #publicKey: KeyObject | undefined = undefined;

  /** A TLS socket passes a Certificate, and the next in its chain. */
  constructor(source: unknown, issuer?: X509Certificate) {
    this.#certificate = source instanceof Certificate ? source : readCertificate(dataBytes(source, "buffer"));
    this.#issuer = source instanceof Certificate ? issuer : undefined;
  }

  get subject(): string | undefined {
    return nameText(lib.X509_get_subject_name(this.#certificate)) || undefined;
  }
  get subjectAltName(): string | undefined {
    return this.#certificate.altNames;
  }
  get issuer(): string | undefined {
    return nameText(lib.X509_get_issuer_name(this.#certificate)) || undefined;
  }
  get issuerCertificate(): X509Certificate | undefined {
    return this.#issuer;
  }
  get infoAccess(): string | undefined {
    return this.#certificate.infoAccess?.join("\n");
  }
  get validFrom(): string {
    return this.#certificate.timeText(lib.X509_get0_notBefore);
  }
  get validTo(): string {
    return this.#certificate.timeText(lib.X509_get0_notAfter);
  }
  get validFromDate(): Date {
    return this.#certificate.date(lib.X509_get0_notBefore);
  }
  get validToDate(): Date {
    return this.#certificate.date(lib.X509_get0_notAfter);
  }
  get fingerprint(): string {
    return this.#certificate.fingerprint("sha1");
  }
  get fingerprint256(): string {
    return this.#certificate.fingerprint("sha256");
  }
  get fingerprint512(): string {
    return this.#certificate.fingerprint("sha512");
  }
  get keyUsage(): unknown[] | undefined {
    return this.#certificate.extendedUsages;
  }
  get serialNumber(): string {
    return this.#certificate.serialNumber;
  }
  /** An `X509_ALGOR` starts with its identifier. */
  get #algorithm(): int {
    return $loadForeign(lib.X509_get0_tbs_sigalg(this.#certificate), WORD);
  }
  get signatureAlgorithm(): string | undefined {
    const nid = lib.OBJ_obj2nid(this.#algorithm);
    return nid === 0 ? undefined : lib.OBJ_nid2ln(nid);
  }
  get signatureAlgorithmOid(): string | undefined {
    return dottedName(this.#algorithm);
  }
  get raw(): Buffer {
    return this.#certificate.der;
  }
  get publicKey(): KeyObject {
    return (this.#publicKey ??= new PublicKeyObject(new Pkey(lib.X509_get_pubkey(this.#certificate))));
  }
  get ca(): boolean {
    return this.#certificate.isCa;
  }

  toString(): string {
    return this.#certificate.pem;
  }

  toJSON(): string {
    return this.toString();
  }

  /** Gives the name in the certificate that matched. */
  checkHost(name: unknown, options?: unknown): string | undefined {
    if (
      !matches(name, "name", (text) =>
        lib.X509_check_host(this.#certificate, text, 0, checkFlags(options), first.holding(0)),
      )
    )
      return undefined;
    const matched = $foreignText(first.word, -1);
    lib.CRYPTO_free(first.word, "", 0);
    return matched;
  }

  checkEmail(email: string, options?: unknown): string | undefined {
    return matches(email, "email", (text) => lib.X509_check_email(this.#certificate, text, 0, checkFlags(options)))
      ? email
      : undefined;
  }

  checkIP(ip: string, options?: unknown): string | undefined {
    return matches(ip, "ip", (text) => lib.X509_check_ip_asc(this.#certificate, text, checkFlags(options)))
      ? ip
      : undefined;
  }

  checkIssued(other: unknown): boolean {
    if (!(other instanceof X509Certificate)) throw invalidType("otherCert", "an instance of X509Certificate", other);
    return this.#certificate.isIssuedBy(other.#certificate);
  }

  checkPrivateKey(key: unknown): boolean {
    return quietly(lib.X509_check_private_key(this.#certificate, keyArgument(key, "private"))) === 1;
  }

  verify(key: unknown): boolean {
    return quietly(lib.X509_verify(this.#certificate, keyArgument(key, "public"))) === 1;
  }

  toLegacyObject(): object {
    return this.#certificate.fields();
  }

  [kClone](): X509Certificate {
    return new X509Certificate(this.#certificate, this.#issuer);
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth: number, options: object): string {
    return showAs(
      this,
      Object.fromEntries(SHOWN.split(" ").map((name) => [name, (this as Indexable)[name]])),
      depth,
      options,
    );
  }
}
