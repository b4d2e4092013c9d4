// Named properties: fields by shape, and methods by protector.
import { Attr } from "../../../layout/kinds.ts";
import { type Aux, type Inst, isConstant, rootOf } from "../../ir/ir.ts";
import type { AuxOf, Op } from "../../ir/ops.ts";
import {
  type Constant,
  isStaticCell,
  type Key,
  type ShapeSpec,
  type StaticCell,
  Type,
  TYPE_OF_REP,
} from "../../ir/types.ts";
import { accessorsOf, type AccessorTable } from "../../predict/accessors.ts";
import { lookUp } from "../../predict/lookup.ts";
import { expects, hasVariedShapes, joinAll, NOTHING, type Prediction, type Site } from "../../predict/prediction.ts";
import { isPlainArray } from "../../predict/containers.ts";
import { primitivePrototypes, wantsString } from "../../predict/properties.ts";
import { call, checkTarget } from "./calls.ts";
import { setUnbornField } from "./construction.ts";
import { lengthOf } from "./elements.ts";
import { byKind } from "./kinds.ts";
import type { Case, Specializer } from "./specializer.ts";

/** Past this many shapes, an inline cache does as well as a chain of tests. */
export const MAX_SHAPES = 6;

/** The static cell that a site stands for, if it stands for just one object. */
export function staticCellOf({ func, builtin }: Site): StaticCell | undefined {
  return builtin?.cell ?? (func?.info.isStatic ? { cell: "closure", name: func.name } : undefined);
}

/** An opaque site stands for many functions, and so names none. */
function onlyFunction(prediction: Prediction): Site | undefined {
  const { sites } = prediction;
  const isOne = expects(prediction, Type.Function, Type.None) && sites.length === 1;
  return isOne && (sites[0].func || sites[0].builtin) ? sites[0] : undefined;
}

export function protectBuiltin(s: Specializer, holder: string, key: Key, value: Constant): Inst {
  s.emit("CheckProtected", [], { holder, key, value });
  return s.constant(value);
}

/** A property that the built-in has from the start, unless the program is seen to replace it. */
function builtinProperty(s: Specializer, holder: string, key: Key): Inst | undefined {
  const property = s.flow.world.builtinProperty(holder, key);
  if (!property || property.attrs & Attr.Accessor || s.flow.builtin(holder).field(key).value !== NOTHING)
    return undefined;
  const isFixed =
    property.attrs === Attr.None && s.flow.world.library.builtins.get(holder)!.properties.includes(property);
  return isFixed ? s.constant(property.value) : protectBuiltin(s, holder, key, property.value);
}

export function getGlobal(s: Specializer, key: Key): Inst | undefined {
  return builtinProperty(s, "globalObject", key);
}

export function checkExactArray(s: Specializer, array: Inst): Inst {
  return s.refine("CheckExactArray", array, Type.Array);
}

function fieldAux(shape: ShapeSpec, key: Key): AuxOf<"LoadField"> {
  return { shape, key, index: shape.keys.indexOf(key) };
}

export function loadField(s: Specializer, object: Inst, shape: ShapeSpec, key: Key): Inst {
  const rep = shape.reps[shape.keys.indexOf(key)];
  return Object.assign(s.emit("LoadField", [object], fieldAux(shape, key), TYPE_OF_REP[rep]), { rep });
}

function storeField(s: Specializer, object: Inst, shape: ShapeSpec, key: Key, value: Inst): Inst {
  return s.emit("StoreField", [object, s.inRep(value, shape.reps[shape.keys.indexOf(key)])], fieldAux(shape, key));
}

/** Runs `body` for whichever site's shape the object has. Any other object takes `fallback`, or else exits. */
export function casesByShape<Result>(
  s: Specializer,
  object: Inst,
  sites: readonly Site[],
  body: (checked: Inst, site: Site) => Result,
  fallback?: () => Result,
): Case<Result>[] {
  const cases = sites.map((site, index) => {
    const isLast = !fallback && index === sites.length - 1;
    const refine = (): Inst =>
      s.refine(isLast ? "CheckShape" : "Narrow", object, Type.OtherObject, { shape: site.shape }, site.prediction);
    return {
      test: isLast ? undefined : () => s.emit("HasShape", [object], { shape: site.shape }),
      body: () => body(refine(), site),
    };
  });
  return fallback ? [...cases, { body: fallback }] : cases;
}

