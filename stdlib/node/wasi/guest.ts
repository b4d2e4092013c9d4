// The memory of the module that makes the calls. An address beyond it throws a RangeError.
import type { MemoryRecord } from "../../web/wasm/memory.ts";

/** It gets an i32 as an unsigned number and an i64 as a BigInt. It fails by throwing. */
export type SystemCall = (...args: never[]) => void;
export type SystemCalls = Record<string, SystemCall>;

const IO_VECTOR_BYTES = 8;

export class Guest {
  memory: MemoryRecord | undefined;

  bytes(address: int, length: int): Uint8Array {
    return new Uint8Array(this.memory!.buffer, address, length);
  }

  view(address: int, length: int): DataView {
    return new DataView(this.memory!.buffer, address, length);
  }

  /** A view of a record that is about to be filled in. */
  cleared(address: int, length: int): DataView {
    this.bytes(address, length).fill(0);
    return this.view(address, length);
  }

  text(address: int, length: int): string {
    return $decodeUtf8(this.bytes(address, length), 0, length);
  }

  set32(address: int, value: number): void {
    this.view(address, 4).setUint32(0, value, true);
  }

  set64(address: int, value: bigint | number): void {
    this.view(address, 8).setBigUint64(0, BigInt(value), true);
  }

  vectors(address: int, count: int): Uint8Array[] {
    const list = this.view(address, IO_VECTOR_BYTES * count);
    const wordAt = (index: int, offset: int): int => list.getUint32(IO_VECTOR_BYTES * index + offset, true);
    return Array.from({ length: count }, (_, index) => this.bytes(wordAt(index, 0), wordAt(index, 4)));
  }
}
