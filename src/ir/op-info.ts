// What a row of the op table can say.
import { type Rep, Type } from "./types.ts";

/** The parts of mutable state. A read stays valid until an op writes one of the parts that it reads. */
export enum Heap {
  None = 0,
  /** Which shape and kind an object has. */
  Shape = 1 << 0,
  Field = 1 << 1,
  Element = 1 << 2,
  ArrayLength = 1 << 3,
  /** Where elements and characters are. A collection moves them. */
  Address = 1 << 4,
  TypedElement = 1 << 5,
  ViewLength = 1 << 6,
  Env = 1 << 7,
  Global = 1 << 8,
  /** The properties of prototypes and built-in objects, which protectors watch. */
  Watched = 1 << 9,
  /** Internal slots, and whatever else an intrinsic keeps. */
  Internal = 1 << 10,
  Frame = 1 << 11,
  All = (1 << 12) - 1,
}

export interface Effects {
  readonly reads: Heap;
  readonly writes: Heap;
  readonly throws: boolean;
  readonly collects: boolean;
}

export interface OpInfo extends Effects {
  /** The representation that each argument is wanted in; any further ones are boxed. */
  readonly args?: readonly Rep[];
  readonly result: Rep;
  readonly type: Type;
  /** Reads the calling convention, so it stands at the start of the entry block. */
  readonly prologue?: boolean;
  /** Ends a block. */
  readonly terminator?: boolean;
  /**
   * A C expression. `$0`, `$1`… are the arguments; `$key`, `$index`, `$kind` and `$global` come from the
   * aux; `$site` is the instruction's own cache. An op without one has its code in the emitter.
   */
  readonly c?: string;
  /** The form in a fast version, where it is worth having the common case inline. */
  readonly inlineC?: string;
  /** A C condition. Where it is false, the instruction exits to its state. */
  readonly check?: string;
  /** It starts with no state, and a pass may give it one. */
  readonly checkIsOptional?: boolean;
  /** The check comes before the result is computed, not after. */
  readonly checksFirst?: boolean;
  /** The result is the first argument, with more known of it. */
  readonly refines?: boolean;
  /** It is right only where it stands, whatever its arguments. */
  readonly pinned?: boolean;
  /** It may collect, but doing it early or twice changes nothing that a program can see. */
  readonly idempotent?: boolean;
}

export const PURE: Effects = { reads: Heap.None, writes: Heap.None, throws: false, collects: false };
export const ALLOCATES: Effects = { ...PURE, collects: true };
/** May run any JavaScript. */
export const ANYTHING: Effects = { reads: Heap.All, writes: Heap.All, throws: true, collects: true };

type Row = Partial<OpInfo>;

/** A row with no declared effects has them all. */
export function op(row: Row): OpInfo {
  return { ...ANYTHING, result: "value", type: Type.Any, ...row };
}

export function pure(row: Row): OpInfo {
  return op({ ...PURE, ...row });
}

export const VOID = { result: "none", type: Type.None } as const;
export const BOOL = { result: "bool", type: Type.Boolean } as const;
export const INT = { result: "int", type: Type.Int } as const;
export const DOUBLE = { result: "double", type: Type.Number } as const;
