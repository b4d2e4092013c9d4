// The elements of arrays and typed arrays.
import { Kind } from "../../../layout/kinds.ts";
import { Offset, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { Type } from "../../ir/types.ts";
import { type Destination, double } from "../../lir/builder.ts";
import { all, below, type Condition, differs, equal, not } from "../../lir/conditions.ts";
import { type BasicBlock, Format, type Memory, type Operand } from "../../lir/lir.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { elementsOf, formatOfRep, lengthOfArray, storeValue } from "../heap.ts";
import {
  boxDouble,
  type Boxed,
  boxInt,
  boxInt32,
  isCell,
  isInt32,
  isNumber,
  kindIsBetween,
  purify,
  unboxInt32,
  unboxNumber,
  unknown,
} from "../values.ts";
import { checkNumber } from "./guards.ts";
import { readBySteadyKey, storeLast, writeBySteadyKey } from "./properties.ts";

const ELEMENT_FORMATS: Partial<Record<Kind, Format>> = {
  [Kind.ArrayDouble]: Format.F64,
  [Kind.Int8Array]: Format.I8,
  [Kind.Uint8Array]: Format.U8,
  [Kind.Uint8ClampedArray]: Format.U8,
  [Kind.Int16Array]: Format.I16,
  [Kind.Uint16Array]: Format.U16,
  [Kind.Int32Array]: Format.I32,
  [Kind.Uint32Array]: Format.U32,
  [Kind.Float32Array]: Format.F32,
  [Kind.Float64Array]: Format.F64,
};

/** The typed arrays that generic code in a loop reads and writes in line. */
const COMMON_VIEWS = [Kind.Uint8Array, Kind.Int32Array, Kind.Float64Array];

const isKind = (e: Emitter, cell: Operand, kind: Kind): Condition => kindIsBetween(e, cell, kind);
export const dataOf = (e: Emitter, view: Operand): Memory => e.memory(Format.I64, view, Offset.ViewData);
const storedLengthOf = (e: Emitter, view: Operand): Memory => e.memory(Format.I64, view, Offset.ViewLength);

function isRegular(e: Emitter, view: Operand): Condition {
  return () => equal(e.memory(Format.I64, e.memory(Format.I64, view, Offset.ViewBuffer), Offset.BufferIrregular), 0);
}

export function elementAt(e: Emitter, array: Operand, index: Operand, format = Format.I64): Memory {
  return e.indexed(format, elementsOf(e, array), index);
}

/** Of a dense array of any kind. The hole where there is none. */
function denseElement(e: Emitter, array: Operand, index: Operand): Operand {
  const unboxed = (): Operand =>
    e.choose(
      isKind(e, array, Kind.ArrayInt),
      () => boxInt(e, elementAt(e, array, index)),
      () => boxDouble(e, elementAt(e, array, index)),
    );
  return e.chooseUsually(isKind(e, array, Kind.ArrayAny), () => elementAt(e, array, index), unboxed);
}

/** Goes to `otherwise` unless the container is a cell and the key an int32, which it gives. */
function indexOf(e: Emitter, container: Boxed, key: Boxed, otherwise: Destination): Operand {
  e.jumpUnless(all(isInt32(key), isCell(container)), otherwise);
  return unboxInt32(e, key.word);
}

/** Runs `access` on the element, for the typed array that the container is, if it is a common one. */
function onCommonViews(
  e: Emitter,
  view: Operand,
  index: Operand,
  otherwise: BasicBlock,
  access: (element: Memory) => void,
): void {
  for (const kind of e.inlining === Inlining.Thorough ? COMMON_VIEWS : []) {
    e.when(isKind(e, view, kind), () => {
      e.jumpUnless(all(isRegular(e, view), below(index, storedLengthOf(e, view))), otherwise);
      access(e.indexed(ELEMENT_FORMATS[kind]!, dataOf(e, view), index));
    });
  }
  e.jump(otherwise);
}

export function readElement(e: Emitter, container: Boxed, key: Boxed, missed: () => Operand): Operand {
  if (e.inlining === Inlining.None || !(key.type & Type.Int)) return missed();
  const array = container.word;
  return e.attemptValue((otherwise, give) => {
    const index = indexOf(e, container, key, otherwise);
    const isThorough = e.inlining === Inlining.Thorough;
    e.rarely(not(kindIsBetween(e, array, isThorough ? Kind.ArrayInt : Kind.ArrayAny, Kind.ArrayAny)), () =>
      onCommonViews(e, array, index, otherwise, (item) =>
        give(item.format === Format.F64 ? boxDouble(e, purify(e, item)) : boxInt32(e, item)),
      ),
    );
    e.jumpUnless(below(index, lengthOfArray(e, array)), otherwise);
    const element = e.hold(isThorough ? denseElement(e, array, index) : elementAt(e, array, index));
    e.jumpIf(equal(element, Word.Hole), otherwise);
    return element;
  }, missed);
}

function writeNumber(e: Emitter, place: Memory, value: Boxed, otherwise: BasicBlock, done: BasicBlock): void {
  const isDouble = place.format === Format.F64;
  e.jumpUnless(isDouble ? isNumber(value) : isInt32(value), otherwise);
  e.move(place, (isDouble ? unboxNumber : unboxInt32)(e, value.word));
  e.jump(done);
}

const setElement: Definition = (e, inst) => {
  const { aux, args } = inst;
  if (e.inlining > Inlining.None && aux.variable !== undefined) return writeBySteadyKey(e, inst);
  const name = aux.sloppy ? "rt_set_element_sloppy" : "rt_set_element";
  if (e.inlining === Inlining.None || !(args[1].type & Type.Int)) return void e.run(name, e.args());
  const [container, key, value] = [e.boxed(0), e.boxed(1), e.boxed(2)];
  const array = container.word;
  const inPlace = (otherwise: BasicBlock, done: BasicBlock): void => {
    const index = indexOf(e, container, key, otherwise);
    const requireBounds = (): void => e.jumpUnless(below(index, lengthOfArray(e, array)), otherwise);
    e.rarely(not(isKind(e, array, Kind.ArrayAny)), () => {
      for (const kind of e.inlining === Inlining.Thorough ? [Kind.ArrayInt, Kind.ArrayDouble] : []) {
        e.when(isKind(e, array, kind), () => {
          requireBounds();
          writeNumber(e, elementAt(e, array, index, ELEMENT_FORMATS[kind]), value, otherwise, done);
        });
      }
      onCommonViews(e, array, index, otherwise, (item) => writeNumber(e, item, value, otherwise, done));
    });
    requireBounds();
    const place = elementAt(e, array, index);
    e.jumpIf(equal(place, Word.Hole), otherwise);
    storeValue(e, place, value);
  };
  e.attempt(inPlace, () => e.run(name, [array, key.word, value.word]));
};

function addressed(e: Emitter, format: Format): Memory {
  return e.indexed(format, e.arg(0), e.arg(1));
}

function loading(load: (e: Emitter, inst: Inst) => Operand): Definition {
  return (e, inst) => {
    if (inst.args.length === 2) return load(e, inst);
    return e.choose(
      below(e.arg(1), e.arg(2)),
      () => load(e, inst),
      () => (inst.rep === "double" ? double(0) : 0),
    );
  };
}

/** Arithmetic on a NaN keeps its payload, so that must go unless all that comes of it is compared or stored raw. */
function mayReachBox(e: Emitter, value: Inst, seen = new Set<Inst>()): boolean {
  if (seen.has(value)) return false;
  seen.add(value);
  return e.usersOf(value).some((user) => {
    // An exit purifies what it boxes.
    if (user.rep === "state" || user.op === "StoreTyped" || user.rep === "int" || user.rep === "bool") return false;
    return user.rep !== "double" || user.op === "CallFast" || mayReachBox(e, user, seen);
  });
}

const loadTyped = loading((e, inst) => {
  const element = addressed(e, ELEMENT_FORMATS[inst.aux.kind!]!);
  return inst.rep === "double" && mayReachBox(e, inst) ? purify(e, element) : element;
});

const push: Definition = (e, inst) => {
  const array = e.held(0);
  const length = e.copy(lengthOfArray(e, array));
  const longer = e.add(length, 1);
  e.rarely(equal(length, e.memory(Format.U32, array, Offset.ArrayCapacity), Format.U32), () =>
    e.ask("rt_reserve_elements", [array, longer]),
  );
  e.move(lengthOfArray(e, array), longer);
  storeLast(e, inst, (rep) => elementAt(e, array, length, formatOfRep(rep)));
};

const loadNumber: Definition = (e) => {
  const [array, index] = e.args();
  const notANumber = (): Operand => {
    e.check(false);
    return double(NaN);
  };
  const converted = (): Operand =>
    e.choose(
      isKind(e, array, Kind.ArrayInt),
      () => e.toDouble(elementAt(e, array, index)),
      () => checkNumber(e, unknown(e.hold(elementAt(e, array, index))), notANumber),
    );
  return e.choose(isKind(e, array, Kind.ArrayDouble), () => elementAt(e, array, index, Format.F64), converted);
};

const storeNumber: Definition = (e) => {
  const [array, index, number] = e.args();
  const inPlace = (otherwise: BasicBlock): void => {
    e.jumpUnless(all(isKind(e, array, Kind.ArrayDouble), differs(index, lengthOfArray(e, array))), otherwise);
    e.move(elementAt(e, array, index, Format.F64), number);
  };
  e.attempt(inPlace, () => e.ask("rt_store_number", [array, index, number]));
};

const loadKeyed: Definition = (e, inst) => {
  const ask = (name: string, args: Operand[]): Operand => {
    const value = e.ask(name, args);
    e.check(differs(value, Word.Hole));
    return value;
  };
  if (inst.aux.variable !== undefined) return readBySteadyKey(e, inst, (args) => ask("rt_load_steady_key", args));
  return readElement(e, e.boxed(0), e.boxed(1), () => ask("rt_load_element", e.args()));
};

export const ELEMENTS = {
  GetElement: (e, inst) => {
    if (e.inlining === Inlining.None) return e.run("rt_get_element", e.args());
    if (inst.aux.variable !== undefined) return readBySteadyKey(e, inst, (args) => e.run("rt_get_steady_key", args));
    const [container, key] = [e.boxed(0), e.boxed(1)];
    return readElement(e, container, key, () => e.run("rt_get_element", [container.word, key.word]));
  },
  SetElement: setElement,
  DefineElement: (e) => void e.run("rt_define_element", e.args()),
  Append: (e) => void e.run("rt_append", e.args()),
  LoadKeyed: loadKeyed,

  ArrayLength: (e) => lengthOfArray(e, e.arg(0)),
  Elements: (e) => elementsOf(e, e.arg(0)),
  LoadElement: loading((e, { rep }) => addressed(e, formatOfRep(rep))),
  StoreElement: (e, inst) => storeLast(e, inst, (rep) => addressed(e, formatOfRep(rep))),
  Push: push,
  ExtendWithHoles: (e) => e.rarely(differs(e.arg(1), 0), () => e.ask("rt_append_holes", e.args())),
  ReserveElements: (e) => void e.ask("rt_reserve_elements", e.args()),
  ExpectElements: (e) => void e.ask("rt_expect_elements", e.args()),
  Shrink: (e, { aux }) => {
    const array = e.held(0);
    const length = e.subtract(lengthOfArray(e, array), 1);
    e.move(lengthOfArray(e, array), length);
    if (aux.kind === Kind.ArrayAny) e.move(elementAt(e, array, length), 0);
  },
  LoadDense: (e) => denseElement(e, e.held(0), e.held(1)),
  LoadNumber: loadNumber,
  StoreNumber: storeNumber,
  WidenElements: (e, { aux }) => void e.ask("rt_widen_elements", [e.arg(0), aux.kind!]),

  CheckRegular: (e) => e.check(isRegular(e, e.arg(0))),
  ViewLength: (e) =>
    e.chooseUsually(
      isRegular(e, e.arg(0)),
      () => storedLengthOf(e, e.arg(0)),
      () => e.ask("rt_irregular_view_length", e.args()),
    ),
  ViewData: (e) => dataOf(e, e.arg(0)),
  LoadTyped: loadTyped,
  StoreTyped: (e, { aux }) => {
    const item = aux.kind === Kind.Uint8ClampedArray ? e.ask("rt_clamp_to_byte", [e.arg(2)], Format.U8) : e.arg(2);
    e.move(addressed(e, ELEMENT_FORMATS[aux.kind!]!), item);
  },
} satisfies Record<string, Definition>;
