// tls.TLSSocket: a net.Socket whose handle encrypts, and has another stream under it.
import { invalidType, notImplemented, requireFunction, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { allocate, type Buffer, fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { MAX_INT32, MAX_UINT32 } from "../crypto/common.ts";
import type { X509Certificate } from "../crypto/x509.ts";
import type { EventEmitter } from "../events.ts";
import {
  plainError,
  requireBoolean,
  requireIntegerIn,
  requireNumber,
  requireObject,
  typeError,
} from "../internal/errors.ts";
import { requirePart } from "../internal/parts.ts";
import { readEndpointArguments } from "../net/address.ts";
import type { SocketHandle } from "../net/handle.ts";
import { type ConnectOptions, noteActivity, Socket, type SocketOptions, useHandle } from "../net/socket.ts";
import type { CertificateFields } from "../openssl/certificate.ts";
import { check, opensslError, quietly } from "../openssl/errors.ts";
import { addAbortSignal, type Callback, Duplex } from "../stream.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { convertALPNProtocols } from "./alpn.ts";
import { onClientKeyWanted, onKeyLog, onServerKeyWanted } from "./callbacks.ts";
import { Connection } from "./connection.ts";
import { type ContextOptions, nativeContextOf, SecureContext } from "./context.ts";
import { TlsHandle } from "./handle.ts";
import { Handshake } from "./handshake.ts";
import { Control, ssl } from "./libssl.ts";
import { settings } from "./settings.ts";

export interface TlsOptions extends ContextOptions, SocketOptions {
  isServer?: boolean;
  server?: EventEmitter;
  secureContext?: SecureContext;
  requestCert?: boolean;
  rejectUnauthorized?: boolean;
  requestOCSP?: boolean;
  session?: unknown;
  handshakeTimeout?: number;
  pauseOnConnect?: boolean;
  enableTrace?: unknown;
  ALPNProtocols?: Uint8Array;
  ALPNCallback?: Callable;
  SNICallback?: Callable;
  pskCallback?: Callable;
  pskIdentityHint?: string;
}

const OCSP = 1;
const DIALING_EVENTS = ["lookup", "connectionAttempt", "connectionAttemptFailed", "connectionAttemptTimeout"];

function onHandshakeTimeout(this: TLSSocket): void {
  this._emitTLSError(plainError("ERR_TLS_HANDSHAKE_TIMEOUT", "TLS handshake timeout"));
  this.destroy();
}

function logKeys(socket: TLSSocket): void {
  ssl.SSL_CTX_set_keylog_callback(socket._tls.connection.context, onKeyLog());
}

function onNewListener(this: TLSSocket, event: string): void {
  if (event === "keylog" && this._handle) logKeys(this);
}

/** Undefined once the socket is destroyed. */
const connectionOf = (socket: TLSSocket): Connection | undefined =>
  socket._handle ? socket._tls.connection : undefined;

/** Node gives null for a socket that is destroyed. */
function ask<Answer>(socket: TLSSocket, question: (connection: Connection) => Answer): Answer | null {
  return socket._handle ? question(socket._tls.connection) : null;
}

class TlsSocketMethods extends Socket {
  declare encrypted: true;
  declare authorized: boolean;
  declare authorizationError: unknown;
  declare secureConnecting: boolean;
  declare servername: string | false | null;
  declare alpnProtocol: string | false | null;
  /** The handle, which stays after closing. */
  declare _tls: TlsHandle;
  declare _handshake: Handshake;
  declare _tlsOptions: TlsOptions;
  declare _parent: Socket | null;
  declare _secureEstablished: boolean;
  /** Until then its errors are the server's to report. */
  declare _controlReleased: boolean;
  declare _requestCert: boolean;
  declare _rejectUnauthorized: boolean;
  declare _SNICallback: Callable | null;

  /** Packages that wrap a socket themselves ask this for `verifyError()`. */
  get ssl(): { fd: int; verifyError(): Error | null } | null {
    return ask(this, (connection) => ({
      fd: this._tls.fd,
      verifyError: () => connection.verifyError(this._handshake.usedSharedKey),
    }));
  }

  override connect(...args: unknown[]): this {
    const [options, callback] = readEndpointArguments<ConnectOptions>(args);
    if (!this._parent) throw notImplemented("Connecting a TLS socket that is over a stream");
    if (this.destroyed) return this;
    if (callback) this.once("connect", callback);
    this.connecting = true;
    noteActivity(this);
    this._parent._wrapper = this;
    this._parent.connect(options);
    return this;
  }

  override _final(done: Callback): void {
    if (this.connecting) this.once("connect", () => this._final(done));
    else if (this._handle) this._tls.finish(done);
    else done();
  }

  _start(): void {
    if (this.connecting) this.once("connect", this._start);
    else if (this._handle) this._tls.start();
  }

  _tlsError(error: Error): void {
    this.emit("_tlsError", error);
  }

  _emitTLSError(error: Error): void {
    this._tlsError(error);
    if (this._controlReleased) this.emit("error", error);
  }

  _releaseControl(): boolean {
    if (this._controlReleased) return false;
    this._controlReleased = true;
    this.off("error", this._tlsError);
    return true;
  }

  _finishInit(): void {
    const { connection } = this._tls;
    this.alpnProtocol = connection.alpnProtocol;
    this.servername ??= connection.serverName;
    if (!this._secureEstablished && this._tlsOptions.handshakeTimeout)
      this.setTimeout(0, onHandshakeTimeout as Callable);
    this._secureEstablished = this._tls.isEstablished = true;
    this.emit("secure");
  }

  disableRenegotiation(): void {
    this._handshake.refusesRenegotiation = true;
  }

  renegotiate(
    options: { requestCert?: boolean; rejectUnauthorized?: boolean },
    callback?: Callable,
  ): boolean | undefined {
    requireObject(options, "options");
    if (callback !== undefined) requireFunction(callback, "callback");
    if (!this._handle) return undefined;
    this._requestCert = !!(options.requestCert ?? this._requestCert);
    this._rejectUnauthorized = !!(options.rejectUnauthorized ?? this._rejectUnauthorized);
    this._tls.connection.requestCertificate(this._requestCert, this._rejectUnauthorized);
    const isStarted = this._tls.renegotiate();
    const error = isStarted ? null : opensslError();
    if (callback && isStarted) this.once("secure", () => callback(null));
    else if (callback) nextTick(callback, error);
    return isStarted;
  }

  exportKeyingMaterial(length: unknown, label: unknown, context?: unknown): Buffer {
    requireIntegerIn(length, "length", 1, MAX_UINT32);
    requireString(label, "label");
    if (context !== undefined && !ArrayBuffer.isView(context))
      throw invalidType("context", "an instance of Buffer, TypedArray, or DataView", context);
    if (!this._secureEstablished || !this._handle)
      throw plainError("ERR_TLS_INVALID_STATE", "TLS socket connection must be securely established");
    const [bytes, extra] = [allocate(length), bytesOf(context)];
    check(
      ssl.SSL_export_keying_material(
        this._tls.connection,
        bytes,
        length,
        label,
        $utf8Length(label),
        extra,
        extra?.length,
        !!extra,
      ),
    );
    return bytes;
  }

  setMaxSendFragment(size: unknown): boolean {
    requireIntegerIn(size, "size", -MAX_INT32 - 1, MAX_INT32);
    return connectionOf(this)?.control(Control.MaxSendFragment, size) === 1;
  }

  setServername(name: unknown): void {
    requireString(name, "name");
    if (this._tlsOptions.isServer)
      throw plainError("ERR_TLS_SNI_FROM_SERVER", "Cannot issue SNI from a TLS server-side socket");
    if (name.includes("\0")) throw typeError("ERR_INVALID_ARG_VALUE", "The server's name must have no null bytes");
    ask(this, (connection) => quietly(connection.control(Control.ServerName, 0, name)));
  }

  setSession(session: unknown): void {
    const bytes = typeof session === "string" ? fromString(session, "latin1") : bytesOf(session);
    if (!bytes) throw invalidType("session", "an instance of Buffer, TypedArray, or DataView", session);
    connectionOf(this)?.setSession(bytes);
  }

  setKeyCert(given: unknown): void {
    const { context } = given instanceof SecureContext ? given : settings.createSecureContext(given as ContextOptions);
    connectionOf(this)?.adopt(context);
  }

  getPeerCertificate(isDetailed?: boolean): CertificateFields | null {
    return ask(this, (connection) => {
      if (!isDetailed) return connection.certificate(ssl.SSL_get0_peer_certificate)?.fields() ?? {};
      const chain = connection.peerChain(true);
      const list = chain.map((certificate) => certificate.fields());
      chain.forEach((certificate, index) => {
        const issuer = list[index + 1] ?? (certificate.isIssuedBy(certificate) ? list[index] : undefined);
        if (issuer) list[index].issuerCertificate = issuer;
      });
      return list[0] ?? {};
    });
  }

  getCertificate(): CertificateFields | null {
    return ask(this, (connection) => connection.certificate(ssl.SSL_get_certificate)?.fields() ?? {});
  }

  getPeerX509Certificate(): X509Certificate | undefined {
    const Wrapper = requirePart<typeof X509Certificate>("getPeerX509Certificate");
    const chain = connectionOf(this)?.peerChain(false) ?? [];
    return chain.reduceRight<X509Certificate | undefined>(
      (issuer, certificate) => new Wrapper(certificate, issuer),
      undefined,
    );
  }

  getX509Certificate(): X509Certificate | undefined {
    const certificate = connectionOf(this)?.certificate(ssl.SSL_get_certificate);
    return certificate && new (requirePart<typeof X509Certificate>("getX509Certificate"))(certificate);
  }

  getCipher(): unknown {
    return ask(this, (connection) => connection.cipher());
  }

  getEphemeralKeyInfo(): ReturnType<Connection["ephemeralKey"]> | null {
    return ask(this, (connection) => (connection.isServer ? null : connection.ephemeralKey()));
  }

  getFinished(): unknown {
    return ask(this, (connection) => connection.finishedMessage(ssl.SSL_get_finished));
  }

  getPeerFinished(): unknown {
    return ask(this, (connection) => connection.finishedMessage(ssl.SSL_get_peer_finished));
  }

  getProtocol(): string | null {
    return ask(this, (connection) => connection.protocol);
  }

  getSession(): unknown {
    return ask(this, (connection) => connection.session());
  }

  getSharedSigalgs(): unknown {
    return ask(this, (connection) => connection.sharedSignatures());
  }

  getTLSTicket(): unknown {
    return ask(this, (connection) => connection.ticket());
  }

  isSessionReused(): boolean | null {
    return ask(this, (connection) => connection.isReused);
  }

  enableTrace(): void {
    throw notImplemented("tlsSocket.enableTrace");
  }
}

export function checkHooks({
  ALPNCallback,
  ALPNProtocols,
  SNICallback,
  pskCallback,
  pskIdentityHint,
  enableTrace,
}: TlsOptions): void {
  if (ALPNCallback && ALPNProtocols)
    throw typeError(
      "ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS",
      "The ALPNCallback and ALPNProtocols TLS options are mutually exclusive",
    );
  for (const [name, hook] of Object.entries({ ALPNCallback, SNICallback, pskCallback }))
    if (hook) requireFunction(hook, `options.${name}`);
  if (pskIdentityHint) requireString(pskIdentityHint, "options.pskIdentityHint");
  requireBoolean(enableTrace ?? false, "options.enableTrace");
  if (enableTrace) throw notImplemented("The enableTrace option");
}

function configure(socket: TLSSocket, connection: Connection, options: TlsOptions): void {
  const { isServer, ALPNProtocols, pskCallback, pskIdentityHint, handshakeTimeout } = options;
  connection.requestCertificate(socket._requestCert, socket._rejectUnauthorized);
  if (
    !isServer &&
    ALPNProtocols?.length &&
    ssl.SSL_set_alpn_protos(connection, ALPNProtocols, ALPNProtocols.length) !== 0
  )
    throw typeError("ERR_INVALID_ARG_VALUE", "The list of ALPN protocols is invalid");
  if (!isServer && options.requestOCSP) connection.control(Control.SetStatusType, OCSP);
  if (!isServer && options.session) socket.setSession(options.session);
  if (!isServer) socket.on("newListener", onNewListener);
  if (options.server?.listenerCount("keylog")) logKeys(socket);
  if (pskCallback && isServer) ssl.SSL_set_psk_server_callback(connection, onServerKeyWanted());
  if (pskCallback && !isServer) ssl.SSL_set_psk_client_callback(connection, onClientKeyWanted());
  if (pskCallback && pskIdentityHint && quietly(ssl.SSL_use_psk_identity_hint(connection, pskIdentityHint)) !== 1)
    socket.destroy(plainError("ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED", "Failed to set PSK identity hint"));
  if (handshakeTimeout !== undefined) requireNumber(handshakeTimeout, "options.handshakeTimeout");
  if (handshakeTimeout) socket.setTimeout(handshakeTimeout, onHandshakeTimeout as Callable);
}

function followDialing(socket: TLSSocket, parent: Socket): void {
  socket.connecting = parent.connecting || !parent._handle;
  for (const event of DIALING_EVENTS) parent.on(event, (...args) => socket.emit(event, ...args));
  parent.once("connect", () => {
    socket.connecting = false;
    socket._host = parent._host;
    socket.autoSelectFamilyAttemptedAddresses = parent.autoSelectFamilyAttemptedAddresses;
    noteActivity(socket);
    socket.emit("connect");
    socket.emit("ready");
  });
}

function follow(socket: TLSSocket, stream: Duplex): void {
  const parent = socket._parent;
  if (parent && (parent.connecting || !parent._handle)) followDialing(socket, parent);
  stream.on("error", (error) => socket.destroy(error));
  // A stream that has ended both ways closes by itself, perhaps before all that it brought has been read.
  stream.once("close", () => (socket._tls.transport.hasEnded && socket.writableEnded) || socket.destroy());
  if (stream.destroyed) nextTick(() => socket.destroy());
}

export type TLSSocket = TlsSocketMethods;
export const TLSSocket = constructorOf(
  TlsSocketMethods,
  function TLSSocket(given?: Duplex | null, givenOptions?: TlsOptions): unknown {
    if (!(this instanceof TlsSocketMethods)) return Reflect.construct(TLSSocket, [given, givenOptions]);
    if (given && !(given instanceof Duplex) && typeof (given as Duplex).write !== "function")
      throw invalidType("socket", "an instance of Duplex", given);
    const options = (this._tlsOptions = { ...givenOptions });
    const { highWaterMark, signal, blockList, noDelay, keepAlive, keepAliveInitialDelay, typeOfService } = options;
    const isServer = !!options.isServer;
    checkHooks(options);
    convertALPNProtocols(options.ALPNProtocols, options);
    const context = nativeContextOf(options.secureContext ?? settings.createSecureContext(options), "context");
    const stream = given ?? new Socket({ blockList, noDelay, keepAlive, keepAliveInitialDelay, typeOfService });
    const allowHalfOpen = given ? given.allowHalfOpen : options.allowHalfOpen;
    initializeAs(Socket, this, { allowHalfOpen, highWaterMark, onread: given ? undefined : options.onread });
    this.encrypted = this.secureConnecting = true;
    this.authorized = this._secureEstablished = this._controlReleased = false;
    this.authorizationError = this.servername = this.alpnProtocol = null;
    this.server = options.server ?? null;
    this._requestCert = !!options.requestCert || !isServer;
    this._rejectUnauthorized = !!options.rejectUnauthorized;
    this._SNICallback = (isServer && options.SNICallback) || null;
    this._parent = stream instanceof Socket ? stream : null;
    this._host = this._parent?._host ?? null;
    this._isReferenced = this._parent?._isReferenced ?? true;
    this._handshake = new Handshake(this, isServer);
    const connection = new Connection(context, isServer);
    this._tls = new TlsHandle(connection, stream, this._handshake);
    useHandle(this, this._tls as unknown as SocketHandle);
    this.on("error", this._tlsError);
    follow(this, stream);
    configure(this, connection, options);
    if (options.pauseOnConnect) this.readableFlowing = false;
    this.read(0);
    if (signal) addAbortSignal(signal, this);
  },
);
