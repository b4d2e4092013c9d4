// The exports for Zstandard.
import { zstdCompression, zstdDecompression } from "./zstd.ts";
import { deferred, immediate } from "./buffers.ts";
import type { Options } from "./codec.ts";
import { streamClass, type ZlibBase } from "./stream.ts";

export const ZstdCompress = streamClass("ZstdCompress", zstdCompression);
export const createZstdCompress = (options?: Options): ZlibBase => new ZstdCompress(options);
export const zstdCompress = deferred(ZstdCompress);
export const zstdCompressSync = immediate(ZstdCompress);

export const ZstdDecompress = streamClass("ZstdDecompress", zstdDecompression);
export const createZstdDecompress = (options?: Options): ZlibBase => new ZstdDecompress(options);
export const zstdDecompress = deferred(ZstdDecompress);
export const zstdDecompressSync = immediate(ZstdDecompress);
