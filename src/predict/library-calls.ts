// How values flow through the built-ins that hold or pass on a program's values. Any other built-in gives
// what its annotation says.
import { Kind } from "../../layout/kinds.ts";
import { isConstant } from "../ir/ir.ts";
import { type Key, keyOfConstant, Type } from "../ir/types.ts";
import type { AccessorTable } from "./accessors.ts";
import {
  elementAt,
  elementsOf,
  itemsOf,
  keysOfMap,
  newIterator,
  newPair,
  passedOn,
  storeElements,
  storeEntry,
  valuesOf,
} from "./containers.ts";
import type { Flow } from "./flow.ts";
import {
  cellIn,
  expects,
  join,
  joinAll,
  narrow,
  NOTHING,
  ofType,
  type Prediction,
  type Site,
  UNKNOWN,
} from "./prediction.ts";
import { call } from "./calls.ts";
import { lookUp } from "./lookup.ts";
import { chain, promiseOf, promiseOfAll } from "./promises.ts";
import { copyProperties, getProperty, noteHome, setProperty } from "./properties.ts";

type Model = (flow: Flow, self: Prediction, args: readonly Prediction[]) => Prediction;

const UNDEFINED = ofType(Type.Undefined);
const INT = ofType(Type.Int);
const STRING = ofType(Type.String);
const BOOLEAN = ofType(Type.Boolean);

function newArray(flow: Flow, elements: Prediction, origin: Site["origin"] = "filled"): Prediction {
  const site = flow.arraySite(flow.inst, origin);
  flow.write(site.elements, elements);
  return site.prediction;
}

function visit(
  flow: Flow,
  self: Prediction,
  [callback = NOTHING, thisArg = UNDEFINED]: readonly Prediction[],
): Prediction {
  return call(flow, callback, thisArg, [elementsOf(flow, self), INT, self]);
}

function withEffect(effect: (flow: Flow, self: Prediction, args: readonly Prediction[]) => void, result: Model): Model {
  return (flow, self, args) => {
    effect(flow, self, args);
    return result(flow, self, args);
  };
}

/** A method that calls its callback for each element, and then gives what `result` does. */
const visiting = (result: Model): Model => withEffect(visit, result);
const always =
  (prediction: Prediction): Model =>
  () =>
    prediction;
const itself: Model = (_, self) => self;
const first: Model = (_, __, args) => args[0] ?? UNDEFINED;
const element: Model = (flow, self) => join(elementsOf(flow, self), UNDEFINED);
const copy: Model = (flow, self) => newArray(flow, elementsOf(flow, self));
const sameAsArguments: Model = (_, __, args) =>
  args.includes(NOTHING) ? NOTHING : args.every((arg) => expects(arg, Type.Int)) ? INT : ofType(Type.Number);

const reduce: Model = (flow, self, [callback = NOTHING, initial]) => {
  const total = cellIn(flow.variables, `${flow.current.name} reduce ${flow.inst.id}`);
  flow.write(total, initial ?? elementsOf(flow, self));
  flow.write(total, call(flow, callback, UNDEFINED, [flow.read(total), elementsOf(flow, self), INT, self]));
  return flow.read(total);
};

const push = withEffect((flow, self, args) => {
  storeElements(flow, self, joinAll(args));
  for (const site of flow.frozen ? [] : self.sites) if (site.origin === "empty") site.origin = "pushed";
}, always(INT));

/** A tuple's elements no longer keep their positions. */
const shuffling = (result: Model): Model =>
  withEffect((flow, self) => {
    for (const { tuple, elements } of self.sites) if (tuple) flow.write(tuple.stored, flow.read(elements));
  }, result);

const sort = withEffect(
  (flow, self, [compare = NOTHING]) => call(flow, compare, UNDEFINED, [elementsOf(flow, self), elementsOf(flow, self)]),
  shuffling(itself),
);

function flatten(flow: Flow, items: Prediction): Prediction {
  const inner = items.type & Type.Array ? elementsOf(flow, narrow(items, Type.Array)) : NOTHING;
  return join(inner, narrow(items, Type.Any & ~Type.Array));
}

/** The methods that iterate a collection's keys, its values, or both. */
function iterators(proto: string, keys: (flow: Flow, self: Prediction) => Prediction): Record<string, Model> {
  const over =
    (items: Model): Model =>
    (flow, self, args) => {
      const [only] = self.sites;
      const owner = self.sites.length === 1 && !self.unknown ? flow.pairing(flow.inst, only) : flow.inst;
      const site = newIterator(flow, owner, proto);
      flow.write(site.elements, items(flow, self, args));
      return site.prediction;
    };
  return {
    keys: over(keys),
    values: over(elementsOf),
    entries: over((flow, self) => newPair(flow, keys(flow, self), elementsOf(flow, self))),
  };
}

