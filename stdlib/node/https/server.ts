// https.Server: a TLS server with the methods of an HTTP one.
import { rejectionSymbol } from "../../host/emitter.ts";
import { Server as HttpServer, initializeHttp, serveHttp, type ServerOptions as HttpOptions } from "../http/server.ts";
import { requireObject } from "../internal/errors.ts";
import { constructorOf, initializeAs } from "../system/constructors.ts";
import { type ServerOptions as TlsOptions, Server as TlsServer } from "../tls/server.ts";
import type { TLSSocket } from "../tls/socket.ts";

type ServerOptions = HttpOptions & TlsOptions;

class ServerMethods extends TlsServer {}

for (const name of ["close", "closeAllConnections", "closeIdleConnections", "setTimeout", rejectionSymbol])
  Object.assign(ServerMethods.prototype, { [name]: Reflect.get(HttpServer.prototype, name) });

function onHandshakeError(this: ServerMethods, error: Error, socket: TLSSocket): void {
  if (!this.emit("clientError", error, socket)) socket.destroy(error);
}

export const Server = constructorOf(
  ServerMethods,
  function Server(given?: ServerOptions | Callable, listener?: Callable): unknown {
    if (!(this instanceof ServerMethods)) return Reflect.construct(Server, [given, listener]);
    if (typeof given === "function") [given, listener] = [undefined, given];
    const options = given ?? {};
    requireObject(options, "options");
    const ALPNProtocols =
      "ALPNProtocols" in options || "ALPNCallback" in options ? options.ALPNProtocols : ["http/1.1"];
    initializeHttp(this as unknown as HttpServer, options);
    initializeAs(TlsServer, this, { noDelay: true, ...options, ALPNProtocols });
    this.on("secureConnection", serveHttp).on("tlsClientError", onHandshakeError);
    if (listener) this.on("request", listener);
  },
);

export function createServer(options?: ServerOptions | Callable, listener?: Callable): ServerMethods {
  return new Server(options, listener);
}
