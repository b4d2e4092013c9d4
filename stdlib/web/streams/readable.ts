// ReadableStream (Streams Standard, 4.2).
import { invalidType } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { invalidValue, requireObject, typeError } from "../../node/internal/errors.ts";
import { defineInterface, showAs } from "../interface.ts";
import { ByteSource, ReadableByteStreamController } from "./bytes.ts";
import { kNodeView, type NodeView, showToNodeStreams } from "./node-view.ts";
import { pipe, type PipeOptions } from "./pipe.ts";
import { ChunkIterator, ReadableStreamBYOBReader, ReadableStreamDefaultReader } from "./readers.ts";
import { ignore, invalidAmount, invalidState, methodOf, PERMIT, readStrategy, type Strategy } from "./shared.ts";
import { ReadableStreamDefaultController, Source, ValueSource } from "./source.ts";
import { tee } from "./tee.ts";
import { sinkOf, type WritableStream } from "./writable.ts";

interface UnderlyingSource<Chunk> {
  type?: string;
  autoAllocateChunkSize?: int;
  start?(controller: ReadableStreamDefaultController<Chunk>): unknown;
  pull?(controller: ReadableStreamDefaultController<Chunk>): unknown;
  cancel?(reason: unknown): unknown;
}

function openSource<Chunk>(given: UnderlyingSource<Chunk>, strategy: Strategy<Chunk> | null): Source<Chunk> {
  requireObject(given, "source");
  const { type, autoAllocateChunkSize: allocation } = given;
  const limits = readStrategy(strategy, type === undefined ? 1 : 0);
  const [cancel, pull, start] = ["cancel", "pull", "start"].map((name) => methodOf(given, "source", name));
  if (type === undefined) {
    const source = new ValueSource(limits);
    return source.start({ start, pull, cancel }, new ReadableStreamDefaultController(PERMIT, source));
  }
  if (`${type}` !== "bytes") throw invalidValue("source.type", type);
  if (limits.size) throw invalidAmount("strategy.size", limits.size);
  if (allocation !== undefined && !(allocation >= 1 && allocation < Infinity))
    throw invalidValue("source.autoAllocateChunkSize", allocation);
  const source = new ByteSource(limits.highWaterMark, Math.trunc(allocation ?? 0));
  return source.start({ start, pull, cancel }, new ReadableByteStreamController(PERMIT, source)) as Source<never>;
}

function requireResult<Result>(result: Result, method: string): Result {
  if (Object(result) !== result) throw invalidState(`The ${method} method must give an object`);
  return result;
}

function sourceFrom<Chunk>(items: AsyncIterable<Chunk> | Iterable<Chunk>): Source<Chunk> {
  const openAsync = (items as AsyncIterable<Chunk> | undefined)?.[Symbol.asyncIterator];
  const open = openAsync ?? (items as Iterable<Chunk> | undefined)?.[Symbol.iterator];
  if (typeof open !== "function") throw typeError("ERR_ARG_NOT_ITERABLE", `${String(items)} must be iterable`);
  const iterator = requireResult($call0(open as Callable, items) as AsyncIterator<Chunk>, "iterator");
  const source = new ValueSource<Chunk>({ highWaterMark: 0, size: undefined });
  const pull = async (): Promise<void> => {
    const { done, value } = requireResult(await iterator.next(), "next");
    if (done) source.close();
    else source.enqueue(openAsync ? value : await value);
  };
  const cancel = async (reason: unknown): Promise<unknown> =>
    iterator.return && requireResult(await iterator.return(reason), "return");
  return source.start({ pull, cancel });
}

export let sourceOf: <Chunk>(stream: ReadableStream<Chunk>, name: string) => Source<Chunk>;

export class ReadableStream<Chunk = Uint8Array> {
  readonly #source: Source<Chunk>;

