// A buffer that grows, written in little-endian order.

export class Bytes {
  length = 0;
  private buffer = new Uint8Array(256);

  get contents(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  byte(value: number): void {
    if (this.length === this.buffer.length) this.grow(1);
    this.buffer[this.length++] = value;
  }

  int16(value: number): void {
    this.byte(value);
    this.byte(value >> 8);
  }

  int32(value: number): void {
    if (this.length + 4 > this.buffer.length) this.grow(4);
    this.setInt32(this.length, value);
    this.length += 4;
  }

  /** Takes any safe integer. */
  int64(value: number): void {
    this.int32(value);
    this.int32(Math.floor(value / 2 ** 32));
  }

  word(bits: bigint): void {
    this.int32(Number(BigInt.asIntN(32, bits)));
    this.int32(Number(BigInt.asIntN(32, bits >> 32n)));
  }

  setInt32(at: number, value: number): void {
    const { buffer } = this;
    buffer[at] = value;
    buffer[at + 1] = value >> 8;
    buffer[at + 2] = value >> 16;
    buffer[at + 3] = value >> 24;
  }

  /** Sets more bits in a 32-bit word. */
  addBits(at: number, bits: number): void {
    for (let index = 0; index < 4; index++) this.buffer[at + index] |= bits >> (8 * index);
  }

  append(bytes: ArrayLike<number>): void {
    if (this.length + bytes.length > this.buffer.length) this.grow(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** The text's code units, in two bytes each or in one. */
  appendUnits(text: string, isWide: boolean): void {
    const size = isWide ? 2 : 1;
    if (this.length + size * text.length > this.buffer.length) this.grow(size * text.length);
    const { buffer, length } = this;
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      buffer[length + size * index] = unit;
      if (isWide) buffer[length + size * index + 1] = unit >> 8;
    }
    this.length += size * text.length;
  }

  /** For a short stretch this is quicker than making a view of it. */
  copyFrom(source: Bytes, from: number, to: number): void {
    if (this.length + to - from > this.buffer.length) this.grow(to - from);
    const [target, bytes] = [this.buffer, source.buffer];
    let at = this.length;
    for (let index = from; index < to; index++) target[at++] = bytes[index];
    this.length = at;
  }

  align(multiple: number, filler = 0): void {
    while (this.length % multiple !== 0) this.byte(filler);
  }

  private grow(extra: number): void {
    const larger = new Uint8Array(Math.max(2 * this.buffer.length, this.length + extra));
    larger.set(this.contents);
    this.buffer = larger;
  }
}

/** LEB128: seven bits a byte, the lowest first, with the top bit set on all but the last. */
export function unsignedVarint(value: number): number[] {
  const bytes: number[] = [];
  for (; value >= 0x80; value = Math.floor(value / 0x80)) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
  return bytes;
}
