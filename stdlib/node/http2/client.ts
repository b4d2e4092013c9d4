// `http2.connect`, and a client's sessions and streams.
import { requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { URL } from "../../web/url/url.ts";
import {
  AbortError,
  plainError,
  requireAbortSignal,
  requireBoolean,
  requireNumber,
  requireObject,
  whenAborted,
} from "../internal/errors.ts";
import { isIP } from "../net/address.ts";
import { connect as connectPlainly } from "../net/socket.ts";
import type { DuplexOptions } from "../stream.ts";
import { type ClientOptions, connect as connectSecurely } from "../tls/client.ts";
import type { TLSSocket } from "../tls/socket.ts";
import { constants } from "./constants.ts";
import { announce, clientChannels } from "./diagnostics.ts";
import { http2Error, libraryError } from "./errors.ts";
import { Flow } from "./flow.ts";
import { type FieldList, headersOf, OutgoingFields, REQUEST_PSEUDO_HEADERS } from "./headers.ts";
import { Fault, lib } from "./library.ts";
import { checkSessionOptions, type SessionOptions } from "./options.ts";
import { optionsOf } from "./server-stream.ts";
import { Http2Session } from "./session.ts";
import { Http2Stream, warnOfPriority } from "./stream.ts";
import { dataProvider, type Wire, withFields } from "./wire.ts";

interface RequestOptions extends DuplexOptions {
  endStream?: boolean;
  waitForTrailers?: boolean;
  exclusive?: boolean;
  silent?: boolean;
  parent?: int;
  weight?: int;
  signal?: AbortSignal;
}

type ConnectOptions = SessionOptions & ClientOptions & { protocol?: string; createConnection?: Callable };

const WITHOUT_BODY = ["GET", "HEAD", "DELETE"];
const MISDIRECTED = 421;

class ClientHttp2Stream extends Http2Stream {
  _origin: string | undefined = undefined;
  #hasResponse = false;

  override _onHeaders(fields: FieldList, flags: int): void {
    if (this.#hasResponse) return super._onHeaders(fields, flags);
    const headers = headersOf(fields);
    const status = headers[":status"] as int;
    this.#hasResponse = status >= 200;
    this._noteActivity();
    if (status === MISDIRECTED && this._session!.encrypted) this._session!._originSet.delete(this._origin!);
    if (status === 100) this.emit("continue");
    this.emit(!this.#hasResponse ? "headers" : this.id! % 2 === 0 ? "push" : "response", headers, flags, fields.raw);
    if (this.#hasResponse && clientChannels.finish.hasSubscribers)
      clientChannels.finish.publish({ stream: this, headers, flags });
  }
}

function checkRequestOptions({ endStream, exclusive, silent, parent, weight, signal }: RequestOptions): void {
  for (const [name, value] of Object.entries({ endStream, exclusive, silent }))
    if (value !== undefined) requireBoolean(value, `options.${name}`);
  if (parent !== undefined) requireNumber(parent, "options.parent");
  if (weight !== undefined) warnOfPriority("Priority signaling has been deprecated as of RFC 9113.");
  requireAbortSignal(signal, "options.signal");
}

class ClientHttp2Session extends Http2Session {
  readonly #authority: string;
  readonly #scheme: string;

  constructor(options: SessionOptions, socket: TLSSocket, authority: string, scheme: string) {
    super(constants.NGHTTP2_SESSION_CLIENT, options, socket);
    this.#authority = authority;
    this.#scheme = scheme;
  }

  protected _onStream(flow: Flow, fields: FieldList, flags: int): void {
    const stream = new ClientHttp2Stream(this, {}, clientChannels);
    stream.headersSent = true;
    stream._attach(flow);
    stream.end();
    const headers = headersOf(fields);
    // After the events of the frames that came before it.
    nextTick(announce, clientChannels, stream, headers);
    if (this.closed) stream.on("error", () => {}).close(constants.NGHTTP2_REFUSED_STREAM);
    else nextTick(() => this.emit("stream", stream, headers, flags, fields.raw));
  }

  #requestFields(headers: unknown): OutgoingFields {
    const fields = new OutgoingFields(headers);
    const given = fields.object;
    if (given[":method"] === undefined) fields.set(":method", "GET");
    if (given[":method"] === "CONNECT" && given[":protocol"] === undefined) {
      if (given[":authority"] === undefined) throw http2Error("CONNECT_AUTHORITY");
      if (given[":scheme"] !== undefined) throw http2Error("CONNECT_SCHEME");
      if (given[":path"] !== undefined) throw http2Error("CONNECT_PATH");
      return fields;
    }
    if (given[":authority"] === undefined && given.host === undefined) fields.set(":authority", this.#authority);
    if (given[":scheme"] === undefined) fields.set(":scheme", this.#scheme);
    if (given[":path"] === undefined) fields.set(":path", "/");
    return fields;
  }

  #send(wire: Wire, stream: ClientHttp2Stream, list: FieldList, { endStream, waitForTrailers }: RequestOptions): void {
    if (stream.destroyed) return;
    if (this.closed) return void stream.destroy(http2Error("GOAWAY_SESSION"));
    const id = withFields(list, (address, count) =>
      wire.submit(lib.nghttp2_submit_request, null, address, count, endStream ? null : dataProvider(), null),
    );
    if (id < 0) return void stream.destroy(id === Fault.NoStreamId ? http2Error("OUT_OF_STREAMS") : libraryError(id));
    stream._attach(Object.assign(new Flow(id), { waitsForTrailers: !!waitForTrailers }));
    if (clientChannels.start.hasSubscribers) clientChannels.start.publish({ stream, headers: stream.sentHeaders });
  }

  request(headers?: unknown, given?: RequestOptions): ClientHttp2Stream {
    this._requireAlive();
    if (this.closed) throw http2Error("GOAWAY_SESSION");
    const fields = this.#requestFields(headers);
    const options = optionsOf(given);
    const { ":method": method, ":scheme": scheme, ":authority": authority = fields.object.host } = fields.object;
    checkRequestOptions(options);
    options.endStream ??= WITHOUT_BODY.includes(method as string);
    const list = fields.list(REQUEST_PSEUDO_HEADERS, this._isStrict);
    const stream = new ClientHttp2Stream(this, options, clientChannels);
    stream.sentHeaders = fields.object;
    stream.headersSent = true;
    stream.headRequest = method === "HEAD";
    stream._origin = `${scheme}://${authority}`;
    if (options.endStream) stream.end();
    const { signal } = options;
    if (signal)
      stream.once(
        "close",
        whenAborted(signal, () => stream.destroy(new AbortError(signal.reason))),
      );
    if (clientChannels.created.hasSubscribers) clientChannels.created.publish({ stream, headers: fields.object });
    this._whenConnected((wire) => this.#send(wire, stream, list, options));
    return stream;
  }
}

function openSocket(target: URL, protocol: string, host: string, port: unknown, options: ConnectOptions): unknown {
  if (typeof options.createConnection === "function") return options.createConnection(target, options);
  if (protocol === "http:") return connectPlainly({ port, host, ...options });
  if (protocol !== "https:")
    throw plainError("ERR_HTTP2_UNSUPPORTED_PROTOCOL", `protocol "${protocol}" is unsupported.`);
  return connectSecurely({ port, host, servername: isIP(host) ? undefined : host, ALPNProtocols: ["h2"], ...options });
}

export function connect(
  authority: unknown,
  given?: ConnectOptions | Callable,
  listener?: Callable,
): ClientHttp2Session {
  if (typeof given === "function") return connect(authority, undefined, given);
  const options = optionsOf(given);
  checkSessionOptions(options);
  const target = (typeof authority === "string" ? new URL(authority) : authority) as URL;
  requireObject(target, "authority");
  const protocol = target.protocol || options.protocol || "https:";
  const port = `${target.port || (protocol === "http:" ? 80 : 443)}`;
  const name = target.hostname || target.host || "localhost";
  requireString(name, "authority.hostname");
  const host = name.replace(/^\[(.*)\]$/, "$1");
  const socket = openSocket(target, protocol, host, port, options) as TLSSocket;
  const shown = options.servername || (isIP(host) === 6 ? `[${host}]` : host);
  const session = new ClientHttp2Session(options, socket, `${shown}:${port}`, protocol.slice(0, -1));
  return typeof listener === "function" ? session.once("connect", listener) : session;
}

const promised = {
  connect(authority: unknown, options?: ConnectOptions): Promise<ClientHttp2Session> {
    return new Promise((resolve, reject) => {
      const session: ClientHttp2Session = connect(authority, options, () => resolve(session.off("error", reject)));
      session.once("error", reject);
    });
  },
};

Object.defineProperty(connect, Symbol.for("nodejs.util.promisify.custom"), { value: promised.connect });
