// A server's side of a stream: responding, and pushing.
import { requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { plainError, rangeError, requireObject } from "../internal/errors.ts";
import { announce, serverChannels } from "./diagnostics.ts";
import { http2Error, invalidStatus, libraryError } from "./errors.ts";
import { type FileOptions, respondWithFD, respondWithFile } from "./files.ts";
import { Flow } from "./flow.ts";
import { type Headers, OutgoingFields, REQUEST_PSEUDO_HEADERS } from "./headers.ts";
import { Fault, lib } from "./library.ts";
import type { Http2Session } from "./session.ts";
import { Http2Stream } from "./stream.ts";
import { dataProvider, withFields } from "./wire.ts";

export interface ResponseOptions {
  endStream?: boolean;
  waitForTrailers?: boolean;
  sendDate?: boolean;
}

const STATUS = [":status"];
const WITHOUT_BODY = [204, 205, 304];

export function optionsOf<Options extends object>(options: Options | undefined): Partial<Options> {
  if (options !== undefined) requireObject(options, "options");
  return { ...options };
}

export class ServerHttp2Stream extends Http2Stream {
  readonly #request: Headers;

  constructor(session: Http2Session, flow: Flow, request: Headers) {
    super(session, {}, serverChannels);
    this.#request = request;
    this.headRequest = request[":method"] === "HEAD";
    this._attach(flow);
    announce(serverChannels, this, request);
  }

  get pushAllowed(): boolean {
    const session = this._session;
    return !!session && !this.closed && !session.closed && !session.destroyed && !!session.remoteSettings.enablePush;
  }

  override _sendUsualHeaders(): void {
    this.#submitResponse(this._responseFields(undefined, {}), {});
  }

  /** Checks that a response may begin. */
  _responseFields(headers: unknown, { sendDate }: ResponseOptions): OutgoingFields {
    this._requireOpen();
    if (this.headersSent) throw http2Error("HEADERS_SENT");
    const fields = new OutgoingFields(headers);
    const status = (fields.object[":status"] as int) | 0 || 200;
    if (status < 200 || status > 599) throw invalidStatus(fields.object[":status"]);
    if (`${fields.object[":status"]}` !== `${status}`) fields.set(":status", status);
    if ((sendDate ?? true) && !fields.has("date")) fields.set("date", new Date().toUTCString());
    return fields;
  }

  /** The same, for one that must have a body. */
  _fileFields(headers: unknown, options: ResponseOptions): OutgoingFields {
    const fields = this._responseFields(headers, options);
    const status = Number(fields.object[":status"]);
    if (!WITHOUT_BODY.includes(status) && !this.headRequest) return fields;
    throw plainError("ERR_HTTP2_PAYLOAD_FORBIDDEN", `Responses with ${status} status must not have a payload`);
  }

  #submitResponse(fields: OutgoingFields, { endStream, waitForTrailers }: ResponseOptions): void {
    const list = fields.list(STATUS, this._session!._isStrict);
    const [wire, flow] = [this._wire!, this._flow!];
    this.sentHeaders = fields.object;
    this.headersSent = true;
    this._noteActivity();
    flow.waitsForTrailers = !!waitForTrailers && !endStream;
    const status = withFields(list, (address, count) =>
      wire.submit(lib.nghttp2_submit_response, flow.id, address, count, endStream ? null : dataProvider()),
    );
    if (status < 0) this.destroy(libraryError(status));
    else if (serverChannels.finish.hasSubscribers)
      serverChannels.finish.publish({ stream: this, headers: fields.object, flags: Number(!!endStream) });
  }

  _beginOwnBody(fields: OutgoingFields, options: ResponseOptions): void {
    this.#submitResponse(fields, { waitForTrailers: options.waitForTrailers });
    this._hasOwnSource = true;
    this.end();
  }

  respond(headers?: unknown, given?: ResponseOptions): void {
    this._requireOpen();
    const options = optionsOf(given);
    const fields = this._responseFields(headers, options);
    const endStream =
      !!options.endStream || this.headRequest || WITHOUT_BODY.includes(Number(fields.object[":status"]));
    this.#submitResponse(fields, { ...options, endStream });
    if (endStream) this.end();
  }

  respondWithFD(fd: unknown, headers?: unknown, options?: FileOptions): void {
    respondWithFD(this, fd, headers, options);
  }

  respondWithFile(path: unknown, headers?: unknown, options?: FileOptions): void {
    respondWithFile(this, path, headers, options);
  }

  additionalHeaders(headers: unknown): void {
    this._requireOpen();
    if (this.headersSent) throw http2Error("HEADERS_AFTER_RESPOND");
    const fields = new OutgoingFields(headers);
    const given = fields.object[":status"] ?? undefined;
    const status = (given as int) | 0;
    if (status === 101) throw http2Error("STATUS_101");
    if (given !== undefined && (status < 100 || status >= 200))
      throw rangeError("ERR_HTTP2_INVALID_INFO_STATUS", `Invalid informational status code: ${status}`);
    if (given !== undefined) fields.set(":status", status);
    const list = fields.list(STATUS, this._session!._isStrict);
    (this.sentInfoHeaders ??= []).push(fields.object);
    this._noteActivity();
    withFields(list, (address, count) =>
      this._wire!.submit(lib.nghttp2_submit_headers, 0, this.id, null, address, count, null),
    );
  }

  pushStream(headers: unknown, given: unknown, callback?: unknown): void {
    if (!this.pushAllowed) throw http2Error("PUSH_DISABLED");
    if (this.id! % 2 === 0) throw http2Error("NESTED_PUSH");
    if (typeof given === "function") return this.pushStream(headers, undefined, given);
    requireFunction(callback, "callback");
    const { endStream } = optionsOf(given as ResponseOptions);
    const fields = new OutgoingFields(headers);
    const { ":authority": authority = this.#request.host, ":scheme": scheme } = this.#request;
    const usual = {
      ":method": "GET",
      ":authority": fields.object.host === undefined ? authority : undefined,
      ":scheme": scheme,
      ":path": "/",
    };
    for (const [name, value] of Object.entries(usual))
      if (value !== undefined && fields.object[name] === undefined) fields.set(name, value);
    const list = fields.list(REQUEST_PSEUDO_HEADERS, this._session!._isStrict);
    const id = withFields(list, (address, count) =>
      this._wire!.submit(lib.nghttp2_submit_push_promise, 0, this.id, address, count, null),
    );
    if (id < 0)
      return nextTick(
        callback,
        id === Fault.NoStreamId
          ? http2Error("OUT_OF_STREAMS")
          : id === Fault.StreamClosed
            ? http2Error("INVALID_STREAM")
            : libraryError(id),
      );
    const pushed = new ServerHttp2Stream(this._session!, new Flow(id), fields.object);
    pushed.sentHeaders = fields.object;
    pushed._onEnd();
    if (endStream || pushed.headRequest) pushed.end();
    nextTick(callback, null, pushed, fields.object, 0);
  }
}
