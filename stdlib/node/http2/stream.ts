// Http2Stream: what the streams of a client and of a server share.
import { requireFunction } from "../../host/errors.ts";
import { inspect } from "../../host/inspect/inspect.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { Buffer } from "../buffer/buffer.ts";
import { MAX_UINT32 } from "../crypto/common.ts";
import { bindContext } from "../internal/context.ts";
import { requireIntegerIn } from "../internal/errors.ts";
import { type Callback, Duplex, type DuplexOptions } from "../stream.ts";
import { constants } from "./constants.ts";
import type { StreamChannels } from "./diagnostics.ts";
import { http2Error, streamError } from "./errors.ts";
import type { Flow, FlowListener } from "./flow.ts";
import { type FieldList, type Headers, headersOf, OutgoingFields } from "./headers.ts";
import { IdleLimit } from "./idle-limit.ts";
import { lib } from "./library.ts";
import { headerLimitOf } from "./receiver.ts";
import type { Http2Session } from "./session.ts";
import { dataProvider, type Wire, withFields } from "./wire.ts";

const { NGHTTP2_NO_ERROR, NGHTTP2_CANCEL, NGHTTP2_INTERNAL_ERROR } = constants;

const warned = new Set<string>();

export function warnOfPriority(message: string): void {
  if (warned.size < warned.add(message).size) emitWarning(message, "DeprecationWarning", "DEP0194");
}

/** Events come after the ticks that the stream's creation has queued, and in the context that created it. */
function listenerFor(stream: Http2Stream): FlowListener {
  const later = bindContext((action: () => unknown): void => nextTick(() => stream.destroyed || action()));
  return {
    onHeaders: (fields, flags) => later(() => stream._onHeaders(fields, flags)),
    onData: (chunk) => later(() => stream._onData(chunk)),
    onEnd: () => later(() => stream._onEnd()),
    onTrailersWanted: () => later(() => stream._onTrailersWanted()),
    onFrameError: (type, code) => later(() => stream._onFrameError(type, code)),
    onClose: (code) => later(() => stream._onClose(code)),
  };
}

export class Http2Stream extends Duplex {
  sentHeaders: Headers | undefined = undefined;
  sentInfoHeaders: Headers[] | undefined = undefined;
  sentTrailers: Headers | undefined = undefined;
  endAfterHeaders = false;
  headersSent = false;
  headRequest = false;
  aborted = false;
  rstCode: int = NGHTTP2_NO_ERROR;
  _session: Http2Session | undefined;
  _flow: Flow | undefined = undefined;
  /** Something other than the writable side sends the body, and ends it. */
  _hasOwnSource = false;
  /** What the compatibility API gives as a socket. */
  _socketView: object | undefined = undefined;
  readonly #channels: StreamChannels;
  readonly #listener = listenerFor(this);
  readonly #idle = new IdleLimit(this);
  #isClosed = false;
  #hasBeenRead = false;
  #hasReceivedAll = false;
  #areTrailersWanted = false;

