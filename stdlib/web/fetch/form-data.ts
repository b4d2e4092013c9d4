// FormData (XMLHttpRequest Standard, 4), and its multipart encoding (RFC 7578).
import { customInspect } from "../../host/inspect/inspect.ts";
import { Buffer } from "../../node/buffer/buffer.ts";
import { randomUUID } from "../../node/crypto/random.ts";
import { defineInterface, showAs } from "../interface.ts";
import { URLSearchParams } from "../url/search-params.ts";
import { Blob, decodeText, File } from "./blob.ts";
import { kEncodeBody } from "./body.ts";

type Entry = [name: string, value: string | File];

function toEntry(name: unknown, value: unknown, filename: unknown): Entry {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  const file = value instanceof File ? value : undefined;
  if (file && filename === undefined) return [`${name}`, file];
  return [
    `${name}`,
    new File([value], `${filename ?? "blob"}`, { type: value.type, lastModified: file?.lastModified }),
  ];
}

export class FormData {
  #entries: Entry[] = [];

  append(name: unknown, value: unknown, filename?: unknown): void {
    this.#entries.push(toEntry(name, value, filename));
  }

  set(name: unknown, value: unknown, filename?: unknown): void {
    const index = this.#entries.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.#entries.splice(index < 0 ? Infinity : index, 0, toEntry(name, value, filename));
  }

  delete(name: unknown): void {
    this.#entries = this.#entries.filter(([key]) => key !== `${name}`);
  }

  getAll(name: unknown): Entry[1][] {
    return this.#entries.filter(([key]) => key === `${name}`).map(([, value]) => value);
  }

  get(name: unknown): Entry[1] | null {
    return this.getAll(name)[0] ?? null;
  }

  has(name: unknown): boolean {
    return this.get(name) !== null;
  }

  *entries(): Generator<Entry> {
    for (let i = 0; i < this.#entries.length; i++) yield [...this.#entries[i]];
  }

  *keys(): Generator<string> {
    for (const [name] of this) yield name;
  }

  *values(): Generator<Entry[1]> {
    for (const [, value] of this) yield value;
  }

  forEach(callback: Function, self?: unknown): void {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  [Symbol.iterator](): Generator<Entry> {
    return this.entries();
  }

  [customInspect](depth: number | null, options: object): string {
    const fields = Array.from(new Set(this.keys()), (name) => {
      const values = this.getAll(name);
      return [name, values.length > 1 ? values : values[0]];
    });
    return showAs(this, Object.fromEntries(fields), depth, options);
  }

  [kEncodeBody](): [Blob, string] {
    const boundary = `----formdata-${randomUUID()}`;
    const quote = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
    const parts = this.#entries.flatMap(([name, value]) => {
      const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quote(name)}`;
      if (typeof value === "string") return [`${head}\r\n\r\n${value.replace(/\r?\n|\r/g, "\r\n")}\r\n`];
      const type = value.type || "application/octet-stream";
      return [`${head}; filename=${quote(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value, "\r\n"];
    });
    return [new Blob([...parts, `--${boundary}--\r\n`]), `multipart/form-data; boundary=${boundary}`];
  }
}

defineInterface(FormData);

function addPart(form: FormData, part: Buffer): void {
  const headEnd = part.indexOf("\r\n\r\n");
  const [head, content] = [part.toString("utf8", 0, headEnd), part.subarray(headEnd + 4)];
  const parameter = (key: string): string | undefined =>
    new RegExp(`; *${key}="([^"]*)"`, "i").exec(head)?.[1].replace(/%(22|0D|0A)/g, decodeURIComponent);
  const [name, filename] = [parameter("name"), parameter("filename")];
  if (headEnd < 0 || name === undefined) throw new TypeError("Failed to parse body as FormData.");
  const type = /^content-type: *(.*)/im.exec(head)?.[1] ?? "text/plain";
  form.append(name, filename === undefined ? decodeText(content) : new File([content], filename, { type }));
}

export function parseForm(bytes: Uint8Array, type: string): FormData {
  const form = new FormData();
  if (/^application\/x-www-form-urlencoded/i.test(type)) {
    for (const [name, value] of new URLSearchParams(decodeText(bytes))) form.append(name, value);
    return form;
  }
  const boundary = /^multipart\/form-data.*; *boundary="?([^";]+)/i.exec(type)?.[1];
  if (!boundary)
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  const [body, mark] = [Buffer.concat([Buffer.from("\r\n"), bytes]), `\r\n--${boundary}`];
  for (let start = body.indexOf(mark), end; start >= 0; start = end) {
    start += mark.length;
    if (body.toString("latin1", start, start + 2) === "--") return form;
    if ((end = body.indexOf(mark, start)) >= 0) addPart(form, body.subarray(start, end));
  }
  throw new TypeError("Failed to parse body as FormData.");
}
