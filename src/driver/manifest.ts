// Packages, and what their package.json says.
import { join } from "node:path";
import { checkJson } from "../modules/format.ts";
import { readSource } from "../modules/parse.ts";

export interface Manifest {
  readonly name?: string;
  readonly version?: string;
  readonly license?: string | { readonly type?: string };
  readonly source?: unknown;
  readonly bin?: unknown;
  readonly main?: unknown;
  readonly ingot?: unknown;
}

export function readManifest(folder: string): Manifest {
  return (JSON.parse(checkJson(readSource(join(folder, "package.json"))).text) as Manifest | null) ?? {};
}

export { packageOf } from "../modules/tsconfig.ts";
