// What each generic op does to predictions.
import { Suspension } from "../../layout/kinds.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import { type Hint, isSubtype, type Key, keyOfConstant, Type } from "../ir/types.ts";
import { callLoader } from "./commonjs.ts";
import {
  constantPosition,
  elementAt,
  elementsOf,
  fillArray,
  isUnseen,
  itemsOf,
  storeElements,
  valuesOf,
} from "./containers.ts";
import type { Linker } from "./idioms.ts";
import type { Flow } from "./flow.ts";
import { callLibrary, constructBuiltin } from "./library-calls.ts";
import {
  Cell,
  cellIn,
  expects,
  join,
  joinAll,
  narrow,
  NOTHING,
  ofType,
  type Prediction,
  type Site,
  sitesOf,
  UNKNOWN,
} from "./prediction.ts";

export { elementsOf };

/** A product with a constant this large is a hash or a random number, and will pass 2^53. */
const MAX_INT_FACTOR = 2 ** 21;

const MAX_SETTER_DEPTH = 8;

const PRIMITIVE_PROTOTYPES: readonly [Type, string][] = [
  [Type.String, "StringPrototype"],
  [Type.Number, "NumberPrototype"],
];

export function primitivePrototypes(type: Type): string[] {
  return PRIMITIVE_PROTOTYPES.filter(([primitive]) => type & primitive).map(([, name]) => name);
}

function isNothing({ type, unknown }: Prediction): boolean {
  return !unknown && !(type & ~Type.Nullish);
}

function arithmetic(args: readonly Prediction[], keepsInts: boolean): Prediction {
  if (args.some(isNothing)) return NOTHING;
  if (args.some((arg) => arg.type & Type.BigInt))
    return ofType(args.some((arg) => expects(arg, Type.BigInt)) ? Type.BigInt : Type.Numeric);
  return ofType(keepsInts && args.every((arg) => expects(arg, Type.Int | Type.Boolean)) ? Type.Int : Type.Number);
}

function add(args: readonly Prediction[]): Prediction {
  if (args.some((arg) => expects(arg, Type.String))) return ofType(Type.String);
  if (args.every((arg) => !arg.unknown && !(arg.type & (Type.String | Type.Object)))) return arithmetic(args, true);
  return UNKNOWN;
}

function hasLargeFactor({ args }: Inst): boolean {
  return args.some((arg) => isConstant(arg) && Math.abs(Number(arg.aux.value)) > MAX_INT_FACTOR);
}

export function getProperty(flow: Flow, receiver: Prediction, key: Key): Prediction {
  const hasLength = (site: Site): boolean => (site.type & (Type.Array | Type.TypedArray)) !== 0;
  if (key === "length" && (isUnseen(receiver) || receiver.type & Type.String || sitesOf(receiver).some(hasLength)))
    return ofType(Type.Int);
  let found = receiver.unknown ? UNKNOWN : NOTHING;
  for (const site of sitesOf(receiver)) found = join(found, flow.lookUp(site, key, site.prediction));
  if (!(receiver.type & (Type.String | Type.Number))) return found;
  const holders = primitivePrototypes(receiver.type).map((name) => flow.builtin(name));
  return joinAll([found, ...holders.map((site) => flow.lookUp(site, key, site.prediction))]);
}

function noteMethods(flow: Flow, key: Key, value: Prediction): void {
  if (!(value.type & Type.Function) || flow.frozen) return;
  for (const site of sitesOf(value)) if (site.func) flow.write(cellIn(flow.methodsByKey, key), site.prediction);
}

/** A method of an object that the flow has lost may be any function that is kept under its key. */
function callByName(flow: Flow, args: readonly Prediction[]): void {
  const { op, aux } = flow.inst.args[0];
  if (flow.frozen || op !== "GetProperty" || flow.world.isBuiltinKey(aux.key!)) return;
  for (const { func } of sitesOf(flow.read(cellIn(flow.methodsByKey, aux.key!))))
    if (func) flow.callFunc(func, UNKNOWN, args);
}

