// Iterator.concat, Iterator.zip and Iterator.zipKeyed.
import { describe, typeError } from "../error/create.ts";
import { isEnumerable } from "../object/descriptor.ts";
import { isObject, requireObject } from "../operations.ts";
import { createHelper } from "./helper.ts";
import {
  closeAll,
  closeAllQuietly,
  closeIterator,
  EndOfIteration,
  flattenableIterator,
  getIterator,
  iteratorFromMethod,
  type IteratorRecord,
  requireIteratorMethod,
  skipValue,
  stepValue,
} from "./protocol.ts";

export function concat(...iterables: unknown[]): object {
  const methods: Callable[] = [];
  for (let i: int = 0; i < iterables.length; i++)
    $append(methods, requireIteratorMethod(requireObject(iterables[i], "Iterator.concat")));
  let opened: int = 0;
  let current: IteratorRecord | undefined;
  const advance = (): unknown => {
    for (;;) {
      const value = current === undefined ? EndOfIteration : stepValue(current);
      if (value !== EndOfIteration || opened === iterables.length) return value;
      current = iteratorFromMethod(iterables[opened], methods[opened++]);
    }
  };
  return createHelper(advance, () => closeAll([current]));
}

interface Zip {
  readonly mode: "shortest" | "longest" | "strict";
  readonly paddingOption: Indexable | undefined;
  /** An iterator's place is emptied once it has ended or thrown, so that it is not closed. */
  readonly open: (IteratorRecord | undefined)[];
  readonly padding: unknown[];
}

function createZip(options: unknown): Zip {
  if (options !== undefined && !isObject(options)) throw typeError("The options must be an object");
  const given = options?.mode;
  const mode = given === undefined ? "shortest" : given;
  if (mode !== "shortest" && mode !== "longest" && mode !== "strict")
    throw typeError(`${describe(mode)} is not "shortest", "longest" or "strict"`);
  const paddingOption = mode === "longest" ? options!.padding : undefined;
  if (paddingOption !== undefined && !isObject(paddingOption)) throw typeError("The padding must be an object");
  return { mode, paddingOption, open: [], padding: [] };
}

function closeAllOnThrow<T>({ open }: Zip, action: () => T): T {
  try {
    return action();
  } catch (error) {
    closeAllQuietly(open);
    throw error;
  }
}

function stepAt<T>({ open }: Zip, index: int, step: (record: IteratorRecord) => T, end: T): T {
  const record = open[index];
  if (record === undefined) return end;
  open[index] = undefined;
  const result = step(record);
  if (result !== end) open[index] = record;
  return result;
}

/** In strict mode, the iterator at `index` has ended: all the others must end in the same round. */
function requireAllEnded(zip: Zip, index: int): void {
  let differs = index > 0;
  for (let i: int = 1; !differs && i < zip.open.length; i++) differs = stepAt(zip, i, skipValue, false);
  if (differs) throw typeError("The iterators have different lengths");
}

/** Undefined at the end. */
function nextRow(zip: Zip): unknown[] | undefined {
  const row: unknown[] = [];
  let hasValue = false;
  for (let i: int = 0; i < zip.open.length; i++) {
    const value = stepAt(zip, i, stepValue, EndOfIteration);
    if (value !== EndOfIteration) {
      hasValue = true;
    } else if (zip.mode !== "longest") {
      if (zip.mode === "strict") requireAllEnded(zip, i);
      return undefined;
    }
    $append(row, value !== EndOfIteration ? value : i < zip.padding.length ? zip.padding[i] : undefined);
  }
  return hasValue ? row : undefined;
}

function zipHelper(zip: Zip, finish: (row: unknown[]) => unknown): object {
  const advance = (): unknown => {
    const row = closeAllOnThrow(zip, () => nextRow(zip));
    if (row !== undefined) return finish(row);
    closeAll(zip.open);
    return EndOfIteration;
  };
  return createHelper(advance, () => closeAll(zip.open));
}

function readPadding({ paddingOption, open, padding }: Zip): void {
  if (paddingOption === undefined) return;
  const source = getIterator(paddingOption);
  while (padding.length < open.length) {
    const value = stepValue(source);
    if (value === EndOfIteration) return;
    $append(padding, value);
  }
  closeIterator(source.iterator);
}

/** @name zip */
function zipIterables(iterables: unknown, options?: unknown): object {
  requireObject(iterables, "Iterator.zip");
  const zip = createZip(options);
  closeAllOnThrow(zip, () => {
    const source = getIterator(iterables);
    for (let value = stepValue(source); value !== EndOfIteration; value = stepValue(source)) {
      // The outer iterator is the last to be closed, and only if the fault is not its own.
      $spliceElements(zip.open, 0, 0, [source]);
      $append(zip.open, flattenableIterator(value, "Iterator.zip"));
      $shiftElement(zip.open);
    }
    readPadding(zip);
  });
  return zipHelper(zip, (row) => row);
}

export { zipIterables as zip };

export function zipKeyed(iterables: unknown, options?: unknown): object {
  const object = requireObject(iterables, "Iterator.zipKeyed");
  const zip = createZip(options);
  const keys: PropertyKey[] = [];
  closeAllOnThrow(zip, () => {
    const allKeys = $ownKeys(object);
    for (let i: int = 0; i < allKeys.length; i++) {
      const value = isEnumerable(object, allKeys[i]) ? object[allKeys[i]] : undefined;
      if (value === undefined) continue;
      $append(keys, allKeys[i]);
      $append(zip.open, flattenableIterator(value, "Iterator.zipKeyed"));
    }
    const { paddingOption } = zip;
    for (let i: int = 0; paddingOption !== undefined && i < keys.length; i++)
      $append(zip.padding, paddingOption[keys[i]]);
  });
  return zipHelper(zip, (row) => {
    const result = $createObject(null);
    for (let i: int = 0; i < keys.length; i++) $defineElement(result, keys[i], row[i]);
    return result;
  });
}
