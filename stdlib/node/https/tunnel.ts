// Reaching a server through a proxy, with CONNECT.
import type { Buffer } from "../buffer/buffer.ts";
import type { HttpProxy } from "../http/proxy.ts";
import { plainError, typeError } from "../internal/errors.ts";
import { connect, type Socket } from "../net/socket.ts";
import { type ClientOptions, connect as connectSecurely } from "../tls/client.ts";
import { isIP } from "../net/address.ts";

const MAX_REPLY = 16 * 1024;

function requestFor(authority: string, { authorization }: HttpProxy, keepsAlive: boolean): string {
  if (/[^\x21-\x7e]/.test(authority))
    throw typeError("ERR_INVALID_CHAR", 'Invalid character in header content ["host"]');
  const fields = [
    ...(authorization ? [`proxy-authorization: ${authorization}`] : []),
    `proxy-connection: ${keepsAlive ? "keep-alive" : "close"}`,
    `host: ${authority}`,
  ];
  return `CONNECT ${authority} HTTP/1.1\r\n${fields.join("\r\n")}\r\n\r\n`;
}

/** The options that concern the server, such as its name and whom to trust, are not for the proxy. */
export function openTunnel(
  proxy: HttpProxy,
  { host, port, timeout, keepAlive }: ClientOptions,
  onOpen: (error: Error | null, tunnel: Socket) => void,
): void {
  const authority = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  const request = requestFor(authority, proxy, !!keepAlive);
  const place = { host: proxy.host, port: proxy.port };
  const tunnel: Socket =
    proxy.protocol === "http:"
      ? connect(place)
      : connectSecurely({ ...place, servername: isIP(proxy.host) ? "" : proxy.host });
  let reply = "";
  const settle = (error: Error | null): void => {
    tunnel.off("data", onData).off("end", onEnd).off("error", settle).setTimeout(0, onTimeout);
    if (error) tunnel.destroy();
    onOpen(error, tunnel);
  };
  const refuse = (reason: string, details?: object): void =>
    settle(
      Object.assign(
        plainError(
          "ERR_PROXY_TUNNEL",
          `Failed to establish tunnel to ${authority} via ${proxy.host}:${proxy.port}: ${reason}`,
        ),
        details,
      ),
    );
  const onEnd = (): void => refuse("the connection ended");
  const onTimeout = (): void => refuse(`timed out after ${timeout}ms`, { proxyTunnelTimeout: timeout });
  const onData = (chunk: Buffer): void => {
    reply += chunk.toString("latin1");
    if (!reply.includes("\r\n\r\n")) return reply.length > MAX_REPLY ? refuse("the reply is too long") : undefined;
    const [line] = reply.split("\r\n", 1);
    const statusCode = Number(/^HTTP\/1\.[01] (\d{3})\b/.exec(line)?.[1]);
    // The client speaks first in TLS, so nothing can rightly follow the reply.
    if (statusCode === 200 && reply.indexOf("\r\n\r\n") === reply.length - 4) settle(null);
    else refuse(line, { statusCode });
  };
  tunnel.on("data", onData).on("end", onEnd).on("error", settle);
  if (timeout) tunnel.setTimeout(timeout, onTimeout);
  tunnel.write(request);
}
