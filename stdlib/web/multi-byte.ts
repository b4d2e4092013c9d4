// The Encoding Standard's encodings for Chinese, Japanese and Korean, from @exodus/bytes.
import { createMultibyteDecoder } from "@exodus/bytes/multi-byte.js";

/** Keeps an unfinished character for the next call if `hasMore`. A fatal one throws on bad bytes. */
export type MultiByteDecoder = (bytes: Uint8Array, hasMore: boolean) => string;

export function multiByteDecoder(encoding: string, isFatal: boolean): MultiByteDecoder {
  return createMultibyteDecoder(encoding, !isFatal);
}
