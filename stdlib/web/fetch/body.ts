// What a Request and a Response share (Fetch Standard, 5.2 and 5.3).
import { Buffer } from "../../node/buffer/buffer.ts";
import { type Bytes, bytesOf } from "../../node/buffer/bytes.ts";
import { requirePart } from "../../node/internal/parts.ts";
import { Blob, bytesOfBlob, decodeText } from "./blob.ts";
import type { FormData, parseForm } from "./form-data.ts";
import type { Headers } from "./headers.ts";
import { isDisturbed, ReadableStream, takeOver } from "../streams/readable.ts";

export interface Content {
  stream: ReadableStream;
  /** Undefined if it can be read only once, from the stream. */
  readonly bytes: Uint8Array | undefined;
}

/** How FormData becomes a body, without being linked into every program that has one. */
export const kEncodeBody = Symbol("kEncodeBody");

interface Encodable {
  [kEncodeBody](): [content: Blob, type: string];
}

function toBytes(body: unknown): [bytes: Uint8Array, type: string] {
  if (body instanceof Blob) return [bytesOfBlob(body), body.type];
  const [form, formType] = (body as Partial<Encodable>)[kEncodeBody]?.() ?? [];
  if (form) return [bytesOfBlob(form), formType!];
  const bytes = bytesOf(body);
  if (bytes) return [bytes.slice(), ""];
  const isForm = (body as Indexable)[Symbol.toStringTag] === "URLSearchParams";
  return [Buffer.from(`${body}`), `${isForm ? "application/x-www-form-urlencoded" : "text/plain"};charset=UTF-8`];
}

async function* asBytes(chunks: AsyncIterable<unknown>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield new Uint8Array(Buffer.from(chunk));
}

/** Gives the headers the body's type, unless they have one. */
export function toContent(body: unknown, headers: Headers): Content | null {
  if (body === undefined || body === null) return null;
  if (body instanceof ReadableStream) {
    if (body.locked || isDisturbed(body)) throw new TypeError("Response body object should not be disturbed or locked");
    return { stream: body, bytes: undefined };
  }
  if (typeof body === "object" && Symbol.asyncIterator in body)
    return { stream: ReadableStream.from(asBytes(body as AsyncIterable<unknown>)), bytes: undefined };
  const [bytes, type] = toBytes(body);
  if (type !== "" && !headers.has("content-type")) headers.set("content-type", type);
  return { stream: ReadableStream.from<Uint8Array>(bytes.length === 0 ? [] : [new Uint8Array(bytes)]), bytes };
}

export let contentOf: (body: Body) => Content | null;

function unusedContent(body: Body): Content | null {
  const content = contentOf(body);
  if (content && (body.bodyUsed || content.stream.locked))
    throw new TypeError("Body is unusable: Body has already been read");
  return content;
}

/** The content, for another to take over. With `keepsCopy`, the body can still be read. */
export function takeContent(body: Body, keepsCopy: boolean): Content | null {
  const content = unusedContent(body);
  if (!content) return null;
  if (!keepsCopy) return { stream: takeOver(content.stream), bytes: content.bytes };
  const [kept, given] = content.stream.tee();
  content.stream = kept;
  return { stream: given, bytes: content.bytes };
}

async function readAll(body: Body): Promise<Bytes> {
  const chunks = [];
  for await (const chunk of unusedContent(body)?.stream ?? []) {
    if (!(chunk instanceof Uint8Array)) throw new TypeError("Received non-Uint8Array chunk");
    chunks.push(chunk);
  }
  return new Uint8Array(Buffer.concat(chunks).buffer);
}

export class Body {
  readonly #content: Content | null;
  readonly #headers: Headers;

  static {
    contentOf = (body) => body.#content;
  }

  constructor(content: Content | null, headers: Headers) {
    this.#content = content;
    this.#headers = headers;
  }

  get headers(): Headers {
    return this.#headers;
  }

  get body(): ReadableStream | null {
    return this.#content?.stream ?? null;
  }

  get bodyUsed(): boolean {
    return !!this.#content && isDisturbed(this.#content.stream);
  }

  bytes(): Promise<Bytes> {
    return readAll(this);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await readAll(this)).buffer;
  }

  async blob(): Promise<Blob> {
    return new Blob([await readAll(this)], { type: this.#headers.get("content-type")?.replaceAll("; ", ";") });
  }

  async text(): Promise<string> {
    return decodeText(await readAll(this));
  }

  async json(): Promise<unknown> {
    return JSON.parse(decodeText(await readAll(this)));
  }

  async formData(): Promise<FormData> {
    return requirePart<typeof parseForm>("formData")(await readAll(this), this.#headers.get("content-type") ?? "");
  }
}
