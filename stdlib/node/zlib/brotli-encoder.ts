// Brotli compression.
import { bindLibrary, Int, Void, Word } from "../foreign/library.ts";
import { copyOutside, Resource } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { BROTLI_FLUSHES, BrotliCodec, RAW_DICTIONARY } from "./brotli.ts";
import { codecError, initializationFailed, type Method } from "./codec.ts";
import { constants } from "./constants.ts";

const library = bindLibrary("brotliEncoder", {
  BrotliEncoderCreateInstance: Word,
  BrotliEncoderDestroyInstance: Void,
  BrotliEncoderSetParameter: Int,
  BrotliEncoderCompressStream: Int,
  BrotliEncoderPrepareDictionary: Word,
  BrotliEncoderAttachPreparedDictionary: Int,
  BrotliEncoderDestroyPreparedDictionary: Void,
});

const INSTANCE_BYTES = 2 ** 20;

class Encoder extends BrotliCodec {
  protected create(): Resource {
    return new Resource(library.BrotliEncoderCreateInstance(), library.BrotliEncoderDestroyInstance, INSTANCE_BYTES);
  }

  protected setParameter(instance: Resource, key: int, value: int): int {
    return library.BrotliEncoderSetParameter(instance, key, value);
  }

  protected attach(instance: Resource, dictionary: Uint8Array): Resource[] {
    const copy = copyOutside(dictionary);
    const quality = constants.BROTLI_MAX_QUALITY;
    const address = library.BrotliEncoderPrepareDictionary(RAW_DICTIONARY, dictionary.length, copy, quality);
    if (address === 0) throw initializationFailed();
    const prepared = new Resource(address, library.BrotliEncoderDestroyPreparedDictionary);
    if (!library.BrotliEncoderAttachPreparedDictionary(instance, prepared)) throw initializationFailed();
    return [prepared, copy];
  }

  protected *run(instance: Resource, positions: int[], flush: int): Steps<void> {
    const succeeded = yield { target: library.BrotliEncoderCompressStream, args: [instance, flush, ...positions] };
    if (!succeeded) throw codecError("Compression failed", -1, "ERR_BROTLI_COMPRESSION_FAILED");
  }
}

export const brotliCompression: Method = {
  flushes: BROTLI_FLUSHES,
  open: (options, room) => new Encoder(options, room),
};
