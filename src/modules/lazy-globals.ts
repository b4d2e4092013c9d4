// The globals that ordinary modules provide, as stdlib/web/globals.ts lists them.
import { dirname, join } from "node:path";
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
    const specifier = join(dirname(path), "../node/process.ts");
    const missing = loader.standIns?.exportsOf("process") ?? [];
    const rows = missing.map((name) => [`process.${name}`, { specifier, name, span: { start: 0, end: 0 } }] as const);
    this.table = new Map([...readTable(path), ...rows]);
  }

  /** Loads what the table has for `user`, which uses the globals `names`, and nothing else. */
  wantedBy(user: Module, names: ReadonlySet<string>): LazyGlobal[] {
    const isSpelt = (word: string): boolean => word === "" || (!isInternal(user) && !!user.mentions?.has(word));
    const parts = [...this.table.keys()].filter((name) => name.includes(".") && name.split(".").every(isSpelt));
    // A property needs its global, even if the word stands for a local in this module.
    const holders = new Set(parts.map((name) => name.split(".")[0]));
    const wholes = [...this.table.keys()].filter(
      (name) => holders.has(name) || (names.has(name) && !name.includes(".")),
    );
    return [...wholes, ...parts]
      .map((name) => [name, this.table.get(name)!] as const)
      .map(([name, item]) => ({ name, module: this.loader.load(item.specifier), exported: item.name! }));
  }
}
