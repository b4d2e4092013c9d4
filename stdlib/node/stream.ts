// node:stream. It joins the classes to the functions that are built on them.
import { Attr } from "../../layout/kinds.ts";
import { type Buffer, viewAsBuffer } from "./buffer/buffer.ts";
import { requirePart } from "./internal/parts.ts";
import { Stream } from "./stream/base.ts";
import { compose } from "./stream/compose.ts";
import { duplexFrom } from "./stream/duplex-from.ts";
import { Duplex, duplexPair, PassThrough, Transform } from "./stream/duplex.ts";
import { addAbortSignal, finished, whenFinished } from "./stream/finished.ts";
import { duplexFromWeb, readableFromWeb, writableFromWeb } from "./stream/from-web.ts";
import { destroy } from "./stream/lifecycle.ts";
import { operators } from "./stream/operators.ts";
import { pipeline, whenPiped } from "./stream/pipeline.ts";
import { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } from "./stream/probes.ts";
import { Readable } from "./stream/readable.ts";
import { getDefaultHighWaterMark, setDefaultHighWaterMark } from "./stream/side.ts";
import "./stream/stdio.ts";
import type { toWeb } from "./stream/to-web.ts";
import { Writable } from "./stream/writable.ts";

export type {
  Callback,
  Chunk,
  DuplexOptions,
  ReadableOptions,
  TransformOptions,
  WritableOptions,
} from "./stream/types.ts";
import { definePromisified } from "./util/promisified.ts";
export { Duplex, PassThrough, Readable, Stream, Transform, Writable };
export { addAbortSignal, compose, destroy, duplexPair, finished, pipeline };
export {
  getDefaultHighWaterMark,
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  setDefaultHighWaterMark,
};

export const promises = { finished: whenFinished, pipeline: whenPiped };

/** Web streams are linked only into a program that names `toWeb`. */
function converterOf(type: keyof typeof toWeb): Callable {
  return (...args) => $apply(requirePart<typeof toWeb>("toWeb")[type], undefined, args);
}

for (const [name, method] of Object.entries(operators)) $defineData(Readable.prototype, name, method, Attr.Hidden);
Object.assign(Readable, { fromWeb: readableFromWeb, toWeb: converterOf("Readable") });
Object.assign(Writable, { fromWeb: writableFromWeb, toWeb: converterOf("Writable") });
Object.assign(Duplex, { from: duplexFrom, fromWeb: duplexFromWeb, toWeb: converterOf("Duplex") });

definePromisified(pipeline, whenPiped);
definePromisified(finished, whenFinished);

export default Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  duplexPair,
  pipeline,
  addAbortSignal,
  finished,
  destroy,
  compose,
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  promises,
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value: unknown): boolean => value instanceof Uint8Array,
  _uint8ArrayToBuffer: (view: ArrayBufferView): Buffer => viewAsBuffer(view),
});