function setterOf(site: Site, key: Key, depth = 0): Cell | undefined {
  const [proto] = sitesOf(site.proto.value);
  return site.setters.get(key) ?? (proto && depth < MAX_SETTER_DEPTH ? setterOf(proto, key, depth + 1) : undefined);
}

export function setProperty(flow: Flow, receiver: Prediction, key: Key, value: Prediction): void {
  for (const site of sitesOf(receiver)) {
    if (site.isOpaque || (site.type === Type.Array && key === "length")) continue;
    const setter = flow.inst.op === "SetProperty" ? setterOf(site, key) : undefined;
    if (setter) call(flow, flow.read(setter), site.prediction, [value]);
    else flow.write(site.field(key), value);
  }
  noteMethods(flow, key, value);
  if (!isUnseen(receiver)) return;
  flow.write(cellIn(flow.strayStores, key), value);
  flow.escape([value]);
}

function getElement(flow: Flow, container: Prediction, key: Prediction): Prediction {
  const index = flow.inst.args[1];
  if (!expects(key, Type.Number) && key !== NOTHING) return valuesOf(flow, container);
  return elementAt(flow, container, isConstant(index) ? constantPosition(index) : undefined);
}

function setElement(flow: Flow, [container, , value]: readonly Prediction[]): void {
  storeElements(flow, container, value);
  for (const site of sitesOf(container)) {
    if (site.type !== Type.OtherObject || site.isOpaque) continue;
    site.grows ||= !flow.frozen && !site.instanceOf;
    // A literal that takes computed keys is being used as a table. An instance more likely has them already.
    if (site.keys && !site.instanceOf && !flow.frozen) site.isIrregular = true;
    for (const key of site.keys ?? []) flow.write(site.field(key), value);
  }
}

function link(
  flow: Flow,
  { derived, base, keysOfBase }: Linker,
  self: Prediction,
  args: readonly Prediction[],
): Prediction {
  const given = (input: Inst): Prediction => (input.op === "This" ? self : (args[input.aux.index!] ?? NOTHING));
  for (const site of sitesOf(given(derived))) {
    if (!site.func) continue;
    flow.write(flow.prototypeSite(site.func).proto, getProperty(flow, given(base), "prototype"));
    for (const key of keysOfBase) flow.write(site.field(key), given(base));
  }
  return UNKNOWN;
}

export function call(
  flow: Flow,
  callee: Prediction,
  self: Prediction,
  args: readonly Prediction[],
  rest?: Prediction,
): Prediction {
  const results = sitesOf(callee).map((site) => {
    const linker = site.func && flow.summary(site.func).linker;
    if (linker) return link(flow, linker, self, args);
    if (site.func) return flow.callFunc(site.func, receiversOf(flow, site, self), args, rest);
    const loaded = callLoader(flow, site, args);
    return loaded ?? (site.builtin ? callLibrary(flow, site, self, rest ? [...args, rest] : args) : NOTHING);
  });
  if (!isUnseen(callee)) return joinAll(results);
  flow.escape(args);
  return joinAll([...results, UNKNOWN]);
}

/** In `object.method()`, each method gets only the objects that have it. */
function receiversOf(flow: Flow, method: Site, self: Prediction): Prediction {
  const [callee, receiver] = flow.inst.args;
  if (flow.inst.op !== "Call" || callee.op !== "GetProperty" || callee.args[0] !== receiver || sitesOf(self).length < 2)
    return self;
  const holders = sitesOf(self).filter(
    (site) => site.isOpaque || sitesOf(flow.lookUp(site, callee.aux.key!, site.prediction)).includes(method),
  );
  return holders.length === 0 ? self : { ...self, sites: holders };
}

