// WebAssembly.Memory.
import { type Limits, MAX_PAGES, PAGE_BYTES, Trap } from "#wasm/describe";
import { notImplemented } from "../../host/errors.ts";
import { markAsUntransferable } from "../cloneable.ts";
import { trapError } from "./errors.ts";
import { toCount, toDescriptor, toLimits, Wrappers } from "./interfaces.ts";

export class MemoryRecord {
  readonly owner: ArrayBuffer;
  readonly maximum: number | undefined;
  size = 0;
  #buffer: ArrayBuffer | undefined;

  constructor({ minimum, maximum }: Limits) {
    this.maximum = maximum;
    this.owner = $newWasmMemory()!;
    if (!this.owner || this.grow(minimum) < 0) throw new RangeError("WebAssembly.Memory(): could not allocate memory");
  }

  get buffer(): ArrayBuffer {
    if (this.#buffer === undefined || this.#buffer.detached)
      markAsUntransferable((this.#buffer = $viewWasmMemory(this.owner)));
    return this.#buffer;
  }

  /** Gives the pages that it had, or -1. */
  grow(pages: number): number {
    const { size } = this;
    if (size + pages > (this.maximum ?? MAX_PAGES) || !$growWasmMemory(this.owner, pages * PAGE_BYTES)) return -1;
    // With its length unchanged, a transfer copies nothing.
    if (this.#buffer && !this.#buffer.detached) $transferBuffer(this.#buffer, size * PAGE_BYTES, -1);
    this.size += pages;
    return size;
  }

  initialize(bytes: Uint8Array, to: number, from: number, count: number): void {
    if (to + count > this.size * PAGE_BYTES || from + count > bytes.length) throw trapError(Trap.MemoryBounds);
    $copyBytes(this.owner, to, bytes.buffer, bytes.byteOffset + from, count);
  }
}

export class Memory {
  constructor(descriptor: unknown) {
    const limits = toLimits(toDescriptor(descriptor, "memory"), MAX_PAGES);
    if ((limits.maximum ?? 0) > MAX_PAGES)
      throw new RangeError(`Property 'maximum' is above the upper bound ${MAX_PAGES}`);
    if ((descriptor as Indexable).shared) throw notImplemented("A shared WebAssembly.Memory");
    memories.tie(this, new MemoryRecord(limits));
  }

  grow(pages: unknown): number {
    const before = memories.recordOf(this).grow(toCount(pages, "Argument 0"));
    if (before < 0) throw new RangeError("WebAssembly.Memory.grow(): Maximum memory size exceeded");
    return before;
  }

  get buffer(): ArrayBuffer {
    return memories.recordOf(this).buffer;
  }
}

export const memories = new Wrappers<MemoryRecord>(Memory);
