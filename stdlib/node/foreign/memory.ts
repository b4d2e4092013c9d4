// What lies outside the heap: a library's objects, and the places where it leaves results.
import { allocate, type Buffer } from "../buffer/buffer.ts";

export const WORD = 8;
export const INT = 4;

const MIN_LIMIT = 8 * 2 ** 20;
/** A collection that takes longer is put off by this much for each millisecond, so that it stays a small share. */
const BYTES_PER_MILLISECOND = 2 ** 20;

interface Holding {
  readonly owner: Values;
  readonly address: int;
  readonly destroy: (address: int) => unknown;
  readonly size: int;
}

const holdings = new Set<Holding>();
/** Found dead by the last collection. */
let condemned: Holding[] = [];
let heldBytes = 0;
let limit = MIN_LIMIT;

function forget(holding: Holding): Holding {
  holdings.delete(holding);
  heldBytes -= holding.size;
  return holding;
}

/**
 * The collector does not see this memory, so it is asked to run whenever the amount has doubled. What has died is
 * destroyed only the next time, since the code that is running may still hold a pointer that it borrowed from it.
 */
function reclaim(): void {
  limit = Infinity;
  const start = $elapsedNanoseconds();
  $collectGarbage();
  const milliseconds = ($elapsedNanoseconds() - start) / 1e6;
  for (const { destroy, address } of condemned) destroy(address);
  condemned = [...holdings].filter(({ owner }) => $item(owner, 0) === undefined).map(forget);
  limit = Math.max(MIN_LIMIT, 2 * heldBytes, milliseconds * BYTES_PER_MILLISECOND);
}

/**
 * A library's object, which is destroyed by `release`, or else some time after this has become garbage. Pass this itself
 * to a call, and not its address, so that it lives for as long as it is used.
 */
export class Resource {
  /** 0 once it is released. */
  address: int;
  readonly #holding: Holding;

  /** `size` estimates the memory that it holds. */
  constructor(address: int, destroy: (address: int) => unknown, size: int = 1024) {
    if (heldBytes > limit) reclaim();
    this.address = address;
    this.#holding = { owner: $newWeakCell(this), address, destroy, size };
    holdings.add(this.#holding);
    heldBytes += size;
  }

  release(): void {
    if (this.address === 0) return;
    this.address = 0;
    const { destroy, address } = forget(this.#holding);
    destroy(address);
  }

  use<Result>(action: (resource: this) => Result): Result {
    try {
      return action(this);
    } finally {
      this.release();
    }
  }
}

const free = (address: int): void => $freeForeign(address);

export function newMemory(size: int): Resource {
  return new Resource($allocateForeign(size), free, size);
}

export function copyOutside(bytes: Uint8Array): Resource {
  const memory = newMemory(bytes.length);
  $copyToForeign(memory.address, bytes);
  return memory;
}

export function bytesAt(address: int, size: int): Buffer {
  const bytes = allocate(size);
  $copyFromForeign(bytes, address);
  return bytes;
}

export function textAt(address: int): string | undefined {
  return address === 0 ? undefined : $foreignText(address, -1);
}

/** A word whose address is passed to a function that writes a result there. Read it before the next use. */
export class Slot {
  readonly address: int = $allocateForeign(WORD);

  holding(value: int): this {
    $storeForeign(this.address, WORD, value);
    return this;
  }

  get word(): int {
    return $loadForeign(this.address, WORD);
  }

  get int(): int {
    return $loadForeign(this.address, INT) | 0;
  }
}

export const first = new Slot();
export const second = new Slot();
