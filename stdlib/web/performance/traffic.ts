// Entries of the types "http" and "net", which are made from what those modules publish on their channels.
import { now } from "../../host/performance.ts";
import { channel, type Subscriber } from "../../node/diagnostics_channel/channel.ts";
import type { IncomingMessage } from "../../node/http/incoming.ts";
import type { ClientRequest } from "../../node/http/request.ts";
import type { ServerResponse } from "../../node/http/response.ts";
import type { Socket } from "../../node/net/socket.ts";
import { announce, PerformanceEntry } from "./entries.ts";

const startTimes = new WeakMap<object, number>();

function noteStart({ request }: { request: object }): void {
  startTimes.set(request, now());
}

function finish(subject: object, name: string, entryType: string, detail: object): void {
  const startTime = startTimes.get(subject);
  if (startTime !== undefined)
    announce(new PerformanceEntry({ name, entryType, startTime, duration: now() - startTime, detail }));
}

function onAnswered({ request, response }: { request: IncomingMessage; response: ServerResponse }): void {
  const { method, url, headers } = request;
  const { statusCode, statusMessage } = response;
  const res = { statusCode, statusMessage, headers: response.getHeaders() };
  finish(request, "HttpRequest", "http", { req: { method, url, headers }, res });
}

function onResponse({ request, response }: { request: ClientRequest; response: IncomingMessage }): void {
  const { method, protocol, host, path } = request;
  const { statusCode, statusMessage, headers } = response;
  const req = { method, url: `${protocol}//${host}${path}`, headers: request.getHeaders() };
  finish(request, "HttpClient", "http", { req, res: { statusCode, statusMessage, headers } });
}

function onSocket({ socket }: { socket: Socket }): void {
  startTimes.set(socket, now());
  socket.once("connect", () => {
    const { remoteAddress: host, remotePort: port } = socket;
    if (port !== undefined) finish(socket, "connect", "net", { host, port });
  });
}

const SUBSCRIBERS = {
  "http.server.request.start": noteStart,
  "http.server.response.finish": onAnswered,
  "http.client.request.start": noteStart,
  "http.client.response.finish": onResponse,
  "net.client.socket": onSocket,
} as unknown as Record<string, Subscriber>;

const observers = new Set<object>();

export function observeTraffic(observer: object, observes: boolean): void {
  if (observes) observers.add(observer);
  else observers.delete(observer);
  for (const [name, subscriber] of Object.entries(SUBSCRIBERS)) {
    channel(name).unsubscribe(subscriber);
    if (observers.size > 0) channel(name).subscribe(subscriber);
  }
}
