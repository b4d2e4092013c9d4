// WebSocket (WebSockets Standard, 3).
import { notImplemented } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { allocate, Buffer, fromString } from "../../node/buffer/buffer.ts";
import { bytesOf } from "../../node/buffer/bytes.ts";
import { isToken } from "../../node/http/fields.ts";
import type { ClientRequest } from "../../node/http/request.ts";
import type { Socket } from "../../node/net/socket.ts";
import { DOMException } from "../dom-exception.ts";
import { EventTarget } from "../event-target.ts";
import { Event } from "../event.ts";
import { Blob, bytesOfBlob } from "../fetch/blob.ts";
import { globalDispatcher } from "../fetch/dispatcher.ts";
import { Headers, type HeadersInit } from "../fetch/headers.ts";
import { defineInterface } from "../interface.ts";
import { MessageEvent } from "../messages/event.ts";
import { URL } from "../url/url.ts";
import { CloseEvent, ErrorEvent } from "./events.ts";
import { CloseCode, encodeFrame, FrameReader, Opcode } from "./frames.ts";
import { type Opened, shakeHands } from "./handshake.ts";

enum State {
  Connecting,
  Open,
  Closing,
  Closed,
}

const MAX_REASON_BYTES = 123;
/** How long a server may be silent once closing has begun. */
const CLOSING_MILLISECONDS = 30_000;

interface Init {
  protocols?: unknown;
  headers?: HeadersInit;
  dispatcher?: unknown;
}

function toAddress(given: unknown): string {
  const url = URL.parse(`${given}`);
  if (!url) throw new DOMException("TypeError: Invalid URL", "SyntaxError");
  const address = url.href.replace(/^http(?=s?:)/, "ws");
  if (!/^wss?:/.test(address)) throw new DOMException("expected a ws: or wss: url", "SyntaxError");
  if (address.includes("#")) throw new DOMException("hash", "SyntaxError");
  return address;
}

function toProtocols(given: unknown): string[] {
  const protocols =
    typeof given === "object" && given !== null ? Array.from(given as Iterable<unknown>, String) : [`${given}`];
  if (new Set(protocols.map((name) => name.toLowerCase())).size === protocols.length && protocols.every(isToken))
    return protocols;
  throw new DOMException("Invalid Sec-WebSocket-Protocol value", "SyntaxError");
}

/** Whether it may stand in a frame. */
function isCloseCode(code: int): boolean {
  return (code >= 1000 && code <= 1014 && (code < 1004 || code > 1006)) || (code >= 3000 && code <= 4999);
}

function closingPayload(code: int | undefined, reason: Uint8Array): Uint8Array {
  return code === undefined ? allocate(0) : Buffer.concat([Uint8Array.of(code >> 8, code), reason]);
}

export class WebSocket extends EventTarget {
  readonly #url: string;
  readonly #handlers = new Map<string, unknown>();
  #state = State.Connecting;
  #binaryType = "blob";
  #bufferedAmount: number = 0;
  #request: ClientRequest | undefined = undefined;
  #opened: Opened | undefined = undefined;
  #reader: FrameReader | undefined = undefined;
  #hasSentClose = false;
  #receivedClose: { code: int; reason: string } | undefined = undefined;
  #failure: Error | undefined = undefined;
  #unansweredPing: Buffer | undefined = undefined;

  constructor(url: unknown, options: unknown = []) {
    if (arguments.length === 0) throw new TypeError("WebSocket constructor: 1 argument required, but 0 found.");
    super();
    const isInit = typeof options === "object" && !(Symbol.iterator in Object(options));
    const {
      protocols = [],
      headers,
      dispatcher = globalDispatcher(),
    }: Init = isInit ? (options ?? {}) : { protocols: options };
    this.#url = toAddress(url);
    if (dispatcher) throw notImplemented("A dispatcher for WebSocket");
    const [names, fields] = [toProtocols(protocols), new Headers(headers ?? {})];
    try {
      this.#request = shakeHands(this.#url, names, fields, (error, opened) =>
        opened ? this.#open(opened) : this.#finish(error),
      );
    } catch (error) {
      setImmediate(() => this.#finish(error as Error));
    }
  }

