// What lowering makes of one source file.
import type { Attr, Kind } from "../../layout/kinds.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Func } from "./ir.ts";
import type { Constant, Key } from "./types.ts";

/** A binding of code that runs once. It is a C variable, and a root. */
export interface StaticVariable {
  readonly name: string;
  readonly initial: Constant;
}

export interface StaticSymbol {
  readonly name: string;
  readonly description: string;
  readonly isPrivate: boolean;
}

export interface BuiltinProperty {
  readonly key: Key;
  readonly attrs: Attr;
  /** The getter, for an accessor. */
  readonly value: Constant;
  readonly setter?: Constant;
}

/** An object that the library declares. It is static data, and gets its properties on first use. */
export interface BuiltinObject {
  readonly name: string;
  readonly kind: Kind;
  readonly proto: Constant;
  /** Its first internal slot. */
  readonly slot?: Constant;
  /** For a function: what runs on a call, and on `new`. */
  readonly call?: string;
  readonly construct?: string;
  readonly properties: readonly BuiltinProperty[];
}

export interface ModuleIr {
  /** Unique in a program, and fit for a C symbol. */
  readonly name: string;
  readonly source: Source | undefined;
  readonly funcs: Func[];
  readonly variables: StaticVariable[];
  readonly symbols: StaticSymbol[];
  readonly builtins: BuiltinObject[];
}

export function newModuleIr(name: string, source: Source | undefined): ModuleIr {
  return { name, source, funcs: [], variables: [], symbols: [], builtins: [] };
}
