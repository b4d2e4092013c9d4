// How values flow through the built-ins that hold or pass on a program's values. Any other built-in gives
// what its annotation says.
import { Kind } from "../../layout/kinds.ts";
import { isConstant } from "../ir/ir.ts";
import { keyOfConstant, Type } from "../ir/types.ts";
import type { Flow } from "./flow.ts";
import {
  cellIn,
  expects,
  join,
  joinAll,
  NOTHING,
  ofType,
  type Prediction,
  type Site,
  sitesOf,
  UNKNOWN,
} from "./prediction.ts";
import { call, elementsOf, storeElements } from "./transfer.ts";

type Model = (flow: Flow, self: Prediction, args: readonly Prediction[]) => Prediction;

const UNDEFINED = ofType(Type.Undefined);
const INT = ofType(Type.Int);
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
  for (const site of flow.frozen ? [] : sitesOf(self)) if (site.origin === "empty") site.origin = "pushed";
}, always(INT));

const sort = withEffect(
  (flow, self, [compare = NOTHING]) => call(flow, compare, UNDEFINED, [elementsOf(flow, self), elementsOf(flow, self)]),
  itself,
);

/** `new Array(n).fill(x)` never shows its holes. */
const fill = withEffect((flow, self, args) => {
  storeElements(flow, self, args[0] ?? UNDEFINED);
  const isFresh = flow.inst.args[1]?.op === "Construct" || flow.inst.args[1]?.op === "Call";
  for (const site of isFresh && args.length === 1 && !flow.frozen ? sitesOf(self) : [])
    if (site.origin === "holes") site.origin = "filled";
}, itself);

const arrayFrom: Model = (flow, _, [source = NOTHING, mapper]) => {
  const isTable = sitesOf(source).some((site) => site.type === Type.OtherObject);
  const items = isTable ? UNKNOWN : elementsOf(flow, source);
  return newArray(flow, mapper ? call(flow, mapper, UNDEFINED, [items, INT]) : items);
};

const defineGetter = withEffect((flow, _, [target, , getter]) => {
  const name = flow.inst.args[3];
  const key = name && isConstant(name) ? keyOfConstant(name.aux.value) : undefined;
  if (key === undefined) return flow.escape([getter]);
  for (const site of sitesOf(target)) flow.write(cellIn(site.getters, key), getter);
}, always(UNDEFINED));

/** The first argument's shape is changed from outside. */
function reshaping(result: Model): Model {
  return withEffect((flow, _, args) => {
    for (const site of flow.frozen ? [] : sitesOf(args[0] ?? NOTHING)) {
      site.isIrregular = true;
      if (site.type === Type.OtherObject) flow.write(site.elements, UNKNOWN);
    }
    flow.escape(args.slice(1));
  }, result);
}

const objectCreate: Model = (flow, _, [proto = NOTHING]) => {
  const site = flow.site(flow.inst, Type.OtherObject);
  flow.write(site.proto, proto);
  return site.prediction;
};