function construct(
  flow: Flow,
  callee: Prediction,
  newTarget: Prediction,
  args: readonly Prediction[],
  rest?: Prediction,
): Prediction {
  const isSuperCall = flow.inst.args[0] !== flow.inst.args[1];
  const results = sitesOf(callee).map((site) => {
    const targets = isSuperCall ? sitesOf(newTarget) : [site];
    const instances = (type?: Type): Prediction =>
      joinAll(targets.map(({ func }) => (func ? flow.instanceSite(func, type).prediction : UNKNOWN)));
    if (site.builtin)
      return isSuperCall
        ? instances(site.builtin.label === "ArrayConstructor" ? Type.Array : Type.OtherObject)
        : constructBuiltin(flow, site, args);
    if (!site.func) return NOTHING;
    if (site.func.info.role === "function")
      return join(instances(), narrow(flow.callFunc(site.func, instances(), args, rest), Type.Object));
    // A base class's constructor returns the instances of all its subclasses; this call gets only its own.
    const made = flow.callFunc(site.func, isSuperCall ? newTarget : site.prediction, args, rest);
    const own = sitesOf(made).filter(
      ({ instanceOf }) => !instanceOf || targets.some(({ func }) => func === instanceOf),
    );
    if (own.some(({ isOpaque }) => isOpaque)) return instances();
    return joinAll([...own.map((each) => each.prediction), made.unknown ? UNKNOWN : NOTHING]);
  });
  if (!isUnseen(callee)) return joinAll(results);
  flow.escape(args);
  return joinAll([...results, UNKNOWN]);
}

const KEY_LIST: Hint = { type: Type.Array, element: { type: Type.String } };

/** Gives the target. */
export function copyProperties(flow: Flow, target: Prediction, source: Prediction): Prediction {
  storeElements(flow, target, elementsOf(flow, narrow(source, Type.Object)));
  for (const site of sitesOf(source)) {
    // Reading this one brings the step back when the source gains a property.
    flow.read(site.anyField);
    const held = [...site.fields].filter(([, cell]) => flow.read(cell) !== NOTHING);
    for (const [key, cell] of held) setProperty(flow, target, key, flow.read(cell));
  }
  return target;
}

function intrinsic(flow: Flow, inst: Inst, args: readonly Prediction[]): Prediction {
  const { name, type } = inst.aux.intrinsic!;
  if (name === "$apply") return call(flow, args[0], args[1], [], elementsOf(flow, args[2]));
  if (/^\$call\d$/.test(name)) return call(flow, args[0], args[1], args.slice(2));
  if (name === "$forInKeys") return flow.ofHint(KEY_LIST);
  if (name === "$cloneObject") return copyProperties(flow, flow.site(inst, Type.OtherObject).prediction, args[0]);
  if (name === "$copyProperties") return copyProperties(flow, args[0], args[1]);
  if (name !== "$constructWithList") return type === Type.Any ? UNKNOWN : ofType(type);
  return construct(flow, args[0], args[1], [], elementsOf(flow, args[2]));
}

/** Literals with the same keys are one site, so that they get one shape. */
export function literalSite(flow: Flow, inst: Inst): Site {
  const { keys, capacity } = inst.aux.shape!;
  if (keys.length === capacity) return sharedLiteralSite(flow, keys);
  return flow.site(inst, Type.OtherObject, (site) => Object.assign(site, { keys, isIrregular: true }));
}

export function sharedLiteralSite(flow: Flow, keys: readonly Key[]): Site {
  return flow.site(JSON.stringify(keys), Type.OtherObject, (site) => (site.keys = keys));
}

function defineProperty(flow: Flow, inst: Inst, receiver: Prediction, value: Prediction): void {
  const { key } = inst.aux;
  const given = inst.args.at(-1)!;
  if (key === undefined) return;
  for (const site of sitesOf(receiver)) site.field(key).hint ??= given.hint;
  // A declared field is undefined only until the constructor assigns it. See `findInstanceKeys`.
  if (given.type !== Type.Undefined || !sitesOf(receiver).every((site) => site.instanceOf))
    setProperty(flow, receiver, key, value);
}

