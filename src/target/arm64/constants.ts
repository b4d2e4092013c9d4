// Constants, in the forms that instructions can hold them.
import { type Assembler, WIDE } from "./assembler.ts";
import type { Reg } from "./registers.ts";

const [SET_INVERTED, SET, INSERT] = [0x12800000, 0x52800000, 0x72800000];

/** Sets 16 bits at a time. The first instruction fills the rest with zeros or with ones, whichever saves more. */
export function loadConstant(asm: Assembler, to: Reg, low: number, high: number): void {
  const parts = [low & 0xffff, low >>> 16, high & 0xffff, high >>> 16];
  const count = (value: number): number => parts.filter((part) => part === value).length;
  const filler = count(0xffff) > count(0) ? 0xffff : 0;
  const first = Math.max(
    0,
    parts.findIndex((part) => part !== filler),
  );
  asm.emit(WIDE | (filler ? SET_INVERTED : SET) | (first << 21) | ((parts[first] ^ filler) << 5), to);
  for (let index = first + 1; index < parts.length; index++)
    if (parts[index] !== filler) asm.emit(WIDE | INSERT | (index << 21) | (parts[index] << 5), to);
}

/** The field for a sum or a difference, if the value is twelve bits, perhaps shifted by twelve. */
export function arithmeticField(value: number): number | undefined {
  if (value >= 0 && value < 0x1000) return value << 10;
  return value > 0 && value < 0x1000000 && value % 0x1000 === 0 ? (1 << 22) | (value >> 2) : undefined;
}

/** The field for a logical operation, if the value's ones are one run, which may wrap round. */
export function maskField(value: number, isWide: boolean): number | undefined {
  const size = isWide ? 64 : 32;
  // A negative value is described by its run of zeros.
  const run = value < 0 ? ~value : value;
  const start = 31 - Math.clz32(run & -run);
  const length = 32 - Math.clz32(run) - start;
  if (run === 0 || run >> start !== 2 ** length - 1) return undefined;
  const [lowest, ones] = value < 0 ? [start + length, size - length] : [start, length];
  return (isWide ? 1 << 22 : 0) | (((size - lowest) % size) << 16) | ((ones - 1) << 10);
}
