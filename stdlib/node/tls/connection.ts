// An `SSL`: one connection's state, which reads and writes memory.
import { allocate, type Buffer } from "../buffer/buffer.ts";
import type { Argument, Foreign } from "../foreign/library.ts";
import { bytesAt, first, Resource, second } from "../foreign/memory.ts";
import { Certificate } from "../openssl/certificate.ts";
import { check, own, quietly } from "../openssl/errors.ts";
import { lib } from "../openssl/libcrypto.ts";
import { Pkey } from "../openssl/pkey.ts";
import { encoded, itemsOf } from "../openssl/values.ts";
import { acceptForNow, onProgress, readSession } from "./callbacks.ts";
import { Control, ssl, trust } from "./libssl.ts";
import type { NativeContext } from "./native-context.ts";

/** The codes of X509_V_ERR, from 2 on. */
const VERIFY_CODES = `UNABLE_TO_GET_ISSUER_CERT UNABLE_TO_GET_CRL UNABLE_TO_DECRYPT_CERT_SIGNATURE UNABLE_TO_DECRYPT_CRL_SIGNATURE
  UNABLE_TO_DECODE_ISSUER_PUBLIC_KEY CERT_SIGNATURE_FAILURE CRL_SIGNATURE_FAILURE CERT_NOT_YET_VALID CERT_HAS_EXPIRED
  CRL_NOT_YET_VALID CRL_HAS_EXPIRED ERROR_IN_CERT_NOT_BEFORE_FIELD ERROR_IN_CERT_NOT_AFTER_FIELD ERROR_IN_CRL_LAST_UPDATE_FIELD
  ERROR_IN_CRL_NEXT_UPDATE_FIELD OUT_OF_MEM DEPTH_ZERO_SELF_SIGNED_CERT SELF_SIGNED_CERT_IN_CHAIN UNABLE_TO_GET_ISSUER_CERT_LOCALLY
  UNABLE_TO_VERIFY_LEAF_SIGNATURE CERT_CHAIN_TOO_LONG CERT_REVOKED NO_ISSUER_PUBLIC_KEY PATH_LENGTH_EXCEEDED INVALID_PURPOSE
  CERT_UNTRUSTED CERT_REJECTED`;
const NO_ISSUER = 2;
const INVALID_CA = 79;
const VERIFY_PEER = 1;
const FAIL_WITHOUT_CERTIFICATE = 2;
const AUTHENTICATED_BY_SHARED_KEY = 1048;
const CONNECTION_BYTES = 24 * 1024;
const MAX_FINISHED = 64;
const MAX_CHAIN = 100;
const SIGNATURE_NAMES: Record<int, string | undefined> = {
  6: "RSA",
  912: "RSA-PSS",
  116: "DSA",
  408: "ECDSA",
  1087: "Ed25519",
  1088: "Ed448",
};

export class Connection extends Resource {
  /** The memory buffers, which the `SSL` owns. */
  readonly incoming: int;
  readonly outgoing: int;
  /** The one that a server chose for the name that was asked for, or else the first. */
  context: NativeContext;

  constructor(
    context: NativeContext,
    readonly isServer: boolean,
  ) {
    super(check(ssl.SSL_new(context)), ssl.SSL_free, CONNECTION_BYTES);
    this.context = context;
    this.incoming = check(lib.BIO_new(lib.BIO_s_mem()));
    this.outgoing = check(lib.BIO_new(lib.BIO_s_mem()));
    ssl.SSL_set_bio(this, this.incoming, this.outgoing);
    ssl.SSL_set_info_callback(this, onProgress());
    (isServer ? ssl.SSL_set_accept_state : ssl.SSL_set_connect_state)(this);
    ssl.SSL_set_verify(this, 0, acceptForNow());
    if (!isServer) this.#verifyWith(context);
  }

  control(command: Control, number: int, pointer?: Argument): int {
    return ssl.SSL_ctrl(this, command, number, pointer);
  }

