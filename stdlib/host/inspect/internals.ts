// What `inspect` reads from the internal slots of other built-ins.
import { Kind } from "../../../layout/kinds.ts";
import { isMappedArguments } from "../../es/arguments.ts";
import { formatIso } from "../../es/date/format.ts";
import { regExpFlags, regExpSource } from "../../es/regexp/instance.ts";
import { bufferByteLength, isDetached } from "../../es/typed-array/buffer.ts";
import { Uint8ArrayPrototype } from "../../es/typed-array/constructors.ts";

export function isArguments(value: object): boolean {
  return $kindOf(value) === Kind.Arguments || isMappedArguments(value);
}

/** Undefined if the buffer is detached. */
export function bytesOf(buffer: object): ArrayLike<int> | undefined {
  if (isDetached(buffer)) return undefined;
  return $newView(Kind.Uint8Array, Uint8ArrayPrototype, buffer, 0, bufferByteLength(buffer)) as unknown as Uint8Array;
}

export function regExpText(regExp: Indexable): string {
  return `/${regExpSource(regExp)}/${regExpFlags(regExp)}`;
}

export function dateText(date: Indexable): string {
  const time = $slot<number>(date, 0);
  return time === time ? formatIso(time) : "Invalid Date";
}
