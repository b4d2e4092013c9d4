// The exports for Brotli.
import { brotliDecompression } from "./brotli-decoder.ts";
import { brotliCompression } from "./brotli-encoder.ts";
import { deferred, immediate } from "./buffers.ts";
import type { Options } from "./codec.ts";
import { streamClass, type ZlibBase } from "./stream.ts";

export const BrotliCompress = streamClass("BrotliCompress", brotliCompression);
export const createBrotliCompress = (options?: Options): ZlibBase => new BrotliCompress(options);
export const brotliCompress = deferred(BrotliCompress);
export const brotliCompressSync = immediate(BrotliCompress);

export const BrotliDecompress = streamClass("BrotliDecompress", brotliDecompression);
export const createBrotliDecompress = (options?: Options): ZlibBase => new BrotliDecompress(options);
export const brotliDecompress = deferred(BrotliDecompress);
export const brotliDecompressSync = immediate(BrotliDecompress);
