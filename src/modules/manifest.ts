// Packages, and what their package.json says.
import { join } from "node:path";
import { checkJson } from "./format.ts";
import { readSource } from "./parse.ts";

export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly license?: string | { readonly type?: string };
  readonly dependencies?: unknown;
  readonly source?: unknown;
  readonly bin?: unknown;
  readonly main?: unknown;
  readonly ingot?: unknown;
}

export function readManifest(folder: string): Manifest {
  return (JSON.parse(checkJson(readSource(join(folder, "package.json"))).text) as Manifest | null) ?? {};
}
