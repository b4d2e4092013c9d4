// Finding the paths that match glob patterns.
import { invalidType, requireString } from "../../host/errors.ts";
import { integerIn, requireBoolean, requireObject } from "../internal/errors.ts";
import { basename, dirname, isAbsolute, join, relative, resolve } from "../path/functions.ts";
import { ANY_DEPTH, matchesGlob, matchesName, parseGlob, type Segment } from "../path/glob.ts";
import { Call } from "../system/calls.ts";
import { toTextPath } from "./arguments.ts";
import { tryListEntries } from "./directories.ts";
import { tryStat } from "./metadata.ts";
import { type Dirent, fileType, FileType, newDirent } from "./stats.ts";
import { runPromised, type Steps, synchronous, withCallback } from "./steps.ts";

interface Options {
  cwd?: unknown;
  exclude?: string[] | ((entry: string | Dirent) => boolean);
  followSymlinks?: boolean | null;
  maxDepth?: number | null;
  withFileTypes?: boolean;
}

class Search {
  /** By path, which is relative unless its pattern was absolute. */
  readonly found = new Map<string, string | Dirent>();
  readonly #root: string;
  readonly #options: Options;
  readonly #maxDepth: number;

  constructor(options: Options) {
    requireObject(options, "options");
    const { cwd, exclude, followSymlinks, maxDepth } = options;
    requireBoolean(followSymlinks ?? false, "options.followSymlinks");
    this.#maxDepth = (maxDepth ?? Infinity) === Infinity ? Infinity : integerIn(maxDepth, "options.maxDepth", 0);
    if (exclude !== undefined && exclude !== null && typeof exclude !== "function" && !Array.isArray(exclude))
      throw invalidType("options.exclude", "of type function or string[]", exclude);
    if (Array.isArray(exclude))
      exclude.forEach((pattern, index) => requireString(pattern, `options.exclude[${index}]`));
    this.#root = cwd ? toTextPath(cwd, "options.cwd") : ".";
    this.#options = options;
  }

  #locate(path: string): string {
    return isAbsolute(path) ? path : join(this.#root, path);
  }

  #present(path: string, type: FileType): string | Dirent {
    const place = this.#locate(path);
    return this.#options.withFileTypes ? newDirent(basename(place), type, dirname(place)) : path;
  }

  /** As under Node, a function is given only the name of what `**` meets. */
  #isExcluded(path: string, type: FileType, byName = false): boolean {
    const { exclude } = this.#options;
    if (typeof exclude === "function")
      return exclude(byName && !this.#options.withFileTypes ? basename(path) : this.#present(path, type));
    const whole = resolve(this.#locate(path)) + (type === FileType.Directory ? "/" : "");
    return !!exclude?.some((pattern) => matchesGlob(whole, resolve(this.#root, pattern)));
  }

  /** A folder that cannot be read has no matches. */
  *#children(path: string): Steps<{ name: unknown; type: FileType }[]> {
    const entries = this.#depthOf(path) < this.#maxDepth ? yield* tryListEntries(this.#locate(path)) : [];
    return typeof entries === "number" ? [] : entries;
  }

  #depthOf(path: string): int {
    return this.#maxDepth === Infinity ? 0 : relative(this.#root, this.#locate(path)).split("/").filter(Boolean).length;
  }

  /** What tells one folder from another, or undefined if the path leads to none. */
  *#identify(path: string): Steps<string | undefined> {
    const stats = yield* tryStat(this.#locate(path));
    return typeof stats !== "number" && stats.isDirectory() ? `${stats.dev}:${stats.ino}` : undefined;
  }

  /** `**` follows a link only if asked to, and then not into a folder that it is already in. */
  *#entersLink(link: string): Steps<boolean> {
    const target = this.#options.followSymlinks ? yield* this.#identify(link) : undefined;
    if (target === undefined) return false;
    for (let path = link; path !== dirname(path);)
      if ((yield* this.#identify((path = dirname(path)))) === target) return false;
    return true;
  }

  /** `path` exists, and has matched the segments before these. */
  *walk(path: string, type: FileType, segments: readonly Segment[]): Steps {
    if (segments.length === 0) {
      if (this.#depthOf(path) <= this.#maxDepth) this.found.set(path, this.#present(path, type));
      return;
    }
    const [segment, ...others] = segments;
    if (typeof segment === "string" && segment !== ANY_DEPTH) {
      const child = join(path, segment);
      const stats = yield* tryStat(this.#locate(child) + (segment === "" ? "/" : ""), Call.LinkStat);
      if (typeof stats === "number" || this.#isExcluded(child, stats[fileType]())) return;
      return yield* this.walk(child, stats[fileType](), others);
    }
    if (type !== FileType.Directory && type !== FileType.Link) return;
    if (segment === ANY_DEPTH) yield* this.walk(path, type, others);
    for (const entry of yield* this.#children(path)) {
      const child = join(path, `${entry.name}`);
      if (!matchesName(segment, `${entry.name}`) || this.#isExcluded(child, entry.type, segment === ANY_DEPTH))
        continue;
      const descends =
        segment === ANY_DEPTH &&
        (entry.type === FileType.Directory || (entry.type === FileType.Link && (yield* this.#entersLink(child))));
      if (descends) yield* this.walk(child, entry.type, segments);
      else if (segment !== ANY_DEPTH || others.length === 0) yield* this.walk(child, entry.type, others);
    }
  }
}

function* findMatches(patterns: string | string[], options: Options = {}): Steps<(string | Dirent)[]> {
  const search = new Search(options);
  for (const segments of [patterns].flat().flatMap((pattern) => parseGlob(pattern)))
    yield* search.walk(segments[0] === "" && segments.length > 1 ? "/" : ".", FileType.Directory, segments);
  return [...search.found.values()];
}

export const globSync = (...args: unknown[]) => synchronous(findMatches, args);
export const glob = (...args: unknown[]) => withCallback(findMatches, args);

export async function* iterateGlob(patterns: string | string[], options?: Options): AsyncGenerator<string | Dirent> {
  yield* await runPromised(findMatches(patterns, options));
}
