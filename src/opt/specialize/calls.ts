// Calls: replaced by ops, inlined, made directly, or left generic.
import { CodeFlag, Kind } from "../../../layout/kinds.ts";
import { type Func, type Inst, isConstant, isCoroutine, prologueOf, rootOf } from "../../ir/ir.ts";
import { isStaticCell, Type, TYPE_OF_REP } from "../../ir/types.ts";
import { isOwn } from "../../predict/origins.ts";
import { joinAll, NOTHING, type Prediction, type Site, UNKNOWN } from "../../predict/prediction.ts";
import { isPlainArray } from "../../predict/containers.ts";
import { type BaseCases, findBaseCases } from "../base-cases.ts";
import { replaceBuiltin } from "./builtins.ts";
import { allocateArray } from "./construction.ts";
import { asObserved, heatOfCall } from "./observed.ts";
import { staticCellOf } from "./properties.ts";
import { type Activation, Retry, type Specializer } from "./specializer.ts";
import { after, stateBefore } from "./states.ts";
import { Walk } from "./walk.ts";
import { GIVES_INTEGERS } from "./wary.ts";

const MAX_TARGETS = 4;
const MAX_DEPTH = 10;
/** In generic instructions: a function no bigger than its call; one worth inlining anywhere; and in a loop. */
const TINY = 12;
const SMALL = 45;
const LARGE = 220;
/** How many copies of a small recursive function may be nested. */
const MAX_RECURSION = 3;

function stackOf(activation: Activation): Activation[] {
  return activation.caller ? [activation, ...stackOf(activation.caller.activation)] : [activation];
}

function loopDepthHere({ activation, inst }: Specializer): number {
  return activation.loopDepth + (activation.facts.loops.innermost.get(inst.block!)?.depth ?? 0);
}

function needsOwnFrame({ context }: Specializer, func: Func): boolean {
  return isCoroutine(func) || context.needHandlers.has(func) || (func.info.flags & CodeFlag.UsesNewTarget) !== 0;
}

export function canInline(s: Specializer, func: Func): boolean {
  if (s.context.disabledPasses.has("inline") || needsOwnFrame(s, func)) return false;
  const stack = stackOf(s.activation);
  const { size } = s.context.factsOf(func);
  const copies = stack.filter((activation) => activation.func === func).length;
  if (stack.length > MAX_DEPTH || size > LARGE || (copies > 0 && (size > SMALL || copies >= MAX_RECURSION)))
    return false;
  return s.inlinedSize + size <= s.context.inlineBudgetOf(s.graph.func) * (size <= TINY ? 2 : 1);
}

/** The library's state and its rest arrays are signs of a function that does too much to gain from inlining. */
function isSelfContained(func: Func): boolean {
  return func.allInsts().every(({ op }) => op !== "LoadGlobal" && op !== "Rest");
}

/** False for code that runs once beside the loops that made its function hot. */
function isRepeated(s: Specializer): boolean {
  return loopDepthHere(s) > 0 || s.activation.caller !== undefined || s.activation.facts.loops.all.length === 0;
}

function entersPackage(s: Specializer, callee: Func): boolean {
  return isOwn(s.graph.func) && callee.source !== undefined && !isOwn(callee);
}

function isWorthInlining(s: Specializer, func: Func, callee: Inst, self: Inst, args: readonly Inst[]): boolean {
  const { size, loops } = s.context.factsOf(func);
  const heat = heatOfCall(s);
  // A package may be layers of small functions, and outside a loop nothing says that they are worth the build time.
  if (entersPackage(s, func) && heat !== "hot" && loopDepthHere(s) === 0) return size <= TINY;
  // Inlining turns a callback into straight code, and may spare its closure.
  const isCallback = rootOf(callee).op === "AllocateClosure" || (s.isLibrary() && !s.isLibrary(func));
  const takesCallback = args.some((arg) => s.predictionOf(arg).sites.some((site) => site.func));
  // A built-in may leave its loop to a helper, which takes the array first.
  const subject = s.isLibrary() && self.type === Type.Undefined ? args[0] : self;
  const isOverArray = !s.isLibrary(func) || (subject !== undefined && isPlainArray(s.predictionOf(subject)));
  if (isCallback || (takesCallback && isOverArray && loops.all.length > 0)) return true;
  if (heat === "cold" || (!s.hedges() && loopDepthHere(s) === 0)) return size <= TINY;
  if (s.isLibrary(func)) return size <= SMALL && loops.all.length === 0 && isSelfContained(func) && isRepeated(s);
  // A function with loops of its own gains little, and is compiled better alone.
  return loops.all.length === 0 && (size <= SMALL || heat === "hot" || loopDepthHere(s) > 0);
}

/** What one of the callee's prologue instructions would read. */
function incoming(s: Specializer, read: Inst, callee: Inst, self: Inst, args: readonly Inst[]): Inst {
  if (read.op === "Param") return args[read.aux.index!] ?? s.constant(undefined);
  if (read.op === "Rest") return allocateArray(s, Kind.ArrayAny, args.slice(read.aux.index));
  return read.op === "Callee" ? callee : read.op === "This" ? self : s.constant(args.length);
}

