// The ops that only fast versions have. Each relies on the types of its arguments, and on guards.
//
// A guard gives back the value that it checked, and what relies on the guard uses that result, so no pass
// can move the one above the other.
import { ALLOCATES, BOOL, DOUBLE, Heap, INT, op, type OpInfo, pure, VOID } from "./op-info.ts";
import { MAX_ATOM_LENGTH, type Rep, Type } from "./types.ts";

type Row = Partial<OpInfo>;

const INTS: Rep[] = ["int", "int"];
const DOUBLES: Rep[] = ["double", "double"];
const POINTER = { result: "pointer", type: Type.Internal } as const;

const int = (c: string, check?: string): OpInfo => pure({ ...INT, args: INTS, c, check });
const double = (c: string): OpInfo => pure({ ...DOUBLE, args: DOUBLES, c });
const compare = (args: Rep[], operator: string): OpInfo => pure({ ...BOOL, args, c: `$0 ${operator} $1` });
/** Checks its first argument, and is that argument. */
const refine = (check: string, row: Row = {}): OpInfo =>
  pure({ c: "$0", check, refines: true, checksFirst: true, ...row });
/** Each half has its own hint, or the C compiler may lay the exit across the hot path. */
const cellWith = (test: string): string => `likely(is_cell($0)) && likely(${test})`;
const allocate = (type: Type): OpInfo => pure({ ...ALLOCATES, type });

