// zlib's stream: the system's, or on a system that has no zlib, that of pako, which is a port of it.
import * as pako from "pako";
import { notImplemented } from "../../host/errors.ts";
import { allocate, type Buffer } from "../buffer/buffer.ts";
import { bindLibrary, hasLibrary, Int, Text } from "../foreign/library.ts";
import { bytesAt, INT, Resource, textAt, WORD } from "../foreign/memory.ts";
import { type Steps, withoutCalls } from "../foreign/steps.ts";
import { initializationFailed, Workspace } from "./codec.ts";

/** The one method of compression, as the low bits of a zlib header's first byte name it. */
export const DEFLATED = 8;

export interface Settings {
  readonly compresses: boolean;
  readonly window: int;
  readonly level: int;
  readonly memory: int;
  readonly strategy: int;
}

/** The methods give zlib's statuses. */
export interface ZStream {
  readonly unread: int;
  readonly isOutputFull: boolean;
  readonly message: string | undefined;
  load(input: Uint8Array): void;
  run(flush: int): Steps<int>;
  /** What has been written since the last call. */
  takeOutput(): Buffer;
  setDictionary(dictionary: Uint8Array): int;
  setParams(level: int, strategy: int): int;
  reset(): void;
  close(): void;
}

const libz = bindLibrary("zlib", {
  zlibVersion: Text,
  deflateInit2_: Int,
  deflate: Int,
  deflateParams: Int,
  deflateReset: Int,
  deflateSetDictionary: Int,
  deflateEnd: Int,
  inflateInit2_: Int,
  inflate: Int,
  inflateReset: Int,
  inflateSetDictionary: Int,
  inflateEnd: Int,
});

/** Offsets in a `z_stream`. */
enum Field {
  NextIn = 0,
  AvailIn = 8,
  NextOut = 24,
  AvailOut = 32,
  Message = 48,
  End = 112,
}

const DEFLATE_BYTES = 256 * 1024;
const INFLATE_BYTES = 40 * 1024;

class SystemStream implements ZStream {
  readonly #compresses: boolean;
  readonly #space: Workspace;
  readonly #stream: Resource;

  constructor({ compresses, window, level, memory, strategy }: Settings, room: int) {
    this.#compresses = compresses;
    const space = (this.#space = new Workspace(room));
    const version = libz.zlibVersion();
    const status = compresses
      ? libz.deflateInit2_(space.record, level, DEFLATED, window, memory, strategy, version, Field.End)
      : libz.inflateInit2_(space.record, window, version, Field.End);
    if (status !== 0) throw initializationFailed();
    this.#stream = SystemStream.#own(space, compresses);
    this.#rewindOutput();
  }

  /** The stream lies in the workspace, which must therefore outlive it. */
  static #own(space: Workspace, compresses: boolean): Resource {
    const end = (stream: int): void => {
      (compresses ? libz.deflateEnd : libz.inflateEnd)(stream);
      space.release();
    };
    return new Resource(space.record, end, compresses ? DEFLATE_BYTES : INFLATE_BYTES);
  }

  get unread(): int {
    return $loadForeign(this.#space.record + Field.AvailIn, INT);
  }

  get isOutputFull(): boolean {
    return $loadForeign(this.#space.record + Field.AvailOut, INT) === 0;
  }

  get message(): string | undefined {
    return textAt($loadForeign(this.#space.record + Field.Message, WORD));
  }

  load(input: Uint8Array): void {
    $storeForeign(this.#space.record + Field.NextIn, WORD, this.#space.holdInput(input));
    $storeForeign(this.#space.record + Field.AvailIn, INT, input.length);
  }

  #rewindOutput(): void {
    $storeForeign(this.#space.record + Field.NextOut, WORD, this.#space.output);
    $storeForeign(this.#space.record + Field.AvailOut, INT, this.#space.room);
  }

  *run(flush: int): Steps<int> {
    return yield { target: this.#compresses ? libz.deflate : libz.inflate, args: [this.#stream, flush] };
  }

  takeOutput(): Buffer {
    const { record, output, room } = this.#space;
    const bytes = bytesAt(output, room - $loadForeign(record + Field.AvailOut, INT));
    this.#rewindOutput();
    return bytes;
  }

  setDictionary(dictionary: Uint8Array): int {
    const set = this.#compresses ? libz.deflateSetDictionary : libz.inflateSetDictionary;
    return set(this.#stream, dictionary, dictionary.length);
  }

  setParams(level: int, strategy: int): int {
    return libz.deflateParams(this.#stream, level, strategy);
  }

  reset(): void {
    (this.#compresses ? libz.deflateReset : libz.inflateReset)(this.#stream);
  }

  close(): void {
    this.#stream.release();
  }
}

/** The output is then byte for byte that of zlib itself. */
const USES_ZLIB_HASH = true;

class PortableStream implements ZStream {
  readonly #compresses: boolean;
  readonly #stream = new pako.ZStream();

  constructor({ compresses, window, level, memory, strategy }: Settings, room: int) {
    this.#compresses = compresses;
    const stream = this.#stream;
    if (compresses)
      pako.zlibDeflateInit2(stream, level, DEFLATED, window, memory, strategy as pako.Z_Strategy, USES_ZLIB_HASH);
    else pako.zlibInflateInit2(stream, window);
    stream.output = new Uint8Array(room);
    stream.avail_out = room;
  }

  get unread(): int {
    return this.#stream.avail_in;
  }

  get isOutputFull(): boolean {
    return this.#stream.avail_out === 0;
  }

  get message(): string | undefined {
    return this.#stream.msg || undefined;
  }

  load(input: Uint8Array): void {
    this.#stream.input = input;
    this.#stream.next_in = 0;
    this.#stream.avail_in = input.length;
  }

  run(flush: int): Steps<int> {
    const run = this.#compresses ? pako.zlibDeflate : pako.zlibInflate;
    return withoutCalls(() => run(this.#stream, flush as pako.Z_FlushMode));
  }

  takeOutput(): Buffer {
    const stream = this.#stream;
    const bytes = allocate(stream.next_out);
    bytes.set(stream.output.subarray(0, stream.next_out));
    stream.next_out = 0;
    stream.avail_out = stream.output.length;
    return bytes;
  }

  setDictionary(dictionary: Uint8Array): int {
    return (this.#compresses ? pako.zlibDeflateSetDictionary : pako.zlibInflateSetDictionary)(this.#stream, dictionary);
  }

  setParams(): never {
    throw notImplemented("zlib.params on a system without libz.so.1");
  }

  reset(): void {
    (this.#compresses ? pako.zlibDeflateReset : pako.zlibInflateReset)(this.#stream);
  }

  close(): void {}
}

export function openZStream(settings: Settings, room: int): ZStream {
  return hasLibrary("zlib") ? new SystemStream(settings, room) : new PortableStream(settings, room);
}
