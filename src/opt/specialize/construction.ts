// Literals, and `new`.
//
// An inlined constructor works on an unborn object: its fields are only values in the builder, and the
// object is allocated, whole and in its typed shape, when the constructor ends or lets `this` be seen. If
// it is seen before it has all its fields, the attempt is abandoned and that `new` is left generic.
import { Kind } from "../../../layout/kinds.ts";
import { type Inst, isConstant } from "../../ir/ir.ts";
import { elementRep } from "../../ir/operands.ts";
import { HOLE, type Key, type ShapeSpec, Type } from "../../ir/types.ts";
import { expects, type Site, UNKNOWN } from "../../predict/prediction.ts";
import { canInline, checkTarget, inline } from "./calls.ts";
import { checkBounds } from "./elements.ts";
import { casesByShape, loadField, MAX_SHAPES } from "./properties.ts";
import type { Activation, Specializer } from "./specializer.ts";
import { after, stateBefore } from "./states.ts";

/** A longer literal is more likely a table than a temporary. */
const MAX_INLINE_ELEMENTS = 16;

/** A longer array would start out sparse. */
export const MAX_DENSE_LENGTH = 2 ** 25;

export interface Unborn {
  /** Of its `new`. */
  readonly name: string;
  readonly shape: ShapeSpec;
  /** The values of the shape's first keys. */
  readonly fields: readonly Inst[];
  readonly born?: Inst;
}

function update(s: Specializer, object: Inst, unborn: Unborn): void {
  s.path = { ...s.path, unborn: new Map(s.path.unborn).set(object, unborn) };
}

function allocate(s: Specializer, shape: ShapeSpec, values: readonly Inst[]): Inst {
  return s.emit(
    "AllocateObject",
    values.map((value, index) => s.inRep(value, shape.reps[index])),
    { shape },
  );
}

/** The value, allocated if it was unborn. */
export function born(s: Specializer, value: Inst): Inst {
  const unborn = value.op === "Unborn" ? s.path.unborn.get(value) : undefined;
  if (!unborn || unborn.born) return unborn?.born ?? value;
  const { shape, fields, name } = unborn;
  const fits = (field: Inst, index: number): boolean =>
    shape.reps[index] === "value" || (field.type & Type.Number) !== 0;
  if (fields.length < shape.keys.length || !fields.every(fits)) s.abandonConstruction(name);
  const object = s.predict(allocate(s, shape, fields), s.predictionOf(value));
  update(s, value, { ...unborn, born: object });
  return object;
}

export function setUnbornField(s: Specializer, object: Inst, key: Key, value: Inst): Inst {
  const stored = born(s, value);
  const unborn = s.path.unborn.get(object)!;
  const index = unborn.shape.keys.indexOf(key);
  const adds = index === unborn.fields.length;
  const { op } = s.inst;
  if (unborn.born || index < 0 || index > unborn.fields.length || op === (adds ? "SetPrivate" : "DefinePrivate"))
    s.abandonConstruction(unborn.name);
  if (adds && op === "SetProperty") s.emit("CheckAssignable", [], { shape: unborn.shape, key });
  update(s, object, { ...unborn, fields: unborn.fields.toSpliced(index, 1, stored) });
  return value;
}

export function newObject(s: Specializer, values: readonly Inst[]): Inst {
  const object = allocate(s, s.inst.aux.shape!, values);
  return s.isLibrary() ? s.predict(object, UNKNOWN) : object;
}

/** `{ ...source }`. All of a literal's fields are enumerable data, so the copy has the same shape. */
export function cloneObject(s: Specializer, source: Inst): Inst | undefined {
  const prediction = s.predictionOf(source);
  const sites = prediction.sites;
  const areLiterals = sites.every(({ shape }) => shape && !shape.owner);
  if (!areLiterals || prediction.type !== Type.OtherObject || sites.length === 0 || sites.length > MAX_SHAPES)
    return undefined;
  const copy = (checked: Inst, { shape, prediction: copied }: Site): Inst => {
    const values = shape!.keys.map((key) => loadField(s, checked, shape!, key));
    // The rest of the literal may add keys.
    return s.predict(allocate(s, shape!, values), s.flow.evaluate(s.activation.func, s.inst, [copied]));
  };
  s.state();
  return s.dispatch(
    casesByShape(s, source, sites, copy, prediction.unknown || s.graph.isWary ? () => s.generic([source]) : undefined),
  );
}

