// The ops that only fast versions have. Each relies on the types of its arguments, and on guards.
//
// A guard gives back the value that it checked, and what relies on the guard uses that result, so no pass
// can move the one above the other.
import type { Aux } from "./ir.ts";
import { ALLOCATES, BOOL, DOUBLE, Heap, INT, ONE, op, type OpInfo, pure, type Row, TWO, VOID } from "./op-info.ts";
import { Type } from "./types.ts";

const INTS = { args: ["int", "int"] } as const;
const ONE_DOUBLE = { args: ["double"] } as const;
const DOUBLES = { args: ["double", "double"] } as const;
const INDEXED = { args: ["value", "int"] } as const;
const POINTER = { result: "pointer", type: Type.Internal } as const;
const GUARD = { exits: "guard" } as const;
const PROTECTOR = { ...VOID, ...GUARD, reads: Heap.Watched, protects: true } as const;
const OBJECT_GUARD = { inspects: true, rejectsHole: true } as const;
const ARRAY_GUARD = { ...OBJECT_GUARD, reads: Heap.Shape, classifiesArray: true } as const;
const ALLOCATION = { ...ALLOCATES, family: "creation", allocation: true } as const;
const GROWS = { ...VOID, ...ALLOCATES, reads: Heap.ArrayLength, writes: Heap.ArrayLength | Heap.Address } as const;
/** A lookup in the runtime that exits rather than run a getter or a trap. */
const QUIET = { ...TWO, ...ALLOCATES, ...GUARD, idempotent: true, reads: Heap.All & ~Heap.Address } as const;

const ACCESSOR_LOAD = pure({
  ...INDEXED,
  ...GUARD,
  aux: ["key"],
  type: Type.Function,
  reads: Heap.Shape | Heap.Watched,
});
const EXACT = pure({ ...INT, ...INTS, exits: "range" });
const WRAPPING = pure({ ...INT, ...INTS, wraps: true });
const ON_DOUBLES = pure({ ...DOUBLE, ...DOUBLES });
const ON_DOUBLE = pure({ ...DOUBLE, ...ONE_DOUBLE });
const ROUNDING = pure({ ...INT, ...ONE_DOUBLE, exits: "range" });
const INT_COMPARISON = pure({ ...BOOL, ...INTS, comparesInts: true });
const DOUBLE_COMPARISON = pure({ ...BOOL, ...DOUBLES });

/** Checks its first argument, and is that argument. */
function refine<const Field extends keyof Aux = never>(row: Row<Field> = {}): OpInfo<NoInfer<Field>> {
  return pure({ ...ONE, ...GUARD, refines: true, ...row });
}