function defineClass(flow: Flow, constructor: Prediction, parent: Prediction): Prediction {
  const { func } = sitesOf(constructor)[0] ?? {};
  if (!func) return UNKNOWN;
  if (parent.type !== Type.Hole) {
    flow.write(flow.functionSite(func).proto, parent);
    flow.write(flow.prototypeSite(func).proto, getProperty(flow, parent, "prototype"));
  }
  flow.write(flow.prototypeSite(func).field("constructor"), constructor);
  return flow.prototypeSite(func).prediction;
}

export function isPlainArray(prediction: Prediction): boolean {
  return expects(prediction, Type.Array) && sitesOf(prediction).every((site) => !site.instanceOf);
}

function converted(flow: Flow, access: Inst): Prediction | undefined {
  const part = flow.summary(flow.current).conversions?.get(access);
  const whole = part && flow.valueOf(flow.current, part.parameter);
  return whole && narrow(whole, part.type);
}

function isIterated({ op, args }: Inst): boolean {
  return op === "IterationValue" || (op === "Phi" && args.some((arg) => arg.op === "IterationValue"));
}

/** A pattern has undefined for an element that is missing. A program that expects that looks for it. */
function merge(flow: Flow, phi: Inst, args: readonly Prediction[]): Prediction {
  const isFiller = (arg: Inst): boolean => isConstant(arg) && arg.type === Type.Undefined;
  if (!phi.args.some(isFiller) || !phi.args.some(isIterated)) return joinAll(args);
  const isTested = flow.current.blocks.some(({ insts }) =>
    insts.some(
      (user) =>
        user.args[0] === phi && (user.op === "Branch" || user.op === "Not" || user.aux.types === Type.Undefined),
    ),
  );
  return joinAll(args.filter((_, index) => isTested || !isFiller(phi.args[index])));
}

/** For the ops that have no result. */
function evaluateEffect(flow: Flow, inst: Inst, args: readonly Prediction[]): void {
  const { aux } = inst;
  switch (inst.op) {
    case "StoreVariable":
      return flow.write(cellIn(flow.variables, `${flow.current.name} ${aux.index}`), args[0]);
    case "StoreGlobal":
    case "StoreEnv":
      return flow.write(cellIn(flow.variables, aux.variable!), converted(flow, inst) ?? args.at(-1)!);
    case "Suspend":
      if (aux.index !== Suspension.Await && aux.index !== Suspension.Start)
        flow.write(flow.generatorSite(flow.current).elements, aux.index === Suspension.Yield ? args[0] : UNKNOWN);
      return;
    case "SetProperty":
      return setProperty(flow, args[0], aux.key!, args[1]);
    case "SetPrivate":
      return aux.key === undefined ? undefined : setProperty(flow, args[0], aux.key, args[2]);
    case "DefineProperty":
    case "DefinePrivate":
      return defineProperty(flow, inst, args[0], args.at(-1)!);
    case "DefineMethod": {
      const key = isConstant(inst.args[1]) ? keyOfConstant(inst.args[1].aux.value) : undefined;
      return key === undefined ? flow.escape([args[2]]) : setProperty(flow, args[0], key, args[2]);
    }
    case "SetElement":
    case "DefineElement":
      return setElement(flow, args);
    case "Append":
      return storeElements(flow, args[0], args[1]);
    case "Return":
      return flow.write(flow.summary(flow.current).result, args[0]);
    case "Intrinsic":
      return void intrinsic(flow, inst, args);
  }
}

