// Keeps the cache within its limit, by removing what was used least recently.
import { existsSync, lstatSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { AREAS, cacheFolder, isEntryName } from "./cache.ts";
import { reasonOf } from "./files.ts";

const HOUR = 3_600_000;
/** A build that is still running may need what it used this recently. */
const PROTECTED_AGE = 6 * HOUR;
const UNITS = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

interface Stored {
  readonly path: string;
  readonly bytes: number;
  readonly used: number;
}

export function cacheLimit(): number {
  const setting = process.env.INGOT_CACHE_LIMIT || "1g";
  const [, count, unit] = /^(\d+)([kmg])$/.exec(setting.toLowerCase()) ?? [];
  if (!unit) throw new BuildError("usage", `INGOT_CACHE_LIMIT must be a size such as 500m or 2g, not "${setting}"`);
  return Number(count) * UNITS[unit as keyof typeof UNITS];
}

export function cacheEntries(): Stored[] {
  const folders = AREAS.map((area) => join(cacheFolder(), area)).filter(existsSync);
  const paths = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  return paths.filter(isEntryName).flatMap((path) => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats ? { path, bytes: stats.size, used: stats.mtimeMs } : [];
  });
}

function evict(limit: number): void {
  let kept = 0;
  for (const { path, bytes, used } of cacheEntries().toSorted((a, b) => b.used - a.used)) {
    kept += bytes;
    const isUnwanted = kept > limit || path.endsWith(".tmp");
    if (isUnwanted && Date.now() - used > PROTECTED_AGE) rmSync(path, { recursive: true, force: true });
  }
}

/** Listing the cache is slow, so it is done once an hour at most. */
export function trimCache(): void {
  const limit = cacheLimit();
  const stamp = join(cacheFolder(), "last-trimmed");
  try {
    if (Date.now() - (statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0) < HOUR) return;
    writeFileSync(stamp, "");
    evict(limit);
  } catch (error) {
    // The system's refusal is no reason to fail a build. If the cache is needed and unusable, that is said then.
    reasonOf(error);
  }
}
