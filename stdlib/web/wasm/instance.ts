// WebAssembly.Instance.
import { linkImports, readImports } from "./imports.ts";
import { Wrappers } from "./interfaces.ts";
import { type ModuleRecord, modules } from "./module.ts";
import { Store } from "./store.ts";

/** An instance's record is the object of its exports. */
export function instantiateRecord(module: ModuleRecord, imports: unknown, caller: string): object {
  const { description } = module;
  const store = new Store(module, linkImports(description, readImports(description, imports, caller), caller));
  store.start();
  const exports = Object.create(null) as Indexable;
  for (const { name, kind, index } of description.exports) exports[name] = store.exported(kind, index);
  return Object.freeze(exports);
}

export class Instance {
  constructor(module: unknown, imports: unknown = undefined) {
    instances.tie(this, instantiateRecord(modules.recordOf(module, "Argument 0"), imports, "Instance"));
  }

  get exports(): object {
    return instances.recordOf(this);
  }
}

export const instances = new Wrappers<object>(Instance);