/** Each iterator has results of its own. The last has no value, which no loop reads. */
const next: Model = (flow, self) => {
  const results = self.sites.map((iterator) => {
    if (!iterator.isIterator) return UNKNOWN;
    const result = flow.site(iterator.elements, Type.OtherObject);
    flow.write(result.field("done"), BOOLEAN);
    flow.write(result.field("value"), flow.read(iterator.elements));
    return result.prediction;
  });
  return joinAll(self.unknown ? [...results, UNKNOWN] : results);
};

function forEachEntry(keys: (flow: Flow, self: Prediction) => Prediction): Model {
  return withEffect((flow, self, [callback = NOTHING, thisArg = UNDEFINED]) => {
    call(flow, callback, thisArg, [elementsOf(flow, self), keys(flow, self), self]);
  }, always(UNDEFINED));
}

/** `new Array(n).fill(x)` never shows its holes. */
const fill = withEffect((flow, self, args) => {
  storeElements(flow, self, args[0] ?? UNDEFINED);
  const isFresh = flow.inst.args[1]?.op === "Construct" || flow.inst.args[1]?.op === "Call";
  for (const site of isFresh && args.length === 1 && !flow.frozen ? self.sites : [])
    if (site.origin === "holes") site.origin = "filled";
}, itself);

const arrayFrom: Model = (flow, _, [source = NOTHING, mapper]) => {
  const items = itemsOf(flow, source);
  return newArray(flow, mapper ? call(flow, mapper, UNDEFINED, [items, INT]) : items);
};

function typedKindOf({ builtin }: Site): Kind | undefined {
  const kind = Kind[builtin?.label.replace(/Constructor$/, "") as keyof typeof Kind];
  return kind >= Kind.Int8Array && kind <= Kind.BigUint64Array ? kind : undefined;
}

const typedArrayOf: Model = (flow, self) => {
  const kinds = self.sites.map(typedKindOf);
  return joinAll(kinds.map((kind) => (kind === undefined ? UNKNOWN : flow.typedArraySite(kind).prediction)));
};

const typedArrayFrom = withEffect(
  (flow, _, [source = NOTHING, mapper = NOTHING]) => call(flow, mapper, UNDEFINED, [itemsOf(flow, source), INT]),
  typedArrayOf,
);

function constantKey({ inst }: Flow, argument: number): Key | undefined {
  const name = inst.op === "Call" ? inst.args[2 + argument] : undefined;
  return name && isConstant(name) ? keyOfConstant(name.aux.value) : undefined;
}

function noteAccessor(flow: Flow, target: Prediction, table: AccessorTable, key: Key, accessor: Prediction): void {
  if (accessor === NOTHING) return;
  for (const site of target.sites) {
    flow.write(cellIn(site[table], key), accessor);
    noteHome(flow, site, accessor);
  }
}

function defineAccessor(table: AccessorTable): Model {
  return withEffect((flow, _, [target, , accessor]) => {
    const key = constantKey(flow, 1);
    if (key === undefined) addUnknownGetters(flow, NOTHING, [target]);
    if (key === undefined) return flow.escape([accessor]);
    noteAccessor(flow, target, table, key, accessor);
  }, always(UNDEFINED));
}

/** The first argument's shape is changed from outside. */
function reshaping(result: Model): Model {
  return withEffect((flow, _, args) => {
    for (const site of flow.frozen ? [] : (args[0] ?? NOTHING).sites) site.isIrregular = true;
  }, result);
}

const assign: Model = (flow, _, [target = NOTHING, ...sources]) => {
  for (const source of sources) copyProperties(flow, target, source);
  return target;
};

const defineProperty: Model = (flow, _, [target = NOTHING, , descriptor = NOTHING]) => {
  const key = constantKey(flow, 1);
  const [value, getter, setter] = ["value", "get", "set"].map((part) => getProperty(flow, descriptor, part));
  if (key === undefined) {
    storeElements(flow, target, UNKNOWN);
    if (getter !== NOTHING) addUnknownGetters(flow, NOTHING, [target]);
    return target;
  }
  if (value !== NOTHING) setProperty(flow, target, key, value);
  noteAccessor(flow, target, "getters", key, getter);
  noteAccessor(flow, target, "setters", key, setter);
  return target;
};

const setPrototypeOf: Model = (flow, _, [target = NOTHING, proto = NOTHING]) => {
  for (const site of target.sites) if (!site.isOpaque) flow.write(site.proto, proto);
  return target;
};

/** The first argument gains properties that the flow cannot name. */
const addUnknown: Model = (flow, _, [target = NOTHING, ...others]) => {
  for (const site of target.sites) if (site.type === Type.OtherObject) flow.write(site.elements, UNKNOWN);
  flow.escape(others);
  return target;
};