const MODELS: Record<string, Record<string, Model>> = {
  ArrayPrototype: {
    at: element,
    concat: (flow, self, args) =>
      newArray(flow, joinAll([self, ...args].map((arg) => (arg.type & Type.Array ? elementsOf(flow, arg) : arg)))),
    every: visiting(always(BOOLEAN)),
    fill,
    filter: visiting(copy),
    find: visiting(element),
    findIndex: visiting(always(INT)),
    findLast: visiting(element),
    forEach: visiting(always(UNDEFINED)),
    map: (flow, self, args) => newArray(flow, visit(flow, self, args)),
    pop: element,
    push,
    reduce,
    reduceRight: reduce,
    reverse: itself,
    shift: element,
    slice: itself,
    some: visiting(always(BOOLEAN)),
    sort,
    splice: withEffect((flow, self, args) => storeElements(flow, self, joinAll(args.slice(2))), itself),
    toReversed: copy,
    toSorted: withEffect(sort, copy),
    unshift: push,
  },
  ArrayConstructor: { from: arrayFrom },
  TypedArrayPrototype: { fill: itself, slice: itself, subarray: itself },
  MapPrototype: {
    get: element,
    set: withEffect((flow, self, args) => storeElements(flow, self, args[1] ?? UNDEFINED), itself),
  },
  FunctionPrototype: {
    call: (flow, self, [receiver = UNDEFINED, ...args]) => call(flow, self, receiver, args),
    apply: (flow, self, [receiver = UNDEFINED, list = NOTHING]) =>
      call(flow, self, receiver, [], join(elementsOf(flow, list), UNKNOWN)),
    bind: withEffect((flow, self, [receiver = UNDEFINED]) => call(flow, self, receiver, [], UNKNOWN), always(UNKNOWN)),
  },
  MathObject: {
    ...Object.fromEntries(["ceil", "clz32", "floor", "imul", "round", "trunc"].map((name) => [name, always(INT)])),
    abs: sameAsArguments,
    max: sameAsArguments,
    min: sameAsArguments,
  },
  StringPrototype: { charCodeAt: always(INT) },
  ObjectConstructor: {
    create: objectCreate,
    ...Object.fromEntries(
      ["assign", "defineProperties", "defineProperty", "freeze", "seal", "setPrototypeOf"].map((name) => [
        name,
        reshaping(first),
      ]),
    ),
  },
};

const HOOK_MODELS: Record<string, Model> = {
  defineGetter,
  deleteProperty: reshaping(always(BOOLEAN)),
  copyDataProperties: reshaping(first),
  NumberConstructor: always(ofType(Type.Number)),
  StringConstructor: always(ofType(Type.String)),
  BigIntConstructor: always(ofType(Type.BigInt)),
  bigintLiteral: always(ofType(Type.BigInt)),
  ArrayConstructor: (flow, _, args) =>
    args.length === 1 ? newArray(flow, NOTHING, "holes") : newArray(flow, joinAll(args)),
};

export function callLibrary(flow: Flow, { builtin }: Site, self: Prediction, args: readonly Prediction[]): Prediction {
  const [owner, key] = builtin!.label.split(".");
  const models = key === undefined ? HOOK_MODELS : MODELS[owner];
  if (models && Object.hasOwn(models, key ?? owner)) return models[key ?? owner](flow, self, args);
  flow.escape(args);
  return builtin!.cell.cell === "closure" ? flow.ofHint(flow.world.func(builtin!.cell.name).info.returnHint) : UNKNOWN;
}

/** The flow does not tell a pair's key from its value, but a literal does. */
function valuesOfEntries(flow: Flow, entries: Prediction): Prediction {
  const list = flow.inst.args[2];
  if (list?.op !== "NewArray" || !list.args.every((pair) => pair.op === "NewArray" && pair.args.length === 2)) {
    return join(UNKNOWN, elementsOf(flow, elementsOf(flow, entries)));
  }
  return joinAll(list.args.map((pair) => flow.valueOf(flow.current, pair.args[1])));
}

export function constructBuiltin(flow: Flow, site: Site, args: readonly Prediction[]): Prediction {
  const name = site.builtin!.label.replace(/Constructor$/, "");
  const kind = Kind[name as keyof typeof Kind];
  if (name === "Array") return callLibrary(flow, site, UNDEFINED, args);
  if (kind >= Kind.Int8Array && kind <= Kind.BigUint64Array) return flow.typedArraySite(kind).prediction;
  flow.escape(args);
  if (!flow.world.library.builtins.has(`${name}Prototype`)) return UNKNOWN;
  const instance = flow.builtinInstance(flow.inst, Type.OtherObject, `${name}Prototype`);
  if (kind === Kind.Map || kind === Kind.Set || kind === Kind.DataView) instance.kind = kind;
  if (name === "Map" && args.length > 0) flow.write(instance.elements, valuesOfEntries(flow, args[0]));
  return instance.prediction;
}
