// What the base64 and hex methods of Uint8Array share (ECMA-262, 23.3).
import { Kind } from "../../../layout/kinds.ts";
import { typeError } from "../error/create.ts";
import { requireKind } from "../operations.ts";
import { Uint8ArrayPrototype } from "./constructors.ts";

export type Bytes = Record<int, int>;

/** How many characters a decoder has consumed, and how many bytes it has made of them. */
export interface Progress {
  read: int;
  written: int;
}

export function thisBytes(value: unknown, method: string): Bytes {
  requireKind(value, Kind.Uint8Array, method);
  return value as Bytes;
}

export function newBytes(length: int): Bytes {
  return $newTypedArray(Kind.Uint8Array, Uint8ArrayPrototype, length) as Bytes;
}

export function requireText(value: unknown): asserts value is string {
  if (typeof value !== "string") throw typeError("input argument must be a string");
}
