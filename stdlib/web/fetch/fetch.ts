// `fetch` for http:, https: and data: URLs, over node:http's client.
import { notImplemented } from "../../host/errors.ts";
import { fromString } from "../../node/buffer/buffer.ts";
import { Agent, defaults } from "../../node/http/agent.ts";
import type { IncomingMessage } from "../../node/http/incoming.ts";
import { ClientRequest } from "../../node/http/request.ts";
import { Agent as SecureAgent } from "../../node/https/agent.ts";
import { whenAborted } from "../../node/internal/errors.ts";
import { acceptedCodings, MODERN_CODINGS } from "../../node/zlib/content-codings.ts";
import { DEFLATED, Engine, type Format } from "../../node/zlib/engine.ts";
import type { AbortSignal } from "../abort.ts";
import { runEngine } from "../streams/compression.ts";
import { TransformStream } from "../streams/transform.ts";
import { URL } from "../url/url.ts";
import { type Content, contentOf } from "./body.ts";
import { Headers, listHeaders } from "./headers.ts";
import { ReadableStream } from "../streams/readable.ts";
import { Request, type RequestInit } from "./request.ts";
import { BODILESS_STATUSES, REDIRECT_STATUSES, Response, seal } from "./response.ts";

const MAX_REDIRECTS = 20;
const STALL_MILLISECONDS = 300_000;
const DEFAULT_HEADERS = {
  accept: "*/*",
  "accept-language": "*",
  "sec-fetch-mode": "cors",
  "user-agent": "node",
};
const METHODS_WITH_BODY = ["POST", "PUT", "PATCH"];
const BODY_HEADERS = ["content-encoding", "content-language", "content-location", "content-type", "content-length"];
const CREDENTIAL_HEADERS = ["authorization", "proxy-authorization", "cookie"];

const agentOptions = { keepAlive: true, timeout: 4000, proxyEnv: defaults.proxyEnv };
const agents = new Map([
  ["http:", new Agent(agentOptions)],
  ["https:", new SecureAgent(agentOptions)],
]);

/** One request of a chain of redirects. */
interface Hop {
  url: URL;
  method: string;
  content: Content | null;
  readonly headers: Headers;
}

async function upload(request: ClientRequest, stream: ReadableStream): Promise<void> {
  for await (const chunk of stream) {
    if (request.destroyed) return;
    await new Promise((resolve) => request.write(chunk, resolve));
  }
  request.end();
}

function socketClosed(): Error {
  return Object.assign(new Error("other side closed"), { name: "SocketError", code: "UND_ERR_SOCKET" });
}

function send({ url, method, content, headers }: Hop, signal: AbortSignal): Promise<IncomingMessage> {
  const agent = agents.get(url.protocol);
  if (!agent) throw notImplemented(`Fetching ${url.protocol} URLs`);
  const connection = headers.get("connection") ?? "keep-alive";
  const given = listHeaders(headers).filter(([name]) => !/^(?:host|connection)$/i.test(name));
  const fields = { host: url.host, connection, ...Object.fromEntries(given) };
  if (!headers.has("accept-encoding")) Object.assign(fields, { "accept-encoding": acceptedCodings(url.protocol) });
  const length = content ? content.bytes?.length : METHODS_WITH_BODY.includes(method) ? 0 : undefined;
  if (length !== undefined && !headers.has("content-length")) Object.assign(fields, { "content-length": length });
  const request = new ClientRequest(url, { method, headers: fields, agent, timeout: STALL_MILLISECONDS });
  request.useChunkedEncodingByDefault ||= !!content;
  request.on("timeout", () => request.destroy(new Error("The server has stalled")));
  request.once(
    "close",
    whenAborted(signal, () => request.destroy()),
  );
  if (content && !content.bytes) upload(request, content.stream).catch((error) => request.destroy(error));
  else request.end(content?.bytes);
  return new Promise((resolve, reject) => {
    const fail = (error?: Error): void => reject(!error || error.message === "socket hang up" ? socketClosed() : error);
    request.on("response", resolve).on("error", fail).on("close", fail);
  });
}

