// Compiles C to object files, through the cache.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cached, cachedHeaders, cachedSource, digest, type Entry } from "./cache.ts";
import { RUNTIME } from "./installation.ts";
import type { Toolchain } from "./toolchain.ts";

export interface CFile {
  readonly text: string;
  readonly flags: readonly string[];
  /** For C that is already in a file. */
  readonly path?: string;
}

export class ObjectCompiler {
  private readonly headerDigests = new Map<string, string>();
  private readonly includeFolders: readonly string[];

  constructor(
    private readonly toolchain: Toolchain,
    generatedHeaders: ReadonlyMap<string, string>,
  ) {
    this.includeFolders = [RUNTIME, cachedHeaders(generatedHeaders)];
  }

  /** After a failure it starts no more, and waits, so that no compiler is left running. */
  async compileAll(files: readonly CFile[], onStep?: (done: number, total: number) => void): Promise<Entry[]> {
    const objects: Entry[] = [];
    const failures: unknown[] = [];
    const queue = files.entries();
    let done = 0;
    const work = async (): Promise<void> => {
      for (const [index, file] of queue) {
        if (failures.length > 0) return;
        objects[index] = await this.compile(file);
        onStep?.(++done, files.length);
      }
    };
    await Promise.all(Array.from({ length: this.toolchain.jobs }, () => work().catch((error) => failures.push(error))));
    if (failures.length > 0) throw failures[0];
    return objects;
  }

  async compile({ text, flags, path }: CFile): Promise<Entry> {
    const { toolchain } = this;
    const name = `${digest(toolchain.identityWith(flags), this.digestWithIncludes(text))}.o`;
    const compile = async (): Promise<Buffer> => {
      const file = path ?? (await cachedSource(text));
      return toolchain.run([...flags, ...this.includeFolders.map((folder) => `-I${folder}`), "-c", file]);
    };
    return cached("objects", name, compile);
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
