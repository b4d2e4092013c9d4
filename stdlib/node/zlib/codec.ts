// What the engine needs of a method of compression, and what those share.
import { invalidType, outOfRange } from "../../host/errors.ts";
import type { Buffer } from "../buffer/buffer.ts";
import { bytesOf } from "../buffer/bytes.ts";
import { copyOutside, newMemory, type Resource } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { plainError, rangeError, requireNumber, requireObject } from "../internal/errors.ts";
import { constants } from "./constants.ts";

type NumberOption = "flush" | "finishFlush" | "chunkSize" | "windowBits" | "level" | "memLevel" | "strategy";
export type Options = Partial<Record<NumberOption | "maxOutputLength" | "pledgedSrcSize", number>> & {
  dictionary?: unknown;
  params?: unknown;
  info?: boolean;
  rejectGarbageAfterEnd?: boolean;
};

export interface Codec {
  /** The count of bytes that are left of the input. */
  readonly unread: int;
  /** Whether the compressed data has ended. */
  readonly isAtEnd: boolean;
  /** Replaces the input. */
  load(input: Uint8Array): void;
  /** Gives output until that fills the room, or the input is used up. Throws for bad data. */
  step(flush: int): Steps<Buffer>;
  reset(): void;
  close(): void;
  setParams?(level: int, strategy: int): void;
}

export interface Method {
  /** The kinds of flush: what `flush()` does, what ends the data, and the highest. The usual one is 0. */
  readonly flushes: { readonly full: int; readonly finish: int; readonly max: int };
  /** `room` is the most that a step may give. */
  open(options: Options, room: int): Codec;
}

export function numberIn(value: unknown, name: string, min: number, max: number, fallback: number): number {
  if (value === undefined || Number.isNaN(value)) return fallback;
  requireNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, "a finite number", value);
  if (value >= min && value <= max) return Math.trunc(value);
  throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
}

/** A copy. */
export function dictionaryOption({ dictionary }: Options): Uint8Array | undefined {
  if (dictionary === undefined) return undefined;
  const bytes = bytesOf(dictionary);
  if (bytes !== undefined) return bytes.length > 0 ? new Uint8Array(bytes) : undefined;
  throw invalidType("options.dictionary", "an instance of Buffer, TypedArray, DataView, or ArrayBuffer", dictionary);
}

/** The `params` of Brotli or zstd, whose constants start with `prefix`. */
export function paramsOption({ params }: Options, method: string, prefix: string): Map<int, int> {
  const values = new Map<int, int>();
  if (params === undefined || params === null) return values;
  requireObject(params, "options.params");
  const max = Math.max(...Object.entries(constants).map(([name, key]) => (name.startsWith(prefix) ? key : 0)));
  for (const [name, value] of Object.entries(params)) {
    const key = Number(name);
    if (!Number.isInteger(key) || key < 0 || key > max || values.has(key))
      throw rangeError(`ERR_${method.toUpperCase()}_INVALID_PARAM`, `${name} is not a valid ${method} parameter`);
    if (typeof value !== "number" && typeof value !== "boolean")
      throw invalidType("options.params[key]", "of type number", value);
    values.set(key, +value | 0);
  }
  return values;
}

export function initializationFailed(message = "Initialization failed"): Error {
  return plainError("ERR_ZLIB_INITIALIZATION_FAILED", message);
}

export function codecError(message: string, errno: int, code: unknown): Error {
  return Object.assign(new Error(message), { errno, code });
}

export function truncated(): Error {
  return codecError("unexpected end of file", constants.Z_BUF_ERROR, "Z_BUF_ERROR");
}

/** Enough for the record in which any of the libraries keeps its positions. */
const RECORD_BYTES = 128;

/** A library works outside the heap, so that it can do so on another thread. */
export class Workspace {
  readonly #memory: Resource;
  #input: Resource | undefined = undefined;

  constructor(readonly room: int) {
    this.#memory = newMemory(RECORD_BYTES + room);
  }

  get record(): int {
    return this.#memory.address;
  }

  get output(): int {
    return this.#memory.address + RECORD_BYTES;
  }

  /** Gives the address of a copy, which lasts until the next. */
  holdInput(bytes: Uint8Array): int {
    this.#input?.release();
    this.#input = copyOutside(bytes);
    return this.#input.address;
  }

  release(): void {
    this.#input?.release();
    this.#memory.release();
  }
}