export const FAST_OPS = {
  /** The values that a generic function needs to resume at `aux.resume`; last, its caller's state, if it is inlined. */
  State: pure({ rest: "any", aux: ["resume"], result: "state", type: Type.None }),
  /** An allocation that only states use, so that it is made only by an exit. `aux.virtual` is the op that it was. */
  Virtual: pure({ rest: "any", aux: ["virtual"], result: "state", type: Type.None }),
  /** An object under construction, before it is allocated. No finished graph has one. */
  Unborn: pure({ type: Type.OtherObject }),
  /** Hands over to generic code because a guard would always fail here. */
  Exit: pure({ ...VOID, terminator: true }),
  /** A fast loop has ended, and hands back to the generic code around it. */
  Leave: pure({ ...VOID, terminator: true }),
  /** The frame slot of the generic value `aux.generic`. */
  LoadSlot: pure({ aux: ["generic"], type: Type.All, pinned: true }),
  StoreSlot: pure({ ...ONE, ...VOID, aux: ["generic"], writes: Heap.Frame }),
  /** Makes the handler of the block of `aux.generic` current. */
  SetHandler: pure({ ...VOID, aux: ["generic"], writes: Heap.Frame }),
  /** Boxes, unboxes or converts a value to the instruction's own representation. It relies on the value's type. */
  Convert: pure({ args: ["any"], type: Type.All }),

  Guard: pure({ ...VOID, ...GUARD, args: ["bool"] }),
  /** What a branch has shown of a value. */
  Narrow: pure({ args: ["own"], refines: true, pinned: true, inspects: true }),
  CheckType: refine({ aux: ["types"], inspects: true }),
  CheckInt: refine({ ...INT, rejectsHole: true }),
  CheckNumber: refine({ ...DOUBLE, rejectsHole: true }),
  NumberOrNaN: pure({ ...ONE, ...DOUBLE, ...GUARD }),
  /** ToInt32 of a primitive other than a BigInt or a symbol. */
  BitsOf: pure({ ...ONE, ...INT, ...GUARD }),
  CheckBoolean: refine({ ...BOOL, rejectsHole: true }),
  DoubleToInt: refine({ ...INT, ...ONE_DOUBLE }),
  /** (unboxed value, whether it is real): what a merge gives where some paths bring no number. */
  CheckPresent: refine({ args: ["own", "bool"] }),
  CheckInitialization: refine({ inspects: true }),
  /** A `var` that is written once is not undefined. That stays so, whatever runs. */
  CheckAssigned: pure({ ...VOID, ...GUARD, aux: ["variable"] }),
  CheckValue: refine({ aux: ["value"] }),
  CheckCode: refine({ aux: ["func"], inspects: true }),
  CheckShape: refine({ ...OBJECT_GUARD, aux: ["shape"], reads: Heap.Shape }),
  /** The object has a typed shape whose field `index` is `key`, in the representation that `aux.shape` gives it. */
  CheckField: refine({ ...OBJECT_GUARD, aux: ["shape", "key", "index"], reads: Heap.Shape }),
  /** Exactly an Array: no subclass, and no named property of its own. */
  CheckExactArray: refine(ARRAY_GUARD),
  CheckKind: refine({ ...ARRAY_GUARD, aux: ["kind"] }),
  CheckDense: refine(ARRAY_GUARD),
  /** The kind of anything but an array is fixed for life. */
  CheckFixedKind: refine({ aux: ["kind"], rejectsHole: true }),
  CheckNoProxy: refine(),
  CheckBounds: refine({ ...INT, ...INTS, comparesInts: true }),
  /** (first, offset, limit, excess, length): a counter from `first + offset` to below `limit + excess` stays in bounds. */
  CheckSpan: pure({ ...VOID, ...GUARD, args: ["int", "int", "int", "int", "int"] }),
  /** The constructor is the one that `aux.shape` belongs to, and still has the prototype that it had then. */
  CheckClass: refine({ aux: ["shape"] }),
  CheckConstructor: refine({ aux: ["shape", "key"], reads: Heap.Watched }),
  /** A direct call's result was what its signature promised. */
  CheckResult: refine({ args: ["own"], pinned: true }),

  /** Protectors. `aux.holder` is a built-in; without it, the lookup starts at the prototype of `aux.shape`. */
  CheckProtected: pure({ ...PROTECTOR, aux: ["key"], result: "value", type: Type.Any }),
  CheckProtectedGetter: pure({ ...PROTECTOR, aux: ["key"] }),
  CheckProtectedSetter: pure({ ...PROTECTOR, aux: ["key"] }),
  CheckAssignable: pure({ ...PROTECTOR, aux: ["shape", "key"] }),
  CheckCleanChain: pure(PROTECTOR),
  /** The object is watched, and has these constants. */
  CheckMembers: pure({
    ...ONE,
    ...VOID,
    ...GUARD,
    ...ALLOCATES,
    aux: ["members"],
    idempotent: true,
    reads: Heap.Watched,
  }),
  /** An object of any shape inherits this method, or this getter. */
  CheckMethod: refine({ aux: ["key", "value"], reads: Heap.Shape | Heap.Watched }),
  CheckGetter: refine({ aux: ["key", "value"], reads: Heap.Shape | Heap.Watched }),
  /** A plain array has nothing at an index that is out of its bounds. */
  CheckNoElement: pure({ ...VOID, ...GUARD, ...INDEXED, reads: Heap.Shape | Heap.Watched }),

  // Integer arithmetic exits unless its result is an integer.
  AddInt: EXACT,
  SubtractInt: EXACT,
  MultiplyInt: EXACT,
  ModuloInt: EXACT,
  /** The first is not negative, and the second is positive. */
  DivideInt: pure({ ...INT, ...INTS }),
  AndInt: WRAPPING,
  OrInt: WRAPPING,
  XorInt: WRAPPING,
  ShiftLeftInt: WRAPPING,
  ShiftRightInt: WRAPPING,
  ShiftRightUnsignedInt: WRAPPING,
  RotateLeftInt: WRAPPING,
  AddWrapping: WRAPPING,
  SubtractWrapping: WRAPPING,
  MultiplyWrapping: WRAPPING,
  CountLeadingZeros: pure({ ...INT, args: ["int"], wraps: true }),
  AbsInt: pure({ ...INT, args: ["int"] }),
  /** These two have a check only where they have taken over their operands'. */
  MinInt: pure({ ...INT, ...INTS, exits: "optional" }),
  MaxInt: pure({ ...INT, ...INTS, exits: "optional" }),
  WrapDouble: pure({ ...INT, ...ONE_DOUBLE }),
  AddDouble: ON_DOUBLES,
  SubtractDouble: ON_DOUBLES,
  MultiplyDouble: ON_DOUBLES,
  DivideDouble: ON_DOUBLES,
  ModuloDouble: ON_DOUBLES,
  PowerDouble: pure({ ...ON_DOUBLES, outOfLine: true }),
  MinDouble: ON_DOUBLES,
  MaxDouble: ON_DOUBLES,
  NegateDouble: ON_DOUBLE,
  AbsDouble: ON_DOUBLE,
  SqrtDouble: ON_DOUBLE,
  RoundToFloat: ON_DOUBLE,
  FloorToInt: ROUNDING,
  CeilToInt: ROUNDING,
  TruncateToInt: ROUNDING,
  RoundToInt: ROUNDING,

  LessInt: INT_COMPARISON,
  LessOrEqualInt: INT_COMPARISON,
  EqualInt: INT_COMPARISON,
  LessDouble: DOUBLE_COMPARISON,
  LessOrEqualDouble: DOUBLE_COMPARISON,
  EqualDouble: DOUBLE_COMPARISON,
  /** (value, integer) */
  EqualsInt: pure({ ...BOOL, ...INDEXED }),
  InBounds: pure({ ...BOOL, ...INTS }),
  Identical: pure({ ...BOOL, ...TWO }),
  /** The value equals an atom only if it is that atom. */
  IsCanonical: pure({ ...BOOL, ...ONE }),
  /** (value, atom, whether the value is canonical). It reads a rope in place, so it allocates nothing. */
  EqualsAtom: pure({ ...BOOL, args: ["value", "value", "bool"] }),
  /** The atom for a short string, and any other value as it is. */
  Canonical: pure({ ...ONE, ...ALLOCATES, idempotent: true }),
  HasShape: pure({ ...BOOL, ...ONE, aux: ["shape"], reads: Heap.Shape, inspects: true }),
  HasKind: pure({ ...BOOL, ...ONE, aux: ["kind"], reads: Heap.Shape }),
  HasCode: pure({ ...BOOL, ...ONE, aux: ["func"] }),
  /** (condition, unboxed number, what stands for its absence), as a box. An exit makes it for itself. */
  Select: pure({ args: ["bool", "any", "value"] }),
  /** (condition, value): the value, or else the hole. */
  ValueOrHole: pure({ args: ["bool", "value"], type: Type.Any | Type.Hole, inspects: true }),

  // These take and give the representation that `aux.shape` or `aux.kind` has for the field or element.
  LoadField: pure({ ...ONE, aux: ["shape", "key", "index"], reads: Heap.Field, inspects: true }),
  StoreField: pure({
    ...VOID,
    args: ["value", "stored"],
    aux: ["shape", "key", "index"],
    writes: Heap.Field,
    readBy: "LoadField",
  }),
  /** What inline caches know a value's shape by. The reads of one object share it. */
  ShapeId: pure({ ...INT, ...ONE, reads: Heap.Shape }),
  /** (object, its ShapeId): a read through inline caches. It exits rather than run a getter or a trap. */
  LoadCached: pure({
    ...INDEXED,
    ...GUARD,
    aux: ["key"],
    reads: Heap.Field | Heap.Shape | Heap.Watched | Heap.ArrayLength,
  }),
  /** (object, its ShapeId): the function that a read or an assignment would call. It exits if there is none. */
  LoadGetter: ACCESSOR_LOAD,
  LoadSetter: ACCESSOR_LOAD,
  LoadKeyed: pure(QUIET),
  /** (object, key): 1 if the object has or inherits the property, or else 0. */
  HasQuietly: pure({ ...QUIET, ...INT, outOfLine: true }),
  InheritsFrom: pure({ ...BOOL, ...TWO, ...GUARD, reads: Heap.Shape | Heap.Watched }),
  ArrayLength: pure({ ...INT, ...ONE, reads: Heap.ArrayLength, inspects: true }),
  Elements: pure({ ...POINTER, ...ONE, reads: Heap.Address, inspects: true }),
  /** This and LoadTyped may be given a length too, and then give zero for an index that is out of bounds. */
  LoadElement: pure({
    args: ["pointer", "int"],
    rest: "int",
    aux: ["kind"],
    reads: Heap.Element,
    type: Type.Any | Type.Hole,
    inspects: true,
  }),
  StoreElement: pure({
    ...VOID,
    args: ["pointer", "int", "stored"],
    aux: ["kind"],
    writes: Heap.Element,
    readBy: "LoadElement",
  }),
  Push: pure({ ...GROWS, args: ["value", "stored"], aux: ["kind"] }),
  /** (boxed array, count) */
  ExtendWithHoles: pure({ ...GROWS, ...INDEXED }),
  ReserveElements: pure({ ...VOID, ...ALLOCATES, ...INDEXED, writes: Heap.Address, outOfLine: true }),
  /** (value, count): a hint that so many elements are about to be appended to the value. */
  ExpectElements: pure({ ...VOID, ...ALLOCATES, ...INDEXED, writes: Heap.Address, outOfLine: true }),
  /** Drops the last element of an array that has one. */
  Shrink: pure({ ...VOID, ...ONE, aux: ["kind"], reads: Heap.ArrayLength, writes: Heap.ArrayLength | Heap.Element }),
  /** An element of a dense array of any kind. */
  LoadDense: pure({ ...INDEXED, reads: Heap.Element | Heap.Shape, type: Type.Any | Type.Hole, inspects: true }),
  /** The same, as a number. */
  LoadNumber: pure({ ...DOUBLE, ...INDEXED, ...GUARD, reads: Heap.Element | Heap.Shape }),
  /** Into a plain array of any kind, at an index up to its length. */
  StoreNumber: pure({
    ...VOID,
    ...ALLOCATES,
    args: ["value", "int", "double"],
    writes: Heap.Element | Heap.Shape | Heap.ArrayLength | Heap.Address,
  }),
  WidenElements: pure({ ...VOID, ...ONE, aux: ["kind"], writes: Heap.Shape | Heap.Element, outOfLine: true }),
  CheckRegular: pure({ ...VOID, ...ONE, ...GUARD, reads: Heap.ViewLength | Heap.Internal }),
  ViewLength: pure({ ...INT, ...ONE, reads: Heap.ViewLength | Heap.Internal }),
  ViewData: pure({ ...POINTER, ...ONE, reads: Heap.Address }),
  LoadTyped: pure({ args: ["pointer", "int"], rest: "int", aux: ["kind"], reads: Heap.TypedElement }),
  StoreTyped: pure({ ...VOID, args: ["pointer", "int", "stored"], aux: ["kind"], writes: Heap.TypedElement }),
  StringLength: pure({ ...INT, ...ONE }),
  /** It may allocate, but once a string is flat it stays so. */
  Flatten: pure({ ...ONE, ...ALLOCATES, idempotent: true, type: Type.String }),
  /** Negative, zero or positive. */
  CompareStrings: pure({ ...INT, ...TWO, ...ALLOCATES, idempotent: true }),
  UnitString: pure({ ...ALLOCATES, args: ["int"], idempotent: true, type: Type.String }),
  ConcatAll: pure({ ...ALLOCATES, rest: "value", family: "creation", throws: true, type: Type.String }),
  StringChars: pure({ ...POINTER, ...ONE, reads: Heap.Address }),
  StringIsWide: pure({ ...BOOL, ...ONE }),
  LoadUnit: pure({ ...INT, args: ["pointer", "int", "bool"] }),

  AllocateObject: pure({ ...ALLOCATION, rest: "stored", aux: ["shape"], type: Type.OtherObject }),
  AllocateArray: pure({ ...ALLOCATION, rest: "stored", aux: ["kind"], type: Type.Array }),
  AllocateEnv: pure({ ...ALLOCATION, rest: "value", type: Type.Internal }),
  AllocateClosure: pure({ ...ALLOCATION, ...ONE, aux: ["func"], type: Type.Function }),
  /** (length, element) */
  NewFilledArray: pure({ ...ALLOCATES, family: "creation", args: ["int", "stored"], aux: ["kind"], type: Type.Array }),

  /** A direct call of the fast version of `aux.func`. The arguments are what its prologue would read. */
  CallFast: op({ rest: "declared", aux: ["func", "signature"], family: "call" }),
} satisfies Record<string, OpInfo>;
