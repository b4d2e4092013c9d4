// The blobs that `URL.createObjectURL` has named.
import { invalidType } from "../../host/errors.ts";
import { missingArguments } from "../../node/internal/errors.ts";

const blobs = new Map<string, object>();

export function createObjectURL(blob: unknown): string {
  // This goes by the tag, so that a program with URLs need not link the class.
  if (!/^\[object (?:Blob|File)\]$/.test(Object.prototype.toString.call(blob)))
    throw invalidType("obj", "an instance of Blob", blob);
  const id = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => Math.floor(Math.random() * 16).toString(16));
  blobs.set(`blob:nodedata:${id}`, blob as object);
  return `blob:nodedata:${id}`;
}

export function revokeObjectURL(url: unknown): void {
  if (arguments.length === 0) throw missingArguments('"url" argument');
  blobs.delete(`${url}`);
}

export function resolveObjectURL(url: unknown): object | undefined {
  return blobs.get(`${url}`.replace(/[?#].*/s, ""));
}
