// `finished`, which calls back once when a stream of any kind has ended or failed, and `addAbortSignal`.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import type { AbortSignal } from "../../web/abort.ts";
import { addAbortListener } from "../events/wait.ts";
import { bindContext } from "../internal/context.ts";
import { AbortError, requireAbortSignal, requireBoolean, requireObject } from "../internal/errors.ts";
import { Wiring } from "./base.ts";
import { notAStream, prematureClose } from "./errors.ts";
import * as probes from "./probes.ts";
import type { AnyStream, Callback } from "./types.ts";

const kClosedPromise = Symbol.for("nodejs.webstream.isClosedPromise");
const kFailController = Symbol.for("nodejs.webstream.controllerErrorFunction");

export interface FinishedOptions {
  readable?: boolean;
  writable?: boolean;
  error?: boolean;
  cleanup?: boolean;
  signal?: AbortSignal;
}

function ignore(): void {}

function closesByItself(stream: AnyStream): boolean {
  const state = stream._writableState || stream._readableState;
  return state ? !!(state.autoDestroy && state.emitClose && state.closed === false) : probes.isServerResponse(stream);
}

/** Follows the sides of one of Node's streams that a caller cares about. */
export class Ending {
  readonly #stream: AnyStream;
  readonly #watchesReading: boolean;
  readonly #watchesWriting: boolean;
  #isRead: boolean;
  #isWritten: boolean;
  /** "close" is sure to follow, and may bring an error, so it is worth waiting for. */
  #expectsClose: boolean;

  constructor(stream: AnyStream, options: FinishedOptions) {
    const hasReading = probes.hasReadableSide(stream);
    const hasWriting = probes.hasWritableSide(stream);
    this.#stream = stream;
    this.#watchesReading = options.readable ?? hasReading;
    this.#watchesWriting = options.writable ?? hasWriting;
    this.#isRead = probes.isAllRead(stream);
    this.#isWritten = probes.isAllWritten(stream);
    this.#expectsClose =
      closesByItself(stream) && hasReading === this.#watchesReading && hasWriting === this.#watchesWriting;
  }