function nameOfCall({ activation, inst }: Specializer, func: Func): string {
  return `${activation.name} ${inst.id} ${func.name}`;
}

/** Those of a function that is calling itself, however indirectly, if they are worth having here. */
function baseCasesOf(s: Specializer, func: Func): BaseCases | undefined {
  const { disabledPasses, signatures } = s.context;
  if (disabledPasses.has("inline") || disabledPasses.has("base-cases") || needsOwnFrame(s, func)) return undefined;
  const isRecursive = signatures.has(func) && stackOf(s.activation).some((activation) => activation.func === func);
  if (!isRecursive || s.activation.part || s.lessons.failedBaseCases.has(nameOfCall(s, func))) return undefined;
  const baseCases = findBaseCases(func, s.context.factsOf(func).loops);
  return baseCases && s.inlinedSize + baseCases.size <= s.context.inlineBudgetOf(s.graph.func) ? baseCases : undefined;
}

function newVariables(s: Specializer, count: number): Inst {
  return s.emit("AllocateEnv", Array<Inst>(1 + count).fill(s.constant(undefined)));
}

export function inline(
  s: Specializer,
  func: Func,
  callee: Inst,
  self: Inst,
  args: readonly Inst[],
  role: { construction?: Activation["construction"]; constructed?: Inst; baseCases?: BaseCases } = {},
): Inst {
  const { activation: outer, inst } = s;
  const facts = s.context.factsOf(func);
  const made =
    !s.isLibrary(func) || s.isLibrary(outer.func)
      ? undefined
      : s.flow.valueOf(outer.func, inst).sites.find((site) => s.flow.isSiteOf(inst, site));
  const activation: Activation = {
    func,
    facts,
    origin: { func, caller: { origin: outer.origin, position: inst.position } },
    values: [],
    name: nameOfCall(s, func),
    caller: { activation: outer, call: inst, constructed: role.constructed },
    resultSite: s.isLibrary(func) ? (made ?? outer.resultSite) : undefined,
    construction: role.construction,
    part: role.baseCases?.blocks,
    catcher: s.catcher,
    variables: facts.variableCount > 0 ? newVariables(s, facts.variableCount) : undefined,
    loopDepth: loopDepthHere(s),
  };
  for (const read of prologueOf(func)) {
    let value = incoming(s, read, callee, self, args);
    if (read.op === "Rest")
      s.predict(value, s.flow.restSite(joinAll(value.args.map((arg) => s.predictionOf(arg)))).prediction);
    const hinted = s.flow.withHint(s.predictionOf(value), read.hint, func);
    if (hinted !== s.predictionOf(value) && value.op !== "Unborn")
      value = s.refine("Narrow", value, Type.All, {}, hinted);
    activation.values[read.id] = asObserved(s, func, read, value, () => s.flow.valueOf(func, read));
  }
  s.graph.inlined.add(func);
  s.inlinedSize += (role.baseCases ?? facts).size;
  const stateAtCall = role.baseCases && s.state();
  const walk = new Walk(s, activation);
  walk.run(func.blocks[0], []);
  Object.assign(s, { activation: outer, inst });
  if (walk.departures.length > 0) {
    s.merge(walk.departures);
    if (s.path.state !== stateAtCall) {
      s.lessons.failedBaseCases.add(activation.name);
      throw new Retry();
    }
    const values = [callDirectly(s, func, callee, self, args)!];
    walk.returns.push({ path: s.path, values });
  }
  const [result] = s.merge(walk.returns);
  // The flow follows values through built-ins better than their code shows.
  const modelled =
    s.isLibrary(func) && !s.isLibrary() && s.predictionOf(result).unknown ? s.flow.valueOf(outer.func, inst) : NOTHING;
  const hinted = s.flow.withHint(modelled === NOTHING ? s.predictionOf(result) : modelled, func.info.returnHint, func);
  return hinted === s.predictionOf(result) || result.op === "Unborn"
    ? result
    : s.refine("Narrow", result, Type.All, {}, hinted);
}

function expectedResult(s: Specializer, func: Func, self: Inst, args: readonly Inst[]): Prediction {
  const { flow } = s;
  const here = flow.callFunc(
    func,
    s.predictionOf(self),
    args.map((arg) => s.predictionOf(arg)),
  );
  const isKnown = here !== NOTHING && !here.unknown;
  return isKnown ? here : flow.withHint(flow.summary(func).result.value, func.info.returnHint, func);
}

function callDirectly(s: Specializer, func: Func, callee: Inst, self: Inst, args: readonly Inst[]): Inst | undefined {
  const signature = s.context.signatures.get(func);
  if (!signature || func.info.flags & CodeFlag.UsesNewTarget) return undefined;
  const values = prologueOf(func).map((read, index) =>
    s.inRep(incoming(s, read, callee, self, args), signature.parameters[index]),
  );
  const raw = Object.assign(s.emit("CallFast", values, { func: func.name, signature }), { rep: signature.result });
  if (signature.result === "value") return s.predict(raw, expectedResult(s, func, self, args));
  // After a side exit the callee may give anything, and then this function must exit too, with that result.
  s.path = { ...s.path, state: stateBefore(s, after(s.inst), new Map([[s.inst, raw]])) };
  const checked = Object.assign(s.emit("CheckResult", [raw], {}, TYPE_OF_REP[signature.result]), {
    rep: signature.result,
  });
  s.path = { ...s.path, state: undefined };
  return checked;
}

