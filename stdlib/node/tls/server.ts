// tls.Server, and judging its clients.
import { rejectionSymbol } from "../../host/emitter.ts";
import { invalidType } from "../../host/errors.ts";
import { type Buffer, viewAsBuffer } from "../buffer/buffer.ts";
import { randomFillSync } from "../crypto/random.ts";
import { plainError, requireNumber, requireObject } from "../internal/errors.ts";
import { Server as NetServer, type ServerOptions as NetOptions } from "../net/server.ts";
import type { Duplex } from "../stream.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { convertALPNProtocols } from "./alpn.ts";
import { CONTEXT_OPTIONS, type ContextOptions, SecureContext, ticketKeysOf } from "./context.ts";
import { TICKET_KEY_BYTES } from "./native-context.ts";
import { settings } from "./settings.ts";
import { checkHooks, type TlsOptions, TLSSocket } from "./socket.ts";

export type ServerOptions = TlsOptions & NetOptions;

const DEFAULT_HANDSHAKE_MILLISECONDS = 120_000;
/** OpenSSL resumes a session with a client's certificate only within a named scope. The ticket keys keep servers apart. */
const DEFAULT_SESSION_SCOPE = "ingot";

function judgeClient(this: TLSSocket): void {
  const fault = this._requestCert ? this.ssl!.verifyError() : undefined;
  this.authorized = fault === null;
  if (fault) this.authorizationError = (fault as { code?: string }).code;
  if (fault && this._rejectUnauthorized) return void this.destroy();
  if (!this._releaseControl()) return;
  this.secureConnecting = false;
  this._tlsOptions.server!.emit("secureConnection", this);
}

/** The one that was added last wins. */
function chooseAddedContext(this: TLSSocket, name: string, answer: Callable): void {
  const { _contexts } = this._tlsOptions.server as Server;
  answer(null, _contexts.findLast(([pattern]) => pattern.test(name))?.[1]);
}

function accept(this: Server, stream: Duplex): void {
  const { requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback } = this;
  const SNICallback = this._SNICallback ?? (this._contexts.length > 0 ? (chooseAddedContext as Callable) : undefined);
  const socket = new TLSSocket(stream, {
    ...this._socketOptions,
    requestCert,
    rejectUnauthorized,
    ALPNProtocols,
    ALPNCallback,
    SNICallback,
    isServer: true,
    server: this,
    secureContext: this._sharedCreds,
  });
  let isReported = false;
  const report = (error: Error): void => {
    if (socket._controlReleased || isReported) return;
    isReported = true;
    this.emit("tlsClientError", error, socket);
  };
  socket.on("secure", judgeClient).on("_tlsError", report);
  socket.on(
    "close",
    () => socket._controlReleased || report(Object.assign(new Error("socket hang up"), { code: "ECONNRESET" })),
  );
}

class ServerMethods extends NetServer {
  declare requestCert: boolean;
  declare rejectUnauthorized: boolean;
  declare ALPNProtocols: Buffer | undefined;
  declare ALPNCallback: Callable | undefined;
  declare _SNICallback: Callable | undefined;
  declare _sharedCreds: SecureContext;
  declare _contexts: [RegExp, SecureContext][];
  declare _socketOptions: TlsOptions;

  setSecureContext(given: ContextOptions): void {
    requireObject(given, "options");
    const options: ContextOptions = Object.fromEntries(CONTEXT_OPTIONS.map((name) => [name, given[name]]));
    options.honorCipherOrder ??= true;
    options.sessionIdContext ||= DEFAULT_SESSION_SCOPE;
    options.ticketKeys ||= randomFillSync(new Uint8Array(TICKET_KEY_BYTES));
    for (const name of [
      "dhparam",
      "ciphers",
      "passphrase",
      "minVersion",
      "maxVersion",
      "sessionTimeout",
      "clientCertEngine",
    ] as const)
      options[name] ||= undefined;
    this._sharedCreds = settings.createSecureContext(options);
  }

  addContext(name: string, context: SecureContext | ContextOptions): void {
    if (!name)
      throw plainError("ERR_TLS_REQUIRED_SERVER_NAME", '"servername" is required parameter for Server.addContext');
    const pattern = name.replace(/[^\w*]/g, "\\$&").replaceAll("*", "[^.]*");
    this._contexts.push([
      new RegExp(`^${pattern}$`, "i"),
      context instanceof SecureContext ? context : settings.createSecureContext(context),
    ]);
  }

  getTicketKeys(): Buffer {
    return viewAsBuffer(this._sharedCreds.context.getTicketKeys());
  }

  setTicketKeys(keys: unknown): void {
    this._sharedCreds.context.setTicketKeys(ticketKeysOf(keys, "keys"));
  }
}

function onRejection(this: Server, error: unknown, event: string, ...args: unknown[]): void {
  if (event === "secureConnection") (args[0] as TLSSocket).destroy(error);
  else Reflect.get(NetServer.prototype, rejectionSymbol).call(this, error, event, ...args);
}

Object.assign(ServerMethods.prototype, { [rejectionSymbol]: onRejection });

export type Server = ServerMethods;
export const Server = constructorOf(
  ServerMethods,
  function Server(given?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [given, listener]);
    if (typeof given === "function") [given, listener] = [undefined, given];
    const options = given ?? {};
    if (typeof options !== "object") throw invalidType("options", "of type object", options);
    const { pauseOnConnect, pskCallback, pskIdentityHint, highWaterMark } = options;
    const handshakeTimeout = options.handshakeTimeout || DEFAULT_HANDSHAKE_MILLISECONDS;
    requireNumber(handshakeTimeout, "options.handshakeTimeout");
    checkHooks(options);
    this.requestCert = options.requestCert === true;
    this.rejectUnauthorized = options.rejectUnauthorized !== false;
    this.ALPNCallback = options.ALPNCallback;
    convertALPNProtocols(options.ALPNProtocols, this);
    this._SNICallback = options.SNICallback || undefined;
    this._contexts = [];
    this._socketOptions = { handshakeTimeout, pauseOnConnect, pskCallback, pskIdentityHint, highWaterMark };
    this.setSecureContext(options);
    initializeAs(NetServer, this, options);
    this.on("connection", accept);
    if (listener) this.on("secureConnection", listener);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): Server {
  return new Server(options, listener);
}