  #errorAtClose(): Error | undefined {
    const stream = this.#stream;
    const error = probes.errorOf(stream);
    if (error) return error;
    const canPause = typeof stream.pause === "function" && typeof stream.resume === "function";
    const owesData = this.#watchesReading && !this.#isRead && canPause && probes.hasReadableSide(stream);
    if (owesData && !probes.isAllRead(stream)) return prematureClose();
    return this.#watchesWriting && !this.#isWritten && !probes.isAllWritten(stream) ? prematureClose() : undefined;
  }

  /** How it ended, if no event is left to wait for. */
  outcome(): { error: Error | undefined } | undefined {
    const stream = this.#stream;
    if (probes.isClosed(stream)) return { error: this.#errorAtClose() };
    return this.#isOverUnclosed() ? { error: probes.errorOf(stream) } : undefined;
  }

  #isOverUnclosed(): boolean {
    const stream = this.#stream;
    const reading = stream._readableState;
    const writing = stream._writableState;
    if (reading?.errorEmitted || writing?.errorEmitted) return !this.#expectsClose;
    if (!this.#watchesReading && (!this.#expectsClose || probes.isReadable(stream))) {
      if ((this.#isWritten || probes.isWritable(stream) === false) && !writing?.pendingcb) return true;
    }
    if (!this.#watchesWriting && (!this.#expectsClose || probes.isWritable(stream))) {
      if (this.#isRead || probes.isReadable(stream) === false) return true;
    }
    return !!(reading && stream.req && stream.aborted);
  }

  /** One side is done. The other, if it is open and unwatched, would put "close" off without limit. */
  #isOverAfterSide(otherIsOpen: boolean, otherIsWatched: boolean, otherIsDone: boolean): boolean {
    if (this.#stream.destroyed) this.#expectsClose = false;
    if (this.#expectsClose && (!otherIsOpen || otherIsWatched)) return false;
    return !otherIsWatched || otherIsDone;
  }

  listen(wiring: Wiring, hearsErrors: boolean, report: Callback): void {
    const stream = this.#stream;
    const onClose = (): void => report(this.#errorAtClose());
    const onFinish = (): void => {
      this.#isWritten = true;
      if (this.#isOverAfterSide(stream.readable, this.#watchesReading, this.#isRead)) report();
    };
    const onEnd = (): void => {
      this.#isRead = true;
      if (this.#isOverAfterSide(stream.writable, this.#watchesWriting, this.#isWritten)) report();
    };
    if (probes.isClientRequest(stream)) {
      const followInner = (): unknown => wiring.on(stream.req, "finish", onFinish);
      wiring.on(stream, "complete", onFinish);
      if (!this.#expectsClose) wiring.on(stream, "abort", onClose);
      if (stream.req) followInner();
      else wiring.on(stream, "request", followInner);
    } else if (this.#watchesWriting && !stream._writableState) {
      const onOldEnding = (): unknown => stream.writable || onFinish();
      wiring.on(stream, "end", onOldEnding).on(stream, "close", onOldEnding);
    }
    if (!this.#expectsClose && typeof stream.aborted === "boolean") wiring.on(stream, "aborted", onClose);
    wiring.on(stream, "end", onEnd).on(stream, "finish", onFinish);
    if (hearsErrors) wiring.on(stream, "error", report);
    wiring.on(stream, "close", onClose);
  }
}

/** The listeners stay after the callback, so that a late "error" is not fatal. The result removes them. */
export function finished(
  stream: AnyStream,
  ...args: [Callback] | [FinishedOptions | null | undefined, Callback]
): () => void {
  const options = (args.length === 1 ? undefined : (args[0] as FinishedOptions | undefined)) ?? {};
  const given = args.length === 1 ? args[0] : args[1];
  requireObject(options, "options");
  requireFunction(given, "callback");
  const { signal } = options;
  requireAbortSignal(signal, "options.signal");
  const isWeb = probes.isWebReadable(stream) || probes.isWebWritable(stream);
  if (!isWeb && !probes.isNodeStream(stream)) throw notAStream(stream);

  let callback: Callable | undefined = bindContext(given);
  let abortListener: Disposable | undefined;
  const wiring = new Wiring();
  const report = (error?: unknown): void => {
    const waiting = callback;
    callback = undefined;
    abortListener?.[Symbol.dispose]();
    if (waiting) $apply(waiting, stream, error === undefined ? [] : [error]);
  };
  const stop = (): void => {
    callback = undefined;
    abortListener?.[Symbol.dispose]();
    wiring.cut();
  };

  const ending = isWeb ? undefined : new Ending(stream, options);
  const outcome = ending?.outcome();
  if (outcome) {
    if (options.error !== false) wiring.on(stream, "error", ignore);
    nextTick(report, outcome.error);
  } else if (signal?.aborted) nextTick(report, new AbortError(signal.reason));
  else {
    const reportLater = (error: unknown): void => nextTick(report, error);
    if (ending) ending.listen(wiring, options.error !== false, report);
    else stream[kClosedPromise].promise.then(reportLater, reportLater);
    abortListener =
      signal &&
      addAbortListener(signal, () => {
        wiring.cut();
        report(new AbortError(signal.reason));
      });
  }
  return stop;
}

export function whenFinished(stream: AnyStream, options?: FinishedOptions | null): Promise<void> {
  if (options?.cleanup) requireBoolean(options.cleanup, "cleanup");
  return new Promise((resolve, reject) => {
    const stop = finished(stream, options, (error) => {
      if (options?.cleanup) stop();
      if (error) reject(error);
      else resolve();
    });
  });
}

export function addAbortSignal<Target>(signal: AbortSignal, target: Target): Target {
  const stream: AnyStream = target;
  if (typeof signal !== "object" || signal === null || !("aborted" in signal))
    throw invalidType("signal", "an instance of AbortSignal", signal);
  const isNode = probes.isNodeStream(stream);
  if (!isNode && !probes.isWebStream(stream)) throw notAStream(stream);
  const abort = (): void => stream[isNode ? "destroy" : kFailController](new AbortError(signal.reason));
  if (signal.aborted) abort();
  else finished(stream, addAbortListener(signal, abort)[Symbol.dispose]);
  return target;
}