  get #socket(): Socket {
    return this.#opened!.socket;
  }

  #open(opened: Opened): void {
    const { socket, extensions } = opened;
    if (this.#state !== State.Connecting) {
      socket.destroy();
      return this.#finish(new Error("Connection was closed before it was established."));
    }
    const reader = new FrameReader(
      {
        onMessage: (opcode, payload) => this.#onMessage(opcode, payload),
        onFault: (code, reason) => this.#fail(code, reason),
      },
      extensions !== "",
    );
    this.#opened = opened;
    this.#reader = reader;
    this.#request = undefined;
    this.#state = State.Open;
    socket.on("data", (chunk: Buffer) => reader.feed(chunk));
    socket.on("error", (error: Error) => (this.#failure ??= this.#receivedClose ? undefined : error));
    socket.on("timeout", () => socket.destroy()).on("close", () => this.#finish(this.#failure));
    this.dispatchEvent(new Event("open"));
  }

  #sendClose(payload: Uint8Array): void {
    this.#state = State.Closing;
    if (this.#hasSentClose || !this.#socket.writable) return;
    this.#hasSentClose = true;
    this.#socket.setTimeout(CLOSING_MILLISECONDS).write(encodeFrame(Opcode.Close, payload));
  }

  #fail(code: CloseCode, reason: string): void {
    this.#failure ??= new Error(reason);
    this.#reader!.stop();
    this.#sendClose(closingPayload(code, fromString(reason).subarray(0, MAX_REASON_BYTES)));
    this.#socket.destroySoon();
  }

  #onMessage(opcode: Opcode, payload: Buffer): void {
    if (opcode === Opcode.Close) return this.#onClose(payload);
    if (opcode === Opcode.Ping) return this.#onPing(payload);
    if (opcode === Opcode.Pong || this.#state !== State.Open) return;
    if (opcode === Opcode.Text && !$isValidUtf8(payload))
      return this.#fail(CloseCode.InvalidData, "Received invalid UTF-8 in text frame.");
    const data =
      opcode === Opcode.Text ? payload.toString() : this.#binaryType === "blob" ? new Blob([payload]) : payload.buffer;
    this.dispatchEvent(new MessageEvent("message", { data, origin: new URL(this.#url).origin }));
  }

  /** Only the last of several needs an answer, so a server that does not read cannot pile them up. */
  #onPing(payload: Buffer): void {
    const socket = this.#socket;
    const isFirst = this.#unansweredPing === undefined;
    const answer = (): void => {
      if (socket.writable) socket.write(encodeFrame(Opcode.Pong, this.#unansweredPing!));
      this.#unansweredPing = undefined;
    };
    this.#unansweredPing = payload;
    if (isFirst && socket.writableNeedDrain) socket.once("drain", answer);
    else if (isFirst) answer();
  }

  #onClose(payload: Buffer): void {
    const code = payload.length === 0 ? undefined : (payload[0] << 8) | payload[1];
    const reason = payload.subarray(2);
    if (code !== undefined && (payload.length === 1 || !isCloseCode(code)))
      return this.#fail(CloseCode.ProtocolError, "Invalid status code");
    if (!$isValidUtf8(reason)) return this.#fail(CloseCode.InvalidData, "Invalid UTF-8");
    this.#receivedClose = { code: code ?? CloseCode.NoStatus, reason: reason.toString() };
    this.#reader!.stop();
    this.#sendClose(closingPayload(code, allocate(0)));
  }

  #finish(cause: Error | undefined): void {
    const received = this.#receivedClose;
    this.#state = State.Closed;
    this.#reader?.stop();
    if (!received)
      this.dispatchEvent(new ErrorEvent("error", { error: new TypeError(cause?.message, cause && { cause }) }));
    this.dispatchEvent(
      new CloseEvent("close", { wasClean: !!received && this.#hasSentClose, code: CloseCode.Abnormal, ...received }),
    );
  }

  send(data: unknown): void {
    if (arguments.length === 0) throw new TypeError("WebSocket.send: 1 argument required, but 0 found.");
    if (this.#state === State.Connecting) throw new DOMException("Sent before connected.", "InvalidStateError");
    if (this.#state !== State.Open || !this.#socket.writable) return;
    const bytes = data instanceof Blob ? bytesOfBlob(data) : bytesOf(data);
    const payload = bytes ?? fromString(`${data}`);
    const { length } = payload;
    this.#bufferedAmount += length;
    this.#socket.write(
      encodeFrame(bytes ? Opcode.Binary : Opcode.Text, payload),
      () => (this.#bufferedAmount -= length),
    );
  }

  close(givenCode: unknown = undefined, givenReason: unknown = undefined): void {
    const code = givenCode === undefined ? undefined : Math.round(Number(givenCode));
    const reason = fromString(givenReason === undefined ? "" : `${givenReason}`);
    if (code !== undefined && code !== 1000 && !(code >= 3000 && code <= 4999))
      throw new DOMException("invalid code", "InvalidAccessError");
    if (reason.length > MAX_REASON_BYTES)
      throw new DOMException(`Reason must be less than 123 bytes; received ${reason.length}`, "SyntaxError");
    if (this.#state === State.Open)
      this.#sendClose(closingPayload(code ?? (reason.length > 0 ? 1000 : undefined), reason));
    else if (this.#state === State.Connecting) {
      this.#state = State.Closing;
      this.#request?.destroy(new Error("Connection was closed before it was established."));
    }
  }

  /** A handler keeps the place among the listeners that the first one had. */
  #setHandler(type: string, handler: unknown): void {
    if (!this.#handlers.has(type))
      this.addEventListener(type, (event) => (this.#handlers.get(type) as Callable | null)?.call(this, event));
    this.#handlers.set(type, typeof handler === "function" ? handler : null);
  }

  get url(): string {
    return this.#url;
  }
  get readyState(): int {
    return this.#state;
  }
  get bufferedAmount(): number {
    return this.#bufferedAmount;
  }
  get extensions(): string {
    return this.#opened?.extensions ?? "";
  }
  get protocol(): string {
    return this.#opened?.protocol ?? "";
  }
  get binaryType(): string {
    return this.#binaryType;
  }
  set binaryType(type: string) {
    this.#binaryType = type === "arraybuffer" ? type : "blob";
  }
  get onopen(): unknown {
    return this.#handlers.get("open") ?? null;
  }
  set onopen(handler: unknown) {
    this.#setHandler("open", handler);
  }
  get onmessage(): unknown {
    return this.#handlers.get("message") ?? null;
  }
  set onmessage(handler: unknown) {
    this.#setHandler("message", handler);
  }
  get onerror(): unknown {
    return this.#handlers.get("error") ?? null;
  }
  set onerror(handler: unknown) {
    this.#setHandler("error", handler);
  }
  get onclose(): unknown {
    return this.#handlers.get("close") ?? null;
  }
  set onclose(handler: unknown) {
    this.#setHandler("close", handler);
  }
}

defineInterface(WebSocket);
["CONNECTING", "OPEN", "CLOSING", "CLOSED"].forEach((name, value) => {
  for (const holder of [WebSocket, WebSocket.prototype])
    Object.defineProperty(holder, name, { value, enumerable: true });
});
