// Picks the fast form of each generic op. An op that has none, or whose operands vary, stays generic.
import { type Inst, isConstant, rootOf } from "../../ir/ir.ts";
import { HOLE, isSubtype, type Key, keyOfConstant, Type } from "../../ir/types.ts";
import { mayRunGetter } from "../../predict/accessors.ts";
import { hasProperty } from "./builtins.ts";
import { call } from "./calls.ts";
import { construct, createThis, finishInstance, newArray, newObject } from "./construction.ts";
import { getElement, iterate, setElement } from "./elements.ts";
import { intrinsic } from "./intrinsics.ts";
import { byKind } from "./kinds.ts";
import { translateOperator } from "./operators.ts";
import { getGlobal, getProperty, instanceOf, setProperty } from "./properties.ts";
import type { Specializer } from "./specializer.ts";
import { variableAux } from "./states.ts";
import { truthOf } from "./walk.ts";
import { translateWarily } from "./wary.ts";

/** The methods of a function that pass it another receiver. */
const BORROWING: readonly Key[] = ["call", "apply"];

function isType(s: Specializer, value: Inst, types: Type): Inst | undefined {
  if (isSubtype(value.type, types) || !(value.type & types)) return s.constant((value.type & types) !== 0);
  return value.op === "ValueOrHole" && types === Type.Hole ? s.emit("Not", [value.args[0]]) : undefined;
}

function checkInitialized(s: Specializer, value: Inst): Inst {
  const checked = value.type & Type.Hole ? s.refine("CheckInitialization", value, ~Type.Hole) : value;
  const { variable } = rootOf(value).aux;
  const { constantVariables } = s.flow.world;
  return rootOf(value).op === "LoadGlobal" && constantVariables.has(variable!)
    ? s.constant(constantVariables.get(variable!))
    : checked;
}

/** The receiver of an inlined method call has been read from, so it is not missing, whatever the flow has seen. */
function coerceThis(s: Specializer, self: Inst): Inst | undefined {
  const [callee, receiver] = s.activation.caller?.call.args ?? [];
  const isMethodCall =
    callee?.op === "GetProperty" && callee.args[0] === receiver && !BORROWING.includes(callee.aux.key!);
  const expected = isMethodCall ? Type.Object | Type.Nullish : Type.Object;
  return isSubtype(s.predictionOf(self).type, expected) ? s.checkType(self, Type.Object) : undefined;
}

function loadGlobal(s: Specializer): Inst | undefined {
  const { constantVariables, constantVars } = s.flow.world;
  const variable = s.inst.aux.variable!;
  const settled = constantVars.get(variable);
  if (settled) {
    s.emit("CheckAssigned", [], { variable: settled.run.witness });
    s.graph.count("var-folded");
    return s.constant(settled.value);
  }
  return !(s.inst.type & Type.Hole) && constantVariables.has(variable)
    ? s.constant(constantVariables.get(variable))
    : undefined;
}

/** A store that directly follows the making of its environment becomes part of it. */
function storeEnv(s: Specializer, env: Inst, value: Inst): Inst | undefined {
  const isFresh =
    env.op === "AllocateEnv" && s.path.block.insts.at(-1) === env && value !== env && value.op !== "Unborn";
  if (isFresh) env.args[s.inst.aux.index!] = value;
  return isFresh ? value : undefined;
}

function loadEnv(s: Specializer, env: Inst): Inst | undefined {
  const item = env.op === "AllocateEnv" && s.inst.aux.immutable ? env.args[s.inst.aux.index!] : undefined;
  return item && item.type !== Type.Hole ? s.known(item) : undefined;
}

/** A key that is held as a double is most likely an index, and generic code finds one quickly only as an integer. */
function withWholeKey(s: Specializer, args: readonly Inst[]): readonly Inst[] {
  const isKeyed = s.inst.op === "GetElement" || s.inst.op === "SetElement";
  return isKeyed &&
    args[1].rep === "double" &&
    !isConstant(args[1]) &&
    !s.graph.isWary &&
    s.predictionOf(args[0]).unknown
    ? args.with(1, s.inRep(args[1], "int"))
    : args;
}

