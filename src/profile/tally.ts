// The raw record of a run, as runtime/profile/record.c lays it out.

export const RECORD_VARIABLE = "INGOT_RECORD";

/** What a probe can see besides the bits of `Type`. */
export enum Saw {
  ManyOrigins = 1 << 16,
  UnusualArray = 1 << 17,
  OutOfBounds = 1 << 18,
  Table = 1 << 19,
}

const ORIGIN_SLOTS = 1 << 16;
const ORIGIN_BYTES = 32;
const PROBE_BYTES = 32;
const PROBES_START = ORIGIN_SLOTS * ORIGIN_BYTES;

export interface OriginTally {
  readonly seen: number;
  readonly mostKeys: number;
  readonly usualKeys: number;
}

export class Tally {
  /** By number. Functions, built-ins and typed arrays have none. */
  readonly origins = new Map<number, OriginTally>();

  static size(probeCount: number, cellCount: number): number {
    return PROBES_START + probeCount * PROBE_BYTES + cellCount * 4;
  }

  constructor(
    private readonly bytes: Buffer,
    private readonly probeCount: number,
  ) {
    for (let at = 0; at < PROBES_START; at += ORIGIN_BYTES) {
      const number = bytes.readUInt32LE(at);
      if (number === 0) continue;
      const usualKeys = Math.round(this.counter(at + 24) / (this.counter(at + 16) || 1));
      this.origins.set(number, { seen: bytes.readUInt32LE(at + 4), mostKeys: bytes.readUInt16LE(at + 14), usualKeys });
    }
  }

  private counter(at: number): number {
    return Number(this.bytes.readBigUInt64LE(at));
  }

  seen(probe: number): number {
    return this.bytes.readUInt32LE(PROBES_START + probe * PROBE_BYTES);
  }

  originsSeen(probe: number): number[] {
    const numbers: number[] = [];
    for (let offset = 4; offset < PROBE_BYTES; offset += 4)
      numbers.push(this.bytes.readUInt32LE(PROBES_START + probe * PROBE_BYTES + offset));
    return numbers.filter((number) => number !== 0);
  }

  counts(probe: number): [whenTrue: number, whenFalse: number] {
    const at = PROBES_START + probe * PROBE_BYTES;
    return [this.counter(at), this.counter(at + 8)];
  }

  addressOfCell(index: number): number {
    return this.bytes.readUInt32LE(Tally.size(this.probeCount, index));
  }
}
