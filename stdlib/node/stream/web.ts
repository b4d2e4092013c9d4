// node:stream/web.
export { CompressionStream, DecompressionStream } from "../../web/streams/compression.ts";
export { ReadableByteStreamController, ReadableStreamBYOBRequest } from "../../web/streams/bytes.ts";
export { ReadableStream } from "../../web/streams/readable.ts";
export { ReadableStreamBYOBReader, ReadableStreamDefaultReader } from "../../web/streams/readers.ts";
export { ReadableStreamDefaultController } from "../../web/streams/source.ts";
export { ByteLengthQueuingStrategy, CountQueuingStrategy } from "../../web/streams/shared.ts";
export { TextDecoderStream, TextEncoderStream } from "../../web/streams/text.ts";
export { TransformStream, TransformStreamDefaultController } from "../../web/streams/transform.ts";
export {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from "../../web/streams/writable.ts";
export { default } from "./web-module.ts";
