// The ops that lowering produces. Each is right for any input.
import { ALLOCATES, BOOL, DOUBLE, Heap, INT, op, type OpInfo, pure, VOID } from "./op-info.ts";
import { Type } from "./types.ts";

const numeric = (name: string, type = Type.Numeric): OpInfo =>
  op({ type, c: `rt_${name}($0, $1)`, inlineC: `inline_${name}($0, $1)` });
const bitwise = (name: string): OpInfo => numeric(name, Type.Int | Type.BigInt);
const relation = (name: string): OpInfo => op({ ...BOOL, c: `rt_${name}($0, $1)` });
const ordering = (name: string, operator: string): OpInfo => ({
  ...relation(name),
  inlineC: `COMPARE($0, ${operator}, $1, rt_${name})`,
});
const terminator = (row: Partial<OpInfo> = {}): OpInfo => pure({ ...VOID, terminator: true, ...row });

export const GENERIC_OPS = {
  /** Belongs to no block. */
  Const: pure({}),
  Phi: pure({ type: Type.All }),

  Param: pure({ prologue: true }),
  /** In a class constructor, and in the library's construct functions, this is new.target. */
  This: pure({ prologue: true, c: "self" }),
  Callee: pure({ prologue: true, type: Type.Function, c: "callee" }),
  ArgumentCount: pure({ ...INT, prologue: true, c: "argc" }),
  NewTarget: pure({ prologue: true, writes: Heap.Internal, c: "take_new_target()" }),
  Rest: pure({
    ...ALLOCATES,
    prologue: true,
    type: Type.Array,
    c: "rt_rest_arguments($index, argc, a0, a1, a2, more)",
    inlineC: "(argc <= $index ? new_empty_array(KIND_ARRAY_ANY) : rt_rest_arguments($index, argc, a0, a1, a2, more))",
  }),
  CoerceThis: op({ ...ALLOCATES, type: Type.Object, c: "rt_coerce_this($0)" }),

  /** Variables become SSA values, but for those that a handler reads after its `try` block wrote them. */
  LoadVariable: pure({ reads: Heap.Frame, type: Type.All }),
  StoreVariable: pure({ ...VOID, writes: Heap.Frame }),
  LoadGlobal: pure({ reads: Heap.Global, type: Type.All, c: "$global" }),
  StoreGlobal: pure({ ...VOID, writes: Heap.Global, c: "$global = $0" }),
  /** Item 0 of an environment is its parent. */
  NewEnv: pure({ ...ALLOCATES, type: Type.Internal, c: "rt_new_env($index, $0)" }),
  ClosureEnv: pure({ type: Type.Internal, c: "as_function($0)->env" }),
  ParentEnv: pure({ type: Type.Internal, c: "rt_item($0, 0)" }),
  /** With `aux.func`, the item is always a closure of that function. */
  LoadEnv: pure({ reads: Heap.Env, type: Type.All, c: "rt_item($0, $index)" }),
  StoreEnv: pure({ ...VOID, writes: Heap.Env, c: "rt_set_item($0, $index, $1)" }),
  /** Throws in the dead zone of the binding that `key` names. */
  CheckInitialized: pure({ throws: true }),
  GetGlobalProperty: op({ c: "rt_get_global($key, $site)" }),

  Add: numeric("add", Type.Numeric | Type.String),
  Subtract: numeric("subtract"),
  Multiply: numeric("multiply"),
  Divide: numeric("divide"),
  Modulo: numeric("modulo"),
  Exponentiate: { ...numeric("exponentiate"), inlineC: undefined },
  BitAnd: bitwise("bit_and"),
  BitOr: bitwise("bit_or"),
  BitXor: bitwise("bit_xor"),
  ShiftLeft: bitwise("shift_left"),
  ShiftRight: bitwise("shift_right"),
  ShiftRightUnsigned: numeric("shift_right_unsigned", Type.Int),
  Negate: op({ type: Type.Numeric, c: "rt_negate($0)" }),
  BitNot: op({ type: Type.Int | Type.BigInt, c: "rt_bit_not($0)" }),
  /** The argument of these two has been through ToNumeric. */
  Increment: op({ type: Type.Numeric, c: "rt_increment($0)", inlineC: "inline_step($0, 1, rt_increment)" }),
  Decrement: op({ type: Type.Numeric, c: "rt_decrement($0)", inlineC: "inline_step($0, -1, rt_decrement)" }),
  ToNumber: op({ ...DOUBLE, c: "rt_to_number($0)" }),
  ToNumeric: op({
    type: Type.Numeric,
    c: "rt_to_numeric($0)",
    inlineC: "(likely(is_number($0)) ? $0 : rt_to_numeric($0))",
  }),
  ToString: op({ type: Type.String, c: "rt_to_string($0)" }),
  ToKey: op({ type: Type.String | Type.Symbol | Type.Int, c: "rt_to_key($0)" }),
  /** Both arguments are strings. */
  Concat: pure({ ...ALLOCATES, throws: true, type: Type.String, c: "rt_concat($0, $1)" }),
  TypeOf: pure({ type: Type.String, c: "rt_type_of($0)" }),

  Less: ordering("less", "<"),
  LessOrEqual: ordering("less_or_equal", "<="),
  Greater: ordering("greater", ">"),
  GreaterOrEqual: ordering("greater_or_equal", ">="),
  LooseEqual: relation("loose_equal"),
  StrictEqual: pure({ ...BOOL, ...ALLOCATES, c: "rt_strict_equal($0, $1)", inlineC: "strictly_equal($0, $1)" }),
  In: relation("in"),
  InstanceOf: relation("instance_of"),
  /** Whether the value's type is among `aux.types`. */
  IsType: pure(BOOL),
  Not: pure({ ...BOOL, args: ["bool"], c: "!$0" }),

  GetProperty: op({ c: "rt_get($0, $key, $site)", inlineC: "GET$likely($0, $key, $sitePair, $mark)" }),
  SetProperty: op({
    ...VOID,
    c: "rt_set$sloppy($0, $key, $1, $site)",
    inlineC: "SET(rt_set$sloppy, $0, $key, $1, $site, $mark)",
  }),
  DefineProperty: op({ ...VOID, c: "rt_define($0, $key, $1, $site)" }),
  GetElement: op({ c: "rt_get_element($0, $1)", inlineC: "GET_ELEMENT($0, $1, $mark)" }),
  SetElement: op({
    ...VOID,
    c: "rt_set_element$sloppy($0, $1, $2)",
    inlineC: "if (unlikely(!quick_set_element($0, $1, $2))) { rt_set_element$sloppy($0, $1, $2); $mark }",
  }),
  DefineElement: op({ ...VOID, c: "rt_define_element($0, $1, $2)" }),
  /** The second argument is the private name. `aux.key` is set too when that is a static symbol. */
  GetPrivate: op({ c: "rt_get_private($0, $1, $privateSite)" }),
  SetPrivate: op({ ...VOID, c: "rt_set_private($0, $1, $2, $privateSite)" }),
  DefinePrivate: op({ ...VOID, c: "rt_define_private($0, $1, $2, $privateSite)" }),
  HasPrivate: relation("has_private"),

  NewObject: pure({ ...ALLOCATES, type: Type.OtherObject, c: "rt_new_object($shape, $list0)" }),
  NewArray: pure({ ...ALLOCATES, type: Type.Array, c: "rt_new_array($kind, $count0, $list0)" }),
  /** Adds to the end of an array literal that is still being built. */
  Append: op({ ...VOID, c: "rt_append($0, $1)" }),
  NewClosure: pure({ ...ALLOCATES, type: Type.Function, c: "rt_new_closure($code, $0)" }),
  /** (constructor, parent or hole): returns the new prototype. */
  DefineClass: op({ type: Type.OtherObject, c: "rt_call2(HOOK(defineClass), UNDEFINED, $0, $1 == HOLE ? $0 : $1)" }),
  /** (target, key, function), with the attributes in `aux.index`. */
  DefineMethod: op({ ...VOID, c: "rt_define_data($0, $1, $2, $index)" }),
  /** A class's parent constructor, or the prototype of a method's home object. */
  GetParent: pure({ reads: Heap.Shape | Heap.Watched, type: Type.Object | Type.Null, c: "shape_of($0)->proto" }),
  CreateThis: op({ type: Type.OtherObject, c: "rt_create_this($0)" }),
  /** (instance, constructor): gives the instance its typed shape, if it fits. */
  FinishInstance: pure({ writes: Heap.Shape, reads: Heap.All, type: Type.Object, c: "rt_finish_instance($0, $1)" }),

  /** (callee, this, ...arguments) */
  Call: op({}),
  /** (callee, new.target, ...arguments) */
  Construct: op({ type: Type.Object, c: "rt_construct($0, $1, $count2, $list2)" }),
  /** A C function that stdlib/intrinsics declares; the instruction's `intrinsic` says the rest. */
  Intrinsic: op({}),

  /** See runtime/control/iterate.h. */
  IteratesPlainly: op({ ...BOOL, c: "rt_iterates_by_index($0)", inlineC: "ITERATES_BY_INDEX($0)" }),
  IterationSource: op({
    args: ["value", "bool"],
    type: Type.Object | Type.String,
    c: "rt_iteration_source($0, $1)",
    inlineC: "($1 ? $0 : OTHERWISE(rt_iteration_source($0, false), $mark))",
  }),
  IterationMethod: op({
    args: ["value", "bool"],
    type: Type.Any | Type.Hole,
    c: "rt_iteration_method($0, $1)",
    inlineC: "($1 ? HOLE : OTHERWISE(rt_iteration_method($0, false), $mark))",
  }),
  IterationStep: op({
    args: ["value", "value", "int"],
    type: Type.Any | Type.Hole,
    c: "rt_iteration_step($0, $1, $2)",
    inlineC: "ITERATION_STEP($0, $1, $2, $mark)",
  }),
  IterationValue: op({
    args: ["value", "value", "int"],
    c: "rt_iteration_value($0, $1, $2)",
    inlineC: "ITERATION_VALUE($0, $1, $2, $mark)",
  }),
  IterationClose: op({
    ...VOID,
    c: "rt_iteration_close($0, $1)",
    inlineC: "if (needs_closing($1)) { rt_iteration_close($0, $1); $mark }",
  }),
  IterationAbandon: op({ ...VOID, c: "rt_iteration_abandon($0, $1)" }),
  /** Between these two, a throw closes the iterator. Both take (source, method). */
  OpenIteratorPush: op({
    ...VOID,
    c: "if (needs_closing($1)) rt_push_open_iterator($0)",
    inlineC: "if (needs_closing($1)) push_open_iterator($0)",
  }),
  OpenIteratorPop: op({
    ...VOID,
    c: "if (needs_closing($1)) rt_pop_open_iterator()",
    inlineC: "if (needs_closing($1)) pop_open_iterator()",
  }),

  /** Leaves the coroutine with a value, for the reason in `aux.index`. `Sent` comes next. */
  Suspend: op(VOID),
  Sent: pure({ reads: Heap.Frame, c: "frame[FRAME_SENT]" }),
  Resumption: pure({ reads: Heap.Frame, type: Type.Int, c: "frame[FRAME_RESUMPTION]" }),
  /** Starts a handler. */
  Caught: pure({ reads: Heap.All, writes: Heap.Frame, c: "rt_exception" }),

  Jump: terminator(),
  Branch: terminator({ args: ["bool"] }),
  /** Goes to its first successor. The second is the handler, which only a throw reaches. */
  Try: terminator(),
  Return: terminator(),
  Throw: terminator({ throws: true, c: "rt_throw($0)" }),
} satisfies Record<string, OpInfo>;
