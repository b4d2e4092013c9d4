// The content-addressed cache. An entry appears whole or not at all, so builds can share it and be interrupted.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function cacheFolder(): string {
  const { INGOT_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(INGOT_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "ingot"));
}

export function digest(...parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash("sha1");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 32);
}

/** Has `create` make a file or folder under a temporary name, then moves it to `path`. */
export async function createAtomically(
  path: string,
  create: (temporary: string) => void | Promise<void>,
): Promise<void> {
  const temporary = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  try {
    await create(temporary);
    renameSync(temporary, path);
  } catch (error) {
    // Another build made the same folder first.
    if ((error as NodeJS.ErrnoException).code !== "ENOTEMPTY") throw error;
  } finally {
    rmSync(temporary, { recursive: true, force: true });
  }
}

/** Returns the path of the entry `name`, which `create` makes if it is missing. */
export async function cached(
  area: string,
  name: string,
  create: (temporary: string) => void | Promise<void>,
): Promise<string> {
  const path = join(cacheFolder(), area, name);
  if (existsSync(path)) return path;
  mkdirSync(join(cacheFolder(), area), { recursive: true });
  await createAtomically(path, create);
  return path;
}
