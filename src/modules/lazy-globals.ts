// The globals that ordinary modules provide, as stdlib/web/globals.ts lists them.
import { dirname, join } from "node:path";
import type { Loader, Module } from "./graph.ts";
import { parseProgram, readSource } from "./parse.ts";
import { type Import, readRecords } from "./records.ts";

export interface LazyGlobal {
  readonly name: string;
  readonly module: Module;
  readonly exported: string;
}

export class LazyGlobals {
  private readonly table: [string, Import][];

  constructor(
    private readonly path: string,
    private readonly loader: Loader,
  ) {
    this.table = [...readRecords(parseProgram(readSource(path), "module")).exports] as [string, Import][];
  }

  /** Loads the modules of those of `names` that are in the table, and no others. */
  among(names: ReadonlySet<string>): LazyGlobal[] {
    return this.table
      .filter(([name]) => names.has(name))
      .map(([name, item]) => ({ name, module: this.loader.load(join(dirname(this.path), item.specifier)), exported: item.name! }));
  }
}
