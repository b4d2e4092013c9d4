// The methods of Iterator.prototype that consume their receiver.
import { typeError } from "../error/create.ts";
import { MAX_SAFE_INTEGER } from "../operations.ts";
import { iteratorForCallback, requireInteger, thisIterator } from "./arguments.ts";
import { closeOnThrow, directIterator, EndOfIteration, remainingValues, stepValue, visitValues } from "./protocol.ts";

export function reduce(this: unknown, reducer: Callable, initial?: unknown): unknown {
  const source = iteratorForCallback(this, reducer, "reduce");
  const skipped: int = $argumentCount() < 2 ? 1 : 0;
  let total = skipped === 1 ? stepValue(source) : initial;
  if (total === EndOfIteration) throw typeError("Reduce of a done iterator with no initial value");
  visitValues(source, (value, index) => {
    total = reducer(total, value, index + skipped);
  });
  return total;
}

export function toArray(this: unknown): unknown[] {
  return remainingValues(directIterator(thisIterator(this, "toArray")));
}

export function forEach(this: unknown, callback: Callable): void {
  visitValues(iteratorForCallback(this, callback, "forEach"), (value, index) => {
    callback(value, index);
  });
}

export function some(this: unknown, predicate: Callable): boolean {
  return visitValues(iteratorForCallback(this, predicate, "some"), (value, index) => !!predicate(value, index));
}

export function every(this: unknown, predicate: Callable): boolean {
  return !visitValues(iteratorForCallback(this, predicate, "every"), (value, index) => !predicate(value, index));
}

export function find(this: unknown, predicate: Callable): unknown {
  let last: unknown;
  const found = visitValues(iteratorForCallback(this, predicate, "find"), (value, index) => {
    last = value;
    return !!predicate(value, index);
  });
  return found ? last : undefined;
}

function toSkipCount(value: unknown): number {
  return value === undefined ? 0 : requireInteger(value, 0, MAX_SAFE_INTEGER, true);
}

export function includes(this: unknown, wanted: unknown, skipCount?: unknown): boolean {
  const iterator = thisIterator(this, "includes");
  const skipped = closeOnThrow(iterator, toSkipCount, skipCount);
  return visitValues(
    directIterator(iterator),
    (value, index) => index >= skipped && (value === wanted || $sameValue(value, wanted)),
  );
}