/** One guard serves for shapes that all keep the field alike. */
function accessField(
  s: Specializer,
  object: Inst,
  sites: readonly Site[],
  key: Key,
  access: (checked: Inst, shape: ShapeSpec) => Inst,
  fallback?: () => Inst,
): Inst | undefined {
  const placeIn = ({ shape }: Site): string => `${shape!.keys.indexOf(key)} ${shape!.reps[shape!.keys.indexOf(key)]}`;
  if (!fallback && sites.length > 1 && sites.every((site) => placeIn(site) === placeIn(sites[0]))) {
    return access(
      s.refine(
        "CheckField",
        object,
        Type.OtherObject,
        fieldAux(sites[0].shape!, key),
        joinAll(sites.map((site) => site.prediction)),
      ),
      sites[0].shape!,
    );
  }
  return sites.length > MAX_SHAPES
    ? undefined
    : s.dispatch(casesByShape(s, object, sites, (checked, site) => access(checked, site.shape!), fallback));
}

/** Where objects meet, a store seems to give its key to them all. If only one kind is born with it, that is tried first. */
function accessWhereBorn(
  s: Specializer,
  object: Inst,
  sites: readonly Site[],
  key: Key,
  access: (checked: Inst, shape: ShapeSpec) => Inst,
  generic: () => Inst,
): Inst | undefined {
  const born = sites.filter(({ keys }) => keys?.includes(key));
  if (born.length !== 1 || !born[0].shape || !s.hedges()) return undefined;
  s.graph.count("likeliest-shape-first");
  return accessField(s, object, born, key, access, generic);
}

/** A guard on the site's shape does not tell whether the object has this key. */
const isExtra = ({ shape }: Site, key: Key): boolean => shape?.extras?.includes(key) ?? false;

export function inheritedMethod(s: Specializer, site: Site, key: Key): Site | undefined {
  if (site.field(key).value !== NOTHING || isExtra(site, key) || getterOf(site, key)) return undefined;
  return onlyFunction(lookUp(s.flow, site, key, site.prediction));
}

function accessorOf(site: Site, table: AccessorTable, key: Key): Site | undefined {
  return onlyFunction(accessorsOf(site, table, key));
}

const getterOf = (site: Site, key: Key): Site | undefined => accessorOf(site, "getters", key);

function protectInherited(s: Specializer, shape: ShapeSpec, key: Key, expected: Aux, op: Op = "CheckProtected"): Inst {
  const maker =
    shape.owner === undefined ? undefined : staticCellOf(s.flow.functionSite(s.flow.world.func(shape.owner)));
  return s.emit(op, [], { shape, maker, key, ...expected }, Type.Function);
}

function protectMethod(s: Specializer, shape: ShapeSpec, key: Key, method: Site): Inst {
  const value = staticCellOf(method);
  const found = protectInherited(s, shape, key, value ? { value } : { func: method.func!.name });
  return value ? s.constant(value) : s.predict(found, method.prediction);
}

/** The one function that every site inherits under the key, if it is static. */
function commonToAll(sites: readonly Site[], find: (site: Site) => Site | undefined): StaticCell | undefined {
  const found = sites.map(find);
  return found[0] && found.every((each) => each === found[0]) ? staticCellOf(found[0]) : undefined;
}

function builtinGetter(s: Specializer, site: Site, key: Key): Site | undefined {
  const holder = site.proto.value.sites[0]?.builtin?.cell.name;
  const property = holder === undefined ? undefined : s.flow.world.builtinProperty(holder, key);
  return property && property.attrs & Attr.Accessor ? onlyFunction(s.flow.ofConstant(property.value)) : undefined;
}

/** Calls the getter, or with a value the setter, of objects of any shape that all have or inherit one. */
function callAccessor(s: Specializer, object: Inst, sites: readonly Site[], key: Key, value?: Inst): Inst | undefined {
  const accessors = sites.map((site) =>
    site.field(key).value === NOTHING ? accessorsOf(site, value ? "setters" : "getters", key) : NOTHING,
  );
  if (accessors.includes(NOTHING)) return undefined;
  const accessor = s.emit(value ? "LoadSetter" : "LoadGetter", [object, s.emit("ShapeId", [object])], { key });
  s.graph.count("accessor-called-directly");
  return call(s, s.predict(accessor, joinAll(accessors)), object, value ? [value] : []);
}

function getInherited(s: Specializer, object: Inst, sites: readonly Site[], key: Key): Inst | undefined {
  const getter = commonToAll(sites, (site) => builtinGetter(s, site, key));
  if (getter)
    return call(s, s.constant(getter), s.refine("CheckGetter", object, Type.Object, { key, value: getter }), []);
  const method = commonToAll(sites, (site) => inheritedMethod(s, site, key));
  return method && s.refine("CheckMethod", object, Type.Object, { key, value: method }) && s.constant(method);
}

