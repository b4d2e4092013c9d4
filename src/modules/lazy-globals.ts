// The globals that ordinary modules provide, as stdlib/web/globals.ts lists them, and which of them a program gets.
//
// A variable of that name needs one for certain. Once a program has the global object in hand, any property or string
// may name one too, and if it hands that object on, it gets all the small ones. The others throw when they are read.
import { dirname, join } from "node:path";
import { isInternal, type Loader, type Module } from "./graph.ts";
import { readTable, type Table } from "./tables.ts";
import { GlobalUse } from "./words.ts";

export interface LazyGlobal {
  readonly name: string;
  readonly module: Module;
  readonly exported: string;
}

/** The files of those that bring in little else. */
const SMALL = /\/(?:abort|base64|buffer|dom-exception|encoding|event|event-target|structured-clone)\.ts$/;

/** What the modules of one program want, so far. */
export class GlobalDemand {
  private readonly wanted = new Map<string, LazyGlobal>();
  private readonly spelt = new Set([""]);
  private readonly indexed = new Set<string>();
  private use = GlobalUse.None;

  constructor(
    private readonly table: Table,
    private readonly words: readonly string[],
    private readonly loader: Loader,
    private readonly countsLists: boolean,
  ) {}

  /** A global comes before its properties. */
  get linked(): LazyGlobal[] {
    const hasDot = ({ name }: LazyGlobal): number => Number(name.includes("."));
    return [...this.wanted.values()].toSorted((a, b) => hasDot(a) - hasDot(b));
  }

  /** The globals that the program could reach, and has not got. */
  get unlinked(): string[] {
    const names = this.use === GlobalUse.None ? [] : [...this.table.keys()];
    return names.filter((name) => !name.includes(".") && !this.wanted.has(name));
  }

  /** Takes in a module that uses the global `variables`. Loads and gives what is wanted now and was not before. */
  add(user: Module, variables: ReadonlySet<string>): LazyGlobal[] {
    if (user.words && !isInternal(user)) {
      const { spelt, listed, indexed, globalUse } = user.words;
      for (const word of this.words)
        if (spelt.has(word) || (this.countsLists && listed.has(word))) this.spelt.add(word);
      for (const name of indexed) this.indexed.add(name);
      if (globalUse > this.use) this.use = globalUse;
    }
    const names = [...this.table.keys()].filter((name) => !this.wanted.has(name) && this.wants(name, variables));
    // A property needs its global, even if the word stands for a local.
    const holders = names.map((name) => name.split(".")[0]).filter((name) => this.table.has(name));
    return [...holders, ...names].map((name) => {
      const row = this.table.get(name)!;
      this.wanted.set(name, { name, module: this.loader.load(row.specifier), exported: row.name! });
      return this.wanted.get(name)!;
    });
  }

  private wants(name: string, variables: ReadonlySet<string>): boolean {
    const [holder, property, ...more] = name.split(".");
    if (!more.every((word) => this.spelt.has(word))) return false;
    if (property !== undefined) return this.spelt.has(holder) && (this.spelt.has(property) || this.indexed.has(holder));
    if (variables.has(name) || (this.use >= GlobalUse.Reached && this.spelt.has(name))) return true;
    return this.use === GlobalUse.Escapes && SMALL.test(this.table.get(name)!.specifier);
  }
}

export class LazyGlobals {
  private readonly table: Table;
  private readonly words: readonly string[];

  /** With no `path` there are none. */
  constructor(
    path: string | undefined,
    private readonly loader: Loader,
  ) {
    this.table = path === undefined ? new Map() : this.read(path);
    this.words = [...new Set([...this.table.keys()].flatMap((name) => name.split(".")))];
  }

  private read(path: string): Table {
    const { loader } = this;
    const specifier = join(dirname(path), "../node/process.ts");
    const missing = loader.standIns?.exportsOf("process") ?? [];
    const rows = missing.map((name) => [`process.${name}`, { specifier, name, span: { start: 0, end: 0 } }] as const);
    return new Map([...readTable(path), ...rows]);
  }

  newDemand(countsLists: boolean): GlobalDemand {
    return new GlobalDemand(this.table, this.words, this.loader, countsLists);
  }
}
