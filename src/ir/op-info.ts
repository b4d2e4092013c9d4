// What a row of the op table can say.
import type { Aux } from "./ir.ts";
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

/** The representation that an argument is wanted in. operands.ts works out those that depend on the instruction. */
export type Wanted =
  | Rep
  /** That of the instruction's own result. */
  | "own"
  /** That of the field, element or typed element that the aux names. */
  | "stored"
  /** What the signature of the function says. */
  | "declared"
  /** Whichever the argument has. */
  | "any";

/** What a generic op is, in the program's terms. */
export type Family =
  | "operator"
  | "comparison"
  | "read"
  | "assignment"
  | "definition"
  | "creation"
  | "call"
  | "iteration";

export interface OpInfo<Field extends keyof Aux = keyof Aux> extends Effects {
  readonly args: readonly Wanted[];
  /** It takes any number of further arguments. */
  readonly rest?: Wanted;
  /** The fields that its aux must have. */
  readonly aux?: readonly Field[];
  readonly result: Rep;
  readonly type: Type;
  readonly family?: Family;
  /** It assigns or defines a property or private member that the source names. */
  readonly putsNamed?: boolean;
  /** Reads the calling convention, so it stands at the start of the entry block. */
  readonly prologue?: boolean;
  /** Ends a block. */
  readonly terminator?: boolean;
  /**
   * It may exit to its state. Later code relies on a "guard" having passed, so that stays even if its result is not
   * used. A "range" check goes with its result, and an "optional" one is there only if a pass gives it a state.
   */
  readonly exits?: "guard" | "range" | "optional";
  /** The result is the first argument, with more known of it. */
  readonly refines?: boolean;
  /** It is right only where it stands, whatever its arguments. */
  readonly pinned?: boolean;
  /** It may collect, but doing it early or twice changes nothing that a program can see. */
  readonly idempotent?: boolean;
  /** It makes a young cell out of its arguments, and an exit can do that in its place. */
  readonly allocation?: boolean;
  /** It looks at the object that it is given, and neither changes it nor passes it on. */
  readonly inspects?: boolean;
  /** Of a guard: the hole fails it. */
  readonly rejectsHole?: boolean;
  /** Of a guard: it tells a plain array from a subclass, or one kind of array from another. */
  readonly classifiesArray?: boolean;
  /** Of a guard: it is on how the program was set up, and not on its data. */
  readonly protects?: boolean;
  /** Of a store: the load that gives back its last argument, from the same other arguments and aux. */
  readonly readBy?: "LoadField" | "LoadElement" | "LoadEnv" | "LoadGlobal" | "LoadVariable";
  /** It looks at only the low 32 bits of its arguments. */
  readonly wraps?: boolean;
  /** It compares two integers. */
  readonly comparesInts?: boolean;
  /** It cannot throw, but all of its work is done in the runtime. */
  readonly outOfLine?: boolean;
}

export const PURE: Effects = { reads: Heap.None, writes: Heap.None, throws: false, collects: false };
export const ALLOCATES: Effects = { ...PURE, collects: true };
/** May run any JavaScript. */
export const ANYTHING: Effects = { reads: Heap.All, writes: Heap.All, throws: true, collects: true };

export type Row<Field extends keyof Aux = never> = Partial<OpInfo<Field>>;

/** A row with no declared effects has them all. */
export function op<const Field extends keyof Aux = never>(row: Row<Field>): OpInfo<NoInfer<Field>> {
  return { ...ANYTHING, args: [], result: "value", type: Type.Any, ...row };
}

export function pure<const Field extends keyof Aux = never>(row: Row<Field>): OpInfo<NoInfer<Field>> {
  return op({ ...PURE, ...row });
}

export const ONE = { args: ["value"] } as const;
export const TWO = { args: ["value", "value"] } as const;
export const THREE = { args: ["value", "value", "value"] } as const;
export const VOID = { result: "none", type: Type.None } as const;
export const BOOL = { result: "bool", type: Type.Boolean } as const;
export const INT = { result: "int", type: Type.Int } as const;
export const DOUBLE = { result: "double", type: Type.Number } as const;
