// Http2Session: what the sessions of a client and of a server share.
import { rejectionSymbol } from "../../host/emitter.ts";
import { invalidType, outOfRange, requireFunction } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { MAX_INT32, MAX_UINT32 } from "../crypto/common.ts";
import { EventEmitter } from "../events.ts";
import type { Foreign } from "../foreign/library.ts";
import { bindContext } from "../internal/context.ts";
import { plainError, rangeError, requireIntegerIn, requireNumber, requireObject } from "../internal/errors.ts";
import type { TLSSocket } from "../tls/socket.ts";
import { constants } from "./constants.ts";
import { http2Error, libraryError, sessionError, streamCanceled } from "./errors.ts";
import type { Flow } from "./flow.ts";
import type { FieldList } from "./headers.ts";
import { IdleLimit } from "./idle-limit.ts";
import { Fault, lib } from "./library.ts";
import type { SessionOptions } from "./options.ts";
import type { SessionListener } from "./receiver.ts";
import { type Pair, pairsOf, type Settings, settingsFrom } from "./settings.ts";
import { sessionSocketView } from "./socket-views.ts";
import type { Http2Stream } from "./stream.ts";
import { Wire } from "./wire.ts";

const { NGHTTP2_NO_ERROR, NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR } = constants;
const PING_BYTES = 8;
const DEFAULT_MAX_OUTSTANDING = 10;
const DEFAULT_MAX_ORIGINS = 128;
const CLOSING_MILLISECONDS = 10_000;

const boundSockets = new WeakSet<object>();

/** A ping or a change of settings that the peer has yet to acknowledge. */
interface Outstanding {
  readonly callback: Callable | undefined;
  readonly sentAt: number;
}

const outstanding = (callback: Callable | undefined): Outstanding => ({
  callback: callback && bindContext(callback),
  sentAt: $elapsedNanoseconds(),
});
const millisecondsSince = ({ sentAt }: Outstanding): number => ($elapsedNanoseconds() - sentAt) / 1e6;

export abstract class Http2Session extends EventEmitter {
  readonly type: int;
  encrypted: boolean | undefined = undefined;
  alpnProtocol: string | false | null | undefined = undefined;
  closed = false;
  destroyed = false;
  goawayCode: int = NGHTTP2_NO_ERROR;
  goawayLastStreamID: int = 0;
  /** Any duplex stream serves. */
  _socket: TLSSocket | undefined;
  _wire: Wire | undefined = undefined;
  _destroyCode: int = NGHTTP2_NO_ERROR;
  readonly _streams = new Set<Http2Stream>();
  readonly _idle = new IdleLimit(this);
  readonly _options: SessionOptions;
  readonly #pings: Outstanding[] = [];
  readonly #changes: Outstanding[] = [];
  readonly #ownCustom = new Map<int, int>();
  readonly #peerCustom = new Map<int, int>();
  #ownSettings: Settings | undefined = undefined;
  #peerSettings: Settings | undefined = undefined;
  #origins: Set<string> | undefined = undefined;
  #socketView: object | undefined = undefined;
  #hasHeardGoaway = false;
  #changesToSend: int = 0;

