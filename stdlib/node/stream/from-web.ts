// Web streams as Node's. They are known only by their members, so this links none of them.
import { invalidType } from "../../host/errors.ts";
import { nextTick } from "../../host/loop/ticks.ts";
import { Buffer } from "../buffer/buffer.ts";
import { invalidValue, requireBoolean, requireObject } from "../internal/errors.ts";
import { Duplex } from "./duplex.ts";
import { prematureClose } from "./errors.ts";
import { destroy } from "./lifecycle.ts";
import { isWebReadable, isWebWritable } from "./probes.ts";
import { Readable } from "./readable.ts";
import type { AnyStream, Callback, Chunk, DuplexOptions } from "./types.ts";
import { Writable } from "./writable.ts";

/** What a callback throws must be an uncaught exception, not a rejection. */
function report(work: Promise<unknown>, done: Callback): void {
  work.then(
    () => nextTick(done),
    (error) => nextTick(done, error),
  );
}

function checkOptions(options: DuplexOptions): DuplexOptions {
  requireObject(options, "options");
  const { allowHalfOpen = false, objectMode = false, decodeStrings = true, encoding, highWaterMark, signal } = options;
  if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw invalidValue("options.encoding", encoding);
  requireBoolean(objectMode, "options.objectMode");
  requireBoolean(decodeStrings, "options.decodeStrings");
  return { allowHalfOpen, objectMode, decodeStrings, encoding, highWaterMark, signal };
}

function adapt<Result>(
  type: new (options: DuplexOptions) => Result,
  source: AnyStream,
  sink: AnyStream,
  given: DuplexOptions,
): Result {
  const options = checkOptions(given);
  const [writer, reader] = [sink?.getWriter(), source?.getReader()];
  const open = new Set([reader, writer].filter(Boolean));
  const onResult = ({ done, value }: IteratorResult<Chunk>): unknown => stream.push(done ? null : value);
  const stream: AnyStream = new type({
    ...options,
    read: () => reader.read().then(onResult, (error: unknown) => destroy(stream, error)),
    write: (chunk, _encoding, done) => report(writer.write(chunk), done),
    writev: (requests, done) => report(Promise.all(requests.map(({ chunk }) => writer.write(chunk))), done),
    final: (done) => report(writer.close(), done),
    destroy(error, done) {
      const stop = (side: AnyStream): unknown =>
        side === reader ? reader.cancel(error) : error || reader ? writer.abort(error) : writer.close();
      report(Promise.all(Array.from(open, stop)), () => done(error));
    },
  });
  for (const side of open) {
    const onClosed = (): void => {
      open.delete(side);
      if (side === writer && !stream.writableEnded) destroy(stream, prematureClose());
    };
    side.closed.then(onClosed, (error: unknown) => {
      open.clear();
      destroy(stream, error);
    });
  }
  return stream;
}

function requireWebReadable(value: unknown, name: string): void {
  if (!isWebReadable(value)) throw invalidType(name, "an instance of ReadableStream", value);
}

function requireWebWritable(value: unknown, name: string): void {
  if (!isWebWritable(value)) throw invalidType(name, "an instance of WritableStream", value);
}

export function readableFromWeb(source: unknown, options: DuplexOptions = {}): Readable {
  requireWebReadable(source, "readableStream");
  return adapt(Readable, source, undefined, options);
}

export function writableFromWeb(sink: unknown, options: DuplexOptions = {}): Writable {
  requireWebWritable(sink, "writableStream");
  return adapt(Writable, undefined, sink, options);
}

export function duplexFromWeb(
  pair: { readable?: unknown; writable?: unknown } = {},
  options: DuplexOptions = {},
): Duplex {
  requireObject(pair, "pair");
  requireWebReadable(pair.readable, "pair.readable");
  requireWebWritable(pair.writable, "pair.writable");
  return adapt(Duplex, pair.readable, pair.writable, options);
}
