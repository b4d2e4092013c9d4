// A socket's part in its handshakes: the events that it emits, and the answers that it gets from the program.
import { invalidType, requireString } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { invalidValue, plainError, typeError } from "../internal/errors.ts";
import { Certificate } from "../openssl/certificate.ts";
import { itemsOf } from "../openssl/values.ts";
import { protocolsIn } from "./alpn.ts";
import { nativeContextOf } from "./context.ts";
import type { Owner, TlsHandle } from "./handle.ts";
import { Control } from "./libssl.ts";
import { settings } from "./settings.ts";
import type { TLSSocket } from "./socket.ts";

const OCSP = 1;

export class Handshake implements Owner {
  usedSharedKey = false;
  refusesRenegotiation = false;
  /** A client's session is announced only once the server has been accepted. */
  pendingSession: Buffer | undefined = undefined;
  readonly #socket: TLSSocket;
  #renegotiations: int = 0;
  #lastStart: number | undefined = undefined;
  #hasAskedForSession = false;
  #hasAskedForCertificate = false;
  #storedSession: Uint8Array | undefined = undefined;
  #statusResponse: Uint8Array | undefined = undefined;

  constructor(
    socket: TLSSocket,
    readonly isServer: boolean,
  ) {
    this.#socket = socket;
  }

