// Reads the numbers, names and types that the binary form is made of.
import { INVALID_MODULE, ValueType } from "./module.ts";

const PLAIN_TYPES = new Set([ValueType.I32, ValueType.I64, ValueType.F32, ValueType.F64, ValueType.V128]);
const HEAP_TYPES = new Set([ValueType.FuncRef, ValueType.ExternRef, ValueType.ExnRef]);
const NULLABLE_REFERENCE = 0x63;
/** The codes from here to the plain types' are those of references. */
const FIRST_REFERENCE_CODE = NULLABLE_REFERENCE;

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at: number,
    readonly end: number,
  ) {}

  fail(problem: string): never {
    throw Object.assign(new Error(`${problem} @+${this.at}`), { name: INVALID_MODULE });
  }

  require(holds: boolean, problem: string): void {
    if (!holds) this.fail(problem);
  }

  refuse(feature: string): never {
    return this.fail(`ingot does not implement ${feature}`);
  }

  /** The item that an index names. */
  pick<Item>(items: readonly Item[], index: number, what: string): Item {
    return index < items.length ? items[index] : this.fail(`unknown ${what} ${index}`);
  }

  peek(): number {
    return this.at < this.end ? this.bytes[this.at] : this.fail("unexpected end");
  }

  byte(): number {
    const byte = this.peek();
    this.at++;
    return byte;
  }

  take(count: number): Uint8Array {
    this.require(count <= this.end - this.at, "length out of bounds");
    return this.bytes.subarray(this.at, (this.at += count));
  }

  /** A LEB128 number of at most 33 bits. */
  private small(bits: number, isSigned: boolean): number {
    let value = 0;
    for (let shift = 0, scale = 1; ; shift += 7, scale *= 128) {
      this.require(shift < bits, "integer representation too long");
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte & 0x80) continue;
      if (isSigned && byte & 0x40) value -= scale * 128;
      if (shift + 7 <= bits) return value;
      const limit = 2 ** (isSigned ? bits - 1 : bits);
      return value >= -limit && value < limit ? value : this.fail("integer too large");
    }
  }

  unsigned(): number {
    return this.peek() < 0x80 ? this.bytes[this.at++] : this.small(32, false);
  }

  signed(bits = 32): number {
    return this.small(bits, true);
  }

  signed64(): bigint {
    let value = 0n;
    for (let shift = 0; ; shift += 7) {
      this.require(shift < 64, "integer representation too long");
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << BigInt(shift);
      if (byte & 0x80) continue;
      value = BigInt.asIntN(shift + 7, value);
      return BigInt.asIntN(64, value) === value ? value : this.fail("integer too large");
    }
  }

  list<Item>(read: () => Item): Item[] {
    const count = this.unsigned();
    this.require(count <= this.end - this.at, "length out of bounds");
    const items: Item[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  name(): string {
    let escaped = "";
    for (const byte of this.take(this.unsigned())) escaped += `%${byte < 16 ? "0" : ""}${byte.toString(16)}`;
    try {
      return decodeURIComponent(escaped);
    } catch {
      return this.fail("malformed UTF-8 encoding");
    }
  }

  heapType(): ValueType {
    const code = this.byte();
    return HEAP_TYPES.has(code) ? code : this.refuse("typed references or garbage collection");
  }

  referenceType(): ValueType {
    const code = this.peek();
    this.require(code >= FIRST_REFERENCE_CODE && code < ValueType.V128, "malformed type");
    if (code === NULLABLE_REFERENCE) this.at++;
    return this.heapType();
  }

  valueType(): ValueType {
    return PLAIN_TYPES.has(this.peek()) ? this.byte() : this.referenceType();
  }
}
