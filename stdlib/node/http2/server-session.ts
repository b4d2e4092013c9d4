// A server's side of a session.
import { invalidType, outOfRange, requireString } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { URL } from "../../web/url/url.ts";
import { fromString } from "../buffer/buffer.ts";
import { MAX_UINT32 } from "../crypto/common.ts";
import type { EventEmitter } from "../events.ts";
import { typeError } from "../internal/errors.ts";
import type { TLSSocket } from "../tls/socket.ts";
import { constants } from "./constants.ts";
import type { Flow } from "./flow.ts";
import { type FieldList, headersOf } from "./headers.ts";
import { lib } from "./library.ts";
import { checkSessionOptions, type SessionOptions } from "./options.ts";
import { optionsOf, ServerHttp2Stream } from "./server-stream.ts";
import { Http2Session } from "./session.ts";
import { POINTER, withRecords } from "./wire.ts";

const MAX_EXTENSION_BYTES = 16382;

function originOf(given: unknown, code: string, frame: string): string {
  const origin =
    typeof given === "string"
      ? new URL(given).origin
      : typeof given === "object" && given
        ? (given as URL).origin
        : given;
  requireString(origin, "origin");
  if (origin === "null" || origin === "") throw typeError(code, `HTTP/2 ${frame} frames require a valid origin`);
  return origin;
}

export class ServerHttp2Session extends Http2Session {
  readonly server: EventEmitter | undefined;

  constructor(options: SessionOptions, socket: TLSSocket, server?: EventEmitter) {
    super(constants.NGHTTP2_SESSION_SERVER, options, socket);
    this.server = server;
  }

  protected _onStream(flow: Flow, fields: FieldList, flags: int): void {
    const wire = this._wire!;
    if (this.closed)
      return void wire.submit(lib.nghttp2_submit_rst_stream, 0, flow.id, constants.NGHTTP2_REFUSED_STREAM);
    const headers = headersOf(fields);
    const stream = new ServerHttp2Stream(this, flow, headers);
    stream.endAfterHeaders = (flags & constants.NGHTTP2_FLAG_END_STREAM) !== 0;
    if (stream.headRequest) stream.end();
    nextTick(() => stream.destroyed || this.emit("stream", stream, headers, flags, fields.raw));
  }

  altsvc(value: unknown, target: unknown): void {
    this._requireAlive();
    const isStream = typeof target === "number";
    if (isStream && (target >>> 0 !== target || target === 0))
      throw outOfRange("originOrStream", `> 0 && < ${MAX_UINT32 + 1}`, target);
    if (!isStream && typeof target !== "string" && typeof (target as URL | null)?.origin !== "string")
      throw invalidType("originOrStream", "one of type string, number, or object or an instance of URL", target);
    const origin = isStream ? "" : originOf(target, "ERR_HTTP2_ALTSVC_INVALID_ORIGIN", "ALTSVC");
    requireString(value, "alt");
    if (!/^[\t\x20-\x5b\x5d-\x7e\x80-\xff]*$/.test(value))
      throw typeError("ERR_INVALID_CHAR", "Invalid character in alt");
    if (value.length + origin.length > MAX_EXTENSION_BYTES)
      throw typeError("ERR_HTTP2_ALTSVC_LENGTH", `HTTP/2 ALTSVC frames are limited to ${MAX_EXTENSION_BYTES} bytes`);
    const texts = [origin, value].flatMap((text) => [fromString(text, "latin1"), text.length]);
    this._whenConnected((wire) => wire.submit(lib.nghttp2_submit_altsvc, 0, isStream ? target : 0, ...texts));
  }

  origin(...given: unknown[]): void {
    this._requireAlive();
    const origins = given.map((each) => originOf(each, "ERR_HTTP2_INVALID_ORIGIN", "ORIGIN"));
    if (origins.join("  ").length > MAX_EXTENSION_BYTES)
      throw typeError("ERR_HTTP2_ORIGIN_LENGTH", `HTTP/2 ORIGIN frames are limited to ${MAX_EXTENSION_BYTES} bytes`);
    const records = origins.map((origin) => [POINTER, origin.length]);
    if (origins.length > 0)
      this._whenConnected((wire) =>
        withRecords(origins, records, (list) => wire.submit(lib.nghttp2_submit_origin, 0, list, origins.length)),
      );
  }
}

export function performServerHandshake(socket: TLSSocket, given?: SessionOptions): ServerHttp2Session {
  const options = optionsOf(given);
  checkSessionOptions(options);
  return new ServerHttp2Session(options, socket);
}
