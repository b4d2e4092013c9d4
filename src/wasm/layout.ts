// What compiled code, stdlib/web/wasm and runtime/wasm agree on.
//
// A module's code is one block that runs at any address. It starts with a word for each Helper, which the loader fills
// in. Then come 32-bit offsets: of each function's code, and of each type's entry, which calls a function of that type
// with arguments from memory. All else that the code needs is in storages of values on the collected heap, so the
// collector sees every reference, and frees an instance like any other object.
import type { WasmModule } from "./module.ts";

/** In this order in runtime/wasm/helpers.c. The first two are no functions. */
export enum Helper {
  StackLimit,
  /** Where a function leaves the results that are not in a register. */
  ResultArea,
  Trap,
  Store,
  CopyMemory,
  FillMemory,
  Serve,
  CallHost,
  Attempt,
  Count,
}

export const OFFSETS_START = 8 * Helper.Count;
/** What each value takes in memory, when it is passed there. */
export const SLOT_BYTES = 16;

/** The first two have these numbers in runtime/wasm too. */
export enum Trap {
  StackOverflow,
  MemoryBounds,
  Unreachable,
  DivisionByZero,
  RemainderByZero,
  DivisionOverflow,
  Unrepresentable,
  TableBounds,
  NullFunction,
  WrongSignature,
  NullException,
}

/** What code asks of its instance. */
export enum Service {
  GrowMemory,
  InitializeMemory,
  DropData,
  GrowTable,
  FillTable,
  CopyTable,
  InitializeTable,
  DropElements,
  ReferToFunction,
  NewException,
  Throw,
}

/** The items of a reference to a function. The first four are also named in runtime/wasm/wasm.h. */
export enum FunctionItem {
  Code,
  Context,
  /** One object for all equal types. */
  Signature,
  Entry,
  Index,
  /** What JavaScript sees, once it has asked. */
  Exported,
  Count,
}

export enum TableItem {
  Entries,
  Size,
  Count,
}

export enum ExceptionItem {
  Tag,
  /** The storage of each value, which is like a global's. */
  Values,
  Record,
  Count,
}

/** A context has the address of each memory's bytes. Their count is the word before them. */
export const LENGTH_OF_MEMORY = -8;

/** Where each kind of item starts in an instance's context, which is the first argument of its functions. */
export class ContextLayout {
  readonly server = 0;
  readonly memories = 1;
  readonly tables: number;
  readonly globals: number;
  readonly importedFunctions: number;
  readonly signatures: number;
  readonly tags: number;
  readonly count: number;

  constructor(module: WasmModule) {
    this.tables = this.memories + module.memories.length;
    this.globals = this.tables + module.tables.length;
    this.importedFunctions = this.globals + module.globals.length;
    this.signatures = this.importedFunctions + module.importedFunctionCount;
    this.tags = this.signatures + module.types.length;
    this.count = this.tags + module.tags.length;
  }
}