export const FAST_OPS = {
  /** The values that a generic function needs to resume at `aux.resume`; last, its caller's state, if it is inlined. */
  State: pure({ result: "state", type: Type.None }),
  /** An allocation that only states use, so that it is made only by an exit. `aux.virtual` is the op that it was. */
  Virtual: pure({ result: "state", type: Type.None }),
  /** An object under construction, before it is allocated. No finished graph has one. */
  Unborn: pure({ type: Type.OtherObject }),
  /** Hands over to generic code because a guard would always fail here. */
  Exit: pure({ ...VOID, terminator: true }),
  /** A fast loop has ended, and hands back to the generic code around it. */
  Leave: pure({ ...VOID, terminator: true }),
  /** The frame slot of the generic value `aux.generic`. */
  LoadSlot: pure({ type: Type.All, pinned: true }),
  StoreSlot: pure({ ...VOID, writes: Heap.Frame }),
  /** Makes the handler of the block of `aux.generic` current. */
  SetHandler: pure({ ...VOID, writes: Heap.Frame }),

  Guard: pure({ ...VOID, args: ["bool"], check: "$0" }),
  /** What a branch has shown of a value. */
  Narrow: pure({ refines: true, pinned: true }),
  CheckType: refine("$typeTest"),
  CheckInt: refine("is_int($0)", { ...INT, c: "unbox_int($0)" }),
  CheckNumber: refine("is_int32_or_double($0)", { ...DOUBLE, c: "unbox_number($0)" }),
  NumberOrNaN: pure({
    ...DOUBLE,
    checksFirst: true,
    check: "is_number($0) || $0 == UNDEFINED",
    c: 'is_number($0) ? unbox_number($0) : __builtin_nan("")',
  }),
  CheckBoolean: refine("is_boolean($0)", { ...BOOL, c: "$0 == TRUE_VALUE" }),
  DoubleToInt: refine("double_is_int($0)", { ...INT, args: DOUBLES, c: "(int64_t)$0" }),
  /** (unboxed value, whether it is real): what a merge gives where some paths bring no number. */
  CheckPresent: refine("$1", { args: ["value", "bool"], c: undefined }),
  CheckInitialization: refine("$0 != HOLE"),
  CheckValue: refine("$0 == $value"),
  CheckCode: refine("has_code($0, $code)"),
  CheckShape: refine(cellWith("shape_of($0) == $shape"), { reads: Heap.Shape }),
  /** The object has a typed shape whose field `index` is `key`, in the representation that `aux.shape` gives it. */
  CheckField: refine("has_field($0, $index, $key, $fieldRep)", { reads: Heap.Shape }),
  /** Exactly an Array: no subclass, and no named property of its own. */
  CheckExactArray: refine(cellWith("shape_of($0) == &array_shape"), { reads: Heap.Shape }),
  CheckKind: refine(cellWith("kind_of($0) == $kind"), { reads: Heap.Shape }),
  /** The kind of anything but an array is fixed for life. */
  CheckFixedKind: refine(cellWith("kind_of($0) == $kind")),
  CheckNoProxy: refine("!has_kind($0, KIND_PROXY)"),
  CheckDense: refine("is_dense_array($0)", { reads: Heap.Shape }),
  CheckBounds: refine("(uint64_t)$0 < (uint64_t)$1", { ...INT, args: INTS }),
  /** (first, offset, limit, excess, length): a counter from `first + offset` to below `limit + excess` stays in bounds. */
  CheckSpan: pure({
    ...VOID,
    args: ["int", "int", "int", "int", "int"],
    check: "($0 + $1 >= 0 && $2 + $3 <= $4) || $0 + $1 >= $2 + $3",
  }),
  /** The constructor is the one that `aux.shape` belongs to, and still has the prototype that it had then. */
  CheckClass: refine("owns_shape($0, $shape)"),
  CheckConstructor: refine("owns_shape($0, $shape) && rt_get($0, $key, $site) == ($shape)->proto", {
    reads: Heap.Watched,
  }),
  /** A direct call's result was what its signature promised. */
  CheckResult: refine("$isExpected", { pinned: true }),

  /** Protectors. `aux.holder` is a built-in; without it, the lookup starts at the prototype of `aux.shape`. */
  CheckProtected: pure({
    reads: Heap.Watched,
    checksFirst: true,
    check: "PROTECTS($protector, $holder, $key, $expected)",
    c: "($protector)->first.value",
  }),
  CheckProtectedGetter: pure({
    ...VOID,
    reads: Heap.Watched,
    check: "PROTECTS_GETTER($protector, $holder, $key, $value)",
  }),
  CheckProtectedSetter: pure({
    ...VOID,
    reads: Heap.Watched,
    check: "PROTECTS_SETTER($protector, $holder, $key, $value)",
  }),
  CheckAssignable: pure({ ...VOID, reads: Heap.Watched, check: "ASSIGNABLE($protector, $holder, $key)" }),
  CheckCleanChain: pure({ ...VOID, reads: Heap.Watched, check: "array_chain_is_clean" }),
  /** An object of any shape inherits this method, or this getter. */
  CheckMethod: refine("INHERITS($site, $0, $key, $value, false)", { reads: Heap.Shape | Heap.Watched }),
  CheckGetter: refine("INHERITS($site, $0, $key, $value, true)", { reads: Heap.Shape | Heap.Watched }),
  /** A plain array has nothing at an index that is out of its bounds. */
  CheckNoElement: pure({
    ...VOID,
    args: ["value", "int"],
    reads: Heap.Shape | Heap.Watched,
    check: "has_no_element($0, $1)",
  }),

  // Integer arithmetic exits unless its result is an integer.
  AddInt: int("$0 + $1", "is_exact($result)"),
  SubtractInt: int("$0 - $1", "is_exact($result)"),
  MultiplyInt: pure({
    ...INT,
    args: INTS,
    checksFirst: true,
    c: "$0 * $1",
    check: "product_is_int($0, $1, $keepsSign)",
  }),
  ModuloInt: pure({
    ...INT,
    args: INTS,
    checksFirst: true,
    c: "remainder_of($0, $1)",
    check: "remainder_is_int($0, $1, $keepsSign)",
  }),
  /** The first is not negative, and the second is positive. */
  DivideInt: int("(int64_t)((uint64_t)$0 / (uint64_t)$1)"),
  AndInt: int("(int32_t)$0 & (int32_t)$1"),
  OrInt: int("(int32_t)$0 | (int32_t)$1"),
  XorInt: int("(int32_t)$0 ^ (int32_t)$1"),
  ShiftLeftInt: int("(int32_t)((uint32_t)$0 << ($1 & 31))"),
  ShiftRightInt: int("(int32_t)$0 >> ($1 & 31)"),
  ShiftRightUnsignedInt: int("(uint32_t)$0 >> ($1 & 31)"),
  AddWrapping: int("(int32_t)((uint32_t)$0 + (uint32_t)$1)"),
  SubtractWrapping: int("(int32_t)((uint32_t)$0 - (uint32_t)$1)"),
  MultiplyWrapping: int("(int32_t)((uint32_t)$0 * (uint32_t)$1)"),
  CountLeadingZeros: int("(uint32_t)$0 ? __builtin_clz((uint32_t)$0) : 32"),
  AbsInt: int("$0 < 0 ? -$0 : $0"),
  /** These two have a check only where they have taken over their operands'. */
  MinInt: { ...int("$0 < $1 ? $0 : $1", "is_exact($result)"), checkIsOptional: true },
  MaxInt: { ...int("$0 > $1 ? $0 : $1", "is_exact($result)"), checkIsOptional: true },
  WrapDouble: pure({ ...INT, args: DOUBLES, c: "wrap_double($0)" }),
  AddDouble: double("$0 + $1"),
  SubtractDouble: double("$0 - $1"),
  MultiplyDouble: double("$0 * $1"),
  DivideDouble: double("$0 / $1"),
  ModuloDouble: double("double_remainder($0, $1)"),
  PowerDouble: double("rt_power($0, $1)"),
  NegateDouble: double("-$0"),
  AbsDouble: double("__builtin_fabs($0)"),
  SqrtDouble: double("__builtin_sqrt($0)"),
  RoundToFloat: double("(double)(float)$0"),
  MinDouble: double("min_of($0, $1)"),
  MaxDouble: double("max_of($0, $1)"),
  // Each of these exits unless its result is an integer.
  FloorToInt: pure({
    ...INT,
    args: DOUBLES,
    checksFirst: true,
    check: "rounds_to_int($0, 0, $keepsSign)",
    c: "floor_to_int($0)",
  }),
  CeilToInt: pure({
    ...INT,
    args: DOUBLES,
    checksFirst: true,
    check: "rounds_to_int($0, 1, $keepsSign)",
    c: "-floor_to_int(-$0)",
  }),
  TruncateToInt: pure({
    ...INT,
    args: DOUBLES,
    checksFirst: true,
    check: "rounds_to_int($0, 1, $keepsSign)",
    c: "(int64_t)$0",
  }),
  RoundToInt: pure({
    ...INT,
    args: DOUBLES,
    checksFirst: true,
    check: "rounds_to_int($0, 0.5000001, $keepsSign)",
    c: "round_to_int($0)",
  }),

  LessInt: compare(INTS, "<"),
  LessOrEqualInt: compare(INTS, "<="),
  EqualInt: compare(INTS, "=="),
  LessDouble: compare(DOUBLES, "<"),
  LessOrEqualDouble: compare(DOUBLES, "<="),
  EqualDouble: compare(DOUBLES, "=="),
  /** (value, integer) */
  EqualsInt: pure({ ...BOOL, args: ["value", "int"], c: "equals_int($0, $1)" }),
  InBounds: pure({ ...BOOL, args: INTS, c: "(uint64_t)$0 < (uint64_t)$1" }),
  Identical: compare([], "=="),
  /** The value equals an atom only if it is that atom. */
  IsCanonical: pure({ ...BOOL, c: "is_canonical($0)" }),
  /** (value, atom, whether the value is canonical). It reads a rope in place, so it allocates nothing. */
  EqualsAtom: pure({
    ...BOOL,
    args: ["value", "value", "bool"],
    c: "$0 == $1 || (unlikely(!$2) && rt_equals_atom($0, $1))",
  }),
  /** The atom for a short string, and any other value as it is. */
  Canonical: pure({
    ...ALLOCATES,
    idempotent: true,
    c: `(likely(is_canonical($0)) ? $0 : as_string($0)->length > ${MAX_ATOM_LENGTH} ? $0 : rt_to_key($0))`,
  }),
  HasShape: pure({ ...BOOL, reads: Heap.Shape, c: "has_shape($0, $shape)" }),
  HasKind: pure({ ...BOOL, reads: Heap.Shape, c: "has_kind($0, $kind)" }),
  HasCode: pure({ ...BOOL, c: "has_code($0, $code)" }),
  Select: pure({ args: ["bool"], c: "$0 ? $1 : $2" }),
  /** (condition, value): the value, or else the hole. */
  ValueOrHole: pure({ args: ["bool"], type: Type.Any | Type.Hole, c: "$0 ? $1 : HOLE" }),

  // These take and give the representation that `aux.shape` or `aux.kind` has for the field or element.
  LoadField: pure({ reads: Heap.Field }),
  StoreField: pure({ ...VOID, writes: Heap.Field }),
  /** What inline caches know a value's shape by. The reads of one object share it. */
  ShapeId: pure({ ...INT, reads: Heap.Shape, c: "cached_shape_of($0)" }),
  /** (object, its ShapeId): a read through inline caches. It exits rather than run a getter or a trap. */
  LoadCached: pure({
    reads: Heap.Field | Heap.Shape | Heap.Watched | Heap.ArrayLength,
    args: ["value", "int"],
    c: "LOAD$likely($0, $1, $key, $sitePair)",
    check: "$result != HOLE",
  }),
  /** SetProperty, where objects of many shapes come, or where it adds the property. */
  SetVaried: op({ ...VOID, c: "SET_VARIED(rt_set$sloppy, $0, $key, $1, $site, $mark)" }),
  LoadKeyed: pure({
    ...ALLOCATES,
    idempotent: true,
    reads: Heap.All & ~Heap.Address,
    c: "load_element($0, $1)",
    check: "$result != HOLE",
  }),
  /** (object, key): 1 if the object has or inherits the property, or else 0. It exits rather than run a trap. */
  HasQuietly: pure({
    ...INT,
    ...ALLOCATES,
    idempotent: true,
    reads: Heap.All & ~Heap.Address,
    c: "rt_has_quietly($0, $1)",
    check: "$result >= 0",
  }),
  InheritsFrom: pure({
    ...BOOL,
    reads: Heap.Shape | Heap.Watched,
    checksFirst: true,
    check: "inherits_from($0, $1) >= 0",
    c: "inherits_from($0, $1) > 0",
  }),
  ArrayLength: pure({ ...INT, reads: Heap.ArrayLength, c: "as_array($0)->length" }),
  Elements: pure({ ...POINTER, reads: Heap.Address, c: "as_array($0)->elements" }),
  /** This and LoadTyped may be given a length too, and then give zero for an index that is out of bounds. */
  LoadElement: pure({ args: ["pointer", "int"], reads: Heap.Element, type: Type.Any | Type.Hole }),
  StoreElement: pure({ ...VOID, args: ["pointer", "int"], writes: Heap.Element }),
  Push: pure({ ...VOID, ...ALLOCATES, reads: Heap.ArrayLength, writes: Heap.ArrayLength | Heap.Address }),
  /** (boxed array, count) */
  ExtendWithHoles: pure({
    ...VOID,
    ...ALLOCATES,
    args: ["value", "int"],
    reads: Heap.ArrayLength,
    writes: Heap.ArrayLength | Heap.Address,
    c: "if (unlikely($1 > 0)) rt_append_holes($0, $1)",
  }),
  ReserveElements: pure({
    ...VOID,
    ...ALLOCATES,
    args: ["value", "int"],
    writes: Heap.Address,
    c: "rt_reserve_elements($0, $1)",
  }),
  /** (value, count): a hint that so many elements are about to be appended to the value. */
  ExpectElements: pure({
    ...VOID,
    ...ALLOCATES,
    args: ["value", "int"],
    writes: Heap.Address,
    c: "rt_expect_elements($0, $1)",
  }),
  /** Drops the last element of an array that has one. */
  Shrink: pure({
    ...VOID,
    reads: Heap.ArrayLength,
    writes: Heap.ArrayLength | Heap.Element,
    c: "shrink_array($0, $kind)",
  }),
  /** An element of a dense array of any kind. */
  LoadDense: pure({
    args: ["value", "int"],
    reads: Heap.Element | Heap.Shape,
    type: Type.Any | Type.Hole,
    c: "dense_element($0, $1)",
  }),
  /** The same, as a number. */
  LoadNumber: pure({
    ...DOUBLE,
    args: ["value", "int"],
    reads: Heap.Element | Heap.Shape,
    checksFirst: true,
    check: "kind_of($0) != KIND_ARRAY_ANY || is_number(as_array($0)->elements[$1])",
    c: "number_element($0, $1)",
  }),
  /** Into a plain array of any kind, at an index up to its length. */
  StoreNumber: pure({
    ...VOID,
    ...ALLOCATES,
    args: ["value", "int", "double"],
    writes: Heap.Element | Heap.Shape | Heap.ArrayLength | Heap.Address,
    c: "store_number($0, $1, $2)",
  }),
  WidenElements: pure({ ...VOID, writes: Heap.Shape | Heap.Element, c: "rt_widen_elements($0, $kind)" }),
  CheckRegular: pure({ ...VOID, reads: Heap.ViewLength | Heap.Internal, check: "is_regular_view($0)" }),
  ViewLength: pure({ ...INT, reads: Heap.ViewLength | Heap.Internal, c: "view_length($0)" }),
  ViewData: pure({ ...POINTER, reads: Heap.Address, c: "as_view($0)->data" }),
  LoadTyped: pure({ args: ["pointer", "int"], reads: Heap.TypedElement }),
  /** (data, from, to) */
  SumElements: pure({
    ...INT,
    args: ["pointer", "int", "int"],
    reads: Heap.TypedElement,
    c: "rt_sum_elements($kind, $0, $1, $2)",
  }),
  StoreTyped: pure({ ...VOID, args: ["pointer", "int"], writes: Heap.TypedElement }),
  StringLength: pure({ ...INT, c: "as_string($0)->length" }),
  /** It may allocate, but once a string is flat it stays so. */
  Flatten: pure({ ...ALLOCATES, idempotent: true, type: Type.String, c: "(flatten($0), $0)" }),
  /** Negative, zero or positive. */
  CompareStrings: pure({ ...INT, ...ALLOCATES, idempotent: true, c: "compare_strings($0, $1)" }),
  UnitString: pure({ ...ALLOCATES, args: ["int"], idempotent: true, type: Type.String, c: "unit_string($0)" }),
  ConcatAll: pure({ ...ALLOCATES, throws: true, type: Type.String, c: "rt_concat_all($count0, $list0)" }),
  StringChars: pure({ ...POINTER, reads: Heap.Address, c: "(void *)as_string($0)->chars" }),
  StringIsWide: pure({ ...BOOL, c: "header_of($0)->flags & TEXT_WIDE" }),
  LoadUnit: pure({ ...INT, args: ["pointer", "int", "bool"], c: "$2 ? ((uint16_t *)$0)[$1] : ((uint8_t *)$0)[$1]" }),

  AllocateObject: allocate(Type.OtherObject),
  AllocateArray: allocate(Type.Array),
  /** (length, element) */
  NewFilledArray: pure({
    ...ALLOCATES,
    args: ["int"],
    type: Type.Array,
    c: "rt_new_filled_array($kind, $0, $element)",
  }),
  AllocateEnv: allocate(Type.Internal),
  AllocateClosure: pure({ ...ALLOCATES, type: Type.Function, c: "new_closure($code, $0)" }),

  /** A direct call of the fast version of `aux.func`. The arguments are what its prologue would read. */
  CallFast: op({}),
} satisfies Record<string, OpInfo>;
