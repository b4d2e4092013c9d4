// Finding the paths that match glob patterns.
import { invalidType } from "../../host/errors.ts";
import { basename, dirname, isAbsolute, join, resolve } from "../path/functions.ts";
import { ANY_DEPTH, matchesGlob, matchesName, parseGlob, type Segment } from "../path/glob.ts";
import { Call } from "../system/calls.ts";
import { toTextPath } from "./arguments.ts";
import { listEntries } from "./directories.ts";
import { tryStat } from "./metadata.ts";
import { Dirent, fileType, FileType } from "./stats.ts";
import { runPromised, type Steps, synchronous, withCallback } from "./steps.ts";

interface Options {
  cwd?: unknown;
  exclude?: string[] | ((entry: string | Dirent) => boolean);
  withFileTypes?: boolean;
}

class Search {
  /** By path, which is relative unless its pattern was absolute. */
  readonly found = new Map<string, string | Dirent>();
  readonly #root: string;
  readonly #options: Options;

  constructor(options: Options) {
    const { cwd, exclude } = options;
    if (exclude !== undefined && typeof exclude !== "function" && !Array.isArray(exclude))
      throw invalidType("options.exclude", "of type function or string[]", exclude);
    this.#root = cwd ? toTextPath(cwd, "options.cwd") : ".";
    this.#options = options;
  }

  #locate(path: string): string {
    return isAbsolute(path) ? path : join(this.#root, path);
  }

  #present(path: string, type: FileType): string | Dirent {
    const place = this.#locate(path);
    return this.#options.withFileTypes ? new Dirent(basename(place), type, dirname(place)) : path;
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
    try {
      return yield* listEntries(this.#locate(path));
    } catch {
      return [];
    }
  }

  /** `path` exists, and has matched the segments before these. */
  *walk(path: string, type: FileType, segments: readonly Segment[]): Steps {
    if (segments.length === 0) return void this.found.set(path, this.#present(path, type));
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
      // `**` does not follow links, which could lead in a circle.
      if (segment === ANY_DEPTH && entry.type === FileType.Directory) yield* this.walk(child, entry.type, segments);
      else if (segment !== ANY_DEPTH || others.length === 0) yield* this.walk(child, entry.type, others);
    }
  }
}

function* findMatches(patterns: string | string[], options: Options = {}): Steps<(string | Dirent)[]> {
  const search = new Search(options);
  for (const segments of [patterns].flat().flatMap(parseGlob))
    yield* search.walk(segments[0] === "" && segments.length > 1 ? "/" : ".", FileType.Directory, segments);
  return [...search.found.values()];
}

export const globSync = (...args: unknown[]) => synchronous(findMatches, args);
export const glob = (...args: unknown[]) => withCallback(findMatches, args);

export async function* iterateGlob(patterns: string | string[], options?: Options): AsyncGenerator<string | Dirent> {
  yield* await runPromised(findMatches(patterns, options));
}
