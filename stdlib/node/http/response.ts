// ServerResponse.
import { rangeError, typeError } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { constructorOf } from "../system/constructors.ts";
import { isFieldText, validateHeaderName, validateHeaderValue } from "./fields.ts";
import { forEachField, storeHead } from "./head.ts";
import type { IncomingMessage } from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import {
  assignSocket,
  closeOutgoing,
  headersSentError,
  initializeOutgoing,
  OutgoingMessage,
  sendRaw,
} from "./outgoing.ts";
import type { Written } from "./transmit.ts";

/** The connection that a response goes out on. */
export interface ResponseOwner {
  /** The response has all been written. */
  release(response: ServerResponse): void;
}

function statusLine(code: int, reason: string): string {
  if (code === 200 && reason === "OK") return "HTTP/1.1 200 OK\r\n";
  if (!isFieldText(`${reason}`)) throw typeError("ERR_INVALID_CHAR", "Invalid character in statusMessage");
  return `HTTP/1.1 ${code} ${reason}\r\n`;
}

/** A list may repeat a name. */
function mergeInto(response: ServerResponse, fields: object): void {
  if (!Array.isArray(fields)) return forEachField(fields, (name, value) => response.setHeader(name, value));
  forEachField(fields, (name) => response.removeHeader(name));
  forEachField(fields, (name, value) => response.appendHeader(name, value));
}

class ResponseMethods extends OutgoingMessage {
  declare statusCode: int;
  declare statusMessage: string | undefined;
  declare req: IncomingMessage;
  declare _owner: ResponseOwner | undefined;
  declare _awaitsContinue: boolean | undefined;

  writeHead(statusCode: int, reason?: string | object, fields?: object): this {
    if (this._header) throw headersSentError("write");
    const code = statusCode | 0;
    if (code < 100 || code > 999)
      throw rangeError("ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${statusCode}`);
    if (typeof reason !== "string") fields ??= reason;
    this.statusCode = code;
    this.statusMessage =
      typeof reason === "string"
        ? reason
        : this.statusMessage || (code === 200 ? "OK" : (STATUS_CODES[code] ?? "unknown"));
    if (fields && this._fields) mergeInto(this, fields);
    if (code === 204 || code === 304 || code < 200) this._hasBody = false;
    // The client may or may not send the body that it was not asked for.
    if (this._awaitsContinue) this.shouldKeepAlive = false;
    storeHead(this, statusLine(code, this.statusMessage), fields);
    return this;
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  override _onFlushed(): void {
    super._onFlushed();
    this._owner?.release(this);
  }

  writeContinue(callback?: Written): void {
    this._awaitsContinue = false;
    sendRaw(this, "HTTP/1.1 100 Continue\r\n\r\n", "", "", callback);
  }

  writeProcessing(callback?: Written): void {
    sendRaw(this, "HTTP/1.1 102 Processing\r\n\r\n", "", "", callback);
  }

  writeEarlyHints(hints: object, callback?: Written): void {
    let head = "HTTP/1.1 103 Early Hints\r\n";
    forEachField(hints, (name, value) => {
      validateHeaderName(name);
      validateHeaderValue(name, value);
      head += `${name === "link" ? "Link" : name}: ${[value].flat().join(", ")}\r\n`;
    });
    sendRaw(this, `${head}\r\n`, "", "", callback);
  }

  assignSocket(socket: Socket): void {
    socket.once("close", () => this.socket === socket && closeOutgoing(this));
    assignSocket(this, socket);
    this.emit("socket", socket);
  }

  detachSocket(): void {
    this.socket = null;
  }
}

Object.assign(ResponseMethods.prototype, { statusCode: 200, statusMessage: undefined });

export type ServerResponse = ResponseMethods;
export const ServerResponse = constructorOf(ResponseMethods, function ServerResponse(request: IncomingMessage) {
  initializeOutgoing(this);
  this.req = request;
  this.statusCode = 200;
  this.statusMessage = undefined;
  this._owner = undefined;
  this.sendDate = true;
  if (request.method === "HEAD") this._hasBody = false;
  if (request.httpVersionMinor === 0) this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
});
