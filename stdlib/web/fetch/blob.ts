// Blob and File (File API, 3 and 4). The bytes are in memory.
import { invalidType } from "../../host/errors.ts";
import { customInspect } from "../../host/inspect/inspect.ts";
import { Buffer } from "../../node/buffer/buffer.ts";
import { type Bytes, bytesOf } from "../../node/buffer/bytes.ts";
import { requirePart } from "../../node/internal/parts.ts";
import { invalidValue, missingArguments } from "../../node/internal/errors.ts";
import { defineInterface, kClone, showAs } from "../interface.ts";
import { type ReadableStream, streamOfBytes } from "../streams/readable.ts";
import type { TextDecoderStream } from "../streams/text.ts";

/** Without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const text = $decodeUtf8(bytes, 0, $viewLength(bytes));
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

export function decodeStream(bytes: ReadableStream): ReadableStream<string> {
  const Decoder = requirePart<typeof TextDecoderStream>("textStream");
  return (bytes as ReadableStream<unknown>).pipeThrough(new Decoder());
}

/** As Web IDL's [Clamp] has it, a half goes to the even side. */
function toPosition(given: number | undefined): number | undefined {
  if (given === undefined) return undefined;
  const rounded = Math.round(given);
  return rounded - given === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

export let bytesOfBlob: (blob: Blob) => Bytes;

export class Blob {
  readonly #bytes: Bytes;
  readonly #type: string;

  static {
    bytesOfBlob = (blob) => blob.#bytes;
  }

  constructor(parts: Iterable<unknown> = [], options?: { type?: string; endings?: string }) {
    if (options !== undefined && options !== null && Object(options) !== options)
      throw invalidType("options", "a dictionary", options);
    const { endings = "transparent", type: givenType = "" } = options ?? {};
    if (endings !== "transparent" && endings !== "native") throw invalidValue("options.endings", endings);
    const toText = (part: unknown): string => (endings === "native" ? `${part}`.replace(/\r\n?/g, "\n") : `${part}`);
    if (typeof parts !== "object" || !parts?.[Symbol.iterator]) throw invalidType("sources", "a sequence", parts);
    const pieces = Array.from(parts, (part) =>
      part instanceof Blob ? part.#bytes : (bytesOf(part) ?? Buffer.from(toText(part))),
    );
    this.#bytes = new Uint8Array(Buffer.concat(pieces).buffer);
    const type = `${givenType}`;
    this.#type = [...type].every((character) => character >= " " && character <= "~") ? type.toLowerCase() : "";
  }

  get size(): int {
    return this.#bytes.length;
  }

  get type(): string {
    return this.#type;
  }

  slice(start?: int, end?: int, type?: string): Blob {
    return new Blob([this.#bytes.subarray(toPosition(start), toPosition(end))], { type });
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return this.#bytes.slice().buffer;
  }

  async bytes(): Promise<Bytes> {
    return this.#bytes.slice();
  }

  async text(): Promise<string> {
    return decodeText(this.#bytes);
  }

  stream(): ReadableStream {
    return streamOfBytes(this.#bytes);
  }

  textStream(): ReadableStream<string> {
    return decodeStream(streamOfBytes(this.#bytes));
  }

  [kClone](): Blob {
    return new Blob([this], { type: this.#type });
  }

  [customInspect](depth: number | null, options: object): string {
    return showAs(this, { size: this.size, type: this.type }, depth, options);
  }
}

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(parts: Iterable<unknown>, name: string, options?: { type?: string; lastModified?: number }) {
    if (arguments.length < 2) throw missingArguments('"fileBits" and "fileName" arguments');
    super(parts, options);
    const { lastModified = Date.now() } = options ?? {};
    this.#name = `${name}`.toWellFormed();
    this.#lastModified = +lastModified || 0;
  }

  get name(): string {
    return this.#name;
  }

  get lastModified(): number {
    return this.#lastModified;
  }

  override [kClone](): File {
    return new File([this], this.#name, { type: this.type, lastModified: this.#lastModified });
  }

  [customInspect](depth: number | null, options: object): string {
    const { size, type, name, lastModified } = this;
    return showAs(this, { size, type, name, lastModified }, depth, options);
  }
}

defineInterface(Blob);
defineInterface(File);
