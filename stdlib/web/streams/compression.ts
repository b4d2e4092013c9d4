// CompressionStream and DecompressionStream (Compression Standard).
import { Kind } from "../../../layout/kinds.ts";
import { fromString } from "../../node/buffer/buffer.ts";
import { bytesOf } from "../../node/buffer/bytes.ts";
import { runPromised } from "../../node/foreign/steps.ts";
import { invalidValue, typeError } from "../../node/internal/errors.ts";
import { brotliDecompression } from "../../node/zlib/brotli-decoder.ts";
import { brotliCompression } from "../../node/zlib/brotli-encoder.ts";
import type { Method } from "../../node/zlib/codec.ts";
import { Engine, type Format } from "../../node/zlib/engine.ts";
import { defineInterface } from "../interface.ts";
import { TransformStream, type TransformStreamDefaultController } from "./transform.ts";

type Controller = TransformStreamDefaultController<Uint8Array>;

/** As under Node, a short input can be written and closed before anything reads. */
const OUTPUT_STRATEGY = { highWaterMark: 64 * 1024, size: (chunk: Uint8Array): int => chunk.length };

const FORMATS = new Map<string, [packing: Format | Method, unpacking: Format | Method]>([
  ["gzip", ["gzip", "gunzip"]],
  ["deflate", ["deflate", "inflate"]],
  ["deflate-raw", ["deflateRaw", "inflateRaw"]],
  ["brotli", [brotliCompression, brotliDecompression]],
]);

/** The standard wants a TypeError for bad data. */
function asTypeError(cause: Error & { code?: string }): never {
  throw cause instanceof TypeError
    ? cause
    : Object.assign(new TypeError(cause.message, { cause }), { code: cause.code });
}

function bytesOfChunk(chunk: unknown): Uint8Array {
  if (chunk === null) throw typeError("ERR_STREAM_NULL_VALUES", "May not write null values to stream");
  const bytes = typeof chunk === "string" ? fromString(chunk) : bytesOf(chunk);
  if (bytes && $kindOf(bytes.buffer) !== Kind.SharedArrayBuffer) return bytes;
  throw typeError("ERR_INVALID_ARG_TYPE", "The chunk must be an ArrayBuffer or a view of one");
}

function transformerFor(
  name: string,
  side: int,
): ConstructorParameters<typeof TransformStream<unknown, Uint8Array>>[0] {
  if (!FORMATS.has(`${name}`)) throw invalidValue("format", name);
  const engine = new Engine(FORMATS.get(`${name}`)![side], { rejectGarbageAfterEnd: true });
  const run = async (bytes: Uint8Array, flush: number, controller: Controller): Promise<void> => {
    engine.write(bytes, flush);
    for (let piece; (piece = await runPromised(engine.readSteps()).catch(asTypeError));)
      controller.enqueue(new Uint8Array(piece.buffer));
  };
  return {
    transform: (chunk, controller) => run(bytesOfChunk(chunk), engine.defaultFlush, controller),
    flush: (controller) => run(new Uint8Array(0), engine.finishFlush, controller).finally(() => engine.close()),
  };
}

export class CompressionStream extends TransformStream<unknown, Uint8Array> {
  constructor(format: string) {
    super(transformerFor(format, 0), null, OUTPUT_STRATEGY);
  }
}

export class DecompressionStream extends TransformStream<unknown, Uint8Array> {
  constructor(format: string) {
    super(transformerFor(format, 1), null, OUTPUT_STRATEGY);
  }
}

for (const type of [CompressionStream, DecompressionStream]) defineInterface(type);
