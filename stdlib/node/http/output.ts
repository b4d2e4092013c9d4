// How an outgoing message reaches its socket: framed in chunks if need be, and queued until it has the socket.
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import { destroyedError } from "../stream/errors.ts";
import type { OutgoingMessage } from "./outgoing.ts";
import { byteLength, type Data, STAGING_BYTES, transmit, type Written } from "./transmit.ts";

/** An item of `outputData`. Agents for proxies rewrite the first, which is the head. */
export interface Queued {
  data: Data;
  encoding: string;
  callback: Written | undefined;
}

/** The writes to a corked message, which go out as one chunk. */
export interface Gathered {
  readonly pieces: Data[];
  readonly callbacks: Written[];
  length: int;
}

function countQueued(message: OutgoingMessage, change: int): void {
  message.outputSize += change;
  message._owner?.countQueued(change);
}

function enqueue(message: OutgoingMessage, data: Data, encoding: string, callback: Written | undefined): void {
  message.outputData.push({ data, encoding, callback });
  countQueued(message, data.length);
}

/** Gives false if the socket is full. */
export function flushQueued(message: OutgoingMessage): boolean {
  const socket = message.socket!;
  const queued = message.outputData;
  if (queued.length === 0) return true;
  let hasRoom = true;
  // A write to the socket sends what has been gathered first, but that came later than these.
  const gathered = message._gathered;
  message._gathered = undefined;
  message.outputData = [];
  socket.cork();
  for (const { data, encoding, callback } of queued) hasRoom = socket.write(data, encoding, callback);
  message._gathered = gathered;
  socket.uncork();
  countQueued(message, -message.outputSize);
  return hasRoom;
}

/** `prefix` and `suffix` are Latin-1. */
export function sendRaw(
  message: OutgoingMessage,
  prefix: string,
  data: Data,
  suffix: string,
  callback: Written | undefined,
): boolean {
  const { socket } = message;
  if (socket?.destroyed) return false;
  if (socket?._httpMessage === message && socket.writable) {
    if (message.outputData.length > 0) flushQueued(message);
    return transmit(socket, prefix, data, suffix, callback);
  }
  if (prefix !== "") enqueue(message, prefix, "latin1", undefined);
  enqueue(message, data, "utf8", suffix === "" ? callback : undefined);
  if (suffix !== "") enqueue(message, suffix, "latin1", callback);
  return message.outputSize < message.writableHighWaterMark;
}

/** Node joins the head to a string that follows it at once, and so sends it in that string's encoding. */
export function joinHeadToText(message: OutgoingMessage): void {
  const head = message._header;
  if (!message._headerSent && head !== null && $utf8Length(head) !== head.length)
    message._header = fromString(head).toString("latin1");
}

/** The head goes first, unless it has gone. */
export function send(
  message: OutgoingMessage,
  prefix: string,
  data: Data,
  suffix: string,
  callback: Written | undefined,
): boolean {
  if (message._headerSent || message._header === null) return sendRaw(message, prefix, data, suffix, callback);
  message._headerSent = true;
  return sendRaw(message, message._header + prefix, data, suffix, callback);
}

/** `after` follows the chunk. */
export function sendChunk(message: OutgoingMessage, data: Data, after: string, callback: Written | undefined): boolean {
  if (data.length === 0) return send(message, "", "", after, callback);
  return send(message, `${byteLength(data).toString(16)}\r\n`, data, `\r\n${after}`, callback);
}

export function gather(message: OutgoingMessage, data: Data, callback: Written | undefined): void {
  const gathered = (message._gathered ??= { pieces: [], callbacks: [], length: 0 });
  gathered.pieces.push(data);
  gathered.length += byteLength(data);
  if (callback) gathered.callbacks.push(callback);
}

/** What the gathered writes will come to, with their framing and the head. */
export function gatheredLength(message: OutgoingMessage): int {
  const length = message._gathered?.length;
  if (!length) return 0;
  return length + `${length.toString(16)}\r\n\r\n`.length + (message._headerSent ? 0 : (message._header?.length ?? 0));
}

function joined(pieces: Data[]): Data {
  if (pieces.length === 1) return pieces[0];
  if (pieces.every((piece) => typeof piece === "string")) return pieces.join("");
  return Buffer.concat(pieces.map((piece) => (typeof piece === "string" ? fromString(piece) : piece)));
}

export function sendGathered(message: OutgoingMessage, after: string, callback: Written | undefined): void {
  const { pieces, callbacks, length } = message._gathered!;
  message._gathered = undefined;
  if (callback) callbacks.push(callback);
  const onWritten: Written = (error) => callbacks.forEach((each) => each(error));
  const written = callbacks.length > 0 ? onWritten : undefined;
  if (message.destroyed || message.socket?.destroyed) {
    if (written) nextTick(written, message.errored || message.socket?.errored || destroyedError("write"));
  } else if (length < STAGING_BYTES || pieces.length === 1) sendChunk(message, joined(pieces), after, written);
  else {
    send(message, `${length.toString(16)}\r\n`, "", "", undefined);
    for (const piece of pieces) sendRaw(message, "", piece, "", undefined);
    sendRaw(message, "", "", `\r\n${after}`, written);
  }
}

export function announceDrain(message: OutgoingMessage): void {
  if (!message._needsDrain || message.finished) return;
  message._needsDrain = false;
  message.emit("drain");
}

export function closeOutgoing(message: OutgoingMessage): void {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit("close");
}
