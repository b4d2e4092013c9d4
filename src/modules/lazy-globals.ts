// The globals that ordinary modules provide, as stdlib/web/globals.ts lists them.
import { isInternal, type Loader, type Module } from "./graph.ts";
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

  /** Loads what the table has for `user`, which uses the globals `names`, and nothing else. */
  wantedBy(user: Module, names: ReadonlySet<string>): LazyGlobal[] {
    return [...this.table]
      .filter(([name]) =>
        name.startsWith(".") ? !isInternal(user) && user.mentions?.has(name.slice(1)) : names.has(name),
      )
      .map(([name, item]) => ({ name, module: this.loader.load(item.specifier), exported: item.name! }));
  }
}
