// ServerResponse.
import { inspect } from "../../host/inspect/inspect.ts";
import { channel } from "../diagnostics_channel/channel.ts";
import { integerIn, invalidValue, plainError, rangeError, requireObject, typeError } from "../internal/errors.ts";
import type { Socket } from "../net/socket.ts";
import { constructorOf } from "../system/constructors.ts";
import { isFieldText, validateHeaderName, validateHeaderValue } from "./fields.ts";
import { CHUNKED, forEachField, storeHead } from "./head-writer.ts";
import type { IncomingMessage } from "./incoming.ts";
import { STATUS_CODES } from "./names.ts";
import {
  assignSocket,
  headersSentError,
  initializeOutgoing,
  OutgoingMessage,
  type OutgoingOptions,
} from "./outgoing.ts";
import { closeOutgoing, sendRaw } from "./output.ts";
import { Validation } from "./syntax.ts";
import type { Written } from "./transmit.ts";

const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s=]+(?:=(?:"[^"]*"|[^;"\s]*))?)*$/;

const responseCreated = channel("http.server.response.created");

function badStatus(code: unknown): Error {
  return rangeError(
    "ERR_HTTP_INVALID_STATUS_CODE",
    `Invalid status code: ${typeof code === "object" ? inspect(code) : code}`,
  );
}

function statusLine(code: int, reason: string): string {
  if (code === 200 && reason === "OK") return "HTTP/1.1 200 OK\r\n";
  const text = `${reason}`;
  if (!isFieldText(text)) throw typeError("ERR_INVALID_CHAR", "Invalid character in statusMessage");
  return `HTTP/1.1 ${code} ${text}\r\n`;
}

/** A list may repeat a name. */
function mergeInto(response: ServerResponse, fields: object): void {
  if (!Array.isArray(fields)) return forEachField(fields, (name, value) => name && response.setHeader(name, value));
  forEachField(fields, (name) => response.removeHeader(name));
  forEachField(fields, (name, value) => name && response.appendHeader(name, value));
}

export function joinLinks(given: unknown): string {
  const links = Array.isArray(given) ? given : [given];
  if (links.every((link) => typeof link === "string" && LINK.test(link))) return links.join(", ");
  throw invalidValue("hints", given, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
}

function closeAssigned(this: Socket): void {
  if (this._httpMessage) closeOutgoing(this._httpMessage);
}

class ResponseMethods extends OutgoingMessage {
  declare statusCode: int;
  declare statusMessage: string | undefined;
  declare req: IncomingMessage;
  declare _expect_continue: boolean;
  declare _sent100: boolean;

  writeHead(statusCode: int, reason?: string | object, fields?: object): this {
    if (this._header) throw headersSentError("write");
    const code = statusCode | 0;
    if (code < 100 || code > 999) throw badStatus(statusCode);
    if (typeof reason === "string") this.statusMessage = reason;
    else {
      fields ??= reason;
      this.statusMessage ||= code === 200 ? "OK" : (STATUS_CODES[code] ?? "unknown");
    }
    this.statusCode = code;
    const isMerged = this._fields !== undefined;
    if (fields && isMerged) mergeInto(this, fields);
    if (code === 204 || code === 304 || code < 200) this._hasBody = false;
    // The client may or may not send the body that it was not asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    storeHead(this, statusLine(code, this.statusMessage), isMerged ? undefined : fields);
    return this;
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }

  writeInformation(statusCode: int, fields?: object | null, callback?: Written): boolean {
    if (this._header) throw headersSentError("write");
    if (integerIn(statusCode, "statusCode", 100, 199) === 101) throw badStatus(statusCode);
    if (fields !== undefined && fields !== null && !Array.isArray(fields)) requireObject(fields, "headers");
    let head = statusLine(statusCode, STATUS_CODES[statusCode] ?? "unknown");
    forEachField(fields ?? [], (name, value) => {
      validateHeaderName(name);
      validateHeaderValue(name, value, this._validation !== Validation.Strict);
      head += `${name}: ${value}\r\n`;
    });
    return sendRaw(this, `${head}\r\n`, "", "", callback);
  }

  writeContinue(callback?: Written): void {
    this.writeInformation(100, null, callback);
    this._sent100 = true;
  }

  writeProcessing(callback?: Written): void {
    this.writeInformation(102, null, callback);
  }

  writeEarlyHints(hints: { link?: unknown }, callback?: Written): void {
    requireObject(hints, "hints");
    const { link, ...others } = hints;
    const Link = joinLinks(link ?? []);
    if (Link !== "") this.writeInformation(103, { Link, ...others }, callback);
  }

  assignSocket(socket: Socket): void {
    if (socket._httpMessage)
      throw plainError("ERR_HTTP_SOCKET_ASSIGNED", "ServerResponse has an already assigned socket");
    socket.on("close", closeAssigned);
    assignSocket(this, socket);
    this.emit("socket", socket);
    this._flush();
  }

  detachSocket(socket: Socket): void {
    socket.removeListener("close", closeAssigned);
    socket._httpMessage = this.socket = null;
  }
}

Object.assign(ResponseMethods.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  _expect_continue: false,
  _sent100: false,
});

export type ServerResponse = ResponseMethods;
export const ServerResponse = constructorOf(
  ResponseMethods,
  function ServerResponse(request: IncomingMessage, options?: OutgoingOptions) {
    initializeOutgoing(this, options);
    this.req = request;
    this.statusCode = 200;
    this.statusMessage = undefined;
    this.sendDate = true;
    if (request.method === "HEAD") this._hasBody = false;
    if (request.httpVersionMajor! < 1 || request.httpVersionMinor! < 1) {
      this.useChunkedEncodingByDefault = CHUNKED.test(`${request.headers?.te}`);
      this.shouldKeepAlive = false;
    }
    if (responseCreated.hasSubscribers) responseCreated.publish({ request, response: this });
  },
);
