// The way to stdlib/node/module/loader.ts, which finds and loads what the build could not.
import type { ImportAttributes } from "../../../layout/dynamic.ts";
import { linkedPart } from "./parts.ts";
import type { ModuleRecord } from "./record.ts";

export interface Importable {
  readonly record: () => ModuleRecord;
  readonly namespace: () => object;
}

export interface Loader {
  /** The class of `module`, with the hooks that packages replace. */
  readonly Module: Indexable;
  require(module: Indexable, specifier: unknown): unknown;
  resolve(module: Indexable, specifier: unknown, options: unknown): string;
  import(from: ModuleRecord, specifier: string, attributes: ImportAttributes): Importable;
  /** For a worker or a child process: a path, or else "code:" or "data:" and a text. */
  entry(name: string): ModuleRecord;
  resolveUrl(from: ModuleRecord, specifier: string): string;
}

/** Once the loader has been evaluated its hooks may have been replaced, so every `require` goes through it. */
export const loading: { loader: Loader | undefined } = { loader: undefined };

/** Undefined if the program is not seen to need it. */
export function findLoader(): Loader | undefined {
  return loading.loader ?? (linkedPart(".loader") as Loader | undefined);
}
