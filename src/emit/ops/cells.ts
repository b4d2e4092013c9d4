// Making objects, arrays, environments and closures; and the variables that live outside registers.
import { Kind } from "../../../layout/kinds.ts";
import { Offset, Slot, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { isSubtype, type ShapeSpec, Type } from "../../ir/types.ts";
import { differs, equal } from "../../lir/conditions.ts";
import { Bank, type BasicBlock, Format, type Memory, Opcode, type Operand } from "../../lir/lir.ts";
import { functionShapeOf } from "../data.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { allocateArray, allocateWords, itemOf } from "../heap.ts";
import { isInt32, isNumber, unboxInt32, unboxNumber } from "../values.ts";
import { storeLast } from "./properties.ts";

/** A longer literal is more likely a table than a temporary. */
const MAX_INLINE_WORDS = 16;

const isWorthInlining = (e: Emitter, words: number): boolean => e.inlining > Inlining.None && words <= MAX_INLINE_WORDS;

function allocateObject(e: Emitter, shape: ShapeSpec, fields: readonly Operand[]): Operand {
  return allocateWords(
    e,
    e.unit.shape(shape),
    Kind.Object,
    Array.from({ length: shape.capacity }, (_, index) => fields[index] ?? 0),
  );
}

const newObject: Definition = (e, { aux }) => {
  const shape = aux.shape!;
  const call = (): Operand => e.ask("rt_new_object", [e.unit.shape(shape), e.list(e.args())]);
  if (!isWorthInlining(e, shape.capacity)) return call();
  const unboxed = (otherwise: BasicBlock): Operand[] =>
    shape.reps.map((rep, index) => {
      const value = e.boxed(index);
      if (rep === "value") return value.word;
      e.jumpUnless(rep === "int" ? isInt32(value) : isNumber(value), otherwise);
      return (rep === "int" ? unboxInt32 : unboxNumber)(e, value.word);
    });
  return e.attemptValue((otherwise) => allocateObject(e, shape, unboxed(otherwise)), call);
};

/** The runtime widens the kind until the items fit. */
const newArray: Definition = (e, { aux, args }) => {
  const isSettled = aux.kind === Kind.ArrayAny || args.length === 0;
  const isBoxed = isSettled || args.some(({ type }) => !(type & Type.Number));
  if (isBoxed && isWorthInlining(e, args.length))
    return allocateArray(e, isSettled ? aux.kind! : Kind.ArrayAny, e.args());
  return e.ask("rt_new_array", [aux.kind!, args.length, e.list(e.args())]);
};

const newEnv: Definition = (e, { aux }) => {
  const size = aux.index!;
  if (!isWorthInlining(e, size)) return e.ask("rt_new_env", [size, e.arg(0)]);
  return allocateWords(e, size, Kind.Values, [e.arg(0), ...Array<Operand>(size - 1).fill(Word.Hole)]);
};

const newClosure: Definition = (e, { aux }) => {
  const code = e.unit.code(aux.func!);
  if (e.inlining === Inlining.None) return e.ask("rt_new_closure", [code, e.arg(0)]);
  return allocateWords(e, functionShapeOf(e.unit, e.program.funcNamed(aux.func!)), Kind.Function, [0, code, e.arg(0)]);
};

const checkInitialized: Definition = (e, { aux, args }) => {
  const value = e.held(0);
  e.rarely(!isSubtype(args[0].type, Type.Any) && equal(value, Word.Hole), () => {
    e.run("rt_throw_uninitialized", [e.unit.constant(aux.key)]);
    e.terminate(Opcode.Trap);
  });
  return value;
};

const globalOf = (e: Emitter, { aux }: Inst): Memory => e.global(`var_${aux.variable}`);
const variableOf = (e: Emitter, { aux }: Inst): Memory =>
  e.slot(e.program.of(e.func).frame!.firstVariable + aux.index!);
const slotOf = (e: Emitter, { aux }: Inst): Memory => e.slot(e.program.of(e.func).frame!.slots.get(aux.generic!)!);
const storingIn =
  (place: typeof globalOf): Definition =>
  (e, inst) =>
    void e.move(place(e, inst), e.arg(0));

export const CELLS = {
  NewObject: newObject,
  NewArray: newArray,
  NewEnv: newEnv,
  NewClosure: newClosure,
  AllocateObject: (e, { aux }) => allocateObject(e, aux.shape!, e.args()),
  AllocateArray: (e, { aux }) => allocateArray(e, aux.kind!, e.args()),
  AllocateEnv: (e, { args }) => allocateWords(e, args.length, Kind.Values, e.args()),
  AllocateClosure: newClosure,
  NewFilledArray: (e, { aux }) => e.ask("rt_new_filled_array", [aux.kind!, e.arg(0), e.copy(e.arg(1), Bank.Word)]),
  CreateThis: (e) => e.run("rt_create_this", e.args()),
  FinishInstance: (e) => e.ask("rt_finish_instance", e.args()),

  ClosureEnv: (e) => e.memory(Format.I64, e.arg(0), Offset.FunctionEnv),
  ParentEnv: (e) => itemOf(e, e.arg(0), 0),
  LoadEnv: (e, { aux }) => itemOf(e, e.arg(0), aux.index!),
  StoreEnv: (e, inst) => storeLast(e, inst, () => itemOf(e, e.arg(0), inst.aux.index!)),
  CheckInitialized: checkInitialized,
  CheckAssigned: (e, inst) => e.check(differs(globalOf(e, inst), Word.Undefined)),
  LoadGlobal: globalOf,
  StoreGlobal: storingIn(globalOf),
  LoadVariable: variableOf,
  StoreVariable: storingIn(variableOf),
  LoadSlot: slotOf,
  StoreSlot: storingIn(slotOf),
  Sent: (e) => e.slot(Slot.Sent),
  Resumption: (e) => e.slot(Slot.Resumption),
  Caught: (e) => e.global("rt_exception"),

  Convert: (e, { args, rep }) => (rep === "bool" ? e.test(args[0]) : e.use(args[0], rep)),
  Select: (e, { args }) =>
    e.choose(
      e.test(args[0]),
      () => e.use(args[1]),
      () => e.arg(2),
    ),
  ValueOrHole: (e, { args }) =>
    e.choose(
      e.test(args[0]),
      () => e.arg(1),
      () => Word.Hole,
    ),
} satisfies Record<string, Definition>;
