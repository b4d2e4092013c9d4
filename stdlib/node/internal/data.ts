// Arguments that may be text or bytes.
import { invalidType } from "../../host/errors.ts";
import { type Bytes, bytesOf, encodeText } from "../buffer/bytes.ts";
import { findCodec, utf8 } from "../buffer/codecs.ts";

/** An encoding that is not known reads as UTF-8. */
export function dataBytes(data: unknown, name: string, encoding?: unknown): Bytes {
  if (typeof data === "string") return encodeText(data, findCodec(encoding) ?? utf8);
  if (ArrayBuffer.isView(data)) return bytesOf(data)!;
  throw invalidType(name, "of type string or an instance of Buffer, TypedArray, or DataView", data);
}
