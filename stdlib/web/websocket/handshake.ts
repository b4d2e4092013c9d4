// Opens a WebSocket connection, and checks the server's answer (RFC 6455, 4.1).
import { allocate, type Buffer } from "../../node/buffer/buffer.ts";
import { createHash } from "../../node/crypto/hash.ts";
import type { IncomingMessage } from "../../node/http/incoming.ts";
import { ClientRequest } from "../../node/http/request.ts";
import type { Socket } from "../../node/net/socket.ts";
import { Headers, listHeaders } from "../fetch/headers.ts";
import { requireAllowedPort } from "../fetch/outgoing.ts";
import { agentFor } from "../fetch/transport.ts";
import { URL } from "../url/url.ts";

const ACCEPT_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const KEY_BYTES = 16;
const ANSWER_MILLISECONDS = 300_000;

export interface Opened {
  readonly socket: Socket;
  readonly protocol: string;
  readonly extensions: string;
}

function faultOfAnswer(
  headers: Record<string, string | undefined>,
  key: string,
  protocols: string[],
): string | undefined {
  const [protocol, extensions] = [headers["sec-websocket-protocol"], headers["sec-websocket-extensions"]];
  if (headers.upgrade?.toLowerCase() !== "websocket") return 'Server did not set Upgrade header to "websocket".';
  if (
    headers["sec-websocket-accept"] !==
    createHash("sha1")
      .update(key + ACCEPT_SALT)
      .digest("base64")
  )
    return "Incorrect hash received in Sec-WebSocket-Accept header.";
  if (extensions !== undefined && !/^permessage-deflate *(?:;[^,]*)?$/.test(extensions))
    return "Sec-WebSocket-Extensions header does not match.";
  if (protocol === undefined) return protocols.length > 0 ? "Server did not respond with sent protocols." : undefined;
  return protocols.includes(protocol) ? undefined : "Protocol was not set in the opening handshake.";
}

/** It calls back once. Destroying the request calls the handshake off. */
export function shakeHands(
  address: string,
  protocols: string[],
  given: Headers,
  callback: (error: Error | undefined, opened?: Opened) => void,
): ClientRequest {
  const url = new URL(address.replace(/^ws/, "http"));
  requireAllowedPort(url);
  const nonce = allocate(KEY_BYTES);
  $fillRandom(nonce);
  const key = nonce.toString("base64");
  const fields = new Headers({ host: url.host, connection: "upgrade", upgrade: "websocket" });
  for (const [name, value] of listHeaders(given)) if (!fields.has(name)) fields.set(name, value);
  fields.set("sec-websocket-key", key);
  fields.set("sec-websocket-version", "13");
  if (protocols.length > 0) fields.set("sec-websocket-protocol", protocols.join(", "));
  fields.set("sec-websocket-extensions", "permessage-deflate; client_max_window_bits");
  for (const [name, value] of [
    ["accept", "*/*"],
    ["user-agent", "node"],
  ])
    if (!fields.has(name)) fields.set(name, value);

  const headers = Object.fromEntries(listHeaders(fields));
  const request = new ClientRequest(url, { headers, agent: agentFor(url.protocol), timeout: ANSWER_MILLISECONDS });
  let isSettled = false;
  const fail = (error: Error): void => {
    request.destroy();
    if (!isSettled) callback(error);
    isSettled = true;
  };
  request.on("upgrade", (answer: IncomingMessage, socket: Socket, first: Buffer) => {
    const received = answer.headers as Record<string, string | undefined>;
    const fault = faultOfAnswer(received, key, protocols);
    if (fault) return fail(new Error(fault));
    isSettled = true;
    socket.setTimeout(0).unshift(first);
    callback(undefined, {
      socket,
      protocol: received["sec-websocket-protocol"] ?? "",
      extensions: received["sec-websocket-extensions"] ?? "",
    });
  });
  request.on("response", () => fail(new Error("Received network error or non-101 status code.")));
  request.on("timeout", () => fail(new Error("The server did not answer in time.")));
  return request.on("error", fail).end();
}