function addUnknownGetters(_: Flow, __: Prediction, [target = NOTHING]: readonly Prediction[]): void {
  for (const site of target.sites) site.hasUnknownGetters = true;
}

const objectCreate: Model = (flow, _, [proto = NOTHING, descriptors]) => {
  const site = flow.site(flow.inst, Type.OtherObject);
  site.hasUnknownGetters ||= descriptors !== undefined;
  flow.write(site.proto, proto);
  return site.prediction;
};

const getSuper: Model = (flow, _, [parent, , receiver]) => {
  const key = constantKey(flow, 1);
  if (key === undefined) return UNKNOWN;
  return joinAll([
    parent.unknown ? UNKNOWN : NOTHING,
    ...parent.sites.map((site) => lookUp(flow, site, key, receiver)),
  ]);
};

/** An assignment to a name that nothing declares. */
const assignGlobal = withEffect((flow, _, [, , value]) => {
  const key = constantKey(flow, 1);
  if (key === undefined) flow.escape([value]);
  else setProperty(flow, flow.builtin("globalObject").prediction, key, value);
}, always(UNDEFINED));

const promiseOfOne: Model = (flow, _, [promises = NOTHING]) => promiseOf(flow, flow.inst, itemsOf(flow, promises));

const MODELS: Record<string, Record<string, Model>> = {
  ArrayPrototype: {
    ...iterators("ArrayIteratorPrototype", () => INT),
    at: element,
    concat: (flow, self, args) => newArray(flow, flatten(flow, joinAll([self, ...args]))),
    every: visiting(always(BOOLEAN)),
    fill,
    filter: visiting(copy),
    find: visiting(element),
    findIndex: visiting(always(INT)),
    findLast: visiting(element),
    findLastIndex: visiting(always(INT)),
    flat: (flow, self) => newArray(flow, flatten(flow, elementsOf(flow, self))),
    flatMap: (flow, self, args) => newArray(flow, flatten(flow, visit(flow, self, args))),
    forEach: visiting(always(UNDEFINED)),
    map: (flow, self, args) => newArray(flow, visit(flow, self, args)),
    pop: element,
    push,
    reduce,
    reduceRight: reduce,
    reverse: shuffling(itself),
    shift: shuffling(element),
    slice: shuffling(itself),
    some: visiting(always(BOOLEAN)),
    sort,
    splice: withEffect((flow, self, args) => storeElements(flow, self, joinAll(args.slice(2))), shuffling(itself)),
    toReversed: copy,
    toSorted: withEffect(sort, copy),
    unshift: shuffling(push),
  },
  ArrayConstructor: { from: arrayFrom, of: (flow, _, args) => newArray(flow, joinAll(args)) },
  TypedArrayConstructor: { from: typedArrayFrom, of: typedArrayOf },
  TypedArrayPrototype: {
    ...Object.fromEntries(["fill", "reverse", "slice", "subarray", "toReversed", "with"].map((name) => [name, itself])),
    filter: visiting(itself),
    forEach: visiting(always(UNDEFINED)),
    map: visiting(itself),
    reduce,
    sort,
    toSorted: sort,
  },
  MapPrototype: {
    ...iterators("MapIteratorPrototype", keysOfMap),
    forEach: forEachEntry(keysOfMap),
    get: element,
    set: withEffect((flow, self, [key = UNDEFINED, value = UNDEFINED]) => storeEntry(flow, self, key, value), itself),
  },
  SetPrototype: {
    ...iterators("SetIteratorPrototype", elementsOf),
    add: withEffect((flow, self, [value = UNDEFINED]) => storeElements(flow, self, value), itself),
    forEach: forEachEntry(elementsOf),
  },
  ArrayIteratorPrototype: { next },
  MapIteratorPrototype: { next },
  SetIteratorPrototype: { next },
  WeakMapPrototype: {
    get: element,
    set: withEffect((flow, self, [, value = UNDEFINED]) => storeElements(flow, self, value), itself),
  },
  PromisePrototype: {
    catch: (flow, self, [onRejected = NOTHING]) => chain(flow, self, UNDEFINED, onRejected),
    finally: withEffect((flow, _, [cleanUp = NOTHING]) => call(flow, cleanUp, UNDEFINED, []), itself),
    // oxlint-disable-next-line no-thenable
    then: (flow, self, [onFulfilled = UNDEFINED, onRejected = NOTHING]) => chain(flow, self, onFulfilled, onRejected),
  },
  PromiseConstructor: {
    all: (flow, _, [promises = NOTHING]) => promiseOfAll(flow, promises),
    any: promiseOfOne,
    race: promiseOfOne,
    resolve: (flow, _, [value = UNDEFINED]) => promiseOf(flow, flow.inst, value),
  },
  FunctionPrototype: {
    call: (flow, self, [receiver = UNDEFINED, ...args]) => call(flow, self, receiver, args),
    apply: (flow, self, [receiver = UNDEFINED, list = NOTHING]) =>
      call(flow, self, receiver, ...passedOn(flow, flow.inst.args[3], join(elementsOf(flow, list), UNKNOWN))),
    bind: withEffect((flow, self, [receiver = UNDEFINED]) => call(flow, self, receiver, [], UNKNOWN), always(UNKNOWN)),
  },
  MathObject: {
    ...Object.fromEntries(["ceil", "clz32", "floor", "imul", "round", "trunc"].map((name) => [name, always(INT)])),
    abs: sameAsArguments,
    max: sameAsArguments,
    min: sameAsArguments,
  },
  StringPrototype: { charCodeAt: always(INT), split: (flow) => newArray(flow, STRING) },
  ObjectConstructor: {
    assign: reshaping(assign),
    create: objectCreate,
    defineProperties: reshaping(withEffect(addUnknownGetters, addUnknown)),
    defineProperty: reshaping(defineProperty),
    entries: (flow, _, [object = NOTHING]) => newArray(flow, newPair(flow, STRING, valuesOf(flow, object))),
    freeze: reshaping(first),
    keys: (flow) => newArray(flow, STRING),
    preventExtensions: reshaping(first),
    seal: reshaping(first),
    setPrototypeOf: reshaping(setPrototypeOf),
    values: (flow, _, [object = NOTHING]) => newArray(flow, valuesOf(flow, object)),
  },
};

