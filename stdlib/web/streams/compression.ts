// CompressionStream and DecompressionStream (Compression Standard), for the formats of zlib.
import { notImplemented } from "../../host/errors.ts";
import { bytesOf } from "../../node/buffer/bytes.ts";
import { invalidValue, typeError } from "../../node/internal/errors.ts";
import { Engine, type Format } from "../../node/zlib/engine.ts";
import { defineInterface } from "../interface.ts";
import { TransformStream, type TransformStreamDefaultController } from "./transform.ts";

type Controller = TransformStreamDefaultController<Uint8Array>;

const FORMATS = new Map<string, [packing: Format, unpacking: Format]>([
  ["gzip", ["gzip", "gunzip"]],
  ["deflate", ["deflate", "inflate"]],
  ["deflate-raw", ["deflateRaw", "inflateRaw"]],
]);

export function runEngine(engine: Engine, bytes: Uint8Array, flush: number, controller: Controller): void {
  engine.write(bytes, flush);
  for (let piece; (piece = engine.read());) controller.enqueue(new Uint8Array(piece));
}

function transformerFor(
  name: string,
  side: int,
): ConstructorParameters<typeof TransformStream<unknown, Uint8Array>>[0] {
  if (name === "brotli") throw notImplemented("Brotli");
  if (!FORMATS.has(name)) throw invalidValue("format", name);
  const engine = new Engine(FORMATS.get(name)![side], {});
  const run = (bytes: Uint8Array | undefined, flush: number, controller: Controller): void => {
    if (!bytes) throw new TypeError("The chunk must be an ArrayBuffer or a view");
    runEngine(engine, bytes, flush, controller);
    if (engine.hasTrailingInput)
      throw typeError(
        "ERR_TRAILING_JUNK_AFTER_STREAM_END",
        "Trailing junk found after the end of the compressed stream",
      );
  };
  return {
    transform: (chunk, controller) => run(bytesOf(chunk), engine.defaultFlush, controller),
    flush: (controller) => run(new Uint8Array(0), engine.finishFlush, controller),
  };
}

export class CompressionStream extends TransformStream<unknown, Uint8Array> {
  constructor(format: string) {
    super(transformerFor(format, 0));
  }
}

export class DecompressionStream extends TransformStream<unknown, Uint8Array> {
  constructor(format: string) {
    super(transformerFor(format, 1));
  }
}

for (const type of [CompressionStream, DecompressionStream]) defineInterface(type);
