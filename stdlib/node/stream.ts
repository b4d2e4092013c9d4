// node:stream, over readable-stream, which is an earlier release of Node's implementation.
import "./stream/errors.ts";
import type * as types from "readable-stream/lib/stream.js";
import stream from "readable-stream/lib/stream.js";
import { requirePart } from "./internal/parts.ts";
import type { adapters } from "./stream/adapters.ts";
import "./stream/updates.ts";
import "./stream/stdio.ts";

export type { Callback, Chunk, DuplexOptions, ReadableOptions, WritableOptions } from "readable-stream/lib/stream.js";

export type Stream = types.Stream;
export type Readable = types.Readable;
export type Writable = types.Writable;
export type Duplex = types.Duplex;
export type Transform = types.Transform;
export type PassThrough = types.Transform;

export const Stream = stream;
export const { Readable, Writable, Duplex, Transform, PassThrough } = stream;
export const { pipeline, compose, finished, destroy, addAbortSignal, promises } = stream;
export const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = stream;
export const { getDefaultHighWaterMark, setDefaultHighWaterMark } = stream;

for (const type of ["Readable", "Writable", "Duplex"] as const) {
  for (const name of ["fromWeb", "toWeb"] as const) {
    const convert = (...args: unknown[]): unknown =>
      $apply(requirePart<typeof adapters>(name)[type][name], undefined, args);
    Object.assign(stream[type], { [name]: convert });
  }
}

/** Two streams, each of which reads what is written to the other. */
export function duplexPair(options?: types.DuplexOptions): Duplex[] {
  const blocked: (types.Callback | undefined)[] = [];
  const sides: Duplex[] = [0, 1].map(
    (side) =>
      new Duplex({
        ...options,
        read() {
          const callback = blocked[side];
          blocked[side] = undefined;
          callback?.();
        },
        write(chunk, _encoding, callback) {
          if (chunk.length === 0) return callback();
          blocked[1 - side] = callback;
          sides[1 - side].push(chunk);
        },
        final(callback) {
          sides[1 - side].on("end", callback).push(null);
        },
      }),
  );
  return sides;
}

export default Object.assign(stream, { duplexPair });
