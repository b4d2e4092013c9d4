// The text of a profile. docs/profiles.md describes it.
//
// Every later release must read what this one writes. So nothing here names a part of the IR, and a new
// kind of line, point or field needs no new version: readers skip what they do not know.
import { createHash } from "node:crypto";

const MAGIC = "ingot-profile";
const VERSION = 1;

export interface FunctionEntry {
  readonly file: string;
  readonly name: string;
  readonly hash: string;
  /** Magnitudes, as `magnitudeOf` gives them. */
  readonly calls: number;
  readonly work: number;
  /** By point: what was seen there. */
  readonly points: Map<string, string>;
}

export interface OriginEntry {
  readonly kind: string;
  readonly fields: readonly (string | number)[];
}

/** Entries are referred to by their place in their list, from 1. */
export interface ProfileData {
  readonly functions: readonly FunctionEntry[];
  readonly origins: readonly OriginEntry[];
}

/** The message completes "The profile …". */
export class UnreadableProfile extends Error {}

/** Counts are kept to the nearest power of two, so that two runs of one workload write the same file. */
export function magnitudeOf(count: number): number {
  return count === 0 ? 0 : Math.round(Math.log2(count)) + 1;
}

export function countOf(magnitude: number): number {
  return magnitude === 0 ? 0 : 2 ** (Math.min(magnitude, 64) - 1);
}

export function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

function printLine(kind: string, ...fields: readonly (string | number)[]): string {
  return [kind, ...fields.map((field) => JSON.stringify(field))].join(" ");
}

export function printProfile({ functions, origins }: ProfileData): string {
  const lines = [printLine(MAGIC, VERSION)];
  for (const { kind, fields } of origins) lines.push(printLine(`origin ${kind}`, ...fields));
  functions.forEach(({ file, name, hash, calls, work, points }, index) => {
    if (file !== functions[index - 1]?.file) lines.push(printLine("file", file));
    lines.push(printLine("function", name, hash, calls, work));
    if (points.size > 0) lines.push(`seen ${Array.from(points, ([point, seen]) => `${point}=${seen}`).join(" ")}`);
  });
  return `${lines.join("\n")}\n${printLine("end", shortHash(lines.join("\n")))}\n`;
}

function damaged(): UnreadableProfile {
  return new UnreadableProfile("is damaged");
}

/** A bare word is a string too. */
function readFields(line: string): (string | number)[] {
  return Array.from(line.matchAll(/"(?:[^"\\]|\\.)*"|\S+/g), ([field]) => {
    try {
      return /^["\d]/.test(field) ? (JSON.parse(field) as string | number) : field;
    } catch {
      throw damaged();
    }
  });
}

/** The lines between the first and the last. Version control may have changed how they end. */
function checkedLines(text: string): string[] {
  const lines = text.trim().split(/\r?\n/);
  const version = new RegExp(`^${MAGIC} (\\d+)$`).exec(lines[0])?.[1];
  if (version === undefined) throw new UnreadableProfile("was not written by ingot profile");
  if (Number(version) > VERSION) throw new UnreadableProfile(`has format ${version}, which needs a later ingot`);
  if (lines.pop() !== printLine("end", shortHash(lines.join("\n")))) throw damaged();
  return lines.slice(1);
}

export function parseProfile(text: string): ProfileData {
  const functions: FunctionEntry[] = [];
  const origins: OriginEntry[] = [];
  let file = "";
  for (const line of checkedLines(text)) {
    if (line.startsWith("seen ")) {
      for (const [, point, seen] of line.matchAll(/ ([^ =]+)=(\S*)/g)) functions.at(-1)?.points.set(point, seen);
      continue;
    }
    const [kind, first, ...others] = readFields(line);
    if (kind === "file") file = String(first);
    if (kind === "origin") origins.push({ kind: String(first), fields: others });
    if (kind !== "function") continue;
    const [hash, calls, work] = others;
    if (typeof calls !== "number" || typeof work !== "number") throw damaged();
    functions.push({ file, name: String(first), hash: String(hash), calls, work, points: new Map() });
  }
  return { functions, origins };
}

/** The letter of each type, in the order of the bits of `Type`. */
const TYPE_LETTERS = "unbidsyBfatoh";

export function printTypes(types: number): string {
  return [...TYPE_LETTERS].filter((_, bit) => types & (1 << bit)).join("");
}

export function parseTypes(letters: string): number {
  return [...TYPE_LETTERS].reduce((types, letter, bit) => (letters.includes(letter) ? types | (1 << bit) : types), 0);
}

/** The signs that may follow the letters. */
export const SIGNS = { manyOrigins: "*", unusualArrays: "!", outOfBounds: ">", table: "#" };
