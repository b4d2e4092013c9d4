// The formats that are not implemented.
import { unimplemented } from "../internal/errors.ts";

export const BrotliCompress = unimplemented("zlib.BrotliCompress");
export const createBrotliCompress = unimplemented("zlib.createBrotliCompress");
export const brotliCompress = unimplemented("zlib.brotliCompress");
export const brotliCompressSync = unimplemented("zlib.brotliCompressSync");
export const BrotliDecompress = unimplemented("zlib.BrotliDecompress");
export const createBrotliDecompress = unimplemented("zlib.createBrotliDecompress");
export const brotliDecompress = unimplemented("zlib.brotliDecompress");
export const brotliDecompressSync = unimplemented("zlib.brotliDecompressSync");
export const ZstdCompress = unimplemented("zlib.ZstdCompress");
export const createZstdCompress = unimplemented("zlib.createZstdCompress");
export const zstdCompress = unimplemented("zlib.zstdCompress");
export const zstdCompressSync = unimplemented("zlib.zstdCompressSync");
export const ZstdDecompress = unimplemented("zlib.ZstdDecompress");
export const createZstdDecompress = unimplemented("zlib.createZstdDecompress");
export const zstdDecompress = unimplemented("zlib.zstdDecompress");
export const zstdDecompressSync = unimplemented("zlib.zstdDecompressSync");
