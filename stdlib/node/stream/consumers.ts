// node:stream/consumers: all of a stream as one value.
import { TextDecoder } from "../../web/encoding.ts";
import { Blob } from "../../web/fetch/blob.ts";
import { Buffer } from "../buffer/buffer.ts";
import { type Bytes, bytesOf } from "../buffer/bytes.ts";

type Source = AsyncIterable<unknown>;

export async function buffer(stream: Source): Promise<Buffer> {
  const chunks: Bytes[] = [];
  for await (const chunk of stream) chunks.push(bytesOf(chunk) ?? Buffer.from(`${chunk}`));
  return Buffer.concat(chunks);
}

export async function arrayBuffer(stream: Source): Promise<ArrayBuffer> {
  return (await buffer(stream)).buffer;
}

export async function bytes(stream: Source): Promise<Bytes> {
  return new Uint8Array(await arrayBuffer(stream));
}

export async function text(stream: Source): Promise<string> {
  const decoder = new TextDecoder();
  let all = "";
  for await (const chunk of stream) all += typeof chunk === "string" ? chunk : decoder.decode(chunk, { stream: true });
  return all + decoder.decode();
}

export async function json(stream: Source): Promise<unknown> {
  return JSON.parse(await text(stream));
}

export async function blob(stream: Source): Promise<Blob> {
  return new Blob([await buffer(stream)]);
}

export default { arrayBuffer, blob, buffer, bytes, text, json };
