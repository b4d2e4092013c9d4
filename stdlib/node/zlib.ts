// node:zlib.
export { Deflate, createDeflate, deflate, deflateSync } from "./zlib/zlib-functions.ts";
export { DeflateRaw, createDeflateRaw, deflateRaw, deflateRawSync } from "./zlib/zlib-functions.ts";
export { Gzip, createGzip, gzip, gzipSync } from "./zlib/zlib-functions.ts";
export { Inflate, createInflate, inflate, inflateSync } from "./zlib/zlib-functions.ts";
export { InflateRaw, createInflateRaw, inflateRaw, inflateRawSync } from "./zlib/zlib-functions.ts";
export { Gunzip, createGunzip, gunzip, gunzipSync } from "./zlib/zlib-functions.ts";
export { Unzip, createUnzip, unzip, unzipSync } from "./zlib/zlib-functions.ts";
export { BrotliCompress, createBrotliCompress, brotliCompress, brotliCompressSync } from "./zlib/brotli-functions.ts";
export {
  BrotliDecompress,
  createBrotliDecompress,
  brotliDecompress,
  brotliDecompressSync,
} from "./zlib/brotli-functions.ts";
export { ZstdCompress, createZstdCompress, zstdCompress, zstdCompressSync } from "./zlib/zstd-functions.ts";
export { ZstdDecompress, createZstdDecompress, zstdDecompress, zstdDecompressSync } from "./zlib/zstd-functions.ts";
export { codes, constants } from "./zlib/constants.ts";
export { crc32 } from "./zlib/crc32.ts";
export { default } from "./zlib/module.ts";
