// The content-addressed cache. An entry appears whole or not at all, so builds can share it and be interrupted.
// It ends in a checksum, which the linker and the loader ignore. An entry that fails it is made again.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { reasonOf, temporaryName, writeAtomically } from "./files.ts";
import { PREBUILT } from "./installation.ts";

export const AREAS = ["executables", "headers", "libraries", "objects", "sources"] as const;
type Area = (typeof AREAS)[number];

const DIGEST_LENGTH = 32;

export interface Entry {
  readonly path: string;
  readonly contents: Buffer;
}

export function cacheFolder(): string {
  const { INGOT_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(INGOT_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "ingot"));
}

export function digest(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha1");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

/** Runs `write` once the folder of `path` exists. */
function writing<T>(path: string, write: () => T): T {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return write();
  } catch (error) {
    throw new BuildError("bad-cache", `Cannot write to the cache in ${cacheFolder()}: ${reasonOf(error)}`, {
      suggestion: "Set INGOT_CACHE to a folder that you can write to, on a disk with room.",
    });
  }
}

/** An entry's time of change is when it was last used. */
function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // A cache that belongs to someone else can still be read.
  }
}

function readIfPresent(path: string): Buffer | undefined {
  try {
    if (dirname(path) !== PREBUILT) markUsed(path);
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Whether the package has this entry of the libraries. */
export function isPrebuilt(name: string): boolean {
  return existsSync(join(PREBUILT, name));
}

function checksum(name: string, contents: Buffer): Buffer {
  return Buffer.from(digest(name, `${contents.length} ${crc32(contents)}`));
}

/** Undefined if the entry is missing or damaged. */
export function findCached(area: Area, name: string): Entry | undefined {
  const own = join(cacheFolder(), area, name);
  for (const path of area === "libraries" ? [join(PREBUILT, name), own] : [own]) {
    const stored = readIfPresent(path);
    const contents = stored?.subarray(0, -DIGEST_LENGTH);
    if (contents && checksum(name, contents).equals(stored!.subarray(-DIGEST_LENGTH))) return { path, contents };
  }
  return undefined;
}

/** Returns the entry `name`, whose contents `create` makes if they are not found. */
export async function cached(area: Area, name: string, create: () => Buffer | Promise<Buffer>): Promise<Entry> {
  const found = findCached(area, name);
  if (found) return found;
  const path = join(cacheFolder(), area, name);
  // A cache that cannot be written is reported before the work is done.
  writing(path, () => {});
  const contents = await create();
  const mode = area === "executables" ? 0o777 : 0o666;
  writing(path, () => writeAtomically(path, Buffer.concat([contents, checksum(name, contents)]), mode));
  return { path, contents };
}

/** Returns the path of a file with this C. Wrappers of the compiler, such as ccache and distcc, work only on files. */
export async function cachedSource(text: string): Promise<string> {
  // The checksum ends up in the comment.
  return (await cached("sources", `${digest(text)}.c`, () => Buffer.from(`${text}\n// `))).path;
}

/** Returns a folder that holds these files. They carry no checksum, and are compared whole. */
export function cachedHeaders(files: ReadonlyMap<string, string>): string {
  const folder = join(cacheFolder(), "headers", digest(...[...files].flat()));
  markUsed(folder);
  for (const [name, text] of files) {
    const path = join(folder, name);
    if (readIfPresent(path)?.toString() !== text) writing(path, () => writeAtomically(path, text));
  }
  return folder;
}

/** Has a tool write to a file of its own, and returns what it wrote. An interrupted tool leaves its file in the cache. */
export async function outputOf(tool: (path: string) => Promise<void>): Promise<Buffer> {
  const path = temporaryName(join(cacheFolder(), "objects", digest()));
  writing(path, () => writeAtomically(path, ""));
  try {
    await tool(path);
    return readFileSync(path);
  } finally {
    rmSync(path, { force: true });
  }
}

/** Nothing else in the cache's folder is ever removed. */
export function isEntryName(path: string): boolean {
  return new RegExp(`^[0-9a-f]{${DIGEST_LENGTH}}(\\.|$)`).test(basename(path));
}
