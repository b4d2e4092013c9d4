// The iteration protocol. runtime/control/iterate.h describes its marks, and runtime/control/unwind.h the lists.
import { Kind, Resumption, Suspension } from "../../../layout/kinds.ts";
import { Count, Offset, Size, Slot, Word } from "../../../layout/machine.ts";
import { Type } from "../../ir/types.ts";
import {
  all,
  any,
  below,
  belowOrEqual,
  type Condition,
  differs,
  equal,
  less,
  not,
  usually,
} from "../../lir/conditions.ts";
import { type BasicBlock, Format, type Memory, type Operand } from "../../lir/lir.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { isExactArray, itemOf, lengthOfArray } from "../heap.ts";
import { boxedNumber, boxInt, hasKind, isCell, kindIsBetween, unknown } from "../values.ts";
import { readElement } from "./elements.ts";

const RUNNING = boxedNumber(-1);

const needsClosing =
  (e: Emitter): Condition =>
  () =>
    not(belowOrEqual(e.subtract(e.arg(1), Word.Hole), Word.StepsSequence - Word.Hole));
const openCount = (e: Emitter): Memory => e.global("open_iterator_count", Format.U32);
const nearIterator = (e: Emitter, index: Operand): Memory =>
  e.indexed(Format.I64, e.unit.address("near_iterators"), index);

/** With its own call of the generator's body. One that the whole program shared would be guessed badly. */
function stepGenerator(e: Emitter, generator: Operand, otherwise: BasicBlock): Operand {
  const coroutine = e.copy(itemOf(e, generator, 1));
  const field = (offset: Offset): Memory => e.memory(Format.I64, coroutine, offset);
  const [state, frame] = [field(Offset.CoroutineState), field(Offset.CoroutineFrame)];
  const code = e.copy(field(Offset.CoroutineCode));
  const hasHandlers = differs(e.memory(Format.U8, code, Offset.ResumableHasHandlers), 0, Format.U32);
  e.jumpUnless(all(less(Suspension.Done, state, Format.I32), not(hasHandlers)), otherwise);

  const [activation, innermost] = [e.reserve(Size.Activation / 8), e.global("innermost_activation")];
  e.move(frame.plus(8 * Slot.Suspension), boxedNumber(Suspension.Done));
  e.move(frame.plus(8 * Slot.Sent), Word.Undefined);
  e.move(frame.plus(8 * Slot.Resumption), boxedNumber(Resumption.Next));
  e.move(state, RUNNING);
  e.move(activation, coroutine);
  e.move(activation.plus(Offset.ActivationOuter), innermost);
  e.move(activation.plus(Offset.ActivationIterators, Format.U32), openCount(e));
  e.move(innermost, e.addressOf(activation));
  const value = e.run(e.memory(Format.I64, code), [e.addressOf(frame), frame.plus(8 * Slot.NextEntry)]);
  e.move(innermost, activation.plus(Offset.ActivationOuter));
  e.move(state, frame.plus(8 * Slot.Suspension));

  const isCovered = equal(field(Offset.CoroutineDirtySince), e.global("collection_count"));
  const hasYielded = all(equal(state, Suspension.Yield, Format.I32), isCovered);
  return e.chooseUsually(
    hasYielded,
    () => value,
    () => e.run("rt_finish_generator_step", [coroutine, value]),
  );
}

const step: Definition = (e) => {
  if (e.inlining === Inlining.None) return e.run("rt_iteration_step", e.args());
  const [source, method, position] = [e.held(0), e.held(1), e.held(2)];
  const byIndex = (otherwise: BasicBlock, give: (value: Operand) => void): Operand => {
    e.when(differs(method, Word.Hole), () => {
      e.when(equal(method, Word.StepsTable), () => give(e.ask("rt_step_table", [source])));
      e.jumpUnless(e.inlining === Inlining.Thorough && equal(method, Word.StepsGenerator), otherwise);
      give(stepGenerator(e, source, otherwise));
    });
    e.jumpUnless(kindIsBetween(e, source, Kind.ArrayInt, Kind.ArraySparse), otherwise);
    return e.choose(
      less(position, lengthOfArray(e, source)),
      () => source,
      () => Word.Hole,
    );
  };
  return e.attemptValue(byIndex, () => e.run("rt_iteration_step", [source, method, position]));
};