/** The message flows only while the stream has room, so a body that nobody reads is not all kept. */
function toStream(message: IncomingMessage, signal: AbortSignal): ReadableStream {
  let isOpen = true;
  const cancel = (): void => {
    isOpen = false;
    message.destroy();
  };
  return new ReadableStream<Uint8Array>(
    {
      start(controller) {
        message.on("data", (chunk: Uint8Array) => {
          if (isOpen) controller.enqueue(new Uint8Array(chunk));
          if (controller.desiredSize! <= 0) message.pause();
        });
        message.on("end", () => isOpen && controller.close());
        message.on("error", () =>
          controller.error(signal.aborted ? signal.reason : new TypeError("terminated", { cause: socketClosed() })),
        );
      },
      pull: () => message.resume(),
      cancel,
    },
    { highWaterMark: message.readableHighWaterMark, size: (chunk) => chunk.length },
  );
}

/** As browsers do, it passes a body that ends early, and "deflate" that lacks its header. */
function decompress(body: ReadableStream, encoding: string): ReadableStream {
  const method = MODERN_CODINGS.get(encoding);
  if (!method && !["gzip", "x-gzip", "deflate"].includes(encoding)) return body;
  let engine: Engine | undefined;
  const formatOf = (first: int): Format =>
    encoding !== "deflate" ? "gunzip" : (first & 0x0f) === DEFLATED ? "inflate" : "inflateRaw";
  return body.pipeThrough(
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        engine ??= new Engine(method ?? formatOf(chunk[0]), {});
        runEngine(engine, chunk, engine.defaultFlush, controller);
      },
    }),
  );
}

function readDataUrl(url: string): Response {
  const [, type, isBase64, content] = /^data:(.*?)(;base64)?,([^#]*)/i.exec(url) ?? [];
  if (content === undefined) throw new Error("failed to fetch the data URL");
  const text = unescape(content);
  const headers = { "content-type": type.replace(/^;/, "text/plain;") || "text/plain;charset=US-ASCII" };
  return seal(new Response(fromString(text, isBase64 ? "base64" : "latin1"), { headers, statusText: "OK" }), {
    type: "basic",
    url,
  });
}

function toResponse(
  message: IncomingMessage,
  { url, method }: Hop,
  redirected: boolean,
  signal: AbortSignal,
): Response {
  const status = message.statusCode!;
  const hasBody = method !== "HEAD" && !BODILESS_STATUSES.includes(status);
  if (!hasBody) message.resume();
  const encodings = `${message.headers["content-encoding"]}`.toLowerCase().split(/ *, */);
  const response = new Response(hasBody ? encodings.reduceRight(decompress, toStream(message, signal)) : null);
  for (let i = 0; i < message.rawHeaders.length; i += 2)
    response.headers.append(message.rawHeaders[i], message.rawHeaders[i + 1]);
  return seal(response, {
    type: "basic",
    url: url.href.split("#")[0],
    redirected,
    status,
    statusText: message.statusMessage!,
  });
}

function redirect(hop: Hop, status: int, location: string): void {
  // A header is read as Latin-1, but servers write this one in UTF-8.
  const url = new URL(fromString(location, "latin1").toString(), hop.url.href);
  if (status === 303 ? hop.method !== "HEAD" : status <= 302 && hop.method === "POST") {
    hop.method = "GET";
    hop.content = null;
    for (const name of BODY_HEADERS) hop.headers.delete(name);
  }
  if (hop.content && !hop.content.bytes) throw new Error("a streamed body cannot be sent again");
  if (url.origin !== hop.url.origin) for (const name of CREDENTIAL_HEADERS) hop.headers.delete(name);
  hop.url = url;
}

async function follow(request: Request): Promise<Response> {
  const { method, signal } = request;
  const hop: Hop = {
    url: new URL(request.url),
    method,
    content: contentOf(request),
    headers: new Headers(request.headers),
  };
  for (const [name, value] of Object.entries(DEFAULT_HEADERS)) if (!hop.headers.has(name)) hop.headers.set(name, value);
  for (let count = 0; ; count++) {
    const message = await send(hop, signal);
    const { location } = message.headers;
    if (!REDIRECT_STATUSES.includes(message.statusCode!) || location === undefined || request.redirect === "manual")
      return toResponse(message, hop, count > 0, signal);
    if (message.complete) message.resume();
    else message.destroy();
    if (request.redirect === "error") throw new Error("unexpected redirect");
    if (count === MAX_REDIRECTS) throw new Error("redirect count exceeded");
    redirect(hop, message.statusCode!, `${location}`);
  }
}

export async function fetch(input: unknown, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  request.signal.throwIfAborted();
  try {
    return request.url.startsWith("data:") ? readDataUrl(request.url) : await follow(request);
  } catch (cause) {
    throw request.signal.aborted ? request.signal.reason : new TypeError("fetch failed", { cause });
  }
}
