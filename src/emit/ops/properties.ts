// Named properties: fields, and reads and writes through inline caches. See runtime/object/ways.h.
import { Kind } from "../../../layout/kinds.ts";
import { Count, Mark, Offset, Size, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import { wantedRep } from "../../ir/operands.ts";
import { Type } from "../../ir/types.ts";
import { all, type Condition, differs, equal, less, not } from "../../lir/conditions.ts";
import { type Address, type BasicBlock, Format, type Memory, type Operand } from "../../lir/lir.ts";
import { type Definition, type Emitter, Inlining } from "../emitter.ts";
import { itemOf, lengthOfArray, lengthOfString, shapeField, storeValue } from "../heap.ts";
import { type Boxed, isCell, kindIsBetween, shapeIdOf, tagInt32 } from "../values.ts";

/** Shapes that lie one after another differ in the bits above these. */
const WAY_SHIFT = 4;

type Give = (value: Operand) => void;
type Field = (offset: Offset, format: Format) => Memory;

function wayFor(e: Emitter, ways: Address, shape: Operand): Field {
  const way = e.indexed(
    Format.I64,
    ways,
    e.and(shape, (Count.Ways - 1) << WAY_SHIFT, Format.U32),
    0,
    Size.Cache >> WAY_SHIFT,
  );
  return (offset, format) => way.plus(offset, format);
}

const hasInlineField = (way: Field, shape: Operand): Condition =>
  equal(way(Offset.CacheInlineShape, Format.U32), shape, Format.U32);

function hasAccess(way: Field, shape: Operand, access: Mark): Condition {
  return all(
    equal(way(Offset.CacheShape, Format.U32), shape, Format.U32),
    equal(way(Offset.CacheAccess, Format.U16), access, Format.U32),
  );
}

/** Loops have room for the fields that did not fit in the object, whatever the key. The first inline field leads to those. */
function onOverflowField(
  e: Emitter,
  { aux }: Inst,
  object: Operand,
  way: Field,
  shape: Operand,
  access: (field: Memory) => void,
): void {
  const isWanted = e.inlining === Inlining.Thorough || e.program.mayOverflow(aux.key);
  e.when(isWanted && hasAccess(way, shape, Mark.OverflowAccess), () =>
    access(itemOf(e, itemOf(e, object, 0), way(Offset.CacheIndex, Format.U16))),
  );
}

function giveLength(e: Emitter, object: Operand, give: Give): void {
  e.when(kindIsBetween(e, object, Kind.ArrayInt, Kind.ArrayAny), () => give(tagInt32(e, lengthOfArray(e, object))));
  e.when(kindIsBetween(e, object, Kind.String), () => give(tagInt32(e, lengthOfString(e, object))));
}

/** A method is kept by a watched object, and so are most things whose names start with a capital. */
function expectsConstant(e: Emitter, read: Inst): boolean {
  return (
    read.aux.likely === "METHOD" ||
    /^[A-Z]/.test(read.aux.key ?? "") ||
    read.aux.variable !== undefined ||
    e.usersOf(read).some(({ op, args }) => op === "Call" && args[0] === read)
  );
}

/** A result that is tested is often that of a key which the object lacks. */
function mayBeMissing(e: Emitter, read: Inst): boolean {
  const tests = ({ op, aux }: Inst): boolean =>
    op === "Branch" || op === "Not" || (op === "IsType" && (aux.types! & Type.Undefined) !== 0);
  return read.aux.likely === "OPTIONAL" || e.usersOf(read).some(tests);
}

/** `shape` is that of a value that may be no cell, or undefined if the caller has none. */
function read(
  e: Emitter,
  inst: Inst,
  ways: Address,
  shape: Operand | undefined,
  missed: (object: Operand) => Operand,
  applies: Condition = true,
): Operand {
  if (e.inlining === Inlining.None) return missed(e.arg(0));
  const object = e.boxed(0);
  const { key } = inst.aux;
  const cached = (otherwise: BasicBlock, give: Give): Operand => {
    if (shape === undefined || key === "length") e.jumpUnless(all(applies, isCell(object)), otherwise);
    if (key === "length") giveLength(e, object.word, give);
    const id = shape ?? e.hold(shapeIdOf(e, object.word));
    const way = wayFor(e, ways, id);
    const [isConstant, constant] = [hasAccess(way, id, Mark.ConstantAccess), way(Offset.CacheValue, Format.I64)];
    const field = (): Operand => itemOf(e, object.word, way(Offset.CacheIndex, Format.U16));
    if (expectsConstant(e, inst)) {
      e.when(isConstant, () => give(constant));
    } else if (mayBeMissing(e, inst)) {
      e.when(hasInlineField(way, id), () => give(field()));
      e.jumpUnless(isConstant, otherwise);
      return constant;
    }
    e.rarely(not(hasInlineField(way, id)), () => {
      onOverflowField(e, inst, object.word, way, id, give);
      if (e.inlining === Inlining.Thorough && !expectsConstant(e, inst)) e.when(isConstant, () => give(constant));
      e.jump(otherwise);
    });
    return field();
  };
  return e.attemptValue(cached, () => missed(object.word));
}

/** Assigns a boxed field, or adds one that the object has room for. */
function write(
  e: Emitter,
  inst: Inst,
  ways: Address,
  value: Boxed,
  adds: boolean,
  missed: (object: Operand) => void,
  applies: Condition = true,
): void {
  if (e.inlining === Inlining.None) return missed(e.arg(0));
  const object = e.boxed(0);
  const cached = (otherwise: BasicBlock, done: BasicBlock): void => {
    e.jumpUnless(all(applies, isCell(object)), otherwise);
    const id = e.hold(shapeIdOf(e, object.word));
    const way = wayFor(e, ways, id);
    const index = e.copy(way(Offset.CacheIndex, Format.U16));
    e.when(not(hasInlineField(way, id)), () => {
      onOverflowField(e, inst, object.word, way, id, (field) => {
        storeValue(e, field, value);
        e.jump(done);
      });
      e.jumpUnless(adds && all(hasAccess(way, id, Mark.AddAccess), differs(index, 0)), otherwise);
      e.increase(index, -1);
      e.move(shapeIdOf(e, object.word), e.toImageOffset(way(Offset.CacheValue, Format.I64)));
    });
    storeValue(e, itemOf(e, object.word, index), value);
  };
  e.attempt(cached, () => missed(object.word));
}

const lastValue = (e: Emitter, { args: { length } }: Inst): Boxed =>
  e.inlining === Inlining.None ? { word: e.arg(length - 1), type: Type.All } : e.boxed(length - 1);

function writing(use: "set" | "define", name: (inst: Inst) => string, adds = true): Definition {
  return (e, inst) => {
    const { key } = inst.aux;
    if (key === undefined) return void e.run(name(inst), [...e.args(), 0]);
    const [ways, value] = [e.unit.ways(use, key), lastValue(e, inst)];
    write(e, inst, ways, value, adds, (object) => e.run(name(inst), [object, e.unit.key(key), value.word, ways]));
  };
}

function getting(name: string, use: "get" | "define"): Definition {
  return (e, inst) => {
    const ways = e.unit.ways(use, inst.aux.key!);
    return read(e, inst, ways, undefined, (object) => e.run(name, [object, e.unit.key(inst.aux.key!), ways]));
  };
}

/**
 * Caches for a computed name, which serve the first that they meet. A class inside a function has new private names
 * each time, so an access to one has caches of its own.
 */
function waysOfVaryingName(
  e: Emitter,
  ways = e.unit.newWays(),
): { ways: Address; applies: Condition; claim(): Operand } {
  const name = e.held(1);
  const owner = e.memory(Format.I64, ways, Count.Ways * Size.Cache + Offset.CacheValue);
  return { ways, applies: equal(name, owner), claim: () => e.ask("rt_ways_for_name", [name, ways]) };
}

/** `missed` is given the object, the key and the caches. */
export function readBySteadyKey(e: Emitter, inst: Inst, missed: (args: Operand[]) => Operand): Operand {
  const { ways, applies } = waysOfVaryingName(e, e.unit.ways("get", `\0[${inst.aux.variable}]`));
  return read(e, inst, ways, undefined, (object) => missed([object, e.arg(1), ways]), applies);
}

export function writeBySteadyKey(e: Emitter, inst: Inst): void {
  const { ways, applies } = waysOfVaryingName(e, e.unit.ways("set", `\0[${inst.aux.variable}]`));
  const value = lastValue(e, inst);
  const isStrict = Number(!inst.aux.sloppy);
  const missed = (object: Operand): Operand =>
    e.run("rt_set_steady_key", [object, e.arg(1), value.word, ways, isStrict]);
  write(e, inst, ways, value, true, missed, applies);
}

const getPrivate: Definition = (e, inst) => {
  if (inst.aux.key !== undefined) return getting("rt_get_private", "define")(e, inst);
  const { ways, applies, claim } = waysOfVaryingName(e);
  return read(e, inst, ways, undefined, (object) => e.run("rt_get_private", [object, e.arg(1), claim()]), applies);
};

const setPrivate: Definition = (e, inst) => {
  if (inst.aux.key !== undefined) return writing("define", () => "rt_set_private", false)(e, inst);
  const [{ ways, applies, claim }, value] = [waysOfVaryingName(e), lastValue(e, inst)];
  write(
    e,
    inst,
    ways,
    value,
    false,
    (object) => e.run("rt_set_private", [object, e.arg(1), value.word, claim()]),
    applies,
  );
};

const loadCached: Definition = (e, inst) => {
  const key = inst.aux.key!;
  const ways = e.unit.ways("get", key);
  return read(e, inst, ways, e.arg(1), (object) => {
    const value = e.ask("rt_load_by_way", [object, e.unit.key(key), ways]);
    e.check(differs(value, Word.Hole));
    return value;
  });
};

/** A function keeps it in its overflow storage, unless it is watched. The hole if only code can tell. */
export function prototypeProperty(e: Emitter, constructor: Operand): Operand {
  const ways = e.unit.ways("get", "prototype");
  const cached = (otherwise: BasicBlock, give: Give): Operand => {
    const shape = e.hold(shapeIdOf(e, constructor));
    const way = wayFor(e, ways, shape);
    e.rarely(not(hasAccess(way, shape, Mark.OverflowAccess)), () => {
      e.jumpUnless(hasAccess(way, shape, Mark.ConstantAccess), otherwise);
      give(way(Offset.CacheValue, Format.I64));
    });
    return itemOf(e, itemOf(e, constructor, 0), way(Offset.CacheIndex, Format.U16));
  };
  return e.attemptValue(cached, () => e.ask("rt_load_by_way", [constructor, e.unit.key("prototype"), ways]));
}

/** An own accessor's field holds a storage of the getter and the setter. `half` is also the `Purpose` of the caches. */
function loadingAccessor(use: "get" | "set"): Definition {
  return (e, { aux }) => {
    const [object, shape] = [e.held(0), e.held(1)];
    const [ways, half] = [e.unit.ways(use, aux.key!), Number(use === "set")];
    const cached = (otherwise: BasicBlock, give: Give): Operand => {
      const way = wayFor(e, ways, shape);
      e.when(hasAccess(way, shape, Mark.InheritedAccessorAccess), () => give(way(Offset.CacheValue, Format.I64)));
      e.jumpUnless(hasAccess(way, shape, Mark.InlineAccessorAccess), otherwise);
      return itemOf(e, itemOf(e, object, way(Offset.CacheIndex, Format.U16)), half);
    };
    const accessor = e.attemptValue(cached, () =>
      e.ask("rt_load_accessor", [object, e.unit.key(aux.key!), ways, half]),
    );
    e.check(differs(accessor, Word.Undefined));
    return accessor;
  };
}

/** The global object keeps its shape, so that needs no test. One test covers the entry's access and its index. */
const getGlobal: Definition = (e, { aux }) => {
  const site = e.unit.sharedCache(`global ${aux.key}`);
  const isFound =
    e.inlining > Inlining.None &&
    equal(e.memory(Format.U32, site, Offset.CacheAccess), Mark.ConstantAccess, Format.U32);
  return e.chooseUsually(
    isFound,
    () => e.memory(Format.I64, site, Offset.CacheValue),
    () => e.run("rt_get_global", [e.unit.key(aux.key!), site]),
  );
};

/** The last argument goes into the place, in the representation that the instruction wants it in. */
export function storeLast(e: Emitter, inst: Inst, place: (rep: Inst["rep"]) => Memory): void {
  const last = inst.args.length - 1;
  const rep = wantedRep(e.graph, inst, last);
  const value = e.boxed(last);
  if (rep === "value") storeValue(e, place(rep), value);
  else e.move(place(rep), value.word);
}

export const PROPERTIES = {
  GetProperty: getting("rt_get_by_way", "get"),
  GetPrivate: getPrivate,
  SetProperty: writing("set", ({ aux }) => (aux.sloppy ? "rt_set_sloppy_by_way" : "rt_set_by_way")),
  DefineProperty: writing("define", () => "rt_define_by_way"),
  SetPrivate: setPrivate,
  DefinePrivate: (e, { aux }) =>
    void e.run("rt_define_private", [...e.args(), aux.key === undefined ? 0 : e.unit.ways("define", aux.key)]),
  HasPrivate: (e) => e.holds("rt_has_private", e.args()),
  GetGlobalProperty: getGlobal,
  GetParent: (e) => shapeField(e, e.arg(0), Offset.ShapeProto),
  DefineMethod: (e, { aux }) => void e.run("rt_define_data", [...e.args(), aux.index!]),
  DefineClass: (e) => e.run("rt_define_class", e.args()),

  LoadField: (e, { aux, rep }) => itemOf(e, e.arg(0), aux.index!, rep),
  StoreField: (e, inst) => storeLast(e, inst, (rep) => itemOf(e, e.arg(0), inst.aux.index!, rep)),
  ShapeId: (e) =>
    e.chooseUsually(
      isCell(e.boxed(0)),
      () => shapeIdOf(e, e.arg(0)),
      () => Mark.NoShape,
    ),
  LoadCached: loadCached,
  LoadGetter: loadingAccessor("get"),
  LoadSetter: loadingAccessor("set"),
  HasQuietly: (e) => {
    const answer = e.ask("rt_has_quietly", e.args(), Format.I32);
    e.check(not(less(answer, 0)));
    return answer;
  },
} satisfies Record<string, Definition>;