function lacks(s: Specializer, site: Site, key: Key): boolean {
  return !site.keys?.includes(key) && !isExtra(site, key) && lookUp(s.flow, site, key, site.prediction) === NOTHING;
}

/** How to read the property of an object that is known to have the site's shape. */
function readerFor(s: Specializer, site: Site, key: Key): ((object: Inst) => Inst) | undefined {
  const { shape } = site;
  if (!shape || isExtra(site, key)) return undefined;
  if (shape.keys.includes(key)) return (object) => loadField(s, object, shape, key);
  const getter = commonToAll([site], () => getterOf(site, key));
  if (getter)
    return (object) =>
      protectInherited(s, shape, key, { value: getter }, "CheckProtectedGetter") &&
      call(s, s.constant(getter), object, []);
  if (lacks(s, site, key)) return () => protectInherited(s, shape, key, { value: undefined }) && s.constant(undefined);
  const method = inheritedMethod(s, site, key);
  return method && (() => protectMethod(s, shape, key, method));
}

/** Some objects are the others without this key, and no earlier test of the object has told them apart. */
function isOptional({ activation: { facts }, inst }: Specializer, sites: readonly Site[], key: Key): boolean {
  const having = sites.filter((site) => site.keys?.includes(key));
  const isPartOfOne = (site: Site): boolean =>
    !having.includes(site) && having.some((whole) => site.keys?.every((each) => whole.keys!.includes(each)));
  const tellsApart = (user: Inst): boolean =>
    user.block!.id < inst.block!.id && user.op !== "IsType" && user.block!.terminator.op !== "Throw";
  return sites.some(isPartOfOne) && !facts.usersOf(inst.args[0]).some(tellsApart);
}

function getFromObjects(
  s: Specializer,
  object: Inst,
  prediction: Prediction,
  key: Key,
  generic: () => Inst,
): Inst | undefined {
  if (prediction.unknown && !s.hedges()) return undefined;
  // In a union, the program reads only the members that have the key, unless it tests for it.
  const keepsAll = s.resultMayBeMissing() || isOptional(s, prediction.sites, key);
  const sites = prediction.sites.filter((site) => keepsAll || !lacks(s, site, key));
  const fallback = prediction.unknown || s.graph.isWary ? generic : undefined;
  if (sites.length === 0) return undefined;
  const load = (checked: Inst, shape: ShapeSpec): Inst => loadField(s, checked, shape, key);
  if (sites.every((site) => site.shape?.keys.includes(key))) return accessField(s, object, sites, key, load, fallback);
  const readers = sites.length <= MAX_SHAPES ? sites.map((site) => readerFor(s, site, key)) : [undefined];
  if (readers.includes(undefined)) {
    const inherited = fallback
      ? undefined
      : (callAccessor(s, object, sites, key) ?? getInherited(s, object, sites, key));
    return inherited ?? accessWhereBorn(s, object, sites, key, load, generic);
  }
  return s.dispatch(
    casesByShape(s, object, sites, (checked, site) => readers[sites.indexOf(site)]!(checked), fallback),
  );
}

/** One guard vouches for all the members of an enum, so that a `switch` over them compares with constants. */
function getMember(s: Specializer, object: Inst, prediction: Prediction, key: Key): Inst | undefined {
  const isOne = expects(prediction, Type.OtherObject) && prediction.sites.length === 1;
  const members = isOne ? prediction.sites[0].members : undefined;
  // The guard wants a table, which an object is once it has an index.
  if (!members?.has(key) || ![...members.values()].some((number) => number >= 0)) return undefined;
  s.emit("CheckMembers", [object], { members });
  s.graph.count("enum-member-folded");
  return s.constant(members.get(key));
}

