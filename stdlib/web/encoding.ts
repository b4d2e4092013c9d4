// TextEncoder and TextDecoder (Encoding Standard).
import { lazyPart } from "../es/module/parts.ts";
import { invalidType, requireString } from "../host/errors.ts";
import { customInspect, inspect } from "../host/inspect/inspect.ts";
import { type Bytes, bytesOf, isBytes, joinBytes, unfinishedUtf16, unfinishedUtf8 } from "../node/buffer/bytes.ts";
import { rangeError, requireObject, typeError } from "../node/internal/errors.ts";
import { findPart } from "../node/internal/parts.ts";
import { defineInterface, showAs } from "./interface.ts";
import type { MultiByteDecoder, multiByteDecoder } from "./multi-byte.ts";
import { SINGLE_BYTE } from "./single-byte.ts";

export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(input: unknown = ""): Bytes {
    const text = `${input}`;
    const bytes = new Uint8Array($utf8Length(text));
    $encodeUtf8(bytes, 0, $viewLength(bytes), text);
    return bytes;
  }

  encodeInto(source: string, destination: Uint8Array): { read: int; written: int } {
    requireString(source, "src");
    if (!isBytes(destination)) throw invalidType("dest", "an instance of Uint8Array", destination);
    const written = $encodeUtf8(destination, 0, $viewLength(destination), source);
    let read = 0;
    for (let i = 0; i < written; i++) if (destination[i] >> 6 !== 0b10) read += destination[i] >= 0xf0 ? 2 : 1;
    return { read, written };
  }

  [customInspect](_depth: number, options: object): string {
    return inspect({ encoding: this.encoding }, options);
  }
}

/** Their tables are large. stdlib/web/globals.ts links them for the usual labels, in lower case and as registered. */
const MULTI_BYTE = {
  big5: "big5-hkscs cn-big5 csbig5 x-x-big5",
  "euc-jp": "cseucpkdfmtjapanese x-euc-jp",
  "euc-kr": "cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949",
  gb18030: "",
  gbk: "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk",
  "iso-2022-jp": "csiso2022jp",
  shift_jis: "csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis",
};
const LINKING_LABELS = `${Object.keys(MULTI_BYTE).join(" ")} gb2312 shift-jis sjis Big5 Shift_JIS`;

function openMultiByte(encoding: string, isFatal: boolean): MultiByteDecoder {
  const labels = `${LINKING_LABELS} ${LINKING_LABELS.toUpperCase()}`.split(" ");
  const open = labels.map(findPart<typeof multiByteDecoder>).find(Boolean) ?? lazyPart(`.${encoding}`);
  if (open) return (open as typeof multiByteDecoder)(encoding, isFatal);
  const message = `The "${encoding}" encoding is not supported, since the program does not spell its name`;
  throw rangeError("ERR_ENCODING_NOT_SUPPORTED", message);
}

const LABELS = {
  ...MULTI_BYTE,
  "utf-8": "utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8",
  "utf-16le": "utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2",
  "utf-16be": "unicodefffe",
};

function encodingOf(label: string): string {
  const wanted = label.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, "").toLowerCase();
  if (Object.hasOwn(LABELS, wanted) || Object.hasOwn(SINGLE_BYTE, wanted)) return wanted;
  const rows = [...Object.entries(LABELS), ...Object.entries(SINGLE_BYTE).map(([name, row]) => [name, row![0]])];
  for (const [name, others] of rows) if (wanted !== "" && others.split(" ").includes(wanted)) return name;
  throw rangeError("ERR_ENCODING_NOT_SUPPORTED", `The "${label}" encoding is not supported`);
}

function decodeSingleBytes(bytes: Bytes, upperHalf: string): string {
  const builder = $newBuilder();
  for (const byte of bytes) {
    const listed = Math.min(byte - 0x80, upperHalf.length - 1);
    $addCodePoint(builder, byte < 0x80 ? byte : $stringUnit(upperHalf, listed) + (byte - 0x80 - listed));
  }
  return $builtText(builder);
}

/** An odd byte at the end stays where it is. */
function swapPairs(bytes: Bytes): Bytes {
  return Uint8Array.from(bytes, (byte, index) => bytes[index ^ 1] ?? byte);
}

