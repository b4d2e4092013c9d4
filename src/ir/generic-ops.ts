// The ops that lowering produces. Each is right for any input.
import {
  ALLOCATES,
  BOOL,
  DOUBLE,
  Heap,
  INT,
  ONE,
  op,
  type OpInfo,
  pure,
  type Row,
  THREE,
  TWO,
  VOID,
} from "./op-info.ts";
import { Type } from "./types.ts";

const binary = (type = Type.Numeric): OpInfo<never> => op({ ...TWO, family: "operator", type });
const unary = (type: Type): OpInfo<never> => op({ ...ONE, family: "operator", type });
const BITWISE = binary(Type.Int | Type.BigInt);
const RELATION = op({ ...TWO, ...BOOL, family: "comparison" });
const terminator = (row: Row = {}): OpInfo<never> => pure({ ...VOID, terminator: true, ...row });
const iteration = (row: Row): OpInfo<never> => op({ family: "iteration", ...row });
const CREATES = { ...ALLOCATES, family: "creation" } as const;
const ASSIGNS = { ...VOID, family: "assignment" } as const;
const DEFINES = { ...VOID, family: "definition" } as const;

export const GENERIC_OPS = {
  /** Belongs to no block. */
  Const: pure({ aux: ["value"] }),
  Phi: pure({ rest: "own", type: Type.All }),

  Param: pure({ prologue: true, aux: ["index"] }),
  /** In a class constructor, and in the library's construct functions, this is new.target. */
  This: pure({ prologue: true }),
  Callee: pure({ prologue: true, type: Type.Function }),
  ArgumentCount: pure({ ...INT, prologue: true }),
  NewTarget: pure({ prologue: true, writes: Heap.Internal }),
  Rest: pure({ ...CREATES, prologue: true, aux: ["index"], type: Type.Array }),
  CoerceThis: op({ ...ONE, ...ALLOCATES, type: Type.Object, outOfLine: true }),

  /** Variables become SSA values, but for those that a handler reads after its `try` block wrote them. */
  LoadVariable: pure({ aux: ["index"], reads: Heap.Frame, type: Type.All }),
  StoreVariable: pure({ ...ONE, ...VOID, aux: ["index"], writes: Heap.Frame, readBy: "LoadVariable" }),
  LoadGlobal: pure({ aux: ["variable"], reads: Heap.Global, type: Type.All }),
  StoreGlobal: pure({ ...ONE, ...VOID, aux: ["variable"], writes: Heap.Global, readBy: "LoadGlobal" }),
  /** Item 0 of an environment is its parent. */
  NewEnv: pure({ ...ONE, ...CREATES, aux: ["index"], type: Type.Internal }),
  ClosureEnv: pure({ ...ONE, type: Type.Internal }),
  ParentEnv: pure({ ...ONE, type: Type.Internal, inspects: true }),
  /** With `aux.func`, the item is always a closure of that function. */
  LoadEnv: pure({ ...ONE, aux: ["index"], reads: Heap.Env, type: Type.All, inspects: true }),
  StoreEnv: pure({ ...TWO, ...VOID, aux: ["index"], writes: Heap.Env, readBy: "LoadEnv" }),
  /** Throws in the dead zone of the binding that `key` names. */
  CheckInitialized: pure({ ...ONE, aux: ["key"], throws: true }),
  GetGlobalProperty: op({ aux: ["key"], family: "read" }),

  Add: binary(Type.Numeric | Type.String),
  Subtract: binary(),
  Multiply: binary(),
  Divide: binary(),
  Modulo: binary(),
  Exponentiate: binary(),
  BitAnd: BITWISE,
  BitOr: BITWISE,
  BitXor: BITWISE,
  ShiftLeft: BITWISE,
  ShiftRight: BITWISE,
  ShiftRightUnsigned: binary(Type.Int),
  Negate: unary(Type.Numeric),
  BitNot: unary(Type.Int | Type.BigInt),
  /** The argument of these two has been through ToNumeric. */
  Increment: unary(Type.Numeric),
  Decrement: unary(Type.Numeric),
  ToNumber: op({ ...ONE, ...DOUBLE }),
  ToNumeric: op({ ...ONE, type: Type.Numeric }),
  ToString: op({ ...ONE, type: Type.String }),
  ToKey: op({ ...ONE, type: Type.String | Type.Symbol | Type.Int }),
  /** Both arguments are strings. */
  Concat: pure({ ...TWO, ...CREATES, throws: true, type: Type.String }),
  TypeOf: pure({ ...ONE, type: Type.String, outOfLine: true }),

  Less: RELATION,
  LessOrEqual: RELATION,
  Greater: RELATION,
  GreaterOrEqual: RELATION,
  LooseEqual: RELATION,
  StrictEqual: pure({ ...TWO, ...BOOL, ...ALLOCATES, family: "comparison", outOfLine: true }),
  In: RELATION,
  InstanceOf: RELATION,
  /** Whether the value's type is among `aux.types`. */
  IsType: pure({ ...ONE, ...BOOL, aux: ["types"] }),
  Not: pure({ ...BOOL, args: ["bool"] }),

  GetProperty: op({ ...ONE, aux: ["key"], family: "read" }),
  SetProperty: op({ ...TWO, ...ASSIGNS, aux: ["key"], putsNamed: true }),
  DefineProperty: op({ ...TWO, ...DEFINES, aux: ["key"], putsNamed: true }),
  GetElement: op({ ...TWO, family: "read" }),
  SetElement: op({ ...THREE, ...ASSIGNS }),
  DefineElement: op({ ...THREE, ...DEFINES }),
  /** The second argument is the private name. `aux.key` is set too when that is a static symbol. */
  GetPrivate: op({ ...TWO, family: "read" }),
  SetPrivate: op({ ...THREE, ...ASSIGNS, putsNamed: true }),
  DefinePrivate: op({ ...THREE, ...DEFINES, putsNamed: true }),
  HasPrivate: RELATION,

  NewObject: pure({ ...CREATES, rest: "value", aux: ["shape"], type: Type.OtherObject }),
  NewArray: pure({ ...CREATES, rest: "value", aux: ["kind"], type: Type.Array }),
  /** Adds to the end of an array literal that is still being built. */
  Append: op({ ...TWO, ...VOID }),
  NewClosure: pure({ ...ONE, ...CREATES, aux: ["func"], type: Type.Function }),
  /** (constructor, parent or hole): returns the new prototype. */
  DefineClass: op({ ...TWO, family: "definition", type: Type.OtherObject }),
  /** (target, key, function), with the attributes in `aux.index`. */
  DefineMethod: op({ ...THREE, ...DEFINES, aux: ["index"] }),
  /** A class's parent constructor, or the prototype of a method's home object. */
  GetParent: pure({ ...ONE, reads: Heap.Shape | Heap.Watched, type: Type.Object | Type.Null }),
  CreateThis: op({ ...ONE, type: Type.OtherObject }),
  /** (instance, constructor): gives the instance its typed shape, if it fits. */
  FinishInstance: pure({ ...TWO, writes: Heap.Shape, reads: Heap.All, type: Type.Object, outOfLine: true }),

  /** (callee, this, ...arguments) */
  Call: op({ ...TWO, rest: "value", family: "call" }),
  /** (callee, new.target, ...arguments) */
  Construct: op({ ...TWO, rest: "value", family: "call", type: Type.Object }),
  /** A C function that stdlib/intrinsics declares; the instruction's `intrinsic` says the rest. */
  Intrinsic: op({ aux: ["intrinsic"] }),

  /** See runtime/control/iterate.h. */
  IteratesPlainly: iteration({ ...ONE, ...BOOL }),
  IterationSource: iteration({ args: ["value", "bool"], type: Type.Object | Type.String }),
  IterationMethod: iteration({ args: ["value", "bool"], type: Type.Any | Type.Hole }),
  IterationStep: iteration({ args: ["value", "value", "int"], type: Type.Any | Type.Hole }),
  /** Reads `done` where the step was a call of `next`. Gives the hole at the end. */
  IterationResult: iteration({ ...TWO, type: Type.Any | Type.Hole }),
  IterationValue: iteration({ args: ["value", "value", "int"] }),
  IterationClose: iteration({ ...TWO, ...VOID }),
  IterationAbandon: iteration({ ...TWO, ...VOID }),
  /** Between these two, a throw closes the iterator. Both take (source, method). */
  OpenIteratorPush: iteration({ ...TWO, ...VOID }),
  OpenIteratorPop: iteration({ ...TWO, ...VOID }),

  /** Leaves the coroutine with a value, for the reason in `aux.index`. `Sent` comes next. */
  Suspend: op({ ...ONE, ...VOID, aux: ["index"] }),
  Sent: pure({ reads: Heap.Frame }),
  Resumption: pure({ reads: Heap.Frame, type: Type.Int }),
  /** Starts a handler. */
  Caught: pure({ reads: Heap.All, writes: Heap.Frame }),

  Jump: terminator(),
  Branch: terminator({ args: ["bool"] }),
  /** Goes to its first successor. The second is the handler, which only a throw reaches. */
  Try: terminator(),
  Return: terminator({ args: ["declared"] }),
  Throw: terminator({ ...ONE, throws: true }),
} satisfies Record<string, OpInfo>;