function getKeyed(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const [object, name] = args;
  const key = isConstant(name) ? keyOfConstant(name.aux.value) : undefined;
  const mayRunCode = s.isLibrary() || mayRunGetter(s.flow, s.activation.func, s.predictionOf(object), key);
  if (key !== undefined && !mayRunCode) return s.loadCached(object, { key });
  return (
    byKind(s, object, (container) => getElement(s, container, name, s.resultMayBeMissing())) ??
    (mayRunCode ? undefined : s.emit("LoadKeyed", args, s.inst.aux))
  );
}

function specialized(s: Specializer, args: readonly Inst[]): Inst | undefined {
  const { op, aux } = s.inst;
  const [first, second] = args;
  const { variables } = s.activation;
  switch (op) {
    case "IsType":
      return isType(s, first, aux.types!);
    case "Not":
      return truthOf(first) === undefined ? undefined : s.constant(!truthOf(first));
    case "CheckInitialized":
      return checkInitialized(s, first);
    case "CoerceThis":
      return coerceThis(s, first);
    case "LoadGlobal":
      return loadGlobal(s);
    case "NewEnv":
      return s.emit("AllocateEnv", [first, ...Array.from({ length: aux.index! - 1 }, () => s.constant(HOLE))]);
    case "StoreEnv":
      return storeEnv(s, first, second);
    case "LoadEnv":
      return loadEnv(s, first);
    case "LoadVariable":
      return variables && s.emit("LoadEnv", [variables], variableAux(s.activation, aux.index!));
    case "StoreVariable":
      return variables && s.emit("StoreEnv", [variables, first], variableAux(s.activation, aux.index!));
    case "ParentEnv":
      return first.op === "AllocateEnv" ? first.args[0] : undefined;
    case "ClosureEnv":
      return rootOf(first).op === "AllocateClosure" ? rootOf(first).args[0] : undefined;
    case "NewClosure":
      return s.emit("AllocateClosure", args, { func: aux.func });
    case "NewObject":
      return newObject(s, args);
    case "NewArray":
      return newArray(s, args);
    case "GetGlobalProperty":
      return getGlobal(s, aux.key!);
    case "GetProperty":
    case "GetPrivate":
      return aux.key === undefined ? undefined : getProperty(s, first, aux.key, () => s.generic(args));
    case "SetProperty":
    case "SetPrivate":
    case "DefineProperty":
    case "DefinePrivate":
      return aux.key === undefined ? undefined : setProperty(s, first, aux.key, args.at(-1)!, () => s.generic(args));
    case "GetElement":
      return getKeyed(s, args);
    case "In":
      return hasProperty(s, second, first);
    case "InstanceOf":
      return instanceOf(s, first, second);
    case "SetElement":
      return byKind(s, first, (container) => setElement(s, container, second, args[2]));
    case "Call":
      return call(s, first, second, args.slice(2));
    case "Construct":
      return construct(s, first, second, args.slice(2));
    case "CreateThis":
      return createThis(s);
    case "FinishInstance":
      return finishInstance(s, first);
    case "Intrinsic":
      return aux.intrinsic!.name === "$visitsKey" && !s.isLibrary()
        ? hasProperty(s, first, second)
        : intrinsic(s, args);
    default:
      return s.inst.info.family === "iteration" ? iterate(s, args) : translateOperator(s, args);
  }
}

/** A library function gives an array the narrowest kind that fits, which may be narrower than its site's. */
function widenResult(s: Specializer, result: Inst): void {
  const [site] = s.predictionOf(result).sites;
  if (
    result.op !== "Call" ||
    !site ||
    !s.flow.isSiteOf(s.inst.args[1].op === "Construct" ? s.inst.args[1] : s.inst, site)
  )
    return;
  if (site.type === Type.Array && site.kind !== undefined) s.place("WidenElements", [result], { kind: site.kind });
}

export function translate(s: Specializer, given: readonly Inst[]): Inst {
  const { inst, activation } = s;
  const args = withWholeKey(s, given);
  const result = (s.graph.isWary ? translateWarily(s, args) : undefined) ?? specialized(s, args) ?? s.generic(args);
  Object.assign(s, { inst, activation });
  if (inst.op === "Call") widenResult(s, result);
  return result;
}