const checkedResult: Definition = (e) => {
  const call = (): Operand => e.run("rt_iteration_result", e.args());
  return e.choose(isCell(unknown(e.arg(1))), call, () => e.arg(0));
};

const value: Definition = (e) => {
  if (e.inlining === Inlining.None) return e.run("rt_iteration_value", e.args());
  const [result, method, position] = [e.held(0), e.held(1), e.held(2)];
  const call = (): Operand => e.run("rt_iteration_value", [result, method, position]);
  const isItself = any(
    belowOrEqual(method, Word.StepsSequence),
    all(equal(method, Word.StepsGenerator), not(hasKind(e, unknown(result), Kind.Values))),
  );
  const element = (): Operand =>
    readElement(e, { word: result, type: Type.Cell }, { word: boxInt(e, position), type: Type.Int }, call);
  return e.choose(equal(method, Word.Hole), element, () => e.chooseUsually(isItself, () => result, call));
};

/** The result is `plain` where the second argument holds. */
function opening(name: string, plain: (e: Emitter) => Operand): Definition {
  return (e, { args }) => {
    if (e.inlining === Inlining.None) return e.run(name, e.args());
    return e.choose(
      e.test(args[1]),
      () => plain(e),
      () => e.run(name, [e.arg(0), 0]),
    );
  };
}

function listing(
  name: string,
  near: (e: Emitter, count: Operand, otherwise: BasicBlock) => void,
  args: (e: Emitter) => Operand[],
): Definition {
  return (e) =>
    e.when(needsClosing(e), () => {
      const call = (): void => void e.ask(name, args(e));
      if (e.inlining < Inlining.Thorough) call();
      else e.attempt((otherwise) => near(e, e.copy(openCount(e)), otherwise), call);
    });
}

function pushNear(e: Emitter, count: Operand, otherwise: BasicBlock): void {
  e.jumpUnless(below(count, Count.NearIterators), otherwise);
  e.move(nearIterator(e, count), e.arg(0));
  e.move(openCount(e), e.add(count, 1));
}

function popNear(e: Emitter, count: Operand, otherwise: BasicBlock): void {
  const last = e.subtract(count, 1);
  e.jumpUnless(below(last, Count.NearIterators), otherwise);
  e.move(nearIterator(e, last), 0);
  e.move(openCount(e), last);
}

export const ITERATION = {
  IteratesPlainly: (e) => {
    if (e.inlining === Inlining.None) return e.holds("rt_iterates_by_index", e.args());
    const iterable = e.boxed(0);
    const isIntact = equal(e.global("array_iteration_checked_at"), e.global("protector_epoch"));
    return usually(all(isExactArray(e, iterable), isIntact), e.holds("rt_iterates_by_index", [iterable.word]));
  },
  IterationSource: opening("rt_iteration_source", (e) => e.arg(0)),
  IterationMethod: opening("rt_iteration_method", () => Word.Hole),
  IterationStep: step,
  IterationResult: checkedResult,
  IterationValue: value,
  IterationClose: (e) =>
    e.when(e.inlining === Inlining.None || needsClosing(e), () => e.run("rt_iteration_close", e.args())),
  IterationAbandon: (e) => void e.run("rt_iteration_abandon", e.args()),
  OpenIteratorPush: listing("rt_push_open_iterator", pushNear, (e) => [e.arg(0)]),
  OpenIteratorPop: listing("rt_pop_open_iterator", popNear, () => []),
} satisfies Record<string, Definition>;
