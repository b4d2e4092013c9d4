// Cells in the low-level IR: their parts, their allocation, and the write barrier. See runtime/heap/heap.h.
import { Kind } from "../../layout/kinds.ts";
import { Counter, HeapBlock, Offset, Size } from "../../layout/machine.ts";
import { type Rep, Type } from "../ir/types.ts";
import { all, below, belowOrEqual, type Condition, differs, equal, not } from "../lir/conditions.ts";
import {
  Address,
  type BasicBlock,
  Format,
  Literal,
  type Memory,
  Opcode,
  type Operand,
  type Variable,
} from "../lir/lir.ts";
import { type Emitter, Inlining } from "./emitter.ts";
import { type Boxed, isCell, shapeIdOf } from "./values.ts";

export const formatOfRep = (rep: Rep): Format => (rep === "double" ? Format.F64 : Format.I64);

/** A field of an object, or an item of a storage. */
export function itemOf(e: Emitter, cell: Operand, index: Operand, rep: Rep = "value"): Memory {
  return e.indexed(formatOfRep(rep), cell, index, Offset.FirstWord);
}

export const lengthOfArray = (e: Emitter, array: Operand): Memory => e.memory(Format.U32, array, Offset.ArrayLength);
export const lengthOfString = (e: Emitter, text: Operand): Memory => e.memory(Format.U32, text, Offset.StringLength);
export const elementsOf = (e: Emitter, array: Operand): Memory => e.memory(Format.I64, array, Offset.ArrayElements);
export const charsOf = (e: Emitter, text: Operand): Memory => e.memory(Format.I64, text, Offset.StringChars);

export function shapeField(e: Emitter, cell: Operand, offset: Offset, format = Format.I64): Memory {
  return e.memory(format, e.fromImageOffset(shapeIdOf(e, cell)), offset);
}

export function hasShape(e: Emitter, value: Boxed, shape: Address): Condition {
  return all(isCell(value), () => equal(shapeIdOf(e, value.word), e.toImageOffset(shape), Format.U32));
}

export const isExactArray = (e: Emitter, value: Boxed): Condition => hasShape(e, value, e.unit.address("array_shape"));
export const isChainClean = (e: Emitter): Condition =>
  differs(e.global("array_chain_is_clean", Format.U8), 0, Format.U32);
export const isPlainArray = (e: Emitter, value: Boxed): Condition => all(isExactArray(e, value), isChainClean(e));

/** Whether the word is in the heap, and its block is young. `orAlways` is a flag that makes any block count. */
function isYoung(e: Emitter, word: Operand, orAlways?: Memory): Condition {
  return () => {
    const number = e.compute(Opcode.ShiftRightUnsigned, Format.I64, word, HeapBlock.Shift);
    const block = e.subtract(number, e.global("gc_base_block"));
    return all(below(block, HeapBlock.Count), () => {
      const flag = e.indexed(Format.U8, e.unit.address("gc_young_blocks"), block);
      return differs(orAlways ? e.compute(Opcode.Or, Format.U32, e.copy(flag), e.copy(orAlways)) : flag, 0, Format.U32);
    });
  };
}

/** Stores a value in a cell, with the barrier if it needs one. */
export function storeValue(e: Emitter, place: Memory, value: Boxed): void {
  const { word, type } = value;
  const isStatic = typeof word === "number" || word instanceof Address || word instanceof Literal;
  if (isStatic || !(type & Type.Cell) || e.inst!.aux.needsNoBarrier) return void e.move(place, word);
  e.count(Counter.BarriersRun);
  if (e.inlining === Inlining.None) return void e.ask("rt_store", [e.addressOf(place), word]);
  e.move(place, word);
  // The base points at or into the same cell as the place.
  const isIntoOld = not(isYoung(e, place.base ?? e.addressOf(place)));
  const isTracked = isYoung(e, word, e.global("gc_is_marking", Format.U8));
  e.rarely(all(isIntoOld, isTracked), () => e.ask("rt_remember", [e.addressOf(place), word]));
}

/** `first` is a shape, or a storage's capacity. */
export function writeHeader(e: Emitter, at: Memory, first: Address | number, kind: Kind): void {
  e.move(at.plus(0, Format.U32), first instanceof Address ? e.toImageOffset(first) : first);
  e.move(at.plus(Offset.Kind, Format.U32), kind);
}

/** The caller fills it before anything else can collect. */
export function allocate(e: Emitter, bytes: number, first: Address | number, kind: Kind): Variable {
  let cell: Variable;
  if (bytes > Size.SmallCell || e.inlining === Inlining.None) cell = e.ask("gc_allocate", [bytes]);
  else {
    cell = e.copy(e.global("gc_nursery"));
    const bump = (otherwise: BasicBlock): void => {
      const end = e.add(cell, bytes);
      e.jumpUnless(belowOrEqual(end, e.global("gc_nursery", Format.I64, Offset.NurseryLimit)), otherwise);
      e.move(e.global("gc_nursery"), end);
    };
    e.attempt(bump, () => e.move(cell, e.ask("gc_allocate_slow", [bytes])));
  }
  writeHeader(e, e.memory(Format.I64, cell), first, kind);
  return cell;
}

/** A cell that is only a header and words. */
export function allocateWords(e: Emitter, first: Address | number, kind: Kind, words: readonly Operand[]): Variable {
  const cell = allocate(e, 8 * (1 + words.length), first, kind);
  words.forEach((word, index) => e.move(itemOf(e, cell, index), word));
  return cell;
}

/** The array and its storage are one allocation, so that no collection comes between them. */
export function allocateArray(e: Emitter, kind: Kind, items: readonly Operand[]): Variable {
  const { length } = items;
  const array = allocate(e, Size.Array + (length > 0 ? 8 * (1 + length) : 0), e.unit.address("array_shape"), kind);
  const storage = e.memory(Format.I64, array, Size.Array);
  e.move(itemOf(e, array, 0), 0);
  e.move(elementsOf(e, array), length > 0 ? e.addressOf(storage.plus(Offset.FirstWord)) : 0);
  for (const offset of [Offset.ArrayLength, Offset.ArrayCapacity]) e.move(e.memory(Format.U32, array, offset), length);
  if (length > 0) writeHeader(e, storage, length, kind === Kind.ArrayAny ? Kind.Values : Kind.Bytes);
  items.forEach((item, index) => e.move(storage.plus(Offset.FirstWord + 8 * index), item));
  return array;
}
