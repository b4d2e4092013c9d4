// An `SSL_CTX`: the keys, the trust and the settings that connections start from.
import { constants } from "../crypto/constants.ts";
import { sourceBytes } from "../crypto/common.ts";
import type { Argument } from "../foreign/library.ts";
import { first, Resource } from "../foreign/memory.ts";
import { typeError } from "../internal/errors.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { Certificate, readCertificates } from "../openssl/certificate.ts";
import { findDigest } from "../openssl/digests.ts";
import { check, type OpensslError, operationFailed, own, quietly } from "../openssl/errors.ts";
import { readPrivateKey, withPassphrase } from "../openssl/key-files.ts";
import { lib } from "../openssl/libcrypto.ts";
import { readArchive } from "../openssl/pkcs12.ts";
import { Pkey } from "../openssl/pkey.ts";
import { reading } from "../openssl/values.ts";
import { installCallbacks } from "./callbacks.ts";
import { Control, ssl, trust } from "./libssl.ts";
import { defaultStore, emptyStore, newDefaultStore } from "./roots.ts";

const CONTEXT_BYTES = 32 * 1024;
/** As Node's OpenSSL has it: keys of 2048 bits or their like. */
const SECURITY_LEVEL = 2;
const ALLOW_CLIENT_RENEGOTIATION = 0x100;
const RELEASE_IDLE_BUFFERS = 0x10;
/** Both sides announce new sessions, and OpenSSL keeps none itself. */
const EXTERNAL_SESSION_CACHE = 0x383;
const CHECK_EVERY_CRL = 0x4 | 0x8;
const PARTIAL_CHAIN = 0x80000;
export const TICKET_KEY_BYTES = 48;
const LIBRARY_TICKET_KEY_BYTES = 80;
const MIN_DH_BITS = 1024;
const ADVISED_DH_BITS = 2048;

/** Packages reach this as `secureContext.context`, and call the methods that have Node's names. */
export class NativeContext extends Resource {
  /** Undefined while it goes by the default roots, which are read only if a peer is to be verified. */
  #store: Resource | undefined = undefined;
  #ownsStore = false;
  #ticketKeys: Uint8Array | undefined = undefined;

  constructor(minVersion: int, maxVersion: int) {
    super(check(ssl.SSL_CTX_new(ssl.TLS_method())), ssl.SSL_CTX_free, CONTEXT_BYTES);
    ssl.SSL_CTX_set_security_level(this, SECURITY_LEVEL);
    this.setOptions(constants.SSL_OP_NO_SSLv3 + constants.SSL_OP_NO_COMPRESSION + ALLOW_CLIENT_RENEGOTIATION);
    this.control(Control.Mode, RELEASE_IDLE_BUFFERS);
    this.control(Control.SessionCacheMode, EXTERNAL_SESSION_CACHE);
    this.control(Control.MinVersion, minVersion);
    this.control(Control.MaxVersion, maxVersion);
    installCallbacks(this);
  }

  control(command: Control, number: int, pointer?: Argument): int {
    return ssl.SSL_CTX_ctrl(this, command, number, pointer);
  }

