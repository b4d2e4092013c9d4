// What a Request and a Response share (Fetch Standard, 5.2 and 5.3).
import { Buffer } from "../../node/buffer/buffer.ts";
import { type Bytes, bytesOf } from "../../node/buffer/bytes.ts";
import { requirePart } from "../../node/internal/parts.ts";
import { defineInterface } from "../interface.ts";
import { byteStream, ReadableStream, sourceOf, streamOfBytes } from "../streams/readable.ts";
import { ignore } from "../streams/shared.ts";
import type { Source } from "../streams/source.ts";
import { Blob, bytesOfBlob, decodeStream, decodeText } from "./blob.ts";
import type { FormData, parseForm } from "./form-data.ts";
import type { Headers } from "./headers.ts";
import { extractMimeType, serializeMimeType } from "./mime-type.ts";

/** How FormData becomes a body, without being linked into every program that has one. */
export const kEncodeBody = Symbol("kEncodeBody");

interface Encodable {
  [kEncodeBody](): [content: Blob, type: string];
}

/** A stream that nothing can read any more is canceled, which closes its connection. */
const droppedStreams = new FinalizationRegistry<WeakRef<Source<Uint8Array>>>((reference) => {
  const source = reference.deref();
  if (source && !source.lock) source.cancel("The body was never read").catch(ignore);
});

/** Whatever feeds the stream must hold its source, and not the stream itself. */
export function cancelWhenDropped(stream: ReadableStream): ReadableStream {
  droppedStreams.register(stream, new WeakRef(sourceOf(stream, "stream")));
  return stream;
}

/** A body's data. Bytes that are known become a stream only if the program asks for one. */
export class Content {
  /** Undefined if it can be read only once, from the stream. */
  readonly bytes: Uint8Array | undefined;
  #stream: ReadableStream | undefined;
  #isTaken = false;

  constructor(data: Uint8Array | ReadableStream) {
    this.bytes = data instanceof ReadableStream ? undefined : data;
    this.#stream = data instanceof ReadableStream ? data : undefined;
  }

  get stream(): ReadableStream {
    if (this.#stream) return this.#stream;
    this.#stream = streamOfBytes(this.bytes!);
    if (this.#isTaken) this.#lockStream();
    return this.#stream;
  }

  get isUsed(): boolean {
    return this.#stream ? sourceOf(this.#stream, "body").isDisturbed : this.#isTaken;
  }

  #lockStream(): Source<Uint8Array> {
    const source = sourceOf(this.#stream!, "body");
    source.acquire(false);
    source.isDisturbed = true;
    return source;
  }

  #requireUsable(): void {
    if (this.isUsed || this.#stream?.locked) throw new TypeError("Body is unusable: Body has already been read");
  }

  /** Another with the same data. This one stays usable. */
  clone(): Content {
    this.#requireUsable();
    if (this.bytes) return new Content(this.bytes);
    const [kept, given] = this.#stream!.tee().map(cancelWhenDropped);
    this.#stream = kept;
    return new Content(given);
  }

  /** Another with the same data. This one counts as used. */
  transfer(): Content {
    this.#requireUsable();
    this.#isTaken = true;
    if (!this.bytes) {
      sourceOf(this.#stream!, "body").isDisturbed = true;
      return new Content(ReadableStream.from(this.#stream!));
    }
    if (this.#stream) this.#lockStream();
    return new Content(this.bytes);
  }

  /** The result may be shared with clones. */
  async readAll(): Promise<Uint8Array> {
    this.#requireUsable();
    this.#isTaken = true;
    if (!this.#stream) return this.bytes!;
    const reader = this.#stream.getReader();
    const chunks = [];
    for (let result; !(result = await reader.read()).done;) {
      if (!(result.value instanceof Uint8Array)) throw new TypeError("Received non-Uint8Array chunk");
      chunks.push(result.value);
    }
    return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  }
}

function toBytes(body: unknown): [bytes: Uint8Array, type: string] {
  if (body instanceof Blob) return [bytesOfBlob(body), body.type];
  const [form, formType] = (body as Partial<Encodable>)[kEncodeBody]?.() ?? [];
  if (form) return [bytesOfBlob(form), formType!];
  const bytes = bytesOf(body);
  if (bytes) return [new Uint8Array(bytes), ""];
  const isForm = (body as Indexable)[Symbol.toStringTag] === "URLSearchParams";
  return [Buffer.from(`${body}`), `${isForm ? "application/x-www-form-urlencoded" : "text/plain"};charset=UTF-8`];
}

function streamOfChunks(chunks: AsyncIterable<unknown>): ReadableStream {
  const iterator = chunks[Symbol.asyncIterator]();
  const next = async (): Promise<Uint8Array | undefined> => {
    const { done, value } = await iterator.next();
    return done ? undefined : Buffer.from(value);
  };
  return byteStream(next, () => iterator.return?.());
}

/** Gives the headers the body's type, unless they have one. */
export function toContent(body: unknown, headers: Headers): Content | null {
  if (body === undefined || body === null) return null;
  if (body instanceof Content) return body;
  if (body instanceof ReadableStream) {
    if (body.locked || sourceOf(body, "body").isDisturbed)
      throw new TypeError("Response body object should not be disturbed or locked");
    return new Content(body);
  }
  if (typeof body === "object" && Symbol.asyncIterator in body)
    return new Content(streamOfChunks(body as AsyncIterable<unknown>));
  const [bytes, type] = toBytes(body);
  if (type !== "" && !headers.has("content-type")) headers.set("content-type", type);
  return new Content(bytes);
}

export let contentOf: (body: Body) => Content | null;

async function readAll(body: Body): Promise<Uint8Array> {
  return contentOf(body)?.readAll() ?? new Uint8Array(0);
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
    return !!this.#content?.isUsed;
  }

  async bytes(): Promise<Bytes> {
    return new Uint8Array(await readAll(this));
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(await readAll(this)).buffer;
  }

  async blob(): Promise<Blob> {
    const type = extractMimeType(this.#headers.get("content-type"));
    return new Blob([await readAll(this)], { type: type && serializeMimeType(type) });
  }

  async text(): Promise<string> {
    return decodeText(await readAll(this));
  }

  textStream(): ReadableStream<string> {
    return decodeStream(this.#content?.transfer().stream ?? streamOfBytes(new Uint8Array(0)));
  }

  async json(): Promise<unknown> {
    return JSON.parse(decodeText(await readAll(this)));
  }

  async formData(): Promise<FormData> {
    const type = extractMimeType(this.#headers.get("content-type"));
    return requirePart<typeof parseForm>("formData")(await readAll(this), type);
  }
}

defineInterface(Body);
