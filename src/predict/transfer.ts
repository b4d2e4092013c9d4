// What each generic op does to predictions.
import { Suspension } from "../../layout/kinds.ts";
import { type Func, type Inst, isConstant } from "../ir/ir.ts";
import { type Hint, isSubtype, keyOfConstant, Type } from "../ir/types.ts";
import { call, callByName, construct } from "./calls.ts";
import {
  constantPosition,
  elementsOf,
  fillArray,
  isPlainArray,
  isUnseen,
  itemsOf,
  passedOn,
  storeElements,
} from "./containers.ts";
import type { Flow } from "./flow.ts";
import { guessOperands } from "./numeric-uses.ts";
import { isPackage } from "./origins.ts";
import { Cell, cellIn, expects, joinAll, narrow, NOTHING, ofType, type Prediction, UNKNOWN } from "./prediction.ts";
import { awaited } from "./promises.ts";
import {
  cloneObject,
  copyProperties,
  defineProperty,
  getElement,
  getProperty,
  literalSite,
  setElement,
  setProperty,
  symbolKey,
} from "./properties.ts";

/** A product with a constant this large is a hash or a random number, and will pass 2^53. */
const MAX_INT_FACTOR = 2 ** 21;

function isNothing({ type, unknown }: Prediction): boolean {
  return !unknown && !(type & ~Type.Nullish);
}

/** A package's unknown numbers are mostly integers, which are better left boxed than made into doubles. */
export function staysGeneric(flow: Flow, func: Func, args: readonly Prediction[]): boolean {
  return args.some((arg) => arg.unknown) && isPackage(func) && !flow.summary(func).observed;
}

function arithmetic(flow: Flow, args: readonly Prediction[], keepsInts: boolean): Prediction {
  if (args.some(isNothing)) return NOTHING;
  if (keepsInts && staysGeneric(flow, flow.current, args)) return UNKNOWN;
  if (args.some((arg) => arg.type & Type.BigInt))
    return ofType(args.some((arg) => expects(arg, Type.BigInt)) ? Type.BigInt : Type.Numeric);
  return ofType(keepsInts && args.every((arg) => expects(arg, Type.Int | Type.Boolean)) ? Type.Int : Type.Number);
}

/** What is counted up or down is whole, even where nothing else is known of it. */
function counted(flow: Flow, [value]: readonly Prediction[]): Prediction {
  return arithmetic(
    flow,
    [value.unknown && !(value.type & Type.Fraction) ? ofType(value.type | Type.Int) : value],
    true,
  );
}

function add(flow: Flow, args: readonly Prediction[]): Prediction {
  if (args.some((arg) => expects(arg, Type.String))) return ofType(Type.String);
  if (args.every((arg) => !arg.unknown && !(arg.type & (Type.String | Type.Object))))
    return arithmetic(flow, args, true);
  return UNKNOWN;
}

function hasLargeFactor({ args }: Inst): boolean {
  return args.some((arg) => isConstant(arg) && Math.abs(Number(arg.aux.value)) > MAX_INT_FACTOR);
}

const KEY_LIST: Hint = { type: Type.Array, element: { type: Type.String } };

function intrinsic(flow: Flow, inst: Inst, args: readonly Prediction[]): Prediction {
  const { name, type } = inst.aux.intrinsic!;
  if (name === "$apply")
    return call(flow, args[0], args[1], ...passedOn(flow, inst.args[2], elementsOf(flow, args[2])));
  if (/^\$call\d$/.test(name)) return call(flow, args[0], args[1], args.slice(2));
  if (name === "$forInKeys") return flow.ofHint(KEY_LIST);
  if (name === "$cloneObject") return cloneObject(flow, args[0]);
  if (name === "$copyProperties") return copyProperties(flow, args[0], args[1]);
  if (name !== "$constructWithList") return type === Type.Any ? UNKNOWN : ofType(type);
  return construct(flow, args[0], args[1], ...passedOn(flow, inst.args[2], elementsOf(flow, args[2])));
}

function defineClass(flow: Flow, constructor: Prediction, parent: Prediction): Prediction {
  const { func } = constructor.sites[0] ?? {};
  if (!func) return UNKNOWN;
  if (parent.type !== Type.Hole) {
    flow.write(flow.functionSite(func).proto, parent);
    flow.write(flow.prototypeSite(func).proto, getProperty(flow, parent, "prototype"));
  }
  return flow.prototypeSite(func).prediction;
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

function sent(flow: Flow, inst: Inst): Prediction {
  const { insts } = inst.block!;
  const { aux, args } = insts[insts.indexOf(inst) - 1];
  return aux.index === Suspension.Await ? awaited(flow, flow.valueOf(flow.current, args[0])) : UNKNOWN;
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
      return setProperty(flow, args[0], aux.key!, args[1], inst.args[1]);
    case "SetPrivate":
      return aux.key === undefined ? undefined : setProperty(flow, args[0], aux.key, args[2]);
    case "DefineProperty":
    case "DefinePrivate":
      return defineProperty(flow, inst, args[0], args.at(-1)!);
    case "DefineMethod": {
      const key = isConstant(inst.args[1]) ? keyOfConstant(inst.args[1].aux.value) : symbolKey(inst.args[1]);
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
    case "Sent":
      return sent(flow, inst);
    case "Callee":
      return flow.functionSite(flow.current).prediction;
    case "Rest":
      return flow.arraySite(inst, "holes").prediction;
    case "CoerceThis":
      return narrow(args[0], Type.Object);
    case "CheckInitialized":
      return narrow(args[0], Type.Any);
    case "FinishInstance":
      return args[0];
    case "ToNumeric":
      return counted(flow, args);
    case "LoadVariable":
      return flow.read(cellIn(flow.variables, `${flow.current.name} ${aux.index}`));
    case "LoadGlobal":
    case "LoadEnv":
      if (!flow.world.owns(flow.current)) return UNKNOWN;
      return converted(flow, inst) ?? flow.read(cellIn(flow.variables, aux.variable!));
    case "GetGlobalProperty":
      return getProperty(flow, flow.builtin("globalObject").prediction, aux.key!);

    case "Add":
      return add(flow, guessOperands(flow, flow.current, inst, args));
    case "Subtract":
      return arithmetic(flow, guessOperands(flow, flow.current, inst, args), true);
    case "Modulo":
    case "Increment":
    case "Decrement":
    case "ToNumber":
      return arithmetic(flow, args, true);
    case "Multiply":
      return arithmetic(flow, args, !hasLargeFactor(inst));
    case "Divide":
    case "Exponentiate":
    case "Negate":
      return arithmetic(flow, args, false);
    case "BitAnd":
    case "BitOr":
    case "BitXor":
    case "BitNot":
    case "ShiftLeft":
    case "ShiftRight":
      return ofType(
        args.some((arg) => arg.type & Type.BigInt) ? arithmetic(flow, args, false).type & ~Type.Fraction : Type.Int,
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
      site.keys!.forEach((key, index) => setProperty(flow, site.prediction, key, args[index], inst.args[index]));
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
      return joinAll(args[0].sites.map((site) => flow.read(site.proto)));
    case "CreateThis":
      return joinAll([
        ...args[0].sites.map(({ func }) => (func ? flow.instanceSite(func).prediction : UNKNOWN)),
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
    case "IterationResult":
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