  setOptions(options: int): void {
    // Any other object would reach OpenSSL as a wild pointer.
    if (!(#store in Object(this))) throw new TypeError("Illegal invocation");
    ssl.SSL_CTX_set_options(this, options);
  }

  #useStore(store: Resource): Resource {
    ssl.SSL_CTX_set1_cert_store(this, store);
    return (this.#store = store);
  }

  get store(): Resource {
    return this.#store ?? this.#useStore(defaultStore());
  }

  #ownStore(create = newDefaultStore): Resource {
    if (!this.#ownsStore) this.#useStore(create());
    this.#ownsStore = true;
    return this.#store!;
  }

  forgetDefaultRoots(): void {
    this.#ownStore(emptyStore);
  }

  #trust(certificate: Certificate): void {
    check(trust.X509_STORE_add_cert(this.#ownStore(), certificate));
    check(ssl.SSL_CTX_add_client_CA(this, certificate));
  }

  addCACert(pem: unknown): void {
    for (const certificate of readCertificates(sourceBytes(pem, "ca"))[0]) this.#trust(certificate);
  }

  allowPartialChains(): void {
    trust.X509_STORE_set_flags(this.#ownStore(), PARTIAL_CHAIN);
  }

  addCRL(pem: unknown): void {
    const lists = reading(sourceBytes(pem, "crl"), (bio) => {
      const next = (): int =>
        quietly(withPassphrase(undefined, (ask) => trust.PEM_read_bio_X509_CRL(bio, null, ask, null)));
      const found = [];
      for (let address; (address = next()) !== 0;) found.push(own(address, trust.X509_CRL_free));
      return found;
    });
    if (lists.length === 0) throw operationFailed("Failed to parse CRL");
    for (const list of lists) check(trust.X509_STORE_add_crl(this.#ownStore(), list));
    trust.X509_STORE_set_flags(this.#ownStore(), CHECK_EVERY_CRL);
  }

  #useChain([certificate, ...issuers]: Certificate[]): void {
    check(ssl.SSL_CTX_use_certificate(this, certificate));
    this.control(Control.Chain, 0, null);
    for (const issuer of issuers) check(this.control(Control.AddToChain, 1, issuer));
  }

  setCert(pem: unknown): void {
    const [chain, error] = readCertificates(sourceBytes(pem, "cert"));
    if (error) throw error;
    this.#useChain(chain);
  }

  setKey(pem: unknown, secret: unknown): void {
    const passphrase = sourceBytes(secret ?? "", "passphrase");
    readPrivateKey(sourceBytes(pem, "key"), { format: "pem", passphrase }).use((key) =>
      check(ssl.SSL_CTX_use_PrivateKey(this, key)),
    );
  }

  loadPKCS12(bytes: unknown, secret: unknown): void {
    const passphrase = secret ? sourceBytes(`${secret}\0`, "passphrase") : undefined;
    const failure = ({ reason = "Unknown error" }: OpensslError): Error => new Error(reason);
    const { key, certificate, others: issuers } = readArchive(sourceBytes(bytes, "pfx"), passphrase, failure);
    if (!key || !certificate)
      throw operationFailed(`Unable to load ${key ? "certificate" : "private key"} from PFX data`);
    this.#useChain([certificate, ...issuers]);
    check(ssl.SSL_CTX_use_PrivateKey(this, key));
    for (const issuer of issuers) this.#trust(issuer);
  }

  setDHParam(pem: unknown): void {
    const address = quietly(reading(sourceBytes(pem, "dhparam"), (bio) => trust.PEM_read_bio_Parameters(bio, null)));
    // Node documents that parameters which cannot be read leave those ciphers out.
    if (address === 0) return;
    new Pkey(address).use((domain) => {
      if (domain.bits < MIN_DH_BITS)
        throw typeError("ERR_INVALID_ARG_VALUE", `DH parameter is less than ${MIN_DH_BITS} bits`);
      if (domain.bits < ADVISED_DH_BITS)
        emitWarning(`DH parameter is less than ${ADVISED_DH_BITS} bits`, "SecurityWarning");
      const copy = check(lib.EVP_PKEY_dup(domain));
      if (ssl.SSL_CTX_set0_tmp_dh_pkey(this, copy) === 1) return;
      lib.EVP_PKEY_free(copy);
      throw quietly(operationFailed("Error setting temp DH parameter"));
    });
  }

  getTicketKeys(): Uint8Array {
    return new Uint8Array(this.#ticketKeys!);
  }

  /** OpenSSL's keys are longer than Node's, and are derived from them. */
  setTicketKeys(given: unknown): void {
    const keys = (this.#ticketKeys = new Uint8Array(sourceBytes(given, "keys")));
    const derived = new Uint8Array(LIBRARY_TICKET_KEY_BYTES);
    check(lib.PKCS5_PBKDF2_HMAC(keys, keys.length, "", 0, 1, findDigest("sha256"), derived.length, derived));
    check(this.control(Control.TicketKeys, derived.length, derived));
  }

  /** From the store. */
  issuerOf(certificate: Certificate): Certificate | undefined {
    return own(trust.X509_STORE_CTX_new(), trust.X509_STORE_CTX_free).use((search) => {
      check(trust.X509_STORE_CTX_init(search, this.store, null, null));
      return quietly(trust.X509_STORE_CTX_get1_issuer(first, search, certificate)) === 1
        ? new Certificate(first.word)
        : undefined;
    });
  }

  get certificate(): Certificate | undefined {
    const address = ssl.SSL_CTX_get0_certificate(this);
    return address === 0 ? undefined : Certificate.shared(address);
  }

  /** A `STACK_OF(X509)`, or 0. */
  get chain(): int {
    this.control(Control.GetChain, 0, first.holding(0));
    return first.word;
  }
}