  get #handle(): TlsHandle {
    return this.#socket._tls;
  }

  #serverListens(event: string): boolean {
    return (this.#socket._tlsOptions.server?.listenerCount(event) ?? 0) > 0;
  }

  /** Holds the handshake until `ask` has been answered, and `take` has had the answer. */
  #consult(ask: (answer: (error?: unknown, value?: unknown) => void) => void, take: (value: unknown) => void): void {
    const socket = this.#socket;
    let isAnswered = false;
    this.#handle.await((resume) =>
      ask((error, value) => {
        if (isAnswered)
          return void socket.destroy(plainError("ERR_MULTIPLE_CALLBACK", "Callback called multiple times"));
        isAnswered = true;
        if (error || socket.destroyed) return void socket.destroy(error);
        try {
          take(value);
        } catch (failure) {
          return void socket.destroy(failure);
        }
        resume();
      }),
    );
  }

  onHandshakeStart(): void {
    if (!this.isServer) return;
    const [last, now] = [this.#lastStart, $elapsedNanoseconds() / 1e9];
    this.#lastStart = now;
    if (last === undefined) return;
    if (now - last >= settings.CLIENT_RENEG_WINDOW) this.#renegotiations = 0;
    const report = (code: string, message: string): void =>
      this.#handle.defer(() => this.#socket._emitTLSError(plainError(code, message)));
    if (++this.#renegotiations > settings.CLIENT_RENEG_LIMIT)
      report("ERR_TLS_SESSION_ATTACK", "TLS session renegotiation attack detected");
    else if (this.refusesRenegotiation)
      report("ERR_TLS_RENEGOTIATION_DISABLED", "TLS session renegotiation disabled for this socket");
  }

  onHandshakeDone(): void {
    this.#handle.defer(() => this.#socket._finishInit());
  }

  onKeyLog(line: Buffer): void {
    const socket = this.#socket;
    this.#handle.defer(() =>
      this.isServer ? socket._tlsOptions.server?.emit("keylog", line, socket) : socket.emit("keylog", line),
    );
  }

  get wantsSessions(): boolean {
    return this.isServer
      ? this.#serverListens("newSession")
      : !this.#handle.isEstablished || this.#socket.listenerCount("session") > 0;
  }

  onNewSession(id: Buffer, session: Buffer): void {
    const socket = this.#socket;
    if (this.isServer)
      this.#consult(
        (answer) => socket._tlsOptions.server!.emit("newSession", id, session, () => answer()),
        () => {},
      );
    else
      this.#handle.defer(() =>
        socket.secureConnecting ? (this.pendingSession = session) : socket.emit("session", session),
      );
  }

  onClientHello(sessionId: Buffer): boolean {
    if (this.#hasAskedForSession || !this.#serverListens("resumeSession")) return true;
    this.#hasAskedForSession = true;
    this.#consult(
      (answer) => this.#socket._tlsOptions.server!.emit("resumeSession", sessionId, answer),
      (session) => (this.#storedSession = bytesOf(session)),
    );
    return false;
  }

  takeStoredSession(): Uint8Array | undefined {
    const session = this.#storedSession;
    this.#storedSession = undefined;
    return session;
  }

  #askForStatus(): void {
    const { connection } = this.#handle;
    if (connection.control(Control.GetStatusType, 0) !== OCSP || !this.#serverListens("OCSPRequest")) return;
    const { context } = connection;
    const { certificate } = context;
    const sent = itemsOf(context.chain).map(Certificate.shared);
    const issuer = certificate && (sent.find((each) => certificate.isIssuedBy(each)) ?? context.issuerOf(certificate));
    this.#consult(
      (answer) =>
        this.#socket._tlsOptions.server!.emit("OCSPRequest", certificate?.der ?? null, issuer?.der ?? null, answer),
      (response) => (this.#statusResponse = bytesOf(response)),
    );
  }

  onCertificateNeeded(): boolean {
    const socket = this.#socket;
    const name = this.#handle.connection.serverName;
    const choose = name && socket._SNICallback;
    if (this.#hasAskedForCertificate || (!choose && !this.#serverListens("OCSPRequest"))) return true;
    this.#hasAskedForCertificate = true;
    socket.servername = name;
    const take = (context: unknown): void => {
      if (context) this.#handle.connection.adopt(this.#contextOf(context));
      this.#askForStatus();
    };
    this.#consult((answer) => (choose ? choose.call(socket, name, answer) : answer()), take);
    return false;
  }

  #contextOf(chosen: unknown): ReturnType<typeof nativeContextOf> {
    try {
      return nativeContextOf(chosen, "context");
    } catch {
      throw new TypeError("Invalid SNI context");
    }
  }

  chooseProtocol(offered: string[]): string | null | undefined {
    const { ALPNCallback, ALPNProtocols } = this.#socket._tlsOptions;
    if (!ALPNCallback)
      return ALPNProtocols?.length
        ? ([...protocolsIn(ALPNProtocols).keys()].find((name) => offered.includes(name)) ?? null)
        : undefined;
    const chosen = ALPNCallback.call(this.#socket, {
      servername: this.#handle.connection.serverName,
      protocols: [...offered],
    });
    if (chosen === undefined || offered.includes(chosen as string)) return (chosen as string | undefined) ?? null;
    const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${offered.join(", ")})`;
    throw typeError("ERR_TLS_ALPN_CALLBACK_INVALID_RESULT", message);
  }

  takeStatusResponse(): Uint8Array | undefined {
    return this.#statusResponse;
  }

  onStatusResponse(response: Buffer | null): void {
    this.#handle.defer(() => this.#socket.emit("OCSPResponse", response));
  }

  findSharedKey(name: string | null, maxKey: int, maxIdentity: int): { psk: Uint8Array; identity: string } | undefined {
    const socket = this.#socket;
    const find = socket._tlsOptions.pskCallback!;
    const found = this.isServer ? find(socket, name) : find(name);
    if (found === undefined || found === null) return undefined;
    if (typeof found !== "object")
      throw invalidType(
        "ret",
        this.isServer ? "of type object or an instance of Buffer, TypedArray, or DataView" : "of type object",
        found,
      );
    const { psk = this.isServer ? found : undefined, identity = this.isServer ? "" : undefined } = found as Indexable;
    if (!ArrayBuffer.isView(psk)) throw invalidType("psk", "an instance of Buffer, TypedArray, or DataView", psk);
    if (psk.byteLength > maxKey) throw invalidValue("psk", psk, `Pre-shared key exceeds ${maxKey} bytes`);
    requireString(identity, "identity");
    if (!this.isServer && $utf8Length(identity) > maxIdentity)
      throw invalidValue("identity", identity, `PSK identity exceeds ${maxIdentity} bytes`);
    this.usedSharedKey = true;
    return { psk: bytesOf(psk)!, identity };
  }

  onThrow(error: unknown): void {
    this.#handle.defer(() => this.onError(error as Error));
  }

  onError(error: Error): void {
    const socket = this.#socket;
    if (socket._hadError) return;
    socket._hadError = true;
    if (socket._secureEstablished) socket._emitTLSError(error);
    else socket.destroy(error);
  }
}
