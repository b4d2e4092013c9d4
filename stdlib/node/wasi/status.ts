// A file's status and times, in WASI's forms.
import { typeOfMode } from "./descriptors.ts";
import { fail } from "./errno.ts";
import type { Guest } from "./guest.ts";

export const BIG = { bigint: true };
export type BigStats = Record<string, bigint>;

const STATUS_BYTES = 64;

enum TimeFlag {
  Given = 1,
  Now = 2,
}

export function writeStatus(guest: Guest, address: int, stats: unknown): void {
  const { dev, ino, mode, nlink, size, atimeNs, mtimeNs, ctimeNs } = stats as BigStats;
  const record = guest.cleared(address, STATUS_BYTES);
  const words = [dev, ino, BigInt(typeOfMode(mode)), nlink, size, atimeNs, mtimeNs, ctimeNs];
  words.forEach((word, index) => record.setBigUint64(8 * index, word, true));
}

/** In seconds. The flags have two bits for the time of access, and then two for that of modification. */
export function chooseTimes(stats: unknown, accessed: bigint, modified: bigint, flags: int): [number, number] {
  const choose = (own: int, given: bigint, present: bigint): number => {
    if (own > TimeFlag.Now) fail("EINVAL");
    return own === TimeFlag.Now ? Date.now() / 1000 : Number(own === TimeFlag.Given ? given : present) / 1e9;
  };
  const { atimeNs, mtimeNs } = stats as BigStats;
  return [choose(flags & 3, accessed, atimeNs), choose(flags >> 2, modified, mtimeNs)];
}
