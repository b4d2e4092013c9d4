// The methods of Set that combine it with, or compare it to, anything set-like (ECMA-262, 24.2.4).
import { Kind } from "../../../layout/kinds.ts";
import { rangeError, typeError } from "../error/create.ts";
import { closeIterator, directIterator, EndOfIteration, type IteratorRecord, stepValue } from "../iterator/protocol.ts";
import { isObject, requireKind, toIntegerOrInfinity } from "../operations.ts";
import { createSet } from "./set.ts";
import { everyEntry, sizeOf, Width } from "./table.ts";

interface SetRecord {
  object: object;
  size: number;
  has: unknown;
  keys: unknown;
}

function methodOf(object: Indexable, name: string): unknown {
  const method = object[name];
  if (typeof method !== "function") throw typeError(`string "${name}" is not a function`);
  return method;
}

/** Checks the receiver, then does GetSetRecord. */
function setRecordFor(receiver: unknown, other: unknown, method: string): SetRecord {
  requireKind(receiver, Kind.Set, method);
  if (!isObject(other)) throw typeError(`${method} argument must be an object`);
  const rawSize = +(other.size as number);
  if (rawSize !== rawSize) throw typeError("The .size property is NaN");
  const size = toIntegerOrInfinity(rawSize);
  if (size < 0) throw rangeError(`'${size}' is an invalid size`);
  return { object: other, size, has: methodOf(other, "has"), keys: methodOf(other, "keys") };
}

function otherHas(other: SetRecord, key: unknown): boolean {
  return !!$call1(other.has, other.object, key);
}

function openKeys(other: SetRecord): IteratorRecord {
  const iterator = $call0(other.keys, other.object);
  if (!isObject(iterator)) throw typeError("Result of the keys method is not an object");
  return directIterator(iterator);
}

/** Visits each key until `visit` returns false, and then closes the iterator. */
function everyKey(keys: IteratorRecord, visit: (key: unknown) => boolean): boolean {
  for (;;) {
    const key = stepValue(keys);
    if (key === EndOfIteration) return true;
    if (visit(key)) continue;
    closeIterator(keys.iterator);
    return false;
  }
}

function copyOf(set: unknown): object {
  const copy = createSet();
  $tableCopy(copy, set);
  return copy;
}

export function difference(this: unknown, operand: unknown): object {
  const other = setRecordFor(this, operand, "Set.prototype.difference");
  const result = copyOf(this);
  const remove = (key: unknown): boolean => {
    $tableDelete(result, key);
    return true;
  };
  if (sizeOf(this) <= other.size) everyEntry(result, Width.Set, (key) => !otherHas(other, key) || remove(key));
  else everyKey(openKeys(other), remove);
  return result;
}

export function intersection(this: unknown, operand: unknown): object {
  const other = setRecordFor(this, operand, "Set.prototype.intersection");
  const result = createSet();
  const add = (key: unknown): boolean => {
    $setAdd(result, key);
    return true;
  };
  if (sizeOf(this) <= other.size) everyEntry(this, Width.Set, (key) => !otherHas(other, key) || add(key));
  else everyKey(openKeys(other), (key) => $setFind(this, key) === 0 || add(key));
  return result;
}

export function symmetricDifference(this: unknown, operand: unknown): object {
  const keys = openKeys(setRecordFor(this, operand, "Set.prototype.symmetricDifference"));
  const result = copyOf(this);
  everyKey(keys, (key) => {
    if ($setFind(this, key) === 0) $setAdd(result, key);
    else $tableDelete(result, key);
    return true;
  });
  return result;
}

export function union(this: unknown, operand: unknown): object {
  const keys = openKeys(setRecordFor(this, operand, "Set.prototype.union"));
  const result = copyOf(this);
  everyKey(keys, (key) => {
    $setAdd(result, key);
    return true;
  });
  return result;
}

export function isSubsetOf(this: unknown, operand: unknown): boolean {
  const other = setRecordFor(this, operand, "Set.prototype.isSubsetOf");
  return sizeOf(this) <= other.size && everyEntry(this, Width.Set, (key) => otherHas(other, key));
}

export function isSupersetOf(this: unknown, operand: unknown): boolean {
  const other = setRecordFor(this, operand, "Set.prototype.isSupersetOf");
  return sizeOf(this) >= other.size && everyKey(openKeys(other), (key) => $setFind(this, key) !== 0);
}

export function isDisjointFrom(this: unknown, operand: unknown): boolean {
  const other = setRecordFor(this, operand, "Set.prototype.isDisjointFrom");
  return sizeOf(this) <= other.size
    ? everyEntry(this, Width.Set, (key) => !otherHas(other, key))
    : everyKey(openKeys(other), (key) => $setFind(this, key) === 0);
}