  static {
    sourceOf = (stream, name) => {
      if (#source in Object(stream)) return stream.#source;
      throw invalidType(name, "an instance of ReadableStream", stream);
    };
  }

  constructor(source?: UnderlyingSource<Chunk>, strategy?: Strategy<Chunk> | null);
  /** The library may pass a state that it has made. */
  constructor(source: Source<Chunk>);
  constructor(source: UnderlyingSource<Chunk> | Source<Chunk> = {}, strategy: Strategy<Chunk> | null = null) {
    this.#source = source instanceof Source ? source : openSource(source, strategy);
  }

  static from<Chunk>(items: AsyncIterable<Chunk> | Iterable<Chunk>): ReadableStream<Chunk> {
    return new ReadableStream(sourceFrom(items));
  }

  get locked(): boolean {
    return this.#source.lock !== undefined;
  }

  cancel(reason: unknown = undefined): Promise<void> {
    return this.#source.lock ? Promise.reject(invalidState("ReadableStream is locked")) : this.#source.cancel(reason);
  }

  getReader(options: { mode?: string } | null = null): ReadableStreamDefaultReader<Chunk> {
    if (options !== null) requireObject(options, "options");
    const mode = options?.mode;
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== "byob") throw invalidValue("options.mode", mode);
    return new ReadableStreamBYOBReader(this as ReadableStream<unknown>) as never;
  }

  pipeThrough<Output>(
    pair: { readable: ReadableStream<Output>; writable: WritableStream<Chunk> },
    options: PipeOptions | null = null,
  ): ReadableStream<Output> {
    const readable = pair?.readable;
    sourceOf(readable, "transform.readable");
    // The readable side reports a failure.
    pipe(this.#source, sinkOf(pair.writable, "transform.writable"), options).catch(ignore);
    return readable;
  }

  pipeTo(destination: WritableStream<Chunk>, options: PipeOptions | null = null): Promise<void> {
    try {
      return pipe(this.#source, sinkOf(destination, "destination"), options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  tee(): ReadableStream<Chunk>[] {
    return tee(this.#source).map((branch) => new ReadableStream(branch));
  }

  values(options: { preventCancel?: boolean } | null = null): AsyncIterableIterator<Chunk> {
    if (options !== null) requireObject(options, "options");
    return new ChunkIterator(this.#source, !!options?.preventCancel);
  }

  declare [Symbol.asyncIterator]: () => AsyncIterableIterator<Chunk>;

  [customInspect](depth: number | null, options: object): string {
    const source = this.#source;
    return showAs(
      this,
      { locked: this.locked, state: source.state, supportsBYOB: source instanceof ByteSource },
      depth,
      options,
    );
  }

  [kNodeView](): NodeView {
    const source = this.#source;
    return {
      state: source.state,
      isDisturbed: source.isDisturbed,
      ending: source.ending,
      fail: (error) => source.fail(error),
    };
  }
}

const { values } = ReadableStream.prototype;
Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, {
  value: values,
  writable: true,
  configurable: true,
});
defineInterface(ReadableStream);
showToNodeStreams(ReadableStream, "readable");

/** A stream of bytes that `next` gives, which are the stream's from then on. It gives undefined at the end. */
export function byteStream(
  next: () => Promise<Uint8Array | undefined> | Uint8Array | undefined,
  cancel?: Callable,
): ReadableStream {
  const source = new ByteSource(0);
  const pull = async (): Promise<void> => {
    let chunk: Uint8Array | undefined = await next();
    while (chunk?.length === 0) chunk = await next();
    if (chunk) source.enqueue(new Uint8Array(chunk.buffer as ArrayBuffer, chunk.byteOffset, chunk.length));
    else source.end();
  };
  return new ReadableStream(source.start({ pull, cancel }) as unknown as Source<Uint8Array>);
}

/** The bytes are copied when they are read. */
export function streamOfBytes(bytes: Uint8Array): ReadableStream {
  const unread = [bytes];
  return byteStream(() => (unread.length > 0 ? new Uint8Array(unread.pop()!) : undefined));
}