export function getProperty(s: Specializer, object: Inst, key: Key, generic: () => Inst): Inst | undefined {
  const prediction = s.predictionOf(object);
  const unborn = s.path.unborn.get(object);
  if (unborn) {
    const field = unborn.fields[unborn.shape.keys.indexOf(key)];
    const method = unborn.shape.keys.includes(key) ? undefined : inheritedMethod(s, prediction.sites[0], key);
    if (field || method) return field ? s.known(field) : protectMethod(s, unborn.shape, key, method!);
  }
  if (isConstant(object) && isStaticCell(object.aux.value, "builtin"))
    return builtinProperty(s, object.aux.value.name, key);
  const length = key === "length" ? byKind(s, object, (container) => lengthOf(s, container)) : undefined;
  const found = length ?? getMember(s, object, prediction, key);
  if (found) return found;

  const { op, aux } = rootOf(object);
  if (op === "AllocateObject" && aux.shape!.keys.includes(key) && !hasVariedShapes({ ...prediction, unknown: false }))
    return loadField(s, s.refine("CheckShape", object, Type.OtherObject, { shape: aux.shape }), aux.shape!, key);
  for (const type of [Type.String, Type.Number]) {
    const [holder] = primitivePrototypes(type);
    if ((expects(prediction, type) || wantsString(prediction, key)) && s.flow.world.builtinProperty(holder, key))
      return s.checkType(object, type) && builtinProperty(s, holder, key);
  }
  if (isPlainArray(prediction) && s.flow.world.builtinProperty("ArrayPrototype", key))
    return checkExactArray(s, object) && builtinProperty(s, "ArrayPrototype", key);
  if (prediction.type & Type.Function && !prediction.unknown && (key === "call" || key === "apply")) {
    const { value } = s.flow.world.builtinProperty("FunctionPrototype", key)!;
    const isOwn = prediction.sites.some((site) => site.field(key).value !== NOTHING);
    return isOwn ? undefined : s.refine("CheckMethod", object, Type.Object, { key, value }) && s.constant(value);
  }
  return mayReadPrimitive(s, prediction, key) ? undefined : getFromObjects(s, object, prediction, key, generic);
}

/** As in `value.kind === "list"`, which may be how the program tells objects from the rest. */
function isCompared({ activation, inst }: Specializer): boolean {
  return activation.facts
    .usersOf(inst)
    .some(
      ({ op, aux }) =>
        op === "StrictEqual" || op === "LooseEqual" || (op === "IsType" && (aux.types! & ~Type.Nullish) !== 0),
    );
}

/** A helper that holds numbers for one caller and objects for another does not read a field of the numbers. */
function mayReadPrimitive(s: Specializer, { type }: Prediction, key: Key): boolean {
  if (!(type & Type.Any & ~(Type.Object | Type.Nullish))) return false;
  return !(type & Type.Object) || s.flow.world.isBuiltinKey(key) || s.resultMayBeMissing() || isCompared(s);
}

export function setProperty(
  s: Specializer,
  object: Inst,
  key: Key,
  value: Inst,
  generic: () => Inst,
): Inst | undefined {
  if (s.path.unborn.has(object)) return setUnbornField(s, object, key, value);
  const prediction = s.predictionOf(object);
  const sites = prediction.sites.filter((site) => !site.disowned?.has(key));
  if (sites.length === 0 || (prediction.unknown && !s.hedges())) return undefined;
  const fallback = prediction.unknown || s.graph.isWary ? generic : undefined;
  const setThroughCaches = (): Inst | undefined =>
    fallback || s.inst.op !== "SetProperty" ? undefined : callAccessor(s, object, sites, key, value) && value;
  if (!sites.every((site) => site.shape && !isExtra(site, key))) return setThroughCaches();
  // To define a field that a literal's shape already has is to store it.
  const isReplaced = ({ shape }: Site): boolean => !shape!.owner && shape!.keys.includes(key);
  if (s.inst.info.family === "definition" && !sites.every(isReplaced)) return undefined;
  const store = (checked: Inst, shape: ShapeSpec): Inst => storeField(s, checked, shape, key, value) && value;
  if (sites.every((site) => site.shape!.keys.includes(key))) return accessField(s, object, sites, key, store, fallback);

  const setter = commonToAll(sites, (site) =>
    site.shape!.keys.includes(key) ? undefined : accessorOf(site, "setters", key),
  );
  if (!setter || sites.length > MAX_SHAPES) return setThroughCaches();
  const callSetter = (checked: Inst, { shape }: Site): Inst => {
    protectInherited(s, shape!, key, { value: setter }, "CheckProtectedSetter");
    return call(s, s.constant(setter), checked, [value]) && value;
  };
  return s.dispatch(casesByShape(s, object, sites, callSetter, fallback));
}

export function instanceOf(s: Specializer, value: Inst, constructor: Inst): Inst | undefined {
  const target = onlyFunction(s.predictionOf(constructor));
  if (!target || target.func?.info.role === "method") return undefined;
  const hasInstance = s.flow.world.builtinProperty("FunctionPrototype", "\0hasInstance")!.value;
  const checked = checkTarget(s, constructor, target);
  s.emit("CheckMethod", [checked], { key: "\0hasInstance", value: hasInstance });
  const { shape } = s.path.unborn.get(value) ?? {};
  if (shape && shape.owner === target.func?.name)
    return s.emit("CheckConstructor", [checked], { shape, key: "prototype" }) && s.constant(true);
  return s.emit("InheritsFrom", [value, s.checkType(s.loadCached(checked, { key: "prototype" }), Type.Object)]);
}
