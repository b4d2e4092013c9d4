// The default export of node:stream/web.
import * as compression from "../../web/streams/compression.ts";
import {
  ReadableStream,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
} from "../../web/streams/readable.ts";
import { ByteLengthQueuingStrategy, CountQueuingStrategy } from "../../web/streams/shared.ts";
import * as text from "../../web/streams/text.ts";
import * as transform from "../../web/streams/transform.ts";
import * as writable from "../../web/streams/writable.ts";

export default {
  ReadableStream,
  ReadableStreamDefaultReader,
  ReadableStreamDefaultController,
  ...transform,
  ...writable,
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ...text,
  ...compression,
};
