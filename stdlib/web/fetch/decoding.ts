// Undoes a response's content codings, a piece at a time, so that a small body cannot expand unread.
import { runPromised } from "../../node/foreign/steps.ts";
import type { Method } from "../../node/zlib/codec.ts";
import { MODERN_CODINGS } from "../../node/zlib/content-codings.ts";
import { DEFLATED, Engine, type Format } from "../../node/zlib/engine.ts";

/** Each multiplies what the one before has given. */
const MAX_CODINGS = 5;
const CODINGS = ["gzip", "x-gzip", "deflate", ...MODERN_CODINGS.keys()];
const PIECE_BYTES = 64 * 1024;

/** Gives undefined at the end. */
export type NextChunk = () => Promise<Uint8Array | undefined>;

/** As browsers do, it takes "deflate" that lacks its header. */
function formatOf(coding: string, firstByte: int): Format | Method {
  if (coding === "deflate") return (firstByte & 0x0f) === DEFLATED ? "inflate" : "inflateRaw";
  return MODERN_CODINGS.get(coding) ?? "gunzip";
}

/** As browsers do, it passes data that ends early. */
function decode(next: NextChunk, coding: string): NextChunk {
  let engine: Engine | undefined;
  return async () => {
    for (;;) {
      const piece = engine && (await runPromised(engine.readSteps()));
      if (piece) return piece;
      const input = await next();
      if (!input) return void engine?.close();
      if (input.length === 0 || engine?.hasTrailingInput) continue;
      engine ??= new Engine(formatOf(coding, input[0]), { chunkSize: PIECE_BYTES });
      engine.write(input, engine.defaultFlush);
    }
  };
}

/** With any coding that is not known, the body is left as it is. */
export function decoded(next: NextChunk, field: string | null): NextChunk {
  const codings = field?.split(",").map((coding) => coding.trim().toLowerCase()) ?? [];
  if (codings.length > MAX_CODINGS)
    throw new Error(`too many content-encodings in response: ${codings.length}, maximum allowed is ${MAX_CODINGS}`);
  return codings.every((coding) => CODINGS.includes(coding)) ? codings.reduceRight(decode, next) : next;
}
