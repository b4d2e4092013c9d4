// What the methods of typed arrays and of DataView need to know of a view.
import { Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { MAX_SAFE_INTEGER, toIntegerOrInfinity } from "../operations.ts";

/** In place of a length, for a view that follows the length of a resizable buffer. */
export const TRACKING = -1;

export function isTypedArray(value: unknown): boolean {
  const kind = $kindOf(value);
  return kind >= Kind.Int8Array && kind <= Kind.BigUint64Array;
}

/** A typed array or a DataView. */
export function isView(value: unknown): boolean {
  const kind = $kindOf(value);
  return kind >= Kind.Int8Array && kind <= Kind.DataView;
}

export function holdsBigints(kind: Kind): boolean {
  return kind === Kind.BigInt64Array || kind === Kind.BigUint64Array;
}

export function viewBuffer(view: object): object {
  return $slot<object>(view, 0);
}

export function thisTypedArray(value: unknown): Indexable {
  if (!isTypedArray(value)) throw typeError("this is not a typed array.");
  return value as Indexable;
}

export function outOfBoundsError(method: string): object {
  return typeError(`Cannot perform ${method} on a detached or out-of-bounds ArrayBuffer`);
}

export function startOffsetError(offset: number): object {
  return rangeError(`Start offset ${offset} is outside the bounds of the buffer`);
}

/** ValidateTypedArray, which gives the length. `method` is spelt as in "at". */
export function validLength(value: unknown, method: string): int {
  const view = thisTypedArray(value);
  const length = $viewLength(view);
  if (length === 0 && $isOutOfBounds(view)) throw outOfBoundsError(`%TypedArray%.prototype.${method}`);
  return length;
}

/** The conversion that a store into that kind of view starts with. */
export function toElement(kind: Kind, value: unknown): unknown {
  return holdsBigints(kind) ? $toBigint(value) : +(value as number);
}

export function requireSameContent(kind: Kind, other: Kind): void {
  if (holdsBigints(kind) !== holdsBigints(other))
    throw typeError("Cannot mix BigInt and other types, use explicit conversions");
}

/** ToIndex, with the number after `problem` in the message of its RangeError. */
export function toViewIndex(value: unknown, problem: string): int {
  const index = toIntegerOrInfinity(value);
  if (index < 0 || index > MAX_SAFE_INTEGER) throw rangeError(`${problem} ${index}`);
  return index;
}
