/** A buffer that grows as little-endian numbers are added to it. */
export class Bytes {
  length = 0;
  private capacity = 1024;
  protected view = new DataView(new ArrayBuffer(this.capacity));

  byte(value: number): void {
    if (this.length + 1 > this.capacity) this.grow();
    this.view.setUint8(this.length++, value);
  }

  int16(value: number): void {
    this.byte(value);
    this.byte(value >> 8);
  }

  int32(value: number): void {
    if (this.length + 4 > this.capacity) this.grow();
    this.view.setInt32(this.length, value, true);
    this.length += 4;
  }

  /** A small number, or the two halves of any. */
  int64(low: number, high = low < 0 ? -1 : 0): void {
    this.int32(low);
    this.int32(high);
  }

  append(bytes: Uint8Array): void {
    while (this.length + bytes.length > this.capacity) this.grow();
    new Uint8Array(this.view.buffer).set(bytes, this.length);
    this.length += bytes.length;
  }

  align(multiple: number, filler = 0): void {
    while (this.length % multiple !== 0) this.byte(filler);
  }

  get contents(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.length);
  }

  private grow(): void {
    const larger = new Uint8Array((this.capacity *= 2));
    larger.set(this.contents);
    this.view = new DataView(larger.buffer);
  }
}
