// `Duplex.from`: a duplex stream over other streams, an iterable, a promise or a function.
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { AbortController } from "../../web/abort.ts";
import { AbortError } from "../internal/errors.ts";
import { duplexFromWeb, readableFromWeb, writableFromWeb } from "./from-web.ts";
import { Duplex } from "./duplex.ts";
import { badReturnValue } from "./errors.ts";
import { finished } from "./finished.ts";
import { streamFrom } from "./from.ts";
import { destroy } from "./lifecycle.ts";
import * as probes from "./probes.ts";
import { Readable } from "./readable.ts";
import type { AnyStream, Callback, Chunk } from "./types.ts";

const EXPECTED_BODY =
  "of type function or an instance of Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise " +
  "or { readable, writable } pair";

/** Holds a callback until something else happens. */
export class Pending {
  #callback: Callback | undefined = undefined;

  hold(callback: Callback): void {
    this.#callback = callback;
  }

  /** Gives false if there was none. */
  release(error?: Error | null): boolean {
    const callback = this.#callback;
    this.#callback = undefined;
    callback?.(error);
    return callback !== undefined;
  }
}

/** Passes the outer stream's writes to the inner one. Its `end` completes when the result is released. */
export function forwardWrites(outer: Duplex, inner: AnyStream): Pending {
  const [write, ending] = [new Pending(), new Pending()];
  outer._write = (chunk, encoding, done) => (inner.write(chunk, encoding) ? done() : write.hold(done));
  outer._final = (done) => {
    ending.hold(done);
    inner.end();
  };
  inner.on("drain", () => outer.destroyed || write.release());
  return ending;
}

function forwardReads(outer: Duplex, inner: AnyStream): void {
  let isWanted = false;
  const pump = (): void => {
    isWanted = false;
    for (let chunk; (chunk = inner.read()) !== null;) if (!outer.push(chunk)) return;
    isWanted = true;
  };
  outer._read = pump;
  inner.on("readable", () => isWanted && !outer.destroyed && pump());
  inner.on("end", () => outer.push(null));
}

function join(givenSource: AnyStream, sink: AnyStream): Duplex {
  const source = givenSource && typeof givenSource.read !== "function" ? Readable.wrap(givenSource) : givenSource;
  const [readable, writable] = [!!probes.isReadable(source), !!probes.isWritable(sink)];
  const readableObjectMode = !!source?.readableObjectMode;
  const duplex = new Duplex({ readableObjectMode, writableObjectMode: !!sink?.writableObjectMode, readable, writable });
  const closing = new Pending();
  let openCount = 0;
  const follow = (side: AnyStream, other: AnyStream): void => {
    openCount++;
    finished(side, (error) => {
      openCount--;
      if (error) destroy(other, error);
      if (!closing.release(error) && error) duplex.destroy(error);
    });
  };
  if (writable) {
    const ending = forwardWrites(duplex, sink);
    follow(sink, source);
    sink.on("finish", () => duplex.destroyed || ending.release());
  }
  if (readable) {
    follow(source, sink);
    forwardReads(duplex, source);
  }
  duplex._destroy = (error, done) => {
    const isComplete = !error && duplex.writableFinished && duplex.readableEnded;
    if (isComplete || openCount === 0) return done(error);
    closing.hold((innerError) => done(innerError ?? error));
    for (const side of [sink, source]) destroy(side, error ?? new AbortError());
  };
  return duplex;
}

/** What is written to a stream, as the async iterable that a function reads. */
class Inbox {
  readonly aborter = new AbortController();
  #next = Promise.withResolvers<{ chunk?: Chunk; isLast: boolean; onTaken: () => void }>();

  async *chunks(): AsyncGenerator<Chunk> {
    for (;;) {
      const { chunk, isLast, onTaken } = await this.#next.promise;
      nextTick(onTaken);
      if (isLast) return;
      if (this.aborter.signal.aborted) throw new AbortError(this.aborter.signal.reason);
      this.#next = Promise.withResolvers();
      yield chunk;
    }
  }

  readonly sink = {
    write: (chunk: Chunk, _encoding: string, done: Callback): void =>
      this.#next.resolve({ chunk, isLast: false, onTaken: done }),
    final: (done: () => void): void => this.#next.resolve({ isLast: true, onTaken: done }),
    destroy: (error: Error | null, done: Callback): void => {
      this.aborter.abort(error);
      this.sink.final(() => {});
      done(error);
    },
  };
}

function fromFunction(body: Callable, name: string): Duplex {
  const inbox = new Inbox();
  const result: AnyStream = body(inbox.chunks(), { signal: inbox.aborter.signal });
  if (probes.isNodeDuplex(result)) return result;
  if (probes.isIterable(result)) return streamFrom(Duplex, result, { objectMode: true, ...inbox.sink });
  if (!probes.isThenable(result)) throw badReturnValue("Iterable, AsyncIterable or AsyncFunction", name, result);
  let isEnding = false;
  const outcome: Promise<void> = result.then(
    (value: unknown) => {
      if (value !== undefined && value !== null) throw badReturnValue("nully", "body", value);
      // Nothing would take further writes.
      if (!isEnding) destroy(duplex);
    },
    (error: unknown) => destroy(duplex, error),
  );
  const final = (done: Callback): void => {
    const report = (error: unknown): void => nextTick(done, error ?? null);
    isEnding = true;
    inbox.sink.final(() => outcome.then(report, report));
  };
  const duplex = new Duplex({ objectMode: true, readable: false, ...inbox.sink, final });
  return duplex;
}

function fromPromise(promise: PromiseLike<Chunk>): Duplex {
  const duplex = new Duplex({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value !== undefined && value !== null) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroy(duplex, error),
  );
  return duplex;
}

export function duplexFrom(body: AnyStream): Duplex {
  if (probes.isNodeDuplex(body)) return body;
  if (probes.hasReadableSide(body)) return join(body, undefined);
  if (probes.isNodeStream(body)) return join(undefined, probes.hasWritableSide(body) ? body : undefined);
  if (probes.isWebReadable(body)) return join(readableFromWeb(body), undefined);
  if (probes.isWebWritable(body)) return join(undefined, writableFromWeb(body));
  if (typeof body === "function") return fromFunction(body, "body");
  if (["Blob", "File"].includes(body?.[Symbol.toStringTag])) return fromPromise(body.arrayBuffer());
  if (probes.isIterable(body)) return streamFrom(Duplex, body, { objectMode: true, writable: false });
  const { readable, writable } = body ?? {};
  if (probes.isWebReadable(readable) && probes.isWebWritable(writable)) return duplexFromWeb(body);
  if (typeof readable === "object" || typeof writable === "object") {
    return join(
      !readable || probes.hasReadableSide(readable) ? readable : duplexFrom(readable),
      !writable || probes.hasWritableSide(writable) ? writable : duplexFrom(writable),
    );
  }
  if (probes.isThenable(body)) return fromPromise(body);
  throw invalidType("body", EXPECTED_BODY, body);
}
