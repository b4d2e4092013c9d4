// `pipeline`: joins streams, iterables and functions, and destroys them all when one fails.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortController, type AbortSignal } from "../../web/abort.ts";
import { addAbortListener } from "../events/wait.ts";
import { bindContext } from "../internal/context.ts";
import { AbortError, missingArguments, plainError, requireAbortSignal } from "../internal/errors.ts";
import { duplexFrom } from "./duplex-from.ts";
import { PassThrough } from "./duplex.ts";
import { badReturnValue, combineErrors, destroyedError, isPrematureClose, prematureClose } from "./errors.ts";
import { finished } from "./finished.ts";
import { destroy } from "./lifecycle.ts";
import * as probes from "./probes.ts";
import { Readable } from "./readable.ts";
import type { AnyStream, Callback, Chunk } from "./types.ts";

type Outcome = (error: Error | undefined, value: unknown) => void;

interface PipelineOptions {
  signal?: AbortSignal;
  end?: boolean;
}

/** An error that only follows from another, so the other is the one to report. */
function isConsequence(error: Error): boolean {
  return isPrematureClose(error) || error.name === "AbortError";
}

function chunksOf(source: AnyStream): AsyncIterable<Chunk> {
  if (probes.isWebPair(source)) return source.readable;
  if (probes.isIterable(source)) return source;
  if (probes.hasReadableSide(source)) return Readable.prototype[Symbol.asyncIterator].call(source);
  throw invalidType("val", "an instance of Readable, Iterable, or AsyncIterable", source);
}

async function pumpToNode(
  chunks: AsyncIterable<Chunk>,
  sink: AnyStream,
  endsSink: boolean,
  done: Callback,
): Promise<void> {
  let failure: Error | undefined;
  let wake: (() => void) | undefined;
  const onChange: Callback = (error) => {
    failure = error || failure;
    wake?.();
  };
  const nextChange = async (): Promise<void> => {
    if (!failure) await new Promise<void>((resolve) => (wake = resolve));
    if (failure) throw failure;
  };
  sink.on("drain", onChange);
  const stopWatching = finished(sink, { readable: false }, onChange);
  try {
    if (sink.writableNeedDrain) await nextChange();
    for await (const chunk of chunks) if (!sink.write(chunk)) await nextChange();
    if (endsSink) {
      sink.end();
      await nextChange();
    }
    done();
  } catch (error) {
    done(combineErrors(failure, error));
  } finally {
    stopWatching();
    sink.off("drain", onChange);
  }
}

async function pumpToWeb(chunks: AsyncIterable<Chunk>, sink: AnyStream, endsSink: boolean): Promise<void> {
  const writer = (probes.isWebPair(sink) ? sink.writable : sink).getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      // `ready` reports a failure.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (endsSink) await writer.close();
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}

class Pipeline {
  readonly #onOutcome: Outcome;
  readonly #aborter = new AbortController();
  #abortListener: Disposable | undefined = undefined;
  readonly #destroyers: ((error: Error | undefined) => void)[] = [];
  /** A last stream that can still be read goes back to the program without the pipeline's listeners. */
  readonly #releasesOfLast: (() => void)[] = [];
  #openTasks: int = 0;
  #error: Error | undefined = undefined;
  #value: unknown = undefined;

  constructor(onOutcome: Outcome) {
    this.#onOutcome = onOutcome;
  }

  #note(error: Error | null | undefined, isLast: boolean): void {
    if (error && (!this.#error || isConsequence(this.#error))) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#destroyers.length > 0) this.#destroyers.shift()!(this.#error);
    this.#abortListener?.[Symbol.dispose]();
    this.#aborter.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releasesOfLast) release();
    nextTick(this.#onOutcome, this.#error, this.#value);
  }

  /** The outcome waits for the callback that this gives. */
  #task(): Callback {
    this.#openTasks++;
    return (error) => this.#note(error, --this.#openTasks === 0);
  }

  /** Has the stream destroyed if the pipeline ends before it does. */
  #own(stream: AnyStream, readable: boolean, writable: boolean): () => void {
    let isDone = false;
    stream.on("close", () => (isDone = true));
    this.#destroyers.push((error) => isDone || destroy(stream, error ?? destroyedError("pipe")));
    return finished(stream, { readable, writable }, (error) => (isDone = !error));
  }

