// What the readable and the writable side of a stream both keep. The fields have Node's names, since packages read them.
import { findCodec } from "../buffer/codecs.ts";
import { integerIn, invalidValue } from "../internal/errors.ts";
import { unknownEncoding } from "./errors.ts";
import type { DuplexOptions } from "./types.ts";

let defaultBytes: int = 64 * 1024;
let defaultObjects: int = 16;

export function getDefaultHighWaterMark(objectMode: boolean): int {
  return objectMode ? defaultObjects : defaultBytes;
}

export function setDefaultHighWaterMark(objectMode: boolean, value: number): void {
  if (objectMode) defaultObjects = integerIn(value, "value", 0);
  else defaultBytes = integerIn(value, "value", 0);
}

export function requireEncoding(encoding: unknown): string {
  if (typeof encoding !== "string" || !encoding || !findCodec(encoding)) throw unknownEncoding(encoding);
  return encoding === "utf-8" ? "utf8" : encoding;
}

export class Side {
  objectMode: boolean;
  highWaterMark: number;
  defaultEncoding: string;
  autoDestroy: boolean;
  emitClose: boolean;
  /** Of what is buffered, in bytes or in objects. */
  length: number = 0;
  /** False while the program's `_read`, `_write` or `_final` is not on the stack. */
  sync = true;
  constructed = true;
  destroyed = false;
  errored: Error | null = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;

  /** Only a duplex stream has a `name`, which starts the options that are for this side alone. */
  constructor(options: DuplexOptions | undefined, name: "readable" | "writable" | undefined) {
    const isReadable = name === "readable";
    const ownMode = name && (isReadable ? options?.readableObjectMode : options?.writableObjectMode);
    const ownMark = name && (isReadable ? options?.readableHighWaterMark : options?.writableHighWaterMark);
    this.objectMode = !!(options?.objectMode || ownMode);
    const mark = options?.highWaterMark ?? ownMark ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(mark) || mark < 0)
      throw invalidValue(name ? `options.${name}HighWaterMark` : "options.highWaterMark", mark);
    this.highWaterMark = mark;
    const encoding = options?.defaultEncoding ?? "utf8";
    this.defaultEncoding = encoding === "utf8" ? encoding : requireEncoding(encoding);
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }
}

export function hasRoom(side: Side): boolean {
  return side.length < side.highWaterMark || side.length === 0;
}
