// Calls of intrinsics, and the code of those that are tagged `@inline`.
import { constantOf } from "../../ir/ir.ts";
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Offset, Word } from "../../../layout/machine.ts";
import type { Rep } from "../../ir/types.ts";
import { all, any, below, differs, disjoint, equal, usually } from "../../lir/conditions.ts";
import { bankOfFormat, Format, type Memory, Opcode, type Operand } from "../../lir/lir.ts";
import type { Definition, Emitter } from "../emitter.ts";
import {
  charsOf,
  elementsOf,
  isChainClean,
  isPlainArray,
  itemOf,
  lengthOfArray,
  shapeField,
  storeValue,
} from "../heap.ts";
import { boxInt, isCell, isDenseArray, isInt, isWide, kindIsBetween, kindOf, purify } from "../values.ts";
import { dataOf } from "./elements.ts";
import { writeRecord } from "../data.ts";
import { flatten, unitAt } from "./strings.ts";

const RESULT_FORMATS: Partial<Record<Rep, Format>> = { double: Format.F64, bool: Format.U8 };
/** By size in bytes. */
const BIT_FORMATS: Record<number, Format> = { 1: Format.U8, 2: Format.U16, 4: Format.U32, 8: Format.I64 };

const callRuntime: Definition = (e, { aux }) => {
  const { cName, result, throws, noReturn } = aux.intrinsic!;
  const format = RESULT_FORMATS[result] ?? Format.I64;
  const value = throws ? e.run(cName, e.args(), format) : e.ask(cName, e.args(), format);
  if (noReturn) e.terminate(Opcode.Trap);
  return result === "double" ? purify(e, value) : value;
};

/** An object's internal slots follow its overflow storage. */
const slotOf = (e: Emitter): Memory => itemOf(e, e.arg(0), e.arg(1)).plus(8);

/** Every target is little-endian. Reordering twice gives the bits back. */
function reorder(e: Emitter, bits: Operand, size: number, orderIndex: number): Operand {
  const swapped = (): Operand =>
    e.compute(Opcode.ShiftRightUnsigned, Format.I64, e.compute(Opcode.SwapBytes, Format.I64, bits), 64 - 8 * size);
  return e.choose(size === 1 || e.test(e.inst!.args[orderIndex]), () => bits, swapped);
}

/** With a size that is known, a DataView's access is one load or store. */
function onView(access: (e: Emitter, at: Memory, size: number) => Operand | void): Definition {
  return (e, inst) => {
    const size = e.arg(2);
    if (typeof size !== "number") return callRuntime(e, inst);
    return access(e, e.indexed(BIT_FORMATS[size], dataOf(e, e.arg(0)), e.arg(1), 0, 1), size);
  };
}

/** A single has no variable of its own, so its bits pass through the stack. */
function reinterpret(e: Emitter, value: Operand, from: Format, to: Format): Operand {
  if (from === Format.I64 || to === Format.I64) return e.copy(value, bankOfFormat(to));
  const place = e.reserve(1);
  e.move(place.plus(0, from), value);
  return e.copy(place.plus(0, to));
}

const floatFormat = (size: number): Format => (size === 8 ? Format.F64 : Format.F32);

const IN_LINE: Record<string, Definition> = {
  $kindOf: (e) =>
    e.choose(
      isCell(e.boxed(0)),
      () => kindOf(e, e.arg(0)),
      () => Kind.Free,
    ),
  $slot: slotOf,
  $setSlot: (e) => storeValue(e, slotOf(e), e.boxed(2)),
  $item: (e) => itemOf(e, e.arg(0), e.arg(1)),
  $setItem: (e) => storeValue(e, itemOf(e, e.arg(0), e.arg(1)), e.boxed(2)),
  $isInt: (e) => isInt(e, e.boxed(0)),
  $isPlainArray: (e) => isPlainArray(e, e.boxed(0)),
  $stringUnit: (e) => {
    const text = flatten(e, e.held(0));
    return unitAt(e, charsOf(e, text), e.held(1), isWide(e, text));
  },
  $packedText: (e, { args }) =>
    e.ask("source_text", [writeRecord(e.unit, [0, ...e.unit.sourceText(constantOf(args[0]) as string), 0])]),
  $hasIndex: (e) => {
    const [object, index] = [e.boxed(0), e.held(1)];
    const array = object.word;
    const isFilled = any(kindIsBetween(e, array, Kind.ArrayInt, Kind.ArrayDouble), () =>
      differs(e.indexed(Format.I64, elementsOf(e, array), index), Word.Hole),
    );
    const isStored = all(isDenseArray(e, object), () => below(index, lengthOfArray(e, array)), isFilled);
    return usually(isStored, () => e.holds("rt_has_property", [array, boxInt(e, index)]));
  },
  // Shapes hold no index; only a dictionary does.
  $lacksElements: (e) => {
    const object = e.held(0);
    return all(
      kindIsBetween(e, object, Kind.Object),
      () => disjoint(shapeField(e, object, Offset.ShapeFlags, Format.U8), Mark.DictionaryShape, Format.U32),
      () => equal(shapeField(e, object, Offset.ShapeProto), e.unit.address("builtin_ObjectPrototype")),
      isChainClean(e),
    );
  },
  $readBits: onView((e, at, size) => reorder(e, e.copy(at), size, 3)),
  $writeBits: onView((e, at, size) => void e.move(at, reorder(e, e.held(3), size, 4))),
  $readFloat: onView((e, at, size) =>
    purify(e, reinterpret(e, reorder(e, e.copy(at), size, 3), at.format, floatFormat(size))),
  ),
  $writeFloat: onView(
    (e, at, size) => void e.move(at, reorder(e, reinterpret(e, e.arg(3), floatFormat(size), at.format), size, 4)),
  ),
};

export const intrinsic: Definition = (e, inst) => {
  const { name, inline } = inst.aux.intrinsic!;
  return (inline ? IN_LINE[name] : callRuntime)(e, inst);
};
