// WebAssembly.Table.
import { isReference, TableItem, type TableType, Trap, type ValueType } from "#wasm/describe";
import { trapError } from "./errors.ts";
import { storageOf } from "./functions.ts";
import { toCount, toDescriptor, toLimits, Wrappers } from "./interfaces.ts";
import { fromJavaScript, fromOptional, toJavaScript, toType } from "./values.ts";

/** JavaScript's limit. */
const MAX_SIZE = 10_000_000;

export class TableRecord {
  readonly element: ValueType;
  readonly maximum: number | undefined;
  /** What compiled code reads. */
  readonly storage = storageOf($newValues(1, null), 0);
  size: int = 0;
  #capacity: int = 1;

  constructor({ element, minimum, maximum }: TableType, filler: unknown) {
    this.element = element;
    this.maximum = maximum;
    if (this.grow(minimum, filler) < 0)
      throw new RangeError(`initial table size (${minimum} elements) is larger than implementation limit`);
  }

  get(index: int): unknown {
    return $item($item(this.storage, TableItem.Entries), index);
  }

  set(index: int, value: unknown): void {
    $setItem($item(this.storage, TableItem.Entries), index, value);
  }

  /** Gives the size that it had, or -1. */
  grow(count: int, filler: unknown): int {
    const { size } = this;
    if (size + count > Math.min(this.maximum ?? MAX_SIZE, MAX_SIZE)) return -1;
    if (size + count > this.#capacity) {
      const entries = $newValues((this.#capacity = Math.max(size + count, 2 * size)), null);
      for (let index = 0; index < size; index++) $setItem(entries, index, this.get(index));
      $setItem(this.storage, TableItem.Entries, entries);
    }
    // Compiled code reads the low half of the boxed integer.
    $setItem(this.storage, TableItem.Size, (this.size += count) | 0);
    this.fill(size, filler, count);
    return size;
  }

  #requireRange(start: int, count: int): void {
    if (start + count > this.size) throw trapError(Trap.TableBounds);
  }

  fill(start: int, value: unknown, count: int): void {
    this.#requireRange(start, count);
    for (let index = start; index < start + count; index++) this.set(index, value);
  }

  copy(source: TableRecord, to: int, from: int, count: int): void {
    this.#requireRange(to, count);
    source.#requireRange(from, count);
    if (to <= from) for (let step = 0; step < count; step++) this.set(to + step, source.get(from + step));
    else for (let step = count - 1; step >= 0; step--) this.set(to + step, source.get(from + step));
  }

  initialize(items: readonly unknown[], to: int, from: int, count: int): void {
    this.#requireRange(to, count);
    if (from + count > items.length) throw trapError(Trap.TableBounds);
    for (let step = 0; step < count; step++) this.set(to + step, items[from + step]);
  }
}

function toIndex(table: TableRecord, given: unknown): int {
  const index = toCount(given, "Argument 0");
  if (index >= table.size) throw new RangeError(`invalid address ${index} in table of size ${table.size}`);
  return index;
}

export class Table {
  constructor(descriptor: unknown, value: unknown = undefined) {
    const element = toType(toDescriptor(descriptor, "table").element);
    if (!isReference(element))
      throw new TypeError("Descriptor property 'element' must be a WebAssembly reference type");
    tables.tie(
      this,
      new TableRecord({ element, ...toLimits(descriptor as Indexable, MAX_SIZE) }, fromOptional(element, value)),
    );
  }

  get length(): int {
    return tables.recordOf(this).size;
  }

  grow(count: unknown, value: unknown = undefined): int {
    const table = tables.recordOf(this);
    const before = table.grow(toCount(count, "Argument 0"), fromOptional(table.element, value));
    if (before < 0) throw new RangeError(`WebAssembly.Table.grow(): failed to grow table by ${count}`);
    return before;
  }

  set(index: unknown, ...given: unknown[]): void {
    const table = tables.recordOf(this);
    table.set(toIndex(table, index), (given.length > 0 ? fromJavaScript : fromOptional)(table.element, given[0]));
  }

  get(index: unknown): unknown {
    const table = tables.recordOf(this);
    return toJavaScript(table.element, table.get(toIndex(table, index)));
  }
}

export const tables = new Wrappers<TableRecord>(Table);
