// The part of readable-stream's interface that ingot's own modules use.
// oxlint-disable typescript/consistent-type-imports -- an ambient module cannot import a relative path otherwise
declare module "readable-stream/lib/stream.js" {
  type EventEmitter = import("../events/emitter.ts").EventEmitter;
  type AbortSignal = import("../../web/abort.ts").AbortSignal;
  // oxlint-disable-next-line typescript/no-explicit-any -- a chunk's type depends on the stream's mode
  export type Chunk = any;
  export type Callback = (error?: Error | null) => void;

  interface StreamOptions {
    highWaterMark?: number;
    objectMode?: boolean;
    autoDestroy?: boolean;
    emitClose?: boolean;
    signal?: AbortSignal;
    construct?(callback: Callback): void;
    destroy?(error: Error | null, callback: Callback): void;
  }

  export interface ReadableOptions extends StreamOptions {
    encoding?: string | null;
    read?(size: number): void;
  }

  export interface WritableOptions extends StreamOptions {
    decodeStrings?: boolean;
    defaultEncoding?: string;
    write?(chunk: Chunk, encoding: string, callback: Callback): void;
    final?(callback: Callback): void;
  }

  export interface DuplexOptions extends ReadableOptions, WritableOptions {
    allowHalfOpen?: boolean;
    readable?: boolean;
    writable?: boolean;
  }

  export interface Stream extends EventEmitter {
    pipe<T>(destination: T, options?: { end?: boolean }): T;
  }

  interface Destroyable extends Stream {
    destroyed: boolean;
    readonly closed: boolean;
    readonly errored: Error | null;
    destroy(error?: unknown): this;
    _construct?(callback: Callback): void;
    _destroy(error: Error | null, callback: Callback): void;
  }

  export interface Readable extends Destroyable, AsyncIterable<Chunk> {
    readable: boolean;
    readonly readableEnded: boolean;
    readonly readableFlowing: boolean | null;
    readonly readableLength: number;
    readonly readableHighWaterMark: number;
    readonly readableEncoding: string | null;
    _readableState: Indexable;
    _read(size: number): void;
    read(size?: number): Chunk;
    push(chunk: Chunk, encoding?: string): boolean;
    unshift(chunk: Chunk, encoding?: string): void;
    pause(): this;
    resume(): this;
    isPaused(): boolean;
    setEncoding(encoding: string): this;
    unpipe(destination?: unknown): this;
  }

  export interface Writable extends Destroyable {
    writable: boolean;
    readonly writableEnded: boolean;
    readonly writableFinished: boolean;
    readonly writableLength: number;
    readonly writableHighWaterMark: number;
    readonly writableNeedDrain: boolean;
    readonly writableCorked: number;
    _writableState: Indexable;
    _write(chunk: Chunk, encoding: string, callback: Callback): void;
    _writev?(chunks: { chunk: Chunk; encoding: string }[], callback: Callback): void;
    _final?(callback: Callback): void;
    write(chunk: Chunk, encoding?: unknown, callback?: unknown): boolean;
    end(chunk?: Chunk, encoding?: unknown, callback?: unknown): this;
    cork(): void;
    uncork(): void;
    setDefaultEncoding(encoding: string): this;
  }

  export interface Duplex extends Readable, Writable {
    allowHalfOpen: boolean;
  }

  export interface Transform extends Duplex {
    _transform(chunk: Chunk, encoding: string, callback: (error?: Error | null, data?: Chunk) => void): void;
    _flush?(callback: (error?: Error | null, data?: Chunk) => void): void;
  }

  interface Class<Instance, Options> {
    new (options?: Options): Instance;
    prototype: Instance;
  }

  type Predicate = (stream: unknown) => boolean;

  const stream: Class<Stream, object> & {
    Readable: Class<Readable, ReadableOptions> & { from(source: unknown, options?: ReadableOptions): Readable };
    Writable: Class<Writable, WritableOptions>;
    Duplex: Class<Duplex, DuplexOptions>;
    Transform: Class<Transform, DuplexOptions>;
    PassThrough: Class<Transform, DuplexOptions>;
    pipeline(...streams: unknown[]): Stream;
    compose(...streams: unknown[]): Duplex;
    finished(stream: unknown, options: object | Callback, callback?: Callback): () => void;
    destroy(stream: unknown, error?: unknown): void;
    addAbortSignal<T>(signal: AbortSignal, stream: T): T;
    getDefaultHighWaterMark(objectMode: boolean): number;
    setDefaultHighWaterMark(objectMode: boolean, value: number): void;
    isDestroyed: Predicate;
    isDisturbed: Predicate;
    isErrored: Predicate;
    isReadable: Predicate;
    isWritable: Predicate;
    promises: {
      pipeline(...streams: unknown[]): Promise<unknown>;
      finished(stream: unknown, options?: object): Promise<void>;
    };
  };
  export default stream;
}