  constructor(session: Http2Session, options: DuplexOptions, channels: StreamChannels) {
    super({ highWaterMark: options.highWaterMark, allowHalfOpen: true, autoDestroy: false });
    this._session = session;
    this.#channels = channels;
    // The peer may send only as much as has been read, so nothing is read ahead.
    this._readableState.readingMore = true;
    session._streams.add(this);
    this.cork();
    this.once("finish", this.#retireIfDone);
  }

  /** Gives it its identity. */
  _attach(flow: Flow): void {
    flow.listener = this.#listener;
    flow.maxHeaderBytes = headerLimitOf(this._wire!);
    this._flow = flow;
    this._wire!.flows.set(flow.id, flow);
    this.emit("ready");
    this.uncork();
  }

  get _wire(): Wire | undefined {
    return this._session?._wire;
  }

  get id(): int | undefined {
    return this._flow?.id;
  }

  get pending(): boolean {
    return this._flow === undefined;
  }

  get session(): Http2Session | undefined {
    return this._session;
  }

  override get closed(): boolean {
    return this.#isClosed;
  }

  get bufferSize(): int {
    return this.writableLength;
  }

  get state(): object {
    const [wire, id] = [this._wire, this.id];
    if (!wire?.isOpen || id === undefined) return {};
    const stream = lib.nghttp2_session_find_stream(wire, id);
    const ask = (get: typeof lib.nghttp2_session_get_stream_local_close): int => (stream === 0 ? 0 : get(wire, id));
    return {
      state: stream === 0 ? constants.NGHTTP2_STREAM_STATE_IDLE : lib.nghttp2_stream_get_state(stream),
      weight: stream === 0 ? 0 : constants.NGHTTP2_DEFAULT_WEIGHT,
      sumDependencyWeight: 0,
      localClose: ask(lib.nghttp2_session_get_stream_local_close),
      remoteClose: ask(lib.nghttp2_session_get_stream_remote_close),
      localWindowSize: ask(lib.nghttp2_session_get_stream_local_window_size),
    };
  }

  /** The exchange is over, and only the program's reading remains. */
  get _isComplete(): boolean {
    return this.#isClosed && this.rstCode === NGHTTP2_NO_ERROR && this.#hasReceivedAll;
  }

  _noteActivity(): void {
    this.#idle.restart();
    this._session?._idle.restart();
  }

  _requireOpen(): void {
    if (this.destroyed || this.#isClosed) throw http2Error("INVALID_STREAM");
  }

  /** For a body that is written before the headers are. */
  _sendUsualHeaders(): void {}

  _onHeaders(fields: FieldList, flags: int): void {
    this._noteActivity();
    this.emit("trailers", headersOf(fields), flags, fields.raw);
  }

  _onData(chunk: Buffer): void {
    this._noteActivity();
    const flow = this._flow!;
    flow.unacknowledged += chunk.length;
    if (!this.#hasReceivedAll && !this.push(chunk)) flow.isReading = false;
    this._wire?.acknowledge(flow);
  }

  _onEnd(): void {
    if (this.#hasReceivedAll) return;
    this.#hasReceivedAll = true;
    this.push(null);
    this.read(0);
  }

  _onTrailersWanted(): void {
    this.#areTrailersWanted = true;
    if (!this.#isClosed && !this.emit("wantTrailers")) this.sendTrailers({});
  }

  _onFrameError(type: int, code: int): void {
    this.emit("frameError", type, code, this.id);
    setImmediate(() => this.close(code));
  }

  _onClose(code: int): void {
    if (!this.#isClosed) this.#markClosed(code);
    if (!this.readable || code !== NGHTTP2_NO_ERROR) return this.#retire(code);
    this.once("end", this.#retireIfDone);
    this._onEnd();
    // What a server's handler never looked at is thrown away.
    if (this.#isIgnored) this.resume();
  }

  /** After an orderly close, the last write's callback and "finish" come first. */
  #retire(code: int): void {
    if (code !== NGHTTP2_NO_ERROR || this.writableFinished || !this.writableEnded || this.errored) this.destroy();
  }

  get #isIgnored(): boolean {
    return !!this._wire?.isServer && !this.#hasBeenRead && this.readableFlowing === null;
  }

  #retireIfDone(): void {
    if (!this.writableFinished || this.destroyed) return;
    if (this.#isClosed && !this.readable) this.destroy();
    else if (this.headersSent && this.#isIgnored && !this._flow?.waitsForTrailers && !this._hasOwnSource)
      setImmediate(() => this.#isIgnored && this.close());
  }

  /** For the sender of a file, and of trailers: the response is complete, whatever became of the writable side. */
  _onResponseSent(): void {
    this._hasOwnSource = this._flow!.waitsForTrailers = false;
    this.#retireIfDone();
  }

  #markClosed(code: int): void {
    this.#isClosed = true;
    this.rstCode = code;
    this.#idle.set(0);
    this.removeAllListeners("timeout");
    if (this.#channels.close.hasSubscribers) this.#channels.close.publish({ stream: this });
    if (this.writableEnded) return;
    this.aborted = true;
    this.emit("aborted");
    this.end();
  }

  /** What waits goes first, since a reset would overtake it. */
  #reset(code: int): void {
    const [wire, flow] = [this._wire, this._flow];
    if (!flow) return void this.once("ready", () => this.#reset(code));
    if (!wire?.isOpen || !wire.flows.has(flow.id)) return;
    if (code !== NGHTTP2_CANCEL || !wire.isServer || this.headersSent) wire.flush();
    wire.submit(lib.nghttp2_submit_rst_stream, 0, flow.id, code);
  }

  close(code: unknown = NGHTTP2_NO_ERROR, callback?: unknown): void {
    requireIntegerIn(code, "code", 0, MAX_UINT32);
    if (callback !== undefined) requireFunction(callback, "callback");
    if (this.#isClosed) return;
    if (callback) this.once("close", callback);
    const isFinishing = this.writableEnded && !this.writableFinished && code === NGHTTP2_NO_ERROR;
    this.#markClosed(code);
    if (this.pending) this._onEnd();
    if (isFinishing) this.once("finish", () => this.#reset(code));
    else this.#reset(code);
  }

  override _read(): void {
    const flow = this._flow;
    if (!this.#hasBeenRead) this._readableState.readingMore = false;
    this.#hasBeenRead = true;
    if (!flow) return void this.once("ready", () => this._read());
    flow.isReading = true;
    this._wire?.acknowledge(flow);
  }

  override _write(chunk: Uint8Array, encoding: string, callback: Callback): void {
    this.#publishWrite(false, chunk, encoding);
    this.#send(chunk, callback);
  }

  #publishWrite(writev: boolean, data: unknown, encoding: string): void {
    const { bodyChunkSent } = this.#channels;
    if (bodyChunkSent.hasSubscribers) bodyChunkSent.publish({ stream: this, writev, data, encoding });
  }

  #send(chunk: Uint8Array, callback: Callback): void {
    const flow = this._flow;
    if (!flow) return void this.once("ready", () => this.#send(chunk, callback));
    if (!this.headersSent && !this.#isClosed) this._sendUsualHeaders();
    this._noteActivity();
    this._wire!.send(
      flow,
      chunk,
      bindContext(() => {
        this._noteActivity();
        callback();
      }),
    );
    // If `end` follows in this turn, the last frame of data can end the stream too.
    nextTick(
      () => this.writableEnded && this.writableLength <= chunk.length && flow.unsent === chunk && this.#endBody(),
    );
  }

  override _writev(requests: { chunk: Uint8Array }[], callback: Callback): void {
    const chunks = requests.map(({ chunk }) => chunk);
    this.#publishWrite(true, chunks, "");
    this.#send(Buffer.concat(chunks), callback);
  }

  #endBody(): void {
    // A stream that was cut short must not look complete to the peer.
    if (!this._hasOwnSource && (!this.aborted || this.rstCode === NGHTTP2_NO_ERROR)) this._wire?.finish(this._flow!);
  }

  override _final(callback: Callback): void {
    if (!this._flow) return void this.once("ready", () => this._final(callback));
    this.#endBody();
    if (this.#channels.bodySent.hasSubscribers) this.#channels.bodySent.publish({ stream: this });
    callback();
  }

  override _destroy(error: Error | null, callback: Callback): void {
    const session = this._session!;
    const sessionCode = session.goawayCode || session._destroyCode;
    const ownCode = error ? (error.name === "AbortError" ? NGHTTP2_CANCEL : NGHTTP2_INTERNAL_ERROR) : NGHTTP2_NO_ERROR;
    const code = this.#isClosed && !error ? this.rstCode : sessionCode || ownCode;
    if (!this.#isClosed) this.#markClosed(code);
    if (this._flow && !session.destroyed) this.#reset(this.rstCode);
    if (this._flow) this._wire!.forget(this._flow);
    this.#hasReceivedAll = true;
    this.push(null);
    session._streams.delete(this);
    this._session = undefined;
    setImmediate(() => session._destroyIfDone());
    error ??= code === NGHTTP2_NO_ERROR || code === NGHTTP2_CANCEL ? null : streamError(code);
    if (error) this.#channels.error.publish({ stream: this, error });
    callback(error);
  }

  sendTrailers(headers: unknown): void {
    this._requireOpen();
    if (this.sentTrailers) throw http2Error("TRAILERS_ALREADY_SENT");
    if (!this.#areTrailersWanted) throw http2Error("TRAILERS_NOT_READY");
    const fields = new OutgoingFields(headers);
    const list = fields.list([], this._session!._isStrict);
    const [wire, flow] = [this._wire!, this._flow!];
    this.sentTrailers = fields.object;
    // Some clients cannot take an empty block, so a frame with no data ends the stream instead.
    if (list.raw.length === 0)
      wire.submit(lib.nghttp2_submit_data, constants.NGHTTP2_FLAG_END_STREAM, flow.id, dataProvider());
    else withFields(list, (address, count) => wire.submit(lib.nghttp2_submit_trailer, flow.id, address, count));
    this._onResponseSent();
  }

  priority(): void {
    warnOfPriority("http2Stream.priority is longer supported after priority signalling was deprecated in RFC 9113");
    if (this.destroyed) throw http2Error("INVALID_STREAM");
  }

  setTimeout(milliseconds: unknown, callback?: unknown): this {
    if (!this.destroyed) this.#idle.set(milliseconds, callback);
    return this;
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth: number, options: object): unknown {
    const {
      id = "<pending>",
      closed,
      destroyed,
      state,
      _readableState: readableState,
      _writableState: writableState,
    } = this;
    return depth < 0
      ? this
      : `Http2Stream ${inspect({ id, closed, destroyed, state, readableState, writableState }, options)}`;
  }
}
