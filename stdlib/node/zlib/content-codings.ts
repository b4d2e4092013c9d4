// The content codings of HTTP beyond those of zlib.
import { hasLibrary } from "../foreign/library.ts";
import { brotliDecompression } from "./brotli-decoder.ts";
import { zstdDecompression } from "./zstd.ts";

export const MODERN_CODINGS = new Map([
  ["br", brotliDecompression],
  ["zstd", zstdDecompression],
]);

/** For Accept-Encoding. Like browsers, Node offers the newer ones only over TLS. */
export function acceptedCodings(protocol: string): string {
  const isSecure = protocol === "https:";
  return `${isSecure && hasLibrary("brotliDecoder") ? "br, " : ""}gzip, deflate${isSecure && hasLibrary("zstd") ? ", zstd" : ""}`;
}
