// Compiles C to object files, through the cache.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cached, digest } from "./cache.ts";
import type { Toolchain } from "./toolchain.ts";

/** Waits for all of them, so that no compiler is left running, and then fails if any did. */
export async function allFinished<T>(tasks: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}

/** Writes the headers that the build generates, and returns the folder to include them from. */
export function storeHeaders(headers: ReadonlyMap<string, string>): Promise<string> {
  return cached("headers", digest(...[...headers].flat()), (folder) => {
    for (const [name, text] of headers) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
  });
}

export class ObjectCompiler {
  private readonly headerDigests = new Map<string, string>();

  constructor(
    private readonly toolchain: Toolchain,
    private readonly includeFolders: readonly string[],
  ) {}

  /** `path` is given for C that is already in a file. */
  compile(text: string, flags: readonly string[], path?: string): Promise<string> {
    const name = `${digest(this.toolchain.identity, ...flags, this.digestWithIncludes(text))}.o`;
    return cached("objects", name, async (object) => {
      const source = path ?? `${object}.c`;
      try {
        if (!path) writeFileSync(source, `#line 1 "emitted.c"\n${text}`);
        await this.toolchain.run([
          ...flags,
          ...this.includeFolders.map((folder) => `-I${folder}`),
          "-c",
          source,
          "-o",
          object,
        ]);
      } finally {
        if (!path) rmSync(source, { force: true });
      }
    });
  }

  private digestWithIncludes(text: string): string {
    return digest(text, ...Array.from(text.matchAll(/^#include "(.*)"/gm), ([, name]) => this.headerDigest(name)));
  }

  private headerDigest(name: string): string {
    if (!this.headerDigests.has(name)) {
      const path = this.includeFolders.map((folder) => join(folder, name)).find(existsSync);
      this.headerDigests.set(name, path ? this.digestWithIncludes(readFileSync(path, "utf8")) : "");
    }
    return this.headerDigests.get(name)!;
  }
}
