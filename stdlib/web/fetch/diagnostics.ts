// Under Node, undici publishes each of `fetch`'s requests, and tracing libraries add their fields to it there.
import { fromString } from "../../node/buffer/buffer.ts";
import { channel } from "../../node/diagnostics_channel/channel.ts";
import type { Socket } from "../../node/net/socket.ts";
import type { Outgoing, ReplyHead } from "./reply.ts";

const EVENTS = ["create", "bodyChunkSent", "bodySent", "headers", "bodyChunkReceived", "trailers", "error"] as const;
const channels = new Map(EVENTS.map((event) => [event, channel(`undici:request:${event}`)]));
const headSent = channel("undici:client:sendHeaders");
const [connecting, connected, unconnected] = ["beforeConnect", "connected", "connectError"].map((event) =>
  channel(`undici:client:${event}`),
);
const ALL = [...channels.values(), headSent, connecting, connected, unconnected];

const toBuffers = (texts: string[]): Uint8Array[] => texts.map((text) => fromString(text, "latin1"));

/** The `request` of each message. */
class PublishedRequest {
  readonly origin: string;
  readonly protocol: string;
  readonly path: string;
  readonly method: string;
  /** Each name, followed by its value. */
  readonly headers: string[];
  completed = false;

  constructor({ url, method, fields }: Outgoing) {
    this.origin = url.origin;
    this.protocol = url.protocol;
    this.path = url.pathname + url.search;
    this.method = method;
    this.headers = fields.flat();
  }

  addHeader(name: string, value: string): this {
    this.headers.push(name, value);
    return this;
  }
}

export class Trace {
  readonly #request: PublishedRequest;
  #isOver = false;

  private constructor(outgoing: Outgoing) {
    this.#request = new PublishedRequest(outgoing);
    this.publish("create");
  }

  /** Undefined if nothing listens. */
  static start(outgoing: Outgoing): Trace | undefined {
    return ALL.some((each) => each.hasSubscribers) ? new Trace(outgoing) : undefined;
  }

  /** With those that subscribers have added. */
  get fields(): Outgoing["fields"] {
    const { headers } = this.#request;
    return Array.from({ length: headers.length / 2 }, (_, index) => [headers[2 * index], headers[2 * index + 1]]);
  }

  publish(event: (typeof EVENTS)[number], details?: object): void {
    channels.get(event)!.publish({ request: this.#request, ...details });
  }

  /** For a socket that has yet to connect. */
  onNewSocket(socket: Socket, { host, hostname, protocol, port }: Outgoing["url"], onReady: () => void): void {
    const connectParams = { host, hostname, protocol, port, version: undefined, servername: null, localAddress: null };
    const onError = (error: unknown): void => unconnected.publish({ connectParams, error });
    connecting.publish({ connectParams });
    socket.prependOnceListener("error", onError);
    socket.prependOnceListener(protocol === "https:" ? "secureConnect" : "connect", () => {
      socket.off("error", onError);
      connected.publish({ connectParams: { ...connectParams, version: "h1" }, socket });
      onReady();
    });
  }

  onSocket(socket: object, fields: object): void {
    const { method, path } = this.#request;
    const lines = Object.entries(fields).map(([name, value]) => `${name}: ${value}\r\n`);
    headSent.publish({ request: this.#request, headers: `${method} ${path} HTTP/1.1\r\n${lines.join("")}`, socket });
  }

  onHead({ status, statusText, fields }: ReplyHead): void {
    this.publish("headers", { response: { statusCode: status, headers: toBuffers(fields), statusText } });
  }

  onEnd(trailers: string[]): void {
    this.#isOver = this.#request.completed = true;
    this.publish("trailers", { trailers: toBuffers(trailers) });
  }

  onError(error: unknown): void {
    if (!this.#isOver) this.publish("error", { error });
    this.#isOver = true;
  }
}
