// The options and callbacks that every kind of stream takes.
import type { AbortSignal } from "../../web/abort.ts";

// oxlint-disable-next-line typescript/no-explicit-any -- a chunk's type depends on the stream's mode
export type Chunk = any;
// oxlint-disable-next-line typescript/no-explicit-any -- packages bring streams of their own, known only by their members
export type AnyStream = any;

export type Callback = (error?: Error | null) => void;
export type TransformCallback = (error?: Error | null, data?: Chunk) => void;

export interface StreamOptions {
  highWaterMark?: number | null;
  objectMode?: boolean;
  defaultEncoding?: string;
  autoDestroy?: boolean;
  emitClose?: boolean;
  captureRejections?: boolean;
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
  write?(chunk: Chunk, encoding: string, callback: Callback): void;
  writev?(chunks: { chunk: Chunk; encoding: string }[], callback: Callback): void;
  final?(callback: Callback): void;
}

export interface DuplexOptions extends ReadableOptions, WritableOptions {
  allowHalfOpen?: boolean;
  readable?: boolean;
  writable?: boolean;
  readableObjectMode?: boolean;
  writableObjectMode?: boolean;
  readableHighWaterMark?: number;
  writableHighWaterMark?: number;
}

export interface TransformOptions extends DuplexOptions {
  transform?(chunk: Chunk, encoding: string, callback: TransformCallback): void;
  flush?(callback: TransformCallback): void;
}
