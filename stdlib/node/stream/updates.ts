// What has changed in Node's streams since the release that readable-stream follows.
import stream, { type Chunk, type Readable, type Writable } from "readable-stream/lib/stream.js";
import { AbortError } from "../internal/errors.ts";

/** A value of `flowing` that is true enough for `read` to take only the first chunk. */
const ONE_CHUNK = 1;

stream.setDefaultHighWaterMark(false, 64 * 1024);

const readAll = stream.Readable.prototype.read;

/** Without a size, a stream of bytes gives one chunk at a time, where it used to join all that it held. */
stream.Readable.prototype.read = function read(this: Readable, size?: number): Chunk {
  const state = this._readableState;
  const { flowing } = state;
  if (size !== undefined || flowing || state.objectMode || state.decoder) return readAll.call(this, size);
  state.flowing = ONE_CHUNK;
  try {
    return readAll.call(this);
  } finally {
    if (state.flowing === ONE_CHUNK) state.flowing = flowing;
  }
};

/** Any view counts as bytes. */
Object.assign(stream, {
  _isUint8Array: (value: unknown): boolean => ArrayBuffer.isView(value),
});

async function dispose(this: Writable): Promise<void> {
  if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
  await stream.promises.finished(this).catch((error: Error) => {
    if (error.name !== "AbortError") throw error;
  });
}

Object.assign(stream.Writable.prototype, { [Symbol.asyncDispose]: dispose });