export function evaluate(flow: Flow, inst: Inst, args: readonly Prediction[]): Prediction {
  const { aux } = inst;
  if (inst.rep === "none") {
    evaluateEffect(flow, inst, args);
    return NOTHING;
  }
  switch (inst.op) {
    case "Phi":
      return merge(flow, inst, args);
    case "Param":
      return flow.read(flow.summary(flow.current).parameters[aux.index!] ?? new Cell());
    case "This":
      return flow.read(flow.summary(flow.current).self);
    case "Callee":
      return flow.functionSite(flow.current).prediction;
    case "Rest":
      return flow.arraySite(inst, "holes").prediction;
    case "CoerceThis":
      return narrow(args[0], Type.Object);
    case "CheckInitialized":
      return narrow(args[0], Type.Any);
    case "FinishInstance":
    case "ToNumeric":
      return inst.op === "ToNumeric" ? arithmetic(args, true) : args[0];
    case "LoadVariable":
      return flow.read(cellIn(flow.variables, `${flow.current.name} ${aux.index}`));
    case "LoadGlobal":
    case "LoadEnv":
      if (!flow.world.owns(flow.current)) return UNKNOWN;
      return converted(flow, inst) ?? flow.read(cellIn(flow.variables, aux.variable!));
    case "GetGlobalProperty":
      return getProperty(flow, flow.builtin("globalObject").prediction, aux.key!);

    case "Add":
      return add(args);
    case "Subtract":
    case "Modulo":
    case "Increment":
    case "Decrement":
    case "ToNumber":
      return arithmetic(args, true);
    case "Multiply":
      return arithmetic(args, !hasLargeFactor(inst));
    case "Divide":
    case "Exponentiate":
    case "Negate":
      return arithmetic(args, false);
    case "BitAnd":
    case "BitOr":
    case "BitXor":
    case "BitNot":
    case "ShiftLeft":
    case "ShiftRight":
      return ofType(
        args.some((arg) => arg.type & Type.BigInt) ? arithmetic(args, true).type & ~Type.Fraction : Type.Int,
      );
    case "ToKey":
      return args[0];

    case "GetProperty":
    case "GetPrivate":
      return aux.key === undefined ? UNKNOWN : getProperty(flow, args[0], aux.key);
    case "GetElement":
      return getElement(flow, args[0], args[1]);
    case "NewObject": {
      const site = literalSite(flow, inst);
      site.keys!.forEach((key, index) => setProperty(flow, site.prediction, key, args[index]));
      return site.prediction;
    }
    case "NewArray": {
      const site = flow.arraySite(
        inst,
        args.length === 0 ? "empty" : args.some((arg) => arg.type & Type.Hole) ? "holes" : "filled",
      );
      return fillArray(
        flow,
        site,
        args.map((arg) => (arg.type & Type.Hole ? narrow(arg, Type.Any) : arg)),
      );
    }
    case "NewClosure":
      return flow.functionSite(flow.world.func(aux.func!)).prediction;
    case "DefineClass":
      return defineClass(flow, args[0], args[1]);
    case "GetParent":
      return joinAll(sitesOf(args[0]).map((site) => flow.read(site.proto)));
    case "CreateThis":
      return joinAll([
        ...sitesOf(args[0]).map(({ func }) => (func ? flow.instanceSite(func).prediction : UNKNOWN)),
        args[0].unknown ? UNKNOWN : NOTHING,
      ]);
    case "Call":
      if (args[0].unknown && isUnseen(args[1])) callByName(flow, args.slice(2));
      return call(flow, args[0], args[1], args.slice(2));
    case "Construct":
      return construct(flow, args[0], args[1], args.slice(2));
    case "Intrinsic":
      return intrinsic(flow, inst, args);

    // The source and the step's result both stand for what is iterated.
    case "IterationSource":
    case "IterationStep":
      return args[0];
    case "IterationMethod":
      return args[0] === NOTHING
        ? NOTHING
        : isPlainArray(args[0]) || expects(args[0], Type.String | Type.TypedArray)
          ? ofType(Type.Hole)
          : UNKNOWN;
    case "IterationValue":
      return itemsOf(flow, args[0], constantPosition(inst.args[2]));
    default:
      return isSubtype(inst.type, (Type.Any & ~Type.Object) | Type.Internal) ? ofType(inst.type) : UNKNOWN;
  }
}