  constructor(type: int, options: SessionOptions, socket: TLSSocket) {
    super();
    if (boundSockets.has(socket)) throw http2Error("SOCKET_BOUND");
    boundSockets.add(socket);
    this.type = type;
    this._options = options;
    this._socket = socket;
    socket.on("error", (error) => this.#onSocketError(error)).on("close", () => this.#onSocketClose());
    socket.on("end", () => socket.writable && socket.end());
    if (socket.connecting || socket.secureConnecting)
      socket.once(socket.encrypted ? "secureConnect" : "connect", () => this.#start(socket));
    else this.#start(socket);
    this.settings(options.settings ?? {});
  }

  /** A request, or a promise of a push. */
  protected abstract _onStream(flow: Flow, fields: FieldList, flags: int): void;

  #start(socket: TLSSocket): void {
    if (this.destroyed) return;
    const wire = (this._wire = new Wire(
      this.type === constants.NGHTTP2_SESSION_SERVER,
      this._options,
      socket,
      this.#listener(),
    ));
    const onData = (bytes: Uint8Array, count?: int): void => {
      this._idle.restart();
      wire.receive(bytes, count);
    };
    socket.setNoDelay?.();
    socket.disableRenegotiation?.();
    socket.on("data", (socket._borrowingListener = onData)).resume();
    this.encrypted = !!socket.encrypted;
    this.alpnProtocol = socket.encrypted ? socket.alpnProtocol : "h2c";
    this.emit("_wire");
    nextTick(() => this.emit("connect", this, socket));
  }

  #listener(): SessionListener {
    // A stream's own events wait for a tick, and the session's must not overtake them.
    const later =
      <Args extends unknown[]>(action: (...args: Args) => unknown) =>
      (...args: Args): void =>
        nextTick(() => this.destroyed || action(...args));
    return {
      onStream: (flow, fields, flags) => this._onStream(flow, fields, flags),
      onSettings: later((pairs, values) => this.#onPeerSettings(pairs, values)),
      onSettingsTaken: later(() => this.#onSettingsTaken()),
      onPing: later((payload, isAcknowledgement) =>
        isAcknowledgement ? this.#onPong(payload) : this.emit("ping", payload),
      ),
      onGoaway: later((code, last, data) => this.#onGoaway(code, last, data)),
      onAltSvc: later((value, origin, id) => this.emit("altsvc", value, origin, id)),
      onOrigins: later((origins) => this.#onOrigins(origins)),
      onFrameError: later((type, code, id) => {
        if (id === 0) this.emit("frameError", type, code, id);
        setImmediate(() => this.close());
      }),
      onFailure: later((error) => this.destroy(error)),
    };
  }

  #onSocketError(error: Error & { code?: string }): void {
    // The peer has gone, as the close that follows will say.
    if (error.code === "EPIPE" || (error.code === "ECONNRESET" && this.#hasHeardGoaway)) return;
    this.destroy(error);
  }

  #onSocketClose(): void {
    if (this.destroyed) return;
    const error = this.connecting ? plainError("ERR_SOCKET_CLOSED", "Socket is closed") : undefined;
    for (const stream of this._streams) {
      if (stream._isComplete) this._streams.delete(stream);
      else stream.close(NGHTTP2_CANCEL);
    }
    this.closed = true;
    this.#shutDown(NGHTTP2_NO_ERROR, error);
  }

  #onPeerSettings(pairs: Pair[], values: int[]): void {
    for (const [id, value] of pairs)
      if (this._options.remoteCustomSettings?.includes(id)) this.#peerCustom.set(id, value);
    this.emit("remoteSettings", (this.#peerSettings = settingsFrom((id) => values[id], this.#peerCustom)));
  }

  #onSettingsTaken(): void {
    const change = this.#changes.shift();
    if (!change) return this.destroy(libraryError(Fault.Protocol));
    this.#ownSettings = undefined;
    const settings = this.localSettings;
    this.emit("localSettings", settings);
    change.callback?.(null, settings, millisecondsSince(change));
  }

  #onPong(payload: Buffer): void {
    const ping = this.#pings.shift();
    if (ping) ping.callback!(null, millisecondsSince(ping), payload);
    else this.destroy(libraryError(Fault.Protocol));
  }

  #onGoaway(code: int, lastStreamId: int, data: Buffer | undefined): void {
    this.#hasHeardGoaway = true;
    this.goawayCode = code;
    this.goawayLastStreamID = lastStreamId;
    this.emit("goaway", code, lastStreamId, data);
    if (code === NGHTTP2_NO_ERROR) this.close();
    else this.destroy(sessionError(code), NGHTTP2_NO_ERROR);
  }

  #onOrigins(origins: string[]): void {
    if (!this.encrypted) return;
    for (const origin of origins) this._originSet.add(origin);
    if (this._originSet.size <= (this._options.maxOriginSetSize ?? DEFAULT_MAX_ORIGINS)) this.emit("origin", origins);
    else this.destroy(plainError("ERR_HTTP2_TOO_MANY_ORIGINS", "The server sent too many origins"));
  }

  get _originSet(): Set<string> {
    const { servername, remoteAddress, remotePort, remoteFamily } = this._socket!;
    const host = servername || (remoteFamily === "IPv6" ? `[${remoteAddress}]` : remoteAddress);
    return (this.#origins ??= new Set([`https://${host}${remotePort === 443 || !remotePort ? "" : `:${remotePort}`}`]));
  }

  get originSet(): string[] | undefined {
    return this.encrypted && !this.destroyed ? [...this._originSet] : undefined;
  }

  get _isStrict(): boolean {
    return this._options.strictSingleValueFields ?? true;
  }

  get connecting(): boolean {
    return this._wire === undefined;
  }

  get socket(): object | undefined {
    return this._socket && (this.#socketView ??= sessionSocketView(this));
  }

  get pendingSettingsAck(): boolean {
    return this.#changes.length + this.#changesToSend > 0;
  }

  get state(): object {
    const wire = this._wire;
    if (!wire?.isOpen) return {};
    return {
      effectiveLocalWindowSize: lib.nghttp2_session_get_effective_local_window_size(wire),
      effectiveRecvDataLength: lib.nghttp2_session_get_effective_recv_data_length(wire),
      nextStreamID: lib.nghttp2_session_get_next_stream_id(wire) >>> 0,
      localWindowSize: lib.nghttp2_session_get_local_window_size(wire),
      lastProcStreamID: lib.nghttp2_session_get_last_proc_stream_id(wire),
      remoteWindowSize: lib.nghttp2_session_get_remote_window_size(wire),
      outboundQueueSize: lib.nghttp2_session_get_outbound_queue_size(wire),
      deflateDynamicTableSize: lib.nghttp2_session_get_hd_deflate_dynamic_table_size(wire),
      inflateDynamicTableSize: lib.nghttp2_session_get_hd_inflate_dynamic_table_size(wire),
    };
  }

  #settingsBy(get: Foreign, custom: Map<int, int>): Settings {
    return settingsFrom((id) => get(this._wire, id) >>> 0, custom);
  }

  get localSettings(): Settings {
    return this._wire?.isOpen
      ? (this.#ownSettings ??= this.#settingsBy(lib.nghttp2_session_get_local_settings, this.#ownCustom))
      : {};
  }

  get remoteSettings(): Settings {
    return this._wire?.isOpen
      ? (this.#peerSettings ??= this.#settingsBy(lib.nghttp2_session_get_remote_settings, this.#peerCustom))
      : {};
  }

  _requireAlive(): void {
    if (this.destroyed) throw http2Error("INVALID_SESSION");
    this._idle.restart();
  }

  /** Actions run in the order in which they were asked for. */
  _whenConnected(action: (wire: Wire) => void): void {
    if (this._wire) return action(this._wire);
    this.setMaxListeners(0).once(
      "_wire",
      bindContext(() => this.destroyed || action(this._wire!)),
    );
  }

  #submitOrFail(target: Foreign, ...args: (int | Uint8Array | undefined)[]): void {
    this._whenConnected((wire) => {
      const status = wire.submit(target, ...args);
      if (status < 0) this.destroy(libraryError(status));
    });
  }

  settings(settings: unknown = {}, callback?: unknown): void {
    this._requireAlive();
    requireObject(settings, "settings");
    const pairs = pairsOf(settings as Settings);
    if (callback) requireFunction(callback, "callback");
    this.#changesToSend++;
    this._whenConnected(() => {
      this.#changesToSend--;
      if (this.#changes.length >= (this._options.maxOutstandingSettings ?? DEFAULT_MAX_OUTSTANDING))
        return this.destroy(http2Error("MAX_PENDING_SETTINGS_ACK"));
      this.#changes.push(outstanding((callback || undefined) as Callable | undefined));
      for (const [id, value] of pairs) this.#ownCustom.set(id, value);
      this.#submitOrFail(
        lib.nghttp2_submit_settings,
        0,
        new Uint8Array(Uint32Array.from(pairs.flat()).buffer),
        pairs.length,
      );
    });
  }

  ping(payload: unknown, callback?: unknown): boolean | undefined {
    this._requireAlive();
    if (typeof payload === "function") return this.ping(undefined, payload);
    if (payload && !ArrayBuffer.isView(payload))
      throw invalidType("payload", "an instance of Buffer, TypedArray, or DataView", payload);
    const bytes = bytesOf(payload || BigUint64Array.of(BigInt(Math.floor($elapsedNanoseconds()))))!;
    if (bytes.length !== PING_BYTES) throw rangeError("ERR_HTTP2_PING_LENGTH", "HTTP2 ping payload must be 8 bytes");
    requireFunction(callback, "callback");
    const isFull = this.#pings.length >= (this._options.maxOutstandingPings ?? DEFAULT_MAX_OUTSTANDING);
    if (this.connecting || this.closed || isFull) {
      nextTick(callback, http2Error("PING_CANCEL"));
      return isFull ? false : undefined;
    }
    this.#pings.push(outstanding(callback));
    this.#submitOrFail(lib.nghttp2_submit_ping, 0, bytes);
    return true;
  }

  goaway(code: unknown = NGHTTP2_NO_ERROR, lastStreamID: unknown = 0, data?: unknown): void {
    this._requireAlive();
    if (data !== undefined && !ArrayBuffer.isView(data))
      throw invalidType("opaqueData", "an instance of Buffer, TypedArray, or DataView", data);
    requireNumber(code, "code");
    requireNumber(lastStreamID, "lastStreamID");
    this._whenConnected((wire) => {
      const last = lastStreamID > 0 ? lastStreamID | 0 : lib.nghttp2_session_get_last_proc_stream_id(wire);
      wire.isLeaving = true;
      wire.submit(lib.nghttp2_submit_goaway, 0, last, code >>> 0, bytesOf(data), data?.byteLength);
    });
  }

  setNextStreamID(id: unknown): void {
    this._requireAlive();
    requireNumber(id, "id");
    if (!(id > 0 && id <= MAX_UINT32)) throw outOfRange("id", `> 0 and <= ${MAX_UINT32}`, id);
    this._whenConnected((wire) => wire.submit(lib.nghttp2_session_set_next_stream_id, id));
  }

  setLocalWindowSize(size: unknown): void {
    this._requireAlive();
    requireIntegerIn(size, "windowSize", 0, MAX_INT32);
    this.#submitOrFail(lib.nghttp2_session_set_local_window_size, 0, 0, size);
  }

  close(callback?: unknown): void {
    if (this.closed || this.destroyed) return;
    this.closed = true;
    if (typeof callback === "function") this.once("close", callback as Callable);
    this.goaway();
    this._destroyIfDone();
  }

  _destroyIfDone(): void {
    if (this.closed && this._streams.size === 0) this.destroy();
  }

  destroy(reason: unknown = NGHTTP2_NO_ERROR, code?: int): void {
    if (this.destroyed) return;
    if (typeof reason === "number")
      this.#shutDown(reason, reason === NGHTTP2_NO_ERROR ? undefined : sessionError(reason));
    else
      this.#shutDown(
        code ?? (reason ? NGHTTP2_INTERNAL_ERROR : NGHTTP2_NO_ERROR),
        (reason ?? undefined) as Error | undefined,
      );
  }

  #shutDown(code: int, error: Error | undefined): void {
    const socket = this._socket!;
    this.destroyed = true;
    this._destroyCode = code;
    this._idle.set(0);
    this._wire?.flush(Infinity);
    for (const stream of this._streams) stream.destroy(stream.pending ? streamCanceled(error) : error);
    this._wire?.close(code);
    for (const { callback } of this.#pings.splice(0)) setImmediate(callback, http2Error("PING_CANCEL"));
    this._socket = undefined;
    const announce = (): void => {
      if (error) this.emit("error", error);
      this.emit("close");
    };
    if (socket.destroyed) return nextTick(announce);
    socket.once("close", announce);
    // After an orderly close the peer ends the connection, once it has read everything.
    if (socket.connecting) socket.destroy();
    else if (this.closed && socket.writable) socket.end(() => this.#awaitPeersEnd(socket));
    else socket.end(() => setImmediate(() => socket.destroy()));
  }

  #awaitPeersEnd(socket: TLSSocket): void {
    if (socket.readableEnded || !socket.setTimeout) socket.destroy();
    else socket.setTimeout(CLOSING_MILLISECONDS, () => socket.destroy());
  }

  ref(): void {
    this._socket?.ref?.();
  }

  unref(): void {
    this._socket?.unref?.();
  }

  setTimeout(milliseconds: unknown, callback?: unknown): this {
    if (!this.destroyed) this._idle.set(milliseconds, callback);
    return this;
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth: number, options: object): unknown {
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    return depth < 0
      ? this
      : `Http2Session ${inspect({ type, closed, destroyed, state, localSettings, remoteSettings }, options)}`;
  }
}

function onRejection(this: Http2Session, error: unknown, event: string, stream: Http2Stream): void {
  (event === "stream" ? stream : this).destroy(error);
}

Object.assign(Http2Session.prototype, { [rejectionSymbol]: onRejection });
