// Compressing and decompressing a whole buffer.
import { invalidType, requireFunction } from "../../host/errors.ts";
import { setImmediate } from "../../host/loop/immediates.ts";
import { Buffer, fromString } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { rangeError } from "../internal/errors.ts";
import { Engine, type Format, type Options } from "./engine.ts";

type Result = Buffer | { buffer: Buffer; engine: { bytesWritten: number } };

/** Checks the arguments at once, and gives the work. */
function prepare(format: Format, data: unknown, options: Options): () => Result {
  const engine = new Engine(format, options);
  const input = typeof data === "string" ? fromString(data) : bytesOf(data);
  if (input === undefined)
    throw invalidType("buffer", "of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer", data);
  engine.write(input, engine.finishFlush);
  return () => {
    const buffer = readAll(engine);
    return options.info ? { buffer, engine: { bytesWritten: engine.consumed } } : buffer;
  };
}

function readAll(engine: Engine): Buffer {
  const pieces: Buffer[] = [];
  let length = 0;
  for (let piece = engine.read(); piece !== undefined; piece = engine.read()) {
    pieces.push(piece);
    length += piece.length;
    if (length <= engine.maxOutputLength) continue;
    const message = `Cannot create a Buffer larger than ${engine.maxOutputLength} bytes`;
    throw rangeError("ERR_BUFFER_TOO_LARGE", message);
  }
  return Buffer.concat(pieces, length);
}

function immediate(format: Format) {
  return (data: unknown, options?: Options): Result => prepare(format, data, options ?? {})();
}

function deferred(format: Format) {
  return (data: unknown, options: unknown, callback?: unknown): void => {
    const done = typeof options === "function" ? options : callback;
    requireFunction(done, "callback");
    const work = prepare(format, data, (done === options ? undefined : (options as Options)) ?? {});
    setImmediate(() => {
      let result: Result;
      try {
        result = work();
      } catch (error) {
        return done(error);
      }
      return done(null, result);
    });
  };
}

export const deflate = deferred("deflate");
export const deflateSync = immediate("deflate");
export const deflateRaw = deferred("deflateRaw");
export const deflateRawSync = immediate("deflateRaw");
export const gzip = deferred("gzip");
export const gzipSync = immediate("gzip");
export const inflate = deferred("inflate");
export const inflateSync = immediate("inflate");
export const inflateRaw = deferred("inflateRaw");
export const inflateRawSync = immediate("inflateRaw");
export const gunzip = deferred("gunzip");
export const gunzipSync = immediate("gunzip");
export const unzip = deferred("unzip");
export const unzipSync = immediate("unzip");
