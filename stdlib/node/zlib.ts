// node:zlib.
export { deflate, deflateRaw, gunzip, gzip, inflate, inflateRaw, unzip } from "./zlib/buffers.ts";
export { deflateRawSync, deflateSync, gunzipSync, gzipSync, unzipSync } from "./zlib/buffers.ts";
export { inflateRawSync, inflateSync } from "./zlib/buffers.ts";
export { codes, constants } from "./zlib/constants.ts";
export { crc32 } from "./zlib/crc32.ts";
export { default } from "./zlib/module.ts";
export { createDeflate, createDeflateRaw, createGunzip, createGzip, createUnzip } from "./zlib/streams.ts";
export { createInflate, createInflateRaw } from "./zlib/streams.ts";
export { Deflate, DeflateRaw, Gunzip, Gzip, Inflate, InflateRaw, Unzip } from "./zlib/streams.ts";
