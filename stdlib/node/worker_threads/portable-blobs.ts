// A Blob or a File on its way to another thread.
import { Blob, bytesOfBlob, File } from "../../web/fetch/blob.ts";

type Packed = [bytes: Uint8Array, type: string, name?: string, lastModified?: number];

export function pack(object: object): Packed | undefined {
  if (object instanceof File) return [bytesOfBlob(object), object.type, object.name, object.lastModified];
  return object instanceof Blob ? [bytesOfBlob(object), object.type] : undefined;
}

export function unpack([bytes, type, name, lastModified]: Packed): object {
  return name === undefined ? new Blob([bytes], { type }) : new File([bytes], name, { type, lastModified });
}
