// Node's streams as web streams, and web streams as Node's.
import stream, {
  type Callback,
  type DuplexOptions,
  type Duplex,
  type Readable,
  type Writable,
} from "readable-stream/lib/stream.js";
import { ReadableStream } from "../../web/streams/readable.ts";
import { WritableStream } from "../../web/streams/writable.ts";
import { AbortError } from "../internal/errors.ts";

interface Pair {
  readable?: ReadableStream<unknown>;
  writable?: WritableStream<unknown>;
}

function asAbort(error: Error): Error {
  return (error as { code?: string }).code === "ERR_STREAM_PREMATURE_CLOSE" ? new AbortError(error) : error;
}

function readableToWeb(source: Readable): ReadableStream<unknown> {
  const { objectMode } = source._readableState;
  let isOpen = true;
  const size = (chunk: unknown): number => (objectMode ? 1 : (chunk as string).length);
  return new ReadableStream<unknown>(
    {
      start(controller) {
        source.pause().on("data", (chunk) => {
          if (isOpen) controller.enqueue(!objectMode && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
          if (controller.desiredSize! <= 0) source.pause();
        });
        stream.finished(source, { writable: false }, (error) => {
          if (error) controller.error(asAbort(error));
          else if (isOpen) controller.close();
        });
      },
      pull: () => void source.resume(),
      cancel(reason) {
        isOpen = false;
        source.destroy(reason);
      },
    },
    { highWaterMark: source.readableHighWaterMark, size },
  );
}

function writableToWeb(sink: Writable): WritableStream<unknown> {
  const finished = stream.promises.finished(sink, { readable: false });
  return new WritableStream<unknown>({
    start: (controller) => void finished.catch((error) => controller.error(asAbort(error))),
    write: (chunk) =>
      new Promise((resolve, reject) => sink.write(chunk, (error?: Error) => (error ? reject : resolve)(error))),
    close: () => sink.end() && finished,
    abort: (reason) => void sink.destroy(reason),
  });
}

function fromWeb<Result>(type: new (options: DuplexOptions) => Result, pair: Pair, options?: object): Result {
  const [reader, writer] = [pair.readable?.getReader(), pair.writable?.getWriter()];
  const report = (work: Promise<unknown>, done: Callback): void => void work.then(() => done(), done);
  const result = new type({
    ...options,
    read: () =>
      reader!.read().then(
        ({ done, value }) => adapter.push(done ? null : value),
        (error) => adapter.destroy(error),
      ),
    write: (chunk, _encoding, done) => report(writer!.write(chunk), done),
    final: (done) => report(writer!.close(), done),
    destroy: (error, done) => Promise.allSettled([reader?.cancel(error), writer?.abort(error)]).then(() => done(error)),
  });
  const adapter = result as Duplex;
  for (const side of [reader, writer]) side?.closed.catch((error) => adapter.destroy(error));
  return result;
}

export const adapters = {
  Readable: {
    toWeb: readableToWeb,
    fromWeb: (readable: Pair["readable"], options?: object) => fromWeb(stream.Readable, { readable }, options),
  },
  Writable: {
    toWeb: writableToWeb,
    fromWeb: (writable: Pair["writable"], options?: object) => fromWeb(stream.Writable, { writable }, options),
  },
  Duplex: {
    toWeb: (duplex: Duplex): Pair => ({ readable: readableToWeb(duplex), writable: writableToWeb(duplex) }),
    fromWeb: (pair: Pair, options?: object) => fromWeb(stream.Duplex, pair, options),
  },
};
