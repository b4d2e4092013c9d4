// The encodings that Node knows by name.
import { typeError } from "../internal/errors.ts";

export interface Codec {
  readonly name: string;
  /** Exact for well-formed text, and never too small. */
  byteLength(text: string): int;
  encode(view: object, from: int, to: int, text: string): int;
  decode(view: object, from: int, to: int): string;
}

export const utf8: Codec = {
  name: "utf8",
  byteLength: (text) => $utf8Length(text),
  encode: (view, from, to, text) => $encodeUtf8(view, from, to, text),
  decode: (view, from, to) => $decodeUtf8(view, from, to),
};

export const utf16: Codec = {
  name: "utf16le",
  byteLength: (text) => text.length * 2,
  encode: (view, from, to, text) => $encodeUtf16(view, from, to, text),
  decode: (view, from, to) => $decodeUtf16(view, from, to),
};

const hex: Codec = {
  name: "hex",
  byteLength: (text) => text.length >>> 1,
  encode: (view, from, to, text) => $encodeHex(view, from, to, text),
  decode: (view, from, to) => $decodeHex(view, from, to),
};

function singleByteCodec(name: string, mask: int): Codec {
  return {
    name,
    byteLength: (text) => text.length,
    encode: (view, from, to, text) => $encodeLatin1(view, from, to, text),
    decode: (view, from, to) => $decodeLatin1(view, from, to, mask),
  };
}

function base64Codec(name: string, forUrls: boolean): Codec {
  return {
    name,
    byteLength: (text) => ((text.length - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0)) * 3) >>> 2,
    encode: (view, from, to, text) => $encodeBase64(view, from, to, text),
    decode: (view, from, to) => $decodeBase64(view, from, to, forUrls),
  };
}

export const latin1 = singleByteCodec("latin1", 0xff);

export const codecs = new Map<string, Codec>([
  ["utf8", utf8],
  ["utf-8", utf8],
  ["utf16le", utf16],
  ["utf-16le", utf16],
  ["ucs2", utf16],
  ["ucs-2", utf16],
  ["latin1", latin1],
  ["binary", latin1],
  ["ascii", singleByteCodec("ascii", 0x7f)],
  ["hex", hex],
  ["base64", base64Codec("base64", false)],
  ["base64url", base64Codec("base64url", true)],
]);

export function findCodec(encoding: unknown): Codec | undefined {
  if (encoding === undefined || encoding === "utf8") return utf8;
  return codecs.get(encoding as string) ?? codecs.get(`${encoding}`.toLowerCase());
}

export function codecFor(encoding: unknown): Codec {
  const codec = findCodec(encoding);
  if (codec === undefined) throw typeError("ERR_UNKNOWN_ENCODING", `Unknown encoding: ${encoding}`);
  return codec;
}
