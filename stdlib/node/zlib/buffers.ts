// Compressing and decompressing a whole buffer.
import { requireFunction } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { runLater, runNow, type Steps } from "../foreign/steps.ts";
import type { Options } from "./codec.ts";
import { engineOf, inputBytes, type StreamClass, type ZlibBase } from "./stream.ts";

type Result = Buffer | { buffer: Buffer; engine: ZlibBase };

function* convert(stream: ZlibBase, input: Uint8Array, options: Options | undefined): Steps<Result> {
  const engine = engineOf(stream);
  try {
    const buffer = yield* engine.process(input, engine.finishFlush);
    stream.bytesWritten = engine.consumed;
    return options?.info ? { buffer, engine: stream } : buffer;
  } finally {
    engine.close();
    stream._handle = null;
  }
}

export function immediate(Stream: StreamClass): (data: unknown, options?: Options) => Result {
  return (data, options) => runNow(convert(new Stream(options), inputBytes(data), options));
}

export function deferred(Stream: StreamClass): (data: unknown, options: unknown, callback?: unknown) => void {
  return (data, given, callback) => {
    const [options, done] = typeof given === "function" ? [undefined, given] : [given as Options, callback];
    const stream = new Stream(options);
    requireFunction(done, "callback");
    runLater(convert(stream, inputBytes(data), options), (error, result) => (error ? done(error) : done(null, result)));
  };
}
