// `tls.connect`, and judging the server.
import { requireFunction } from "../../host/errors.ts";
import { processObject } from "../../host/process/process.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { outOfRange } from "../../host/errors.ts";
import { invalidValue, plainError, requireNumber } from "../internal/errors.ts";
import { isIP, readEndpointArguments } from "../net/address.ts";
import type { ConnectOptions, Socket } from "../net/socket.ts";
import "./context.ts";
import { settings } from "./settings.ts";
import { type TlsOptions, TLSSocket } from "./socket.ts";

export interface ClientOptions extends TlsOptions, ConnectOptions {
  socket?: Socket;
  servername?: string;
  minDHSize?: number;
  checkServerIdentity?: typeof settings.checkServerIdentity;
}

const DEFAULT_MIN_DH_BITS = 1024;

let hasWarned = false;

function isVerificationTurnedOff(): boolean {
  if ((processObject as { env: Indexable }).env.NODE_TLS_REJECT_UNAUTHORIZED !== "0") return false;
  if (!hasWarned)
    emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests insecure by disabling certificate verification.",
    );
  return (hasWarned = true);
}

/** A session that is resumed has the certificate that it began with, which must be for this host too. */
function faultOf(socket: TLSSocket, options: ClientOptions): Error | null | undefined {
  const fault = socket.ssl!.verifyError();
  if (fault) return fault;
  const certificate = socket.getPeerCertificate(true)!;
  if (!certificate.raw && socket.isSessionReused()) return null;
  return options.checkServerIdentity!(
    options.servername || options.host || options.socket?._host || "localhost",
    certificate,
  );
}

function judgeServer(socket: TLSSocket, options: ClientOptions): void {
  const { type, size = 0 } = socket.getEphemeralKeyInfo()!;
  if (type === "DH" && size < options.minDHSize!)
    return void socket.destroy(
      plainError("ERR_TLS_DH_PARAM_SIZE", `DH parameter size ${size} is less than ${options.minDHSize}`),
    );
  let fault;
  try {
    fault = faultOf(socket, options);
  } catch (error) {
    // Whatever then becomes of the exception, nothing must be sent.
    socket.destroy();
    throw error;
  }
  socket.authorized = !fault;
  if (fault) socket.authorizationError = (fault as { code?: string }).code || fault.message;
  if (fault && options.rejectUnauthorized !== false) return void socket.destroy(fault);
  socket.secureConnecting = false;
  socket.emit("secureConnect");
  const session = socket._handshake.pendingSession;
  socket._handshake.pendingSession = undefined;
  if (session) socket.emit("session", session);
}

function onEarlyEnd(socket: TLSSocket, { path, host, port, localAddress }: ClientOptions): void {
  if (!socket.secureConnecting || socket._hadError) return;
  socket._hadError = true;
  const error = new Error("Client network socket disconnected before secure TLS connection was established");
  socket.destroy(Object.assign(error, { code: "ECONNRESET", path, host, port, localAddress }));
}

export function connect(...args: unknown[]): TLSSocket {
  const [endpoint, callback] = readEndpointArguments<ClientOptions>(args);
  const more = args.slice(1, 3).find((each) => typeof each === "object" && each !== null);
  const options: ClientOptions = {
    rejectUnauthorized: !isVerificationTurnedOff(),
    ciphers: settings.DEFAULT_CIPHERS,
    checkServerIdentity: settings.checkServerIdentity,
    minDHSize: DEFAULT_MIN_DH_BITS,
    ...endpoint,
    ...more,
  };
  requireFunction(options.checkServerIdentity, "options.checkServerIdentity");
  requireNumber(options.minDHSize, "options.minDHSize");
  if (!(options.minDHSize >= 1)) throw outOfRange("options.minDHSize", ">= 1", options.minDHSize);
  if (options.servername && isIP(options.servername))
    throw invalidValue(
      "options.servername",
      options.servername,
      "Setting the TLS ServerName to an IP address is not permitted.",
    );
  const secureContext = options.secureContext || settings.createSecureContext(options);
  const rejectUnauthorized = options.rejectUnauthorized !== false;
  const socket = new TLSSocket(options.socket, {
    ...options,
    secureContext,
    rejectUnauthorized,
    isServer: false,
    server: undefined,
  });
  socket._releaseControl();
  if (options.servername) socket.setServername(options.servername);
  if (callback) socket.once("secureConnect", callback);
  socket.on("secure", () => judgeServer(socket, options));
  socket.prependListener("end", () => onEarlyEnd(socket, options));
  if (!options.socket && options.timeout) socket.setTimeout(options.timeout);
  if (!options.socket) socket.connect(options);
  socket._start();
  return socket;
}
