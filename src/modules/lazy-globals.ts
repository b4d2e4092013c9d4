// The globals that ordinary modules provide, as stdlib/web/globals.ts lists them.
import type { Loader, Module } from "./graph.ts";
import { readTable, type Table } from "./tables.ts";

export interface LazyGlobal {
  readonly name: string;
  readonly module: Module;
  readonly exported: string;
}

export class LazyGlobals {
  private readonly table: Table;

  constructor(
    path: string,
    private readonly loader: Loader,
  ) {
    this.table = readTable(path);
  }

  /** Loads the modules of those of `names` that are in the table, and no others. */
  among(names: ReadonlySet<string>): LazyGlobal[] {
    return [...this.table]
      .filter(([name]) => names.has(name))
      .map(([name, item]) => ({ name, module: this.loader.load(item.specifier), exported: item.name! }));
  }
}