export function allocateArray(s: Specializer, kind: Kind, items: readonly Inst[]): Inst {
  return s.emit(
    "AllocateArray",
    items.map((item) => s.inRep(item, elementRep(kind))),
    { kind },
  );
}

export function newArray(s: Specializer, items: readonly Inst[]): Inst | undefined {
  const { resultSite } = s.activation;
  if (items.length > MAX_INLINE_ELEMENTS) return undefined;
  if (!s.isLibrary()) return allocateArray(s, s.inst.aux.kind!, items);
  // The library's own arrays take the kind of what is put in them, but for the one that it makes for the program.
  if (items.length === 0 && resultSite?.kind !== undefined)
    return s.predict(allocateArray(s, resultSite.kind, []), resultSite.prediction);
  return s.predict(s.emit("NewArray", items, { kind: s.inst.aux.kind }), UNKNOWN);
}

function newUnborn(s: Specializer, { site, name }: NonNullable<Activation["construction"]>): Inst {
  const object = s.predict(s.graph.newInst("Unborn"), site.prediction);
  update(s, object, { name, shape: site.instanceOf!.instanceShape!, fields: [] });
  return object;
}

export function createThis(s: Specializer): Inst | undefined {
  return s.activation.construction && newUnborn(s, s.activation.construction);
}

export function finishInstance(s: Specializer, object: Inst): Inst | undefined {
  return s.activation.construction && object;
}

/** `new Array()`, and `new Array(length)`. */
function constructArray(s: Specializer, callee: Inst, target: Site, args: readonly Inst[]): Inst | undefined {
  const [site] = s.flow.valueOf(s.activation.func, s.inst).sites;
  const hasLength = args.length === 1 && expects(s.predictionOf(args[0]), Type.Int);
  if (site?.kind === undefined || (args.length > 0 && !(hasLength && site.kind === Kind.ArrayAny))) return undefined;
  checkTarget(s, callee, target);
  if (!hasLength) return allocateArray(s, site.kind, []);
  const length = checkBounds(s, s.inRep(args[0], "int"), s.constant(MAX_DENSE_LENGTH));
  return s.emit("NewFilledArray", [length, s.constant(HOLE)], { kind: site.kind });
}

export function construct(s: Specializer, callee: Inst, newTarget: Inst, args: readonly Inst[]): Inst | undefined {
  const prediction = s.predictionOf(callee);
  const [target] = prediction.sites;
  const func = !prediction.unknown && prediction.sites.length === 1 ? target.func : undefined;
  const outer = s.activation.construction;
  if (s.inst.args[0] !== s.inst.args[1]) {
    if (!outer) return undefined;
    if (!func?.info.role.endsWith("constructor") || !canInline(s, func)) s.abandonConstruction(outer.name);
    return inline(s, func, checkTarget(s, callee, target), newTarget, args, { construction: outer });
  }

  if (target?.builtin?.label === "ArrayConstructor" && !prediction.unknown)
    return constructArray(s, callee, target, args);

  const name = `${s.activation.name} ${s.inst.id}`;
  if (!func?.instanceShape || !canInline(s, func) || s.lessons.failedConstructions.has(name)) return undefined;
  const construction = { site: s.flow.instanceSite(func), name };
  const checked = checkTarget(s, callee, target);
  const isClass = func.info.role !== "function";
  s.emit(isClass ? "CheckClass" : "CheckConstructor", [checked], {
    shape: func.instanceShape,
    key: isClass ? undefined : "prototype",
  });
  const { inst, activation } = s;
  const self = isClass ? undefined : newUnborn(s, construction);
  const result = inline(s, func, checked, self ?? checked, args, isClass ? { construction } : { constructed: self });
  const givesSelf = (isConstant(result) && result.type === Type.Undefined) || result === self;
  if (self && !givesSelf) s.abandonConstruction(name);
  // The callee's last state is still good for the guards on the fields, unless an effect has followed it.
  Object.assign(s, { inst, activation });
  return bornAfterCall(s, self ?? result);
}

/** The `new` has run, so an exit from here must not run it again. */
function bornAfterCall(s: Specializer, object: Inst): Inst {
  const unborn = s.path.unborn.get(object);
  if (unborn && !unborn.born && !s.path.state)
    s.path = { ...s.path, state: stateBefore(s, after(s.inst), new Map([[s.inst, object]])) };
  return born(s, object);
}
