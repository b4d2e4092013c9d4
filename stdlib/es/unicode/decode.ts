// Reads the generated tables, which are text so that they cost nothing until they are used.
//
// A number is a run of digits, least significant first; only the last is below FINAL_DIGITS. A set is the
// gaps between its bounds. A map is, for each entry, the gap from the last key, the count of values, and
// how each differs from the last value in its place, with the sign in bit 0. A directory is a series of
// entries of the form " name alias !data".
import { countUpTo, type PointSet } from "./point-set.ts";

const FIRST_DIGIT = 0x23;
const FINAL_DIGITS = 64;
const CONTINUING_DIGITS = 28;

export interface PointMap {
  readonly keys: int[];
  readonly values: int[][];
}

function decodeNumbers(data: string): int[] {
  const numbers: int[] = [];
  let value: int = 0;
  let scale: int = 1;
  for (let i: int = 0; i < data.length; i++) {
    const digit: int = $stringUnit(data, i) - FIRST_DIGIT;
    value += digit * scale;
    scale *= CONTINUING_DIGITS;
    if (digit >= FINAL_DIGITS) continue;
    $append(numbers, value);
    value = 0;
    scale = 1;
  }
  return numbers;
}

export function decodeSet(data: string): PointSet {
  const bounds = decodeNumbers(data);
  for (let i: int = 1; i < bounds.length; i++) bounds[i] += bounds[i - 1];
  return bounds;
}

export function decodeMap(data: string): PointMap {
  const numbers = decodeNumbers(data);
  const map: PointMap = { keys: [], values: [] };
  const previous: int[] = [];
  let key: int = 0;
  for (let at: int = 0; at < numbers.length;) {
    key += numbers[at++];
    const values: int[] = [];
    for (let i: int = 0, count = numbers[at++]; i < count; i++) {
      if (i === previous.length) $append(previous, 0);
      const change = numbers[at++];
      previous[i] += (change >> 1) ^ -(change & 1);
      $append(values, previous[i]);
    }
    $append(map.keys, key);
    $append(map.values, values);
  }
  return map;
}

/** @fast */
export function lookUp(map: PointMap, point: int): readonly int[] | undefined {
  const index: int = countUpTo(map.keys, point) - 1;
  return index >= 0 && map.keys[index] === point ? map.values[index] : undefined;
}

/** The data of each entry that has the name, which is made of word characters. */
export function entriesNamed(directory: string, name: string): string[] {
  const found: string[] = [];
  const label = ` ${name} `;
  for (let at = $indexOfText(directory, label, 0); at >= 0; at = $indexOfText(directory, label, at + 1)) {
    const start: int = $indexOfText(directory, "!", at) + 1;
    $append(found, $substring(directory, start, $indexOfText(directory, " ", start)));
  }
  return found;
}