  #pipe(source: AnyStream, sink: AnyStream, endsSink: boolean): () => void {
    const [onRead, onWritten] = [this.#task(), this.#task()];
    let isEnded = false;
    const endSink = (): void => {
      isEnded = true;
      sink.end();
    };
    sink.on("close", () => isEnded || this.#note(prematureClose(), false));
    source.pipe(sink, { end: false });
    if (endsSink && probes.hasEmittedEnd(source)) nextTick(endSink);
    else if (endsSink) source.once("end", endSink);
    finished(source, { readable: true, writable: false }, (error) => {
      const state = source._readableState;
      // Some streams close as soon as they have pushed their end, and are read after that.
      const isOnlyUnread = isPrematureClose(error) && state?.ended && !state.errored && !state.errorEmitted;
      if (isOnlyUnread) source.once("end", onRead).once("error", onRead);
      else onRead(error);
    });
    if (endsSink) return finished(sink, { readable: false, writable: true }, onWritten);
    // A sink that is left open is waited for only if it fails.
    this.#openTasks--;
    return finished(sink, { readable: false, writable: true }, (error) => this.#note(error, !!error));
  }

  #begin(stage: AnyStream): AnyStream {
    if (typeof stage !== "function") {
      const isSource = probes.isIterable(stage) || probes.hasReadableSide(stage) || probes.isWebPair(stage);
      return isSource ? stage : duplexFrom(stage);
    }
    const source = stage({ signal: this.#aborter.signal });
    if (!probes.isIterable(source)) throw badReturnValue("Iterable, AsyncIterable or Stream", "source", source);
    return source;
  }

  /** Gives a stream of what the last stage, a function, has returned. */
  #collect(result: AnyStream, ends: boolean): AnyStream {
    const output = new PassThrough({ objectMode: true });
    if (probes.isThenable(result)) {
      const done = this.#task();
      const onValue = (value: unknown): void => {
        this.#value = value;
        if (value !== undefined && value !== null) output.write(value);
        if (ends) output.end();
        nextTick(done);
      };
      result.then(onValue, (error: unknown) => {
        output.destroy(error);
        nextTick(done, error);
      });
    } else if (probes.isAsyncIterable(result) || probes.isWebPair(result))
      void pumpToNode(chunksOf(result), output, ends, this.#task());
    else throw badReturnValue("AsyncIterable or Promise", "destination", result);
    this.#releasesOfLast.push(this.#own(output, false, true));
    return output;
  }

  /** Feeds a stream from the stage before it. Gives the function that stops listening to it, if there is one. */
  #connect(source: AnyStream, sink: AnyStream, ends: boolean): (() => void) | undefined {
    const isNodeSink = probes.isNodeStream(sink);
    if (isNodeSink && probes.hasReadableSide(source)) return this.#pipe(source, sink, ends);
    if (!probes.isIterable(source) && !probes.isWebPair(source) && !probes.hasReadableSide(source))
      throw invalidType(
        "val",
        "an instance of Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream",
        source,
      );
    const done = this.#task();
    if (isNodeSink) void pumpToNode(chunksOf(source), sink, ends, done);
    else pumpToWeb(chunksOf(source), sink, ends).then(() => done(), done);
    return undefined;
  }

  /** Gives the last stream. */
  run(stages: AnyStream[], { signal, end }: PipelineOptions): AnyStream {
    requireAbortSignal(signal, "options.signal");
    let output: AnyStream;
    stages.forEach((stage, index) => {
      const isLast = index === stages.length - 1;
      const ends = !isLast || end !== false;
      const releases: ((() => void) | undefined)[] = [];
      if (probes.isNodeStream(stage)) {
        const next = stages[index + 1];
        if (next?.closed === true || next?.destroyed)
          throw plainError("ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream");
        const onError = (error: Error): unknown => error && !isConsequence(error) && this.#note(error, false);
        if (ends) releases.push(this.#own(stage, !isLast, index > 0));
        stage.on("error", onError);
        releases.push(() => stage.removeListener("error", onError));
      }
      if (index === 0) output = this.#begin(stage);
      else if (typeof stage === "function") {
        output = stage(chunksOf(output), { signal: this.#aborter.signal });
        if (isLast) output = this.#collect(output, ends);
        else if (!probes.isAsyncIterable(output))
          throw badReturnValue("AsyncIterable", `transform[${index - 1}]`, output);
      } else {
        const sink = probes.isNodeStream(stage) || probes.isWebStream(stage) ? stage : duplexFrom(stage);
        releases.push(this.#connect(output, sink, ends));
        output = sink;
      }
      if (isLast && probes.isReadable(stage))
        this.#releasesOfLast.push(...releases.filter((each) => each !== undefined));
    });
    this.#abortListener = signal && addAbortListener(signal, () => this.#note(new AbortError(signal.reason), false));
    return output;
  }
}

function start(args: unknown[], options: PipelineOptions, onOutcome: Outcome): AnyStream {
  const stages = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
  if (stages.length < 2) throw missingArguments('"streams" argument');
  let isReported = false;
  const report: Outcome = (error, value) => {
    if (isReported) return;
    isReported = true;
    onOutcome(error, value);
  };
  return new Pipeline(bindContext(report)).run(stages, options);
}

export function pipeline(...args: unknown[]): AnyStream {
  const callback = args.pop();
  requireFunction(callback, "streams[stream.length - 1]");
  return start(args, {}, callback);
}

export function whenPiped(...args: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const last = args.at(-1);
    const isStage = probes.isNodeStream(last) || probes.isIterable(last) || probes.isWebStream(last);
    const options = last && typeof last === "object" && !isStage ? (args.pop() as PipelineOptions) : {};
    start(args, options, (error, value) => (error ? reject(error) : resolve(value)));
  });
}
