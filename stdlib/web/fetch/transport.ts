// Sends one of `fetch`'s requests with node:http's client.
import { Agent, defaults } from "../../node/http/agent.ts";
import type { IncomingMessage } from "../../node/http/incoming.ts";
import { ClientRequest } from "../../node/http/request.ts";
import { Agent as SecureAgent } from "../../node/https/agent.ts";
import type { Socket } from "../../node/net/socket.ts";
import { Trace } from "./diagnostics.ts";
import { type Outgoing, type Reply, type ReplyHead, transportError } from "./reply.ts";

const IDLE_MILLISECONDS = 4000;
const CONNECT_MILLISECONDS = 10_000;
const STALL_MILLISECONDS = 300_000;

/** By protocol. */
const agents = new Map<string, Agent>();

/** The one place where a protocol gets its kind of connection. */
export function agentFor(protocol: string): Agent {
  const { proxyEnv } = defaults;
  const known = agents.get(protocol);
  if (known && known.options.proxyEnv === proxyEnv) return known;
  const options = { keepAlive: true, timeout: IDLE_MILLISECONDS, proxyEnv };
  const agent = protocol === "https:" ? new SecureAgent(options) : new Agent(options);
  agents.set(protocol, agent);
  return agent;
}

function asUndici(error: Error & { code?: string; syscall?: string }): Error {
  const isHangUp = error.code === "ECONNRESET" && !error.syscall && !("host" in error);
  return isHangUp ? transportError("SocketError", "SOCKET", "other side closed") : error;
}

async function upload(
  request: ClientRequest,
  chunks: AsyncIterable<Uint8Array>,
  trace: Trace | undefined,
): Promise<void> {
  let wake: (() => void) | undefined;
  request.on("drain", () => wake?.()).on("close", () => wake?.());
  for await (const chunk of chunks) {
    trace?.publish("bodyChunkSent", { chunk });
    // The source may use its buffer again before this has gone out.
    if (!request.destroyed && !request.write(new Uint8Array(chunk)))
      await new Promise<void>((resolve) => (wake = resolve));
    if (request.destroyed) return;
  }
  request.end();
}

function timeoutError(request: ClientRequest): Error {
  if (request.res) return transportError("BodyTimeoutError", "BODY_TIMEOUT", "Body Timeout Error");
  if (!request.socket?.connecting)
    return transportError("HeadersTimeoutError", "HEADERS_TIMEOUT", "Headers Timeout Error");
  return transportError("ConnectTimeoutError", "CONNECT_TIMEOUT", "Connect Timeout Error");
}

function headOf({ statusCode, statusMessage, rawHeaders }: IncomingMessage): ReplyHead {
  return { status: statusCode!, statusText: statusMessage!, fields: rawHeaders };
}

function receive(message: IncomingMessage, reply: Reply): void {
  reply.head.resolve(headOf(message));
  reply.onRoom = () => message.resume();
  message.on("data", (chunk: Uint8Array) => reply.push(chunk) || message.pause());
  message.on("end", () => reply.end());
  message.on("error", (error: Error) => reply.fail(asUndici(error)));
}

/** Its listeners come first, so that each message is published before the program hears of the event. */
function follow(trace: Trace, request: ClientRequest, headers: object, { url, body }: Outgoing): void {
  request.on("socket", (socket: Socket) => {
    const onReady = (): void => {
      trace.onSocket(socket, headers);
      if (body instanceof Uint8Array) trace.publish("bodyChunkSent", { chunk: body });
    };
    if (socket.connecting) trace.onNewSocket(socket, url, onReady);
    else onReady();
  });
  request.on("finish", () => trace.publish("bodySent"));
  request.on("error", (error: Error) => trace.onError(asUndici(error)));
  request.on("response", (message: IncomingMessage) => {
    trace.onHead(headOf(message));
    message.on("data", (chunk: Uint8Array) => trace.publish("bodyChunkReceived", { chunk }));
    message.on("end", () => trace.onEnd(message.rawTrailers));
    message.on("error", (error: Error) => trace.onError(asUndici(error)));
  });
}

export function sendOverHttp(outgoing: Outgoing, reply: Reply): void {
  const { url, method, body } = outgoing;
  const trace = Trace.start(outgoing);
  const fields = trace?.fields ?? outgoing.fields;
  const headers = { host: url.host, connection: "keep-alive", ...Object.fromEntries(fields) };
  if (body && !(body instanceof Uint8Array) && !("content-length" in headers))
    Object.assign(headers, { "transfer-encoding": "chunked" });
  const agent = agentFor(url.protocol);
  const request = new ClientRequest(url, {
    method,
    headers,
    agent,
    timeout: CONNECT_MILLISECONDS,
    _isUnpublished: true,
  });
  if (trace) follow(trace, request, headers, outgoing);
  const stop = (error: unknown): void => {
    trace?.onError(error);
    reply.fail(error);
    request.destroy();
  };
  const onTimeout = (): unknown => {
    // It is the program that is slow, and not the server.
    if (reply.isFull) return request.setTimeout(STALL_MILLISECONDS);
    return stop(timeoutError(request));
  };
  // node:http would change the case of a method that is not a standard one.
  request.method = method;
  request.maxHeadersCount = 0;
  request.useChunkedEncodingByDefault = false;
  request.setTimeout(STALL_MILLISECONDS).on("timeout", onTimeout);
  request.on("response", (message: IncomingMessage) => receive(message, reply));
  request.on("error", (error: Error) => request.res?.complete || reply.fail(asUndici(error)));
  request.on("close", () => request.res?.upgrade && reply.fail(transportError("SocketError", "SOCKET", "bad upgrade")));
  reply.onAbort = stop;
  if (body === undefined || body instanceof Uint8Array) request.end(body);
  else upload(request, body, trace).catch(stop);
}
