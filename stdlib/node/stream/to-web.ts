// Node's streams as web streams.
import { invalidType } from "../../host/errors.ts";
import { emitWarning } from "../../host/process/warnings.ts";
import { ReadableStream } from "../../web/streams/readable.ts";
import type { Strategy } from "../../web/streams/shared.ts";
import { WritableStream, type WritableStreamDefaultController } from "../../web/streams/writable.ts";
import { Buffer } from "../buffer/buffer.ts";
import { AbortError, invalidValue, requireObject } from "../internal/errors.ts";
import { isPrematureClose } from "./errors.ts";
import { Ending, finished } from "./finished.ts";
import { destroy } from "./lifecycle.ts";
import { isDestroyed, isReadable, isWritable } from "./probes.ts";
import type { AnyStream, Callback, Chunk } from "./types.ts";

interface ReadingOptions {
  type?: string;
  strategy?: Strategy<Chunk>;
}

let hasWarnedOfType = false;

function ignore(): void {}

function asAbort(error: Error): Error {
  return isPrematureClose(error) ? new AbortError(error) : error;
}

function strategyFor(isObjectMode: boolean, highWaterMark: number): Strategy<Chunk> {
  return isObjectMode ? { highWaterMark } : { highWaterMark, size: (chunk) => chunk?.byteLength ?? chunk?.length ?? 1 };
}

function readableToWeb(source: AnyStream, options: ReadingOptions = {}): ReadableStream<Chunk> {
  if (typeof source?._readableState !== "object")
    throw invalidType("streamReadable", "an instance of stream.Readable", source);
  requireObject(options, "options");
  const { type } = options;
  if (type !== undefined && type !== "bytes")
    throw invalidValue("options.type", type, "must be one of: 'bytes', undefined");
  const { readableObjectMode, readableHighWaterMark: highWaterMark } = source;
  let isOpen = true;
  const start = (controller: AnyStream): void => {
    const onEnd: Callback = (error) => {
      if (!isOpen) return;
      isOpen = false;
      if (error) return controller.error(asAbort(error));
      controller.close();
      controller.byobRequest?.respond(0);
    };
    const outcome = new Ending(source, { writable: false }).outcome();
    if (outcome) {
      source.on("error", ignore);
      return onEnd(outcome.error);
    }
    finished(source, { writable: false }, onEnd);
    if (!isReadable(source)) return;
    source.pause().on("data", (chunk: Chunk) => {
      if (!isOpen) return;
      controller.enqueue(!readableObjectMode && chunk instanceof Buffer ? new Uint8Array(chunk as Buffer) : chunk);
      if (controller.desiredSize <= 0) source.pause();
    });
  };
  const cancel = (reason: unknown): void => {
    isOpen = false;
    destroy(source, reason);
  };
  const strategy = type ? { highWaterMark } : (options.strategy ?? strategyFor(readableObjectMode, highWaterMark));
  return new ReadableStream<Chunk>({ type, start, pull: () => void source.resume(), cancel }, strategy);
}

function closedWritable(): WritableStream<Chunk> {
  const stream = new WritableStream<Chunk>();
  void stream.close();
  return stream;
}

function writableToWeb(sink: AnyStream): WritableStream<Chunk> {
  if (typeof sink?.write !== "function" || typeof sink.on !== "function")
    throw invalidType("streamWritable", "an instance of stream.Writable", sink);
  if (isDestroyed(sink) || !isWritable(sink)) return closedWritable();
  /** The write or the close that is under way. */
  let waiting: PromiseWithResolvers<void> | undefined;
  let isClosing = false;
  const wait = (): Promise<void> => (waiting = Promise.withResolvers()).promise;
  return new WritableStream<Chunk>(
    {
      start(controller: WritableStreamDefaultController) {
        sink.on("drain", () => isClosing || waiting?.resolve());
        finished(sink, { readable: false }, (error) => {
          if (!error && isClosing) return waiting!.resolve();
          const reason = error ? asAbort(error) : new AbortError();
          waiting?.reject(reason);
          controller.error(reason);
        });
      },
      write(chunk: Chunk) {
        const data = !sink.writableObjectMode && chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : chunk;
        return !sink.write(data) && sink.writableNeedDrain !== false ? wait() : undefined;
      },
      close() {
        if (sink.writableEnded) return undefined;
        isClosing = true;
        const closed = wait();
        sink.end();
        return closed;
      },
      abort: (reason) => destroy(sink, reason),
    },
    strategyFor(sink.writableObjectMode, sink.writableHighWaterMark),
  );
}

function duplexToWeb(duplex: AnyStream, options: { type?: string; readableType?: string } = {}): object {
  if (typeof duplex?._writableState !== "object" || typeof duplex._readableState !== "object")
    throw invalidType("duplex", "an instance of stream.Duplex", duplex);
  requireObject(options, "options");
  const type = options.readableType ?? options.type ?? undefined;
  if (type && !options.readableType && !hasWarnedOfType) {
    hasWarnedOfType = true;
    const advice = "To specify the ReadableStream type, use 'options.readableType'.";
    emitWarning(`Passing 'options.type' to Duplex.toWeb() is deprecated. ${advice}`, "DeprecationWarning", "DEP0201");
  }
  const writable = writableToWeb(duplex);
  if (isReadable(duplex)) return { writable, readable: readableToWeb(duplex, { type }) };
  const readable = new ReadableStream({ type });
  void readable.cancel();
  return { writable, readable };
}

export const toWeb = { Readable: readableToWeb, Writable: writableToWeb, Duplex: duplexToWeb };
