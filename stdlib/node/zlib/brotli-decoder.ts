// Brotli decompression.
import { bindLibrary, Int, Text, Void, Word } from "../foreign/library.ts";
import { copyOutside, Resource } from "../foreign/memory.ts";
import type { Steps } from "../foreign/steps.ts";
import { BROTLI_FLUSHES, BrotliCodec, RAW_DICTIONARY } from "./brotli.ts";
import { codecError, initializationFailed, type Method, truncated } from "./codec.ts";
import { constants } from "./constants.ts";

const library = bindLibrary("brotliDecoder", {
  BrotliDecoderCreateInstance: Word,
  BrotliDecoderDestroyInstance: Void,
  BrotliDecoderSetParameter: Int,
  BrotliDecoderDecompressStream: Int,
  BrotliDecoderAttachDictionary: Int,
  BrotliDecoderGetErrorCode: Int,
  BrotliDecoderErrorString: Text,
});

const INSTANCE_BYTES = 256 * 1024;

function failure(errno: int): Error {
  // Versions of the library differ in whether the name has its prefix.
  const name = library.BrotliDecoderErrorString(errno)!;
  const known = Object.entries(constants).find(([key, value]) => value === errno && key.endsWith(name));
  return codecError("Decompression failed", errno, `ERR_${known?.[0].replace("BROTLI_DECODER", "") ?? name}`);
}

class Decoder extends BrotliCodec {
  protected create(): Resource {
    return new Resource(library.BrotliDecoderCreateInstance(), library.BrotliDecoderDestroyInstance, INSTANCE_BYTES);
  }

  protected setParameter(instance: Resource, key: int, value: int): int {
    return library.BrotliDecoderSetParameter(instance, key, value);
  }

  protected attach(instance: Resource, dictionary: Uint8Array): Resource[] {
    const copy = copyOutside(dictionary);
    if (library.BrotliDecoderAttachDictionary(instance, RAW_DICTIONARY, dictionary.length, copy)) return [copy];
    throw initializationFailed();
  }

  protected *run(instance: Resource, positions: int[], flush: int): Steps<void> {
    const result = yield { target: library.BrotliDecoderDecompressStream, args: [instance, ...positions] };
    if (result === constants.BROTLI_DECODER_RESULT_ERROR) throw failure(library.BrotliDecoderGetErrorCode(instance));
    if (result === constants.BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && flush === BROTLI_FLUSHES.finish)
      throw truncated();
    this.isAtEnd = result === constants.BROTLI_DECODER_RESULT_SUCCESS;
  }
}

export const brotliDecompression: Method = {
  flushes: BROTLI_FLUSHES,
  open: (options, room) => new Decoder(options, room),
};
