// Array.from, Array.fromAsync and Array.of.
import { iteratorFromMethod, iteratorMethodOf, remainingValues, visitValues } from "../iterator/protocol.ts";
import { getMethod, lengthOfArrayLike, requireCallable, toObject } from "../operations.ts";
import { symbolAsyncIterator, symbolIterator } from "../symbol/well-known.ts";
import { ArrayConstructor } from "./array.ts";
import { constructArray, copyWithoutHoles, createList } from "./create.ts";

type Mapper = Callable | undefined;

function fromIterable(constructor: unknown, items: unknown, method: Callable, mapper: Mapper, self: unknown): object {
  if (constructor === ArrayConstructor && mapper === undefined)
    return remainingValues(iteratorFromMethod(items, method));
  const result = constructArray(constructor);
  const isOwn = constructor === ArrayConstructor;
  let length: int = 0;
  visitValues(iteratorFromMethod(items, method), (value) => {
    const mapped = mapper === undefined ? value : $call2(mapper, self, value, length);
    if (isOwn) $append(result as unknown as unknown[], mapped);
    else $defineElement(result, length, mapped);
    length++;
  });
  if (!isOwn) result.length = length;
  return result;
}

function constructFromArrayLike(constructor: unknown, object: Indexable, mapper: Mapper, self: unknown): object {
  const length = lengthOfArrayLike(object);
  const result = constructArray(constructor, length);
  for (let k: int = 0; k < length; k++)
    $defineElement(result, k, mapper === undefined ? object[k] : $call2(mapper, self, object[k], k));
  result.length = length;
  return result;
}

function fromPlainArray(items: unknown[], mapper: Mapper, self: unknown): unknown[] {
  if (mapper === undefined) return copyWithoutHoles(items as unknown as Indexable, items.length);
  const result = createList(items.length);
  for (let k: int = 0; k < items.length; k++) $append(result, $call2(mapper, self, items[k], k));
  return result;
}

/** @fast */
export function from(this: unknown, items: unknown, mapper?: unknown, self?: unknown): object {
  if (mapper !== undefined) requireCallable(mapper);
  if (this === ArrayConstructor && $isPlainArray(items) && $iteratesPlainly(items))
    return fromPlainArray(items, mapper, self);
  const method = iteratorMethodOf(items);
  if (method !== undefined) return fromIterable(this, items, method, mapper, self);
  const object = toObject(items);
  if (this !== ArrayConstructor) return constructFromArrayLike(this, object, mapper, self);
  const length = lengthOfArrayLike(object);
  const result = createList(length);
  for (let k: int = 0; k < length; k++) {
    const value = $lacksElements(object) ? undefined : object[k];
    $append(result, mapper === undefined ? value : $call2(mapper, self, value, k));
  }
  return result;
}

/** Stands in for `items` in a `for await`, with the method that has been read from it already. */
function asyncIterableOf(items: unknown): AsyncIterable<unknown> | undefined {
  const asyncMethod = getMethod(items, symbolAsyncIterator);
  const method = asyncMethod ?? getMethod(items, symbolIterator);
  if (method === undefined) return undefined;
  const iterable = $createObject(null) as Indexable;
  iterable[asyncMethod === undefined ? symbolIterator : symbolAsyncIterator] = () => $call0(method, items);
  return iterable as unknown as AsyncIterable<unknown>;
}

async function collectAsync(constructor: unknown, items: unknown, mapper: unknown, self: unknown): Promise<object> {
  if (mapper !== undefined) requireCallable(mapper);
  const iterable = asyncIterableOf(items);
  const object = iterable === undefined ? toObject(items) : undefined;
  const length = object === undefined ? undefined : lengthOfArrayLike(object);
  const result = constructArray(constructor, length);
  let k: int = 0;
  if (iterable !== undefined) {
    for await (const value of iterable) {
      $defineElement(result, k, mapper === undefined ? value : await $call2(mapper, self, value, k));
      k++;
    }
  } else {
    for (; k < length!; k++) {
      const value = await object![k];
      $defineElement(result, k, mapper === undefined ? value : await $call2(mapper, self, value, k));
    }
  }
  result.length = k;
  return result;
}

export function fromAsync(this: unknown, items: unknown, mapper?: unknown, self?: unknown): object {
  return collectAsync(this, items, mapper, self);
}

export function of(this: unknown, ...items: unknown[]): object {
  if (this !== ArrayConstructor) return constructFromArrayLike(this, toObject(items), undefined, undefined);
  const result: unknown[] = [];
  $spliceElements(result, 0, 0, items);
  return result;
}
