// What nghttp2 finds in the peer's bytes, held to Node's limits and passed on as events.
import type { Buffer } from "../buffer/buffer.ts";
import { CallbackScope } from "../foreign/callbacks.ts";
import { bytesAt, first, INT, WORD } from "../foreign/memory.ts";
import { constants } from "./constants.ts";
import { http2Error, libraryError } from "./errors.ts";
import { Flow } from "./flow.ts";
import type { FieldList } from "./headers.ts";
import { Fault, Frame, FrameType, lib } from "./library.ts";
import { KNOWN_IDS, type Pair } from "./settings.ts";
import type { Wire } from "./wire.ts";

export interface SessionListener {
  /** A request, or the promise of a pushed response. It must give the flow a listener, or reset it. */
  onStream(flow: Flow, fields: FieldList, flags: int): void;
  /** `values` has, by id, what the standard settings were once the frame had come. */
  onSettings(pairs: Pair[], values: int[]): void;
  onSettingsTaken(): void;
  onPing(payload: Buffer, isAcknowledgement: boolean): void;
  onGoaway(code: int, lastStreamId: int, data: Buffer | undefined): void;
  onAltSvc(value: string, origin: string, streamId: int): void;
  onOrigins(origins: string[]): void;
  onFrameError(type: int, code: int, streamId: int): void;
  onFailure(error: Error): void;
}

/** What HPACK counts for a field besides its text. */
const FIELD_OVERHEAD = 32;
const MAX_HEADER_LIST_BYTES = 2 ** 24 - 1;
const NEVER_INDEX = 1;
const FRAME_HEAD_BYTES = 9;

enum DataFlag {
  End = 1,
  KeepOpen = 2,
}

export const scope = new CallbackScope<Wire>((wire, error) => wire.fail(error as Error));
const callback = (action: (wire: Wire, ...words: int[]) => int | void): (() => int) =>
  scope.callback(Fault.Callback, action);

const intAt = (address: int): int => $loadForeign(address, INT);
const wordAt = (address: int): int => $loadForeign(address, WORD);
const typeOf = (frame: int): FrameType => intAt(frame + Frame.TypeAndFlags) & 0xff;
const flagsOf = (frame: int): int => (intAt(frame + Frame.TypeAndFlags) >> 8) & 0xff;
const subjectOf = (frame: int): int =>
  intAt(frame + (typeOf(frame) === FrameType.PushPromise ? Frame.PromisedId : Frame.StreamId));
const latin1At = (address: int, length: int): string => $decodeLatin1(bytesAt(address, length), 0, length, 0xff);
/** For a pointer that is followed by a length. */
const textIn = (record: int): string => latin1At(wordAt(record), wordAt(record + WORD));

export function headerLimitOf(wire: Wire): int {
  return lib.nghttp2_session_get_local_settings(wire, constants.NGHTTP2_SETTINGS_MAX_HEADER_LIST_SIZE) >>> 0;
}

function refuse(wire: Wire, id: int): int {
  lib.nghttp2_submit_rst_stream(wire, 0, id, constants.NGHTTP2_ENHANCE_YOUR_CALM);
  return Fault.ResetStream;
}

/** Whether the peer has sent too many. */
function countInvalidFrame(wire: Wire): boolean {
  if (wire.invalidFrames++ <= wire.limits.invalidFrames) return false;
  wire.fail(http2Error("TOO_MANY_INVALID_FRAMES"));
  return true;
}

const onBeginHeaders = callback((wire, _, frame) => {
  const id = subjectOf(frame);
  const ownLimit = wire.flows.get(id)?.maxHeaderBytes ?? headerLimitOf(wire);
  wire.block = { raw: [], sensitive: [] };
  wire.blockRoom = Math.min(ownLimit, MAX_HEADER_LIST_BYTES, Math.max(wire.limits.memory - wire.heldBytes, 0));
  if (wire.flows.has(id)) return 0;
  if (wire.heldBytes > wire.limits.memory)
    return wire.rejectedStreams++ > wire.limits.rejectedStreams ? Fault.Callback : refuse(wire, id);
  wire.rejectedStreams = 0;
  return 0;
});

