// What the run-time compiler (src/dynamic) and the library around it (stdlib/dynamic) know of each other.

/** Text, and the place that stack traces give for it. */
export interface Origin {
  readonly path: string;
  readonly text: string;
  readonly lineOffset?: number;
  /** It applies to the first line only. */
  readonly columnOffset?: number;
}

/** Reads the binding with this index, or else assigns it. */
export type Accessor = (index: number, value?: unknown, writes?: boolean) => unknown;

/** The one argument of each piece of code that is compiled at run time. */
export interface Environment {
  /** To the bindings that lie outside the code: those around a direct `eval`, or a module's imports. */
  readonly access?: Accessor;
  /** By index, the imports whose values are known and cannot change. */
  readonly values?: unknown[];
  /** The `GlobalScope` of a context of node:vm. */
  readonly scope?: object;
  /** The record of the module on whose behalf `import()` asks. */
  readonly referrer?: object;
  /** Throws once the time of a script of node:vm is up. */
  readonly interrupt?: () => void;
}

export type Entry = (environment: Environment) => unknown;

/** A binding's name and kind, and what a private name stands for. */
export type OuterBinding = readonly [name: string, kind: string, privateKind?: string];

export interface OuterScope {
  readonly bindings: readonly OuterBinding[];
  /** The `var` declarations of sloppy text go here. */
  readonly takesVariables?: boolean;
}

/** What evaluated text finds around it. */
export interface Surroundings {
  /** Innermost first. Their bindings have indices in that order. */
  readonly scopes?: readonly OuterScope[];
  readonly strict?: boolean;
  /** The environment has a `scope`, or an `interrupt`. */
  readonly hasOwnGlobal?: boolean;
  readonly isInterruptible?: boolean;
  /** It comes with ingot, and so has no place in stack traces. */
  readonly isHidden?: boolean;
}

/** An export of another module, or with no `name` that module's namespace. */
export interface ImportedName {
  readonly specifier: string;
  readonly name: string | undefined;
}

/** The imports and exports of one of the library's modules, as the build has resolved them. */
export interface ResolvedRecords {
  readonly imports: readonly (readonly [local: string, ImportedName])[];
  readonly exports: readonly (readonly [name: string, string | ImportedName])[];
  readonly starExports: readonly string[];
  readonly dependencies: readonly string[];
}

/** One of the library's modules in the archive. Its specifiers are the paths that modules have at run time. */
export interface ArchivedModule {
  readonly format: string;
  readonly text: string;
  readonly isTrusted: boolean;
  readonly records: ResolvedRecords;
  /** What it may give to `require` or `import()`. */
  readonly requests: readonly (readonly [kind: string, specifier: string, path: string])[];
}

/** A run of modules that are deflated together, since alone they would not shrink as far. It is a JSON array. */
export type ArchiveChunk = readonly [offset: number, size: number];

export interface ArchiveIndex {
  readonly chunks: readonly ArchiveChunk[];
  /** By path. */
  readonly modules: Readonly<Record<string, readonly [chunk: number, item: number, isModule: boolean] | undefined>>;
  /** The rows of stdlib/web/globals.ts. */
  readonly globals: Readonly<Record<string, readonly [path: string, exported: string] | undefined>>;
}

/** A module that can be evaluated and looked into. `Record` is the library's `ModuleRecord`. */
export interface LinkedModule<Record> {
  record(): Record;
  namespace(): object;
}

/** One that was compiled earlier, or that presents CommonJS or JSON to importers. */
export interface ReadyModule<Record> extends LinkedModule<Record> {
  readonly url: string;
  /** The exports that may be assigned again. */
  readonly variableExports: readonly string[];
}

export interface ModuleText<Record> extends Origin {
  readonly url: string;
  readonly records?: ResolvedRecords;
  /** It may call intrinsics. Otherwise, with `records`, it is only hidden from stack traces. */
  readonly isTrusted?: boolean;
  /** It throws if there is no such module. */
  find(specifier: string, attributes: ImportAttributes): FoundModule<Record>;
  newRecord(run: () => unknown, kind: "module" | "waits" | "awaits", dependencies: (() => Record)[]): Record;
}

export type ImportAttributes = Readonly<Record<string, string>>;

/** A module by its URL. It is read only if it has not been linked. */
export interface FoundModule<Record> {
  readonly url: string;
  read(): ModuleText<Record> | ReadyModule<Record>;
}

/** The executable, as the compiler works on it. */
export interface Machine<Record> {
  /** JSON: the names of the symbols that code may use, and the core library's interface. */
  readonly library: string;
  readonly isPositionIndependent: boolean;
  readonly imageBase: number;
  encodeUtf8(text: string): Uint8Array;
  addressOfSymbol(index: number): number;
  /** The atom stays where it is for as long as the first item, or code that lists its address, is alive. */
  intern(text: string): readonly [atom: unknown, address: number];
  /** Gives the addresses of two blocks, which the next `install` fills. */
  reserve(codeBytes: number, dataBytes: number): readonly [code: number, data: number];
  install(code: Uint8Array, data: Uint8Array): Entry;
  createNamespace(names: readonly string[], read: (index: number) => unknown): object;
  /** Whether it, or something that it imports, has a top-level `await`. */
  isAsync(record: Record): boolean;
}

/** Each throws a SyntaxError for a fault in the text, and a RangeError if that is too large or too deep. */
export interface Compiler<Record> {
  /** The entry gives the completion value. */
  compileScript(origin: Origin, surroundings: Surroundings): Entry;
  compileEval(origin: Origin, surroundings: Surroundings): Entry;
  /** The text is one function, whose body opens at `bodyStart`. The entry gives a new closure of it. */
  compileFunction(origin: Origin, bodyStart: number, surroundings: Surroundings): Entry;
  checkScript(origin: Origin): void;
  parsesAsModule(text: string): boolean;
  /** Compiles it and all that it imports, once for each URL. Nothing is evaluated. */
  link(module: FoundModule<Record>): LinkedModule<Record>;
}
