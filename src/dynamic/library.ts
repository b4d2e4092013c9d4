// The core library's interface, as the build writes it down for the compiler in an executable.
import type { Intrinsic } from "../ir/ir.ts";
import type { Constant } from "../ir/types.ts";
import type { CoreExport, LibraryInterface } from "../lower/unit.ts";
import type { Processor } from "../target/processors.ts";

export interface CarriedLibrary extends LibraryInterface {
  readonly processor: Processor;
  readonly intrinsics: Map<string, Intrinsic>;
  /** Only what the modules in the archive import. */
  readonly exports: Map<string, Map<string, CoreExport>>;
  /** By "holder.key": the built-ins that generated code has in line. */
  readonly builtinProperties: Map<string, Constant>;
  /** The executable's symbols, in the order of the table of their addresses. */
  readonly symbols: readonly string[];
}

/** JSON has no maps, and not every number. */
export function serializeLibrary(library: CarriedLibrary): string {
  return JSON.stringify(library, (_, value: unknown) => {
    if (value instanceof Map) return { map: [...value] };
    const isOdd = typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0));
    return isOdd ? { number: value === 0 ? "-0" : String(value) } : value;
  });
}

function revive(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = revive(fields[key]);
  if (Array.isArray(value)) return value;
  if (Object.hasOwn(fields, "number")) return Number(fields.number);
  return Object.hasOwn(fields, "map") ? new Map(fields.map as [string, unknown][]) : value;
}

export function deserializeLibrary(json: string): CarriedLibrary {
  return revive(JSON.parse(json)) as CarriedLibrary;
}
