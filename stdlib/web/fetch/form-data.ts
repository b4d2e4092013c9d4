// FormData (XMLHttpRequest Standard, 4).
import { customInspect } from "../../host/inspect/inspect.ts";
import { defineInterface, requireArguments, showAs } from "../interface.ts";
import { parseForm as parsePairs, toScalars } from "../url/percent.ts";
import { Blob, File } from "./blob.ts";
import { kEncodeBody } from "./body.ts";
import type { MimeType } from "./mime-type.ts";
import { decodeMultipart, encodeMultipart, type Entry } from "./multipart.ts";

function toEntry(method: string, args: unknown[]): Entry {
  requireArguments(method, args.length, 2);
  const [name, value, filename] = [toScalars(args[0]), args[1], args[2]];
  if (!(value instanceof Blob)) {
    if (args.length > 2) throw new TypeError(`${method}: Expected value to be an instance of Blob.`);
    return [name, toScalars(value)];
  }
  const file = value instanceof File ? value : undefined;
  if (file && filename === undefined) return [name, file];
  const options = { type: value.type, lastModified: file?.lastModified };
  return [name, new File([value], filename === undefined ? "blob" : `${filename}`, options)];
}

function toName(method: string, args: unknown[]): string {
  requireArguments(method, args.length, 1);
  return toScalars(args[0]);
}

export class FormData {
  #entries: Entry[] = [];

  constructor(form: unknown = undefined) {
    if (form !== undefined)
      throw new TypeError("FormData constructor: Argument 1 could not be converted to: undefined.");
  }

  append(...args: [name: unknown, value: unknown, filename?: unknown]): void {
    this.#entries.push(toEntry("FormData.append", args));
  }

  set(...args: [name: unknown, value: unknown, filename?: unknown]): void {
    const entry = toEntry("FormData.set", args);
    const index = this.#entries.findIndex(([key]) => key === entry[0]);
    this.#entries = this.#entries.filter(([key]) => key !== entry[0]);
    this.#entries.splice(index < 0 ? Infinity : index, 0, entry);
  }

  delete(...args: [name: unknown]): void {
    const name = toName("FormData.delete", args);
    this.#entries = this.#entries.filter(([key]) => key !== name);
  }

  getAll(...args: [name: unknown]): Entry[1][] {
    const name = toName("FormData.getAll", args);
    return this.#entries.filter(([key]) => key === name).map(([, value]) => value);
  }

  get(...args: [name: unknown]): Entry[1] | null {
    const name = toName("FormData.get", args);
    return this.#entries.find(([key]) => key === name)?.[1] ?? null;
  }

  has(...args: [name: unknown]): boolean {
    const name = toName("FormData.has", args);
    return this.#entries.some(([key]) => key === name);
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
    return encodeMultipart(this.#entries);
  }
}

defineInterface(FormData);

function entriesOf(bytes: Uint8Array, type: MimeType | undefined): Entry[] {
  if (type?.essence === "multipart/form-data") return decodeMultipart(bytes, type.parameters.get("boundary"));
  if (type?.essence === "application/x-www-form-urlencoded")
    return parsePairs($decodeUtf8(bytes, 0, $viewLength(bytes)).replace(/^\?/, ""));
  throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
}

export function parseForm(bytes: Uint8Array, type: MimeType | undefined): FormData {
  const form = new FormData();
  for (const [name, value] of entriesOf(bytes, type)) form.append(name, value);
  return form;
}