const onHeader = callback((wire, _, frame, name, nameLength, value, valueLength, flags) => {
  const { raw, sensitive } = wire.block;
  wire.blockRoom -= nameLength + valueLength + FIELD_OVERHEAD;
  if (wire.blockRoom < 0 || raw.length >= 2 * wire.limits.headerPairs) return refuse(wire, subjectOf(frame));
  raw.push(latin1At(name, nameLength), latin1At(value, valueLength));
  if (flags & NEVER_INDEX) sensitive.push(raw.at(-2)!);
  return 0;
});

/** As under Node, such a field is dropped. */
const onInvalidHeader = callback(() => 0);

function deliverHeaders(wire: Wire, frame: int): void {
  const [id, flags, fields] = [subjectOf(frame), flagsOf(frame), wire.block];
  const known = wire.flows.get(id);
  if (known) return wire.defer(() => known.listener?.onHeaders(fields, flags));
  // Otherwise the stream is one that the program has dropped.
  if (id <= wire.lastPeerStream || (typeOf(frame) === FrameType.Headers && id % 2 !== Number(wire.isServer))) return;
  const flow = new Flow((wire.lastPeerStream = id));
  wire.flows.set(id, flow);
  wire.defer(() => wire.listener.onStream(flow, fields, flags));
}

function deliverControl(wire: Wire, frame: int, type: FrameType): void {
  const { listener } = wire;
  const isAcknowledgement = (flagsOf(frame) & constants.NGHTTP2_FLAG_ACK) !== 0;
  const listAt = <Item>(record: int, size: int, read: (address: int) => Item): Item[] =>
    Array.from({ length: wordAt(record) }, (_, index) => read(wordAt(record + WORD) + index * size));
  if (type === FrameType.Settings && isAcknowledgement) wire.defer(() => listener.onSettingsTaken());
  else if (type === FrameType.Settings) {
    const pairs = listAt(frame + Frame.Payload, 2 * INT, (entry): Pair => [intAt(entry), intAt(entry + INT)]);
    const values: int[] = [];
    for (const id of KNOWN_IDS) values[id] = lib.nghttp2_session_get_remote_settings(wire, id) >>> 0;
    wire.defer(() => listener.onSettings(pairs, values));
  } else if (type === FrameType.Ping) {
    const payload = bytesAt(frame + Frame.Payload, 8);
    wire.defer(() => listener.onPing(payload, isAcknowledgement));
  } else if (type === FrameType.Goaway) {
    const [code, last, length] = [
      intAt(frame + Frame.ErrorCode),
      intAt(frame + Frame.Payload),
      wordAt(frame + Frame.DebugData + WORD),
    ];
    const data = length === 0 ? undefined : bytesAt(wordAt(frame + Frame.DebugData), length);
    wire.defer(() => listener.onGoaway(code, last, data));
  } else if (type === FrameType.AltSvc) {
    const record = wordAt(frame + Frame.Payload);
    const [origin, value, id] = [textIn(record), textIn(record + 2 * WORD), subjectOf(frame)];
    wire.defer(() => listener.onAltSvc(value, origin, id));
  } else if (type === FrameType.Origin) {
    const origins = listAt(wordAt(frame + Frame.Payload), 2 * WORD, textIn);
    wire.defer(() => listener.onOrigins(origins));
  }
}

const onFrame = callback((wire, _, frame) => {
  const type = typeOf(frame);
  if (type === FrameType.Headers || type === FrameType.PushPromise) deliverHeaders(wire, frame);
  else if (type !== FrameType.Data) deliverControl(wire, frame, type);
  if (type > FrameType.Headers) return 0;
  const flow = wire.flows.get(subjectOf(frame));
  if (flagsOf(frame) & constants.NGHTTP2_FLAG_END_STREAM) wire.defer(() => flow?.listener?.onEnd());
  else if (type === FrameType.Data && wordAt(frame + Frame.Length) === 0 && countInvalidFrame(wire))
    return Fault.Callback;
  return 0;
});

