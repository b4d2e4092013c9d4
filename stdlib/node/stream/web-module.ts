// The default export of node:stream/web.
import * as compression from "../../web/streams/compression.ts";
import { ReadableByteStreamController, ReadableStreamBYOBRequest } from "../../web/streams/bytes.ts";
import { ReadableStream } from "../../web/streams/readable.ts";
import { ReadableStreamBYOBReader, ReadableStreamDefaultReader } from "../../web/streams/readers.ts";
import { ReadableStreamDefaultController } from "../../web/streams/source.ts";
import { ByteLengthQueuingStrategy, CountQueuingStrategy } from "../../web/streams/shared.ts";
import * as text from "../../web/streams/text.ts";
import * as transform from "../../web/streams/transform.ts";
import {
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from "../../web/streams/writable.ts";

export default {
  ReadableStream,
  ReadableStreamDefaultReader,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableByteStreamController,
  ReadableStreamDefaultController,
  ...transform,
  WritableStream,
  WritableStreamDefaultWriter,
  WritableStreamDefaultController,
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ...text,
  ...compression,
};