  #verifyWith(context: NativeContext): void {
    check(this.control(Control.VerifyStore, 1, context.store));
  }

  /** A client always gets a certificate, and verifies it. */
  requestCertificate(isRequested: boolean, isRequired: boolean): void {
    if (!this.isServer) return;
    if (isRequested) this.#verifyWith(this.context);
    ssl.SSL_set_verify(
      this,
      isRequested ? VERIFY_PEER | (isRequired ? FAIL_WITHOUT_CERTIFICATE : 0) : 0,
      acceptForNow(),
    );
  }

  /** Takes a context's certificate and key, if it has them, and its trust. */
  adopt(context: NativeContext): void {
    const [certificate, key] = [ssl.SSL_CTX_get0_certificate(context), ssl.SSL_CTX_get0_privatekey(context)];
    if (certificate === 0) return;
    check(ssl.SSL_use_certificate(this, certificate));
    if (key !== 0) check(ssl.SSL_use_PrivateKey(this, key));
    check(this.control(Control.Chain, 1, context.chain));
    this.#verifyWith((this.context = context));
    const authorities = ssl.SSL_CTX_get_client_CA_list(context);
    ssl.SSL_set_client_CA_list(this, authorities && ssl.SSL_dup_CA_list(authorities));
  }

  get isReused(): boolean {
    return ssl.SSL_session_reused(this) === 1;
  }

  get protocol(): string {
    return ssl.SSL_get_version(this)!;
  }

  /** With no certificate, only a shared key vouches for the peer. TLS 1.3 shows its use as a resumption. */
  verifyError(usedSharedKey: boolean): Error | null {
    const cipher = ssl.SSL_get_current_cipher(this);
    const isShared =
      usedSharedKey &&
      cipher !== 0 &&
      (this.isReused || ssl.SSL_CIPHER_get_auth_nid(cipher) === AUTHENTICATED_BY_SHARED_KEY);
    const result =
      ssl.SSL_get0_peer_certificate(this) !== 0 ? ssl.SSL_get_verify_result(this) : isShared ? 0 : NO_ISSUER;
    if (result === 0) return null;
    const code =
      result === INVALID_CA ? "INVALID_CA" : (VERIFY_CODES.split(/\s+/)[result - NO_ISSUER] ?? "UNSPECIFIED");
    return Object.assign(new Error(trust.X509_verify_cert_error_string(result)), { code });
  }

  certificate(get: Foreign): Certificate | undefined {
    const address = get(this);
    return address === 0 ? undefined : Certificate.shared(address);
  }

  /** The peer's certificate and then each one's issuer, from what it sent and, with `isFull`, from what is trusted. */
  peerChain(isFull: boolean): Certificate[] {
    const sent = itemsOf(ssl.SSL_get_peer_cert_chain(this)).map(Certificate.shared);
    const chain: Certificate[] = [];
    for (let next = this.certificate(ssl.SSL_get0_peer_certificate); next && chain.length < MAX_CHAIN;) {
      const last: Certificate = next;
      chain.push(last);
      if (last.isIssuedBy(last)) break;
      next =
        sent.find((each) => !chain.includes(each) && last.isIssuedBy(each)) ??
        (isFull ? this.context.issuerOf(last) : undefined);
    }
    return chain;
  }

  get alpnProtocol(): string | false {
    ssl.SSL_get0_alpn_selected(this, first, second);
    return second.int > 0 && bytesAt(first.word, second.int).toString("latin1");
  }

  get serverName(): string | false {
    return ssl.SSL_get_servername(this, 0) ?? false;
  }

  cipher(): object | undefined {
    const cipher = ssl.SSL_get_current_cipher(this);
    if (cipher === 0) return undefined;
    return {
      name: ssl.SSL_CIPHER_get_name(cipher),
      standardName: ssl.SSL_CIPHER_standard_name(cipher),
      version: ssl.SSL_CIPHER_get_version(cipher),
    };
  }

  ephemeralKey(): { type?: string; name?: string; size?: int } {
    if (quietly(this.control(Control.PeerEphemeralKey, 0, first)) !== 1) return {};
    return new Pkey(first.word).use((key) => {
      if (key.type === "dh") return { type: "DH", name: undefined, size: key.bits };
      return key.type
        ? { type: "ECDH", name: key.type === "ec" ? key.text("group") : key.type.toUpperCase(), size: key.bits }
        : {};
    });
  }

  finishedMessage(get: Foreign): Buffer | undefined {
    const bytes = allocate(MAX_FINISHED);
    const length = get(this, bytes, bytes.length);
    return length === 0 ? undefined : (bytes.subarray(0, length) as Buffer);
  }

  session(): Buffer | undefined {
    const session = ssl.SSL_get_session(this);
    return session === 0 ? undefined : encoded(ssl.i2d_SSL_SESSION, session);
  }

  setSession(bytes: Uint8Array): void {
    const session = quietly(readSession(bytes));
    if (session === 0) throw new Error("Invalid TLS session");
    own(session, ssl.SSL_SESSION_free).use((held) => check(ssl.SSL_set_session(this, held)));
  }

  ticket(): Buffer | undefined {
    const session = ssl.SSL_get_session(this);
    if (session !== 0) ssl.SSL_SESSION_get0_ticket(session, first, second);
    return session === 0 || first.word === 0 ? undefined : bytesAt(first.word, second.word);
  }

  sharedSignatures(): string[] {
    return Array.from({ length: ssl.SSL_get_shared_sigalgs(this, 0) }, (_, index) => {
      ssl.SSL_get_shared_sigalgs(this, index, first, second);
      return `${SIGNATURE_NAMES[first.int] ?? lib.OBJ_nid2sn(first.int)}+${lib.OBJ_nid2sn(second.int)}`;
    });
  }
}
