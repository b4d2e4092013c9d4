// An X.509 certificate.
import type { Buffer } from "../buffer/buffer.ts";
import type { Foreign } from "../foreign/library.ts";
import { first, Resource, WORD } from "../foreign/memory.ts";
import { nistName } from "./curves.ts";
import { findDigest } from "./digests.ts";
import { check, clearErrors, opensslError, own, quietly } from "./errors.ts";
import { withPassphrase, writePublicKey } from "./key-files.ts";
import { lib } from "./libcrypto.ts";
import { generalNameText, nameParts } from "./names.ts";
import { Pkey } from "./pkey.ts";
import { bigintOf, consume, dottedName, numberBytes, reading, written } from "./values.ts";

enum Extension {
  SubjectAltName = 85,
  ExtendedKeyUsage = 126,
  InfoAccess = 177,
}

const CERTIFICATE_BYTES = 8192;
const MAX_DIGEST = 64;
/** PEM's error for the end of the input. */
const NO_START_LINE = 0x480006c;
/** The 32-bit words of a `struct tm`. */
const TIME_WORDS = 14;

/** What `getPeerCertificate` gives. */
export type CertificateFields = Record<string, unknown> & {
  subject?: Record<string, string | string[]>;
  subjectaltname?: string;
  issuerCertificate?: CertificateFields;
};

const upperHex = (bytes: Buffer): string => bytes.toString("hex").toUpperCase();

export class Certificate extends Resource {
  /** Takes over an `X509`. */
  constructor(address: int) {
    super(check(address), lib.X509_free, CERTIFICATE_BYTES);
  }

  /** For one that something else owns. */
  static shared(address: int): Certificate {
    lib.X509_up_ref(address);
    return new Certificate(address);
  }

  get der(): Buffer {
    return written((bio) => lib.i2d_X509_bio(bio, this));
  }

  get pem(): string {
    return written((bio) => lib.PEM_write_bio_X509(bio, this)).toString();
  }

  get isCa(): boolean {
    return quietly(lib.X509_check_ca(this)) === 1;
  }

  isIssuedBy(issuer: Certificate): boolean {
    return quietly(lib.X509_check_issued(issuer, this)) === 0;
  }

  fingerprint(digest: string): string {
    const bytes = new Uint8Array(MAX_DIGEST);
    check(lib.X509_digest(this, findDigest(digest), bytes, first));
    return $decodeHex(bytes, 0, first.int).toUpperCase().match(/../g)!.join(":");
  }

  get serialNumber(): string {
    const serial = lib.X509_get0_serialNumber(this);
    return (
      upperHex(own(lib.ASN1_INTEGER_to_BN(serial, null), lib.BN_clear_free).use((number) => numberBytes(number))) || "0"
    );
  }

  /** `bound` gives an `ASN1_TIME`. */
  timeText(bound: Foreign): string {
    return written((bio) => lib.ASN1_TIME_print(bio, bound(this))).toString();
  }

  date(bound: Foreign): Date {
    const fields = new Int32Array(TIME_WORDS);
    check(lib.ASN1_TIME_to_tm(bound(this), new Uint8Array(fields.buffer)));
    const [seconds, minutes, hours, day, month, year] = fields;
    return new Date(Date.UTC(1900 + year, month, day, hours, minutes, seconds));
  }

  #extension<Item>(nid: Extension, destroy: Foreign<unknown>, convert: (item: int) => Item): Item[] | undefined {
    const stack = quietly(lib.X509_get_ext_d2i(this, nid, null, null));
    return stack === 0 ? undefined : consume(stack, destroy, convert);
  }

  get altNames(): string | undefined {
    return this.#extension(Extension.SubjectAltName, lib.GENERAL_NAME_free, generalNameText)?.join(", ");
  }

  get extendedUsages(): (string | undefined)[] | undefined {
    return this.#extension(Extension.ExtendedKeyUsage, lib.ASN1_OBJECT_free, dottedName);
  }

  /** Lines such as "OCSP - URI:…". An `ACCESS_DESCRIPTION` is a method and a name. */
  get infoAccess(): string[] | undefined {
    return this.#extension(Extension.InfoAccess, lib.ACCESS_DESCRIPTION_free, (item) => {
      const method = $loadForeign(item, WORD);
      const nid = lib.OBJ_obj2nid(method);
      return `${nid === 0 ? dottedName(method) : lib.OBJ_nid2ln(nid)} - ${generalNameText($loadForeign(item + WORD, WORD))}`;
    });
  }

  #accessByMethod(): Record<string, string[]> | undefined {
    const lines = this.infoAccess;
    if (!lines) return undefined;
    const methods: Record<string, string[]> = Object.create(null);
    for (const line of lines) {
      const colon = line.indexOf(":");
      const name = line.slice(colon + 1);
      (methods[line.slice(0, colon)] ??= []).push(name.startsWith('"') ? JSON.parse(name) : name);
    }
    return methods;
  }

  #keyFields(): CertificateFields {
    const address = quietly(lib.X509_get_pubkey(this));
    if (address === 0) return {};
    return new Pkey(address).use((key) => {
      if (key.type === "ec") {
        const asn1Curve = key.text("group");
        return { pubkey: key.octets("pub"), bits: key.bits, asn1Curve, nistCurve: asn1Curve && nistName(asn1Curve) };
      }
      if (!key.isRsa) return {};
      const exponent = `0x${bigintOf(key.number("e")).toString(16).toUpperCase()}`;
      return {
        modulus: upperHex(key.number("n")),
        exponent,
        pubkey: writePublicKey(key, { format: "der" }),
        bits: key.bits,
      };
    });
  }

  fields(): CertificateFields {
    const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = this.#keyFields();
    return Object.assign(Object.create(null), {
      subject: nameParts(lib.X509_get_subject_name(this)),
      issuer: nameParts(lib.X509_get_issuer_name(this)),
      subjectaltname: this.altNames,
      infoAccess: this.#accessByMethod(),
      ca: this.isCa,
      modulus,
      exponent,
      pubkey,
      bits,
      valid_from: this.timeText(lib.X509_get0_notBefore),
      valid_to: this.timeText(lib.X509_get0_notAfter),
      fingerprint: this.fingerprint("sha1"),
      fingerprint256: this.fingerprint("sha256"),
      fingerprint512: this.fingerprint("sha512"),
      ext_key_usage: this.extendedUsages,
      serialNumber: this.serialNumber,
      raw: this.der,
      asn1Curve,
      nistCurve,
    });
  }
}

function nextInPem(bio: Resource): int {
  return withPassphrase(undefined, (ask) => lib.PEM_read_bio_X509_AUX(bio, null, ask, null));
}

/** The first in PEM, or else DER. */
export function readCertificate(bytes: Uint8Array): Certificate {
  clearErrors();
  return quietly(new Certificate(reading(bytes, nextInPem) || reading(bytes, (bio) => lib.d2i_X509_bio(bio, null))));
}

/** Those before the first that is damaged, and what is wrong with that one, or with there being none. */
export function readCertificates(pem: Uint8Array): [certificates: Certificate[], error: Error | undefined] {
  clearErrors();
  return reading(pem, (bio) => {
    const found: Certificate[] = [];
    for (let address; (address = nextInPem(bio)) !== 0;) found.push(new Certificate(address));
    const isWhole = found.length > 0 && lib.ERR_peek_last_error() === NO_START_LINE;
    return [found, isWhole ? quietly(undefined) : opensslError()];
  });
}
