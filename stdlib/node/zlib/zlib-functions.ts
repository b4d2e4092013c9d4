// The exports for the formats of zlib.
import { deferred, immediate } from "./buffers.ts";
import type { Options } from "./codec.ts";
import { streamClass, type ZlibBase } from "./stream.ts";

export const Deflate = streamClass("Deflate", "deflate");
export const createDeflate = (options?: Options): ZlibBase => new Deflate(options);
export const deflate = deferred(Deflate);
export const deflateSync = immediate(Deflate);

export const DeflateRaw = streamClass("DeflateRaw", "deflateRaw");
export const createDeflateRaw = (options?: Options): ZlibBase => new DeflateRaw(options);
export const deflateRaw = deferred(DeflateRaw);
export const deflateRawSync = immediate(DeflateRaw);

export const Gzip = streamClass("Gzip", "gzip");
export const createGzip = (options?: Options): ZlibBase => new Gzip(options);
export const gzip = deferred(Gzip);
export const gzipSync = immediate(Gzip);

export const Inflate = streamClass("Inflate", "inflate");
export const createInflate = (options?: Options): ZlibBase => new Inflate(options);
export const inflate = deferred(Inflate);
export const inflateSync = immediate(Inflate);

export const InflateRaw = streamClass("InflateRaw", "inflateRaw");
export const createInflateRaw = (options?: Options): ZlibBase => new InflateRaw(options);
export const inflateRaw = deferred(InflateRaw);
export const inflateRawSync = immediate(InflateRaw);

export const Gunzip = streamClass("Gunzip", "gunzip");
export const createGunzip = (options?: Options): ZlibBase => new Gunzip(options);
export const gunzip = deferred(Gunzip);
export const gunzipSync = immediate(Gunzip);

export const Unzip = streamClass("Unzip", "unzip");
export const createUnzip = (options?: Options): ZlibBase => new Unzip(options);
export const unzip = deferred(Unzip);
export const unzipSync = immediate(Unzip);