function callKnown(s: Specializer, func: Func, callee: Inst, self: Inst, args: readonly Inst[]): Inst | undefined {
  if (func.info.flags & CodeFlag.ClassConstructor) return undefined;
  const label = s.isLibrary(func) ? s.flow.world.labelOf(func.name) : undefined;
  const isReplaceable = label !== undefined && !(s.graph.isWary && GIVES_INTEGERS.test(label));
  const replaced = isReplaceable ? replaceBuiltin(s, label, self, args) : undefined;
  if (replaced) return replaced;
  if (canInline(s, func) && isWorthInlining(s, func, callee, self, args)) return inline(s, func, callee, self, args);
  const baseCases = baseCasesOf(s, func);
  // Through its entry, the callee can take arguments of other types.
  if (s.graph.isWary) return undefined;
  return baseCases ? inline(s, func, callee, self, args, { baseCases }) : callDirectly(s, func, callee, self, args);
}

function callGenerically(s: Specializer, callee: Inst, self: Inst, args: readonly Inst[]): Inst {
  const result = s.emit("Call", [callee, self, ...args]);
  return s.predict(
    result,
    s.inst.op === "Call" && s.inst.args.length === args.length + 2
      ? s.expected([callee, self, ...args])
      : s.flow.valueOf(s.activation.func, s.inst),
  );
}

/** Guards that the callee is a closure of the site's function, and gives it, as a constant if it can. */
export function checkTarget(s: Specializer, callee: Inst, target: Site): Inst {
  const value = staticCellOf(target);
  if (isConstant(callee) && isStaticCell(callee.aux.value) && callee.aux.value.name === value?.name) return callee;
  if (!value) return s.refine("CheckCode", callee, Type.Function, { func: target.func!.name }, target.prediction);
  s.refine("CheckValue", callee, Type.Function, { value }, target.prediction);
  return s.constant(value);
}

function funcOf(s: Specializer, callee: Inst): Func | undefined {
  const { op, aux } = rootOf(callee);
  const name =
    op === "Const"
      ? isStaticCell(aux.value, "closure")
        ? aux.value.name
        : undefined
      : op === "AllocateClosure" || op === "CheckProtected"
        ? aux.func
        : undefined;
  return name === undefined ? undefined : s.flow.world.findFunc(name);
}

export function call(s: Specializer, callee: Inst, self: Inst, args: readonly Inst[]): Inst {
  const known = funcOf(s, callee);
  if (known) return callKnown(s, known, callee, s.known(self), args) ?? callGenerically(s, callee, self, args);
  const { value: builtin } = callee.aux;
  const converted =
    isConstant(callee) && isStaticCell(builtin, "builtin") && replaceBuiltin(s, builtin.name, self, args);
  if (converted) return converted;
  const prediction = isConstant(callee) ? UNKNOWN : s.predictionOf(callee);
  const targets = prediction.sites.filter((site) => site.func ?? site.builtin?.cell.cell === "closure");
  const isOpen =
    prediction.unknown || targets.length < prediction.sites.filter((site) => site.type === Type.Function).length;
  if (targets.length === 0 || targets.length > MAX_TARGETS || (isOpen && !s.hedges()))
    return callGenerically(s, callee, self, args);

  const cases = targets.map((target, index) => {
    const value = staticCellOf(target);
    const func = target.func ?? s.flow.world.func(value!.name);
    const isLast = !isOpen && index === targets.length - 1;
    const body = (): Inst => {
      const checked = isLast
        ? checkTarget(s, callee, target)
        : value
          ? s.constant(value)
          : s.refine("Narrow", callee, Type.Function, {}, target.prediction);
      const receiver = targets.length > 1 ? receiverFor(s, self, func) : s.known(self);
      return callKnown(s, func, checked, receiver, args) ?? callGenerically(s, checked, receiver, args);
    };
    const test = (): Inst =>
      value ? s.emit("Identical", [callee, s.constant(value)]) : s.emit("HasCode", [callee], { func: func.name });
    return { test: isLast ? undefined : test, body };
  });
  s.state();
  return s.dispatch(isOpen ? [...cases, { body: () => callGenerically(s, callee, self, args) }] : cases);
}

/** Of the objects that reach a polymorphic call, those that reach this method. */
function receiverFor(s: Specializer, self: Inst, method: Func): Inst {
  const prediction = s.predictionOf(self);
  const sites = prediction.sites.filter((site) => s.flow.summary(method).self.value.sites.includes(site));
  return sites.length === 0 || isConstant(self)
    ? self
    : s.refine("Narrow", self, Type.All, {}, { ...prediction, sites });
}