const onInvalidFrame = callback((wire, _session, _frame, word) => {
  const fault = word | 0;
  if (countInvalidFrame(wire)) return Fault.Callback;
  if (fault < Fault.Fatal || fault === Fault.StreamClosed || fault === Fault.Protocol) wire.fail(libraryError(fault));
  return 0;
});

const onChunk = callback((wire, _session, _flags, id, data, length) => {
  const flow = wire.flows.get(id | 0);
  lib.nghttp2_session_consume_connection(wire, length);
  if (!flow) return;
  const chunk = bytesAt(data, length);
  wire.defer(() => flow.listener?.onData(chunk));
});

const onStreamClose = callback((wire, _, id, code) => {
  const flow = wire.flows.get(id | 0);
  if (!flow) return;
  wire.forget(flow);
  wire.defer(() => flow.listener?.onClose(code >>> 0));
});

const onFrameNotSent = callback((wire, _, frame, word) => {
  const [fault, type, id] = [word | 0, typeOf(frame), intAt(frame + Frame.StreamId)];
  if (fault === Fault.SessionClosing || fault === Fault.StreamClosed || fault === Fault.StreamClosing) return;
  const code = fault === Fault.FrameSize ? constants.NGHTTP2_FRAME_SIZE_ERROR : constants.NGHTTP2_INTERNAL_ERROR;
  const flow = wire.flows.get(id);
  wire.defer(() => {
    flow?.listener?.onFrameError(type, code);
    wire.listener.onFrameError(type, code, id);
  });
});

const onFrameSent = callback((wire, _, frame) => {
  if (typeOf(frame) === FrameType.Goaway && intAt(frame + Frame.ErrorCode) !== 0) wire.hasSentFailure = true;
});

const choosePadding = callback((wire, _, frame, max) => {
  const length = wordAt(frame + Frame.Length);
  if (wire.limits.padding === constants.PADDING_STRATEGY_NONE) return length;
  return wire.limits.padding === constants.PADDING_STRATEGY_MAX
    ? max
    : Math.min(max, length + (-(length + FRAME_HEAD_BYTES) & 7));
});

export const onDataWanted = callback((wire, _, id, room, size, flags) => {
  const flow = wire.flows.get(id | 0);
  if (!flow || (!flow.unsent && !flow.isEnding)) return Fault.Deferred;
  const piece = wire.takeUnsent(flow, size);
  $copyToForeign(room, piece);
  if (flow.unsent || !flow.isEnding) return piece.length;
  $storeForeign(flags, INT, DataFlag.End | (flow.waitsForTrailers ? DataFlag.KeepOpen : 0));
  if (flow.waitsForTrailers) wire.defer(() => flow.listener?.onTrailersWanted());
  return piece.length;
});

let table: int = 0;

/** An `nghttp2_session_callbacks`, which all sessions share. */
export function callbackTable(): int {
  if (table !== 0) return table;
  lib.nghttp2_session_callbacks_new(first);
  table = first.word;
  lib.nghttp2_session_callbacks_set_on_begin_headers_callback(table, onBeginHeaders());
  lib.nghttp2_session_callbacks_set_on_header_callback(table, onHeader());
  lib.nghttp2_session_callbacks_set_on_invalid_header_callback(table, onInvalidHeader());
  lib.nghttp2_session_callbacks_set_on_frame_recv_callback(table, onFrame());
  lib.nghttp2_session_callbacks_set_on_invalid_frame_recv_callback(table, onInvalidFrame());
  lib.nghttp2_session_callbacks_set_on_data_chunk_recv_callback(table, onChunk());
  lib.nghttp2_session_callbacks_set_on_stream_close_callback(table, onStreamClose());
  lib.nghttp2_session_callbacks_set_on_frame_not_send_callback(table, onFrameNotSent());
  lib.nghttp2_session_callbacks_set_on_frame_send_callback(table, onFrameSent());
  lib.nghttp2_session_callbacks_set_select_padding_callback(table, choosePadding());
  return table;
}