export class TextDecoder {
  readonly #encoding: string;
  readonly #isFatal: boolean;
  readonly #keepsMark: boolean;
  readonly #multiByte: MultiByteDecoder | undefined = undefined;
  #pending: Bytes | undefined = undefined;
  #isAtStart = true;

  constructor(label: unknown = "utf-8", options: { fatal?: boolean; ignoreBOM?: boolean } | null = null) {
    if (options !== null && typeof options !== "object") requireObject(options, "options");
    this.#encoding = encodingOf(`${label}`);
    this.#isFatal = !!options?.fatal;
    this.#keepsMark = !!options?.ignoreBOM;
    if (Object.hasOwn(MULTI_BYTE, this.#encoding)) this.#multiByte = openMultiByte(this.#encoding, this.#isFatal);
  }

  #refuse(): never {
    this.#pending = undefined;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw typeError("ERR_ENCODING_INVALID_ENCODED_DATA", message);
  }

  /** Keeps the last `count` bytes for the next call, and gives the others. */
  #holdBack(bytes: Bytes, count: int): Bytes {
    if (count === 0) return bytes;
    this.#pending = Uint8Array.from(bytes.subarray(-count));
    return bytes.subarray(0, -count);
  }

  #decodeUtf8(all: Bytes, hasMore: boolean): string {
    const bytes = this.#holdBack(all, hasMore ? unfinishedUtf8(all) : 0);
    if (this.#isFatal && !$isValidUtf8(bytes)) this.#refuse();
    return $decodeUtf8(bytes, 0, $viewLength(bytes));
  }

  #decodeUtf16(all: Bytes, hasMore: boolean): string {
    const ordered = this.#encoding === "utf-16be" ? swapPairs(all) : all;
    const unfinished = unfinishedUtf16(ordered);
    const text = $decodeUtf16(ordered, 0, $viewLength(ordered) - unfinished) + (unfinished && !hasMore ? "\ud800" : "");
    if (hasMore) this.#holdBack(all, unfinished);
    if (this.#isFatal && !text.isWellFormed()) this.#refuse();
    return text.toWellFormed();
  }

  #decodeMultiByte(bytes: Bytes, hasMore: boolean): string {
    try {
      return this.#multiByte!(bytes, hasMore);
    } catch (error) {
      if (error instanceof TypeError) this.#refuse();
      throw error;
    }
  }

  decode(input: unknown = new Uint8Array(0), options: { stream?: boolean } | null = null): string {
    const given = bytesOf(input);
    if (given === undefined) {
      const message = 'The "input" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw typeError("ERR_INVALID_ARG_TYPE", message);
    }
    if (this.#multiByte) return this.#decodeMultiByte(given, !!options?.stream);
    const upperHalf = this.#encoding === "utf-8" ? undefined : SINGLE_BYTE[this.#encoding]?.[1];
    if (upperHalf !== undefined) {
      const decoded = decodeSingleBytes(given, upperHalf);
      return this.#isFatal && decoded.includes("\ufffd") ? this.#refuse() : decoded;
    }
    const bytes = this.#pending === undefined ? given : joinBytes(this.#pending, given);
    const hasMore = !!options?.stream;
    const dropsMark = this.#isAtStart && !this.#keepsMark;
    this.#pending = undefined;
    const text = this.#encoding === "utf-8" ? this.#decodeUtf8(bytes, hasMore) : this.#decodeUtf16(bytes, hasMore);
    this.#isAtStart = !hasMore || (this.#isAtStart && text === "");
    return dropsMark && text.startsWith("\ufeff") ? text.slice(1) : text;
  }

  get encoding(): string {
    return this.#encoding;
  }

  get fatal(): boolean {
    return this.#isFatal;
  }

  get ignoreBOM(): boolean {
    return this.#keepsMark;
  }

  [customInspect](depth: number, options: object): string {
    const { encoding, fatal, ignoreBOM } = this;
    return showAs(this, { encoding, fatal, ignoreBOM }, depth, options);
  }
}

defineInterface(TextEncoder);
defineInterface(TextDecoder);