const HOOK_MODELS: Record<string, Model> = {
  assignGlobal,
  defineGetter: defineAccessor("getters"),
  defineSetter: defineAccessor("setters"),
  getSuper,
  nameFunction: first,
  deleteProperty: reshaping(always(BOOLEAN)),
  copyDataProperties: reshaping(addUnknown),
  NumberConstructor: (_, __, [value = INT]) =>
    value === NOTHING ? NOTHING : expects(value, Type.Int | Type.Boolean, Type.None) ? INT : ofType(Type.Number),
  StringConstructor: always(ofType(Type.String)),
  BigIntConstructor: always(ofType(Type.BigInt)),
  SymbolConstructor: always(ofType(Type.Symbol)),
  bigintLiteral: always(ofType(Type.BigInt)),
  ArrayConstructor: (flow, _, args) =>
    args.length === 1
      ? newArray(flow, NOTHING, "holes")
      : newArray(flow, joinAll(args), args.length === 0 ? "empty" : "filled"),
};

const MODELS_BY_LABEL = new Map([
  ...Object.entries(HOOK_MODELS),
  ...Object.entries(MODELS).flatMap(([owner, models]) =>
    Object.entries(models).map(([key, model]) => [`${owner}.${key}`, model] as const),
  ),
]);

export function callLibrary(flow: Flow, { builtin }: Site, self: Prediction, args: readonly Prediction[]): Prediction {
  const model = MODELS_BY_LABEL.get(builtin!.label);
  if (model) return model(flow, self, args);
  flow.escape(args);
  return builtin!.cell.cell === "closure" ? flow.ofHint(flow.world.func(builtin!.cell.name).info.returnHint) : UNKNOWN;
}

/** The kinds whose methods are small enough to inline, once the test of the kind has folded. */
const BRANDS: readonly Kind[] = [Kind.Map, Kind.Set, Kind.WeakMap, Kind.WeakSet, Kind.DataView];

export function constructBuiltin(flow: Flow, site: Site, args: readonly Prediction[]): Prediction {
  const name = site.builtin!.label.replace(/Constructor$/, "");
  const kind = Kind[name as keyof typeof Kind];
  if (name === "Object" && args.length === 0) return flow.site(flow.inst, Type.OtherObject).prediction;
  if (name === "Array") return callLibrary(flow, site, UNDEFINED, args);
  if (typedKindOf(site) !== undefined) return flow.typedArraySite(kind).prediction;
  flow.escape(args);
  // Stores through a proxy may add keys to its target, but leave an array dense.
  if (name === "Proxy")
    return reshaping(always(UNKNOWN))(flow, UNDEFINED, [narrow(args[0] ?? NOTHING, Type.OtherObject)]);
  if (!flow.world.library.builtins.has(`${name}Prototype`)) return UNKNOWN;
  const instance = flow.builtinInstance(flow.inst, Type.OtherObject, `${name}Prototype`);
  if (BRANDS.includes(kind)) instance.kind = kind;
  const items = args.length > 0 && /^(Set|(Weak)?Map)$/.test(name) ? itemsOf(flow, args[0]) : NOTHING;
  if (name === "Set") storeElements(flow, instance.prediction, items);
  else storeEntry(flow, instance.prediction, elementAt(flow, items, 0), elementAt(flow, items, 1));
  return instance.prediction;
}
