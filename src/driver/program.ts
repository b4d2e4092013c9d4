// The front end as the driver sees it: from an entry file to IR.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { ModuleIr } from "../ir/module.ts";
import { lowerProgram } from "../lower/program.ts";
import { loadModules } from "../modules/graph.ts";
import { readSource } from "../modules/parse.ts";
import type { Library } from "./library.ts";

export interface ProgramOptions {
  readonly entry: string;
  readonly onWarning?: (warning: Diagnostic) => void;
}

export interface LoadedProgram {
  readonly entry: string;
  lower(library: Library): ModuleIr[];
}

/** Loading needs no library, so a fault in the program is reported before one is built. */
export function loadProgram(options: ProgramOptions): LoadedProgram {
  const entry = realpathSync(readSource(resolve(options.entry)).path);
  const modules = loadModules([entry]);
  return { entry, lower: (library) => lowerProgram(modules, library) };
}
