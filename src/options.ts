// What a build can be told. This file is part of the package's types, so it imports nothing but diagnostics.
import type { Diagnostic } from "./diagnostics/diagnostic.ts";

export type Target = "linux-x64" | "linux-arm64" | "linux-x64-musl";

/** What makes the machine code: ingot's own code generator, or the C compiler. */
export type Backend = "own" | "cc";

export interface Progress {
  readonly task: string;
  readonly done: number;
  readonly total: number;
}

export interface Options {
  /** The program's first file. */
  readonly entry: string;
  /** "0" makes only generic code; "all" makes a fast version of every function. */
  readonly opt?: "0" | "default" | "all";
  /** A file that `ingot profile` wrote. If it cannot be used, the build warns and goes on. */
  readonly profile?: string;
  /** Global constants and `process.env.NAME` variables, each with the text of a JSON value. */
  readonly define?: Readonly<Record<string, string>>;
  /** Files and folders that `fs` finds inside the executable. */
  readonly embed?: readonly string[];
  /** The only locales to link, besides American English. A bare language takes in its regions. */
  readonly locales?: readonly string[];
  /** Patterns of files to compile in, so that they can be loaded by names that the build cannot see. */
  readonly include?: readonly string[];
  /** Whether the executable carries the compiler. By default it does if the program is seen to need it. */
  readonly eval?: boolean;
  /** Keep symbols, and map machine code to source lines. */
  readonly debug?: boolean;
  readonly keepSymbols?: boolean;
  /** False leaves out the text of the modules, which `toString` and some error messages then lack. */
  readonly source?: boolean;
  /** Link the C library into the executable. */
  readonly static?: boolean;
  /** Make the executable position-independent, so that the system loads it at a random address. */
  readonly pie?: boolean;
  /** "native" lets the back end "cc" use every instruction of this machine. */
  readonly cpu?: "baseline" | "native";
  readonly target?: Target;
  /** By default "own". */
  readonly backend?: Backend;
  readonly onWarning?: (warning: Diagnostic) => void;
  readonly onProgress?: (progress: Progress) => void;
}
