// The object that `require("node:zlib")` gives.
import type { LibraryName } from "../foreign/libraries.ts";
import { hasLibrary } from "../foreign/library.ts";
import * as brotli from "./brotli-functions.ts";
import { codes, constants } from "./constants.ts";
import { crc32 } from "./crc32.ts";
import * as formats from "./zlib-functions.ts";
import * as zstd from "./zstd-functions.ts";

const zlib = { crc32, ...formats, ...brotli, ...zstd };

/** Packages offer a compression to their peers if they find its function, so that is undefined without the library. */
function offerWith(library: LibraryName, name: keyof typeof zlib): void {
  const create = zlib[name];
  Object.defineProperty(zlib, name, {
    get: () => (hasLibrary(library) ? create : undefined),
    set(value: unknown) {
      Object.defineProperty(zlib, name, { value, writable: true });
    },
  });
}

offerWith("brotliEncoder", "createBrotliCompress");
offerWith("brotliDecoder", "createBrotliDecompress");
offerWith("zstd", "createZstdCompress");
offerWith("zstd", "createZstdDecompress");

for (const [name, value] of Object.entries({ constants, codes }))
  Object.defineProperty(zlib, name, { value, enumerable: true });
for (const [name, value] of Object.entries(constants))
  if (!name.startsWith("BROTLI")) Object.defineProperty(zlib, name, { value });

export default zlib;
