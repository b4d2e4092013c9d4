// Whole-program flow: which values reach each parameter, variable, field and element.
//
// It is an inclusion-based analysis with one summary for each function. An instruction is evaluated again
// only when a cell that it read has changed, and a cell can change only a few dozen times, because its list of
// sites has a limit. So the time is linear in the program.
//
// It only predicts, so it may give up or guess. Once it is solved it is frozen, and `evaluate` answers for any
// arguments without changing it.
import { CodeFlag, Kind } from "../../layout/kinds.ts";
import { type Func, type Inst, isConstant, prologueOf } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import {
  type Constant,
  type Hint,
  isStaticCell,
  type Key,
  type StaticCell,
  Type,
  typeOfConstant,
} from "../ir/types.ts";
import {
  Cell,
  cellIn,
  covers,
  join,
  joinAll,
  NOTHING,
  ofType,
  type Prediction,
  Site,
  Step,
  UNKNOWN,
} from "./prediction.ts";
import { factsAtStart, factsOnEdge, given } from "./branches.ts";
import { gather, newIterator } from "./containers.ts";
import type { Observations } from "./observations.ts";
import { ObservedFlow } from "./observed-flow.ts";
import { awaited, promiseOf } from "./promises.ts";
import { resultOfCall } from "./results.ts";
import { Summary } from "./summary.ts";
import { evaluate } from "./transfer.ts";
import type { World } from "./world.ts";

/** How many calls deep a result is followed for one caller. */
const MAX_RESULT_DEPTH = 2;

export class Flow {
  readonly sites: Site[] = [];
  readonly variables = new Map<string, Cell>();
  /** What is stored under each key of objects that the analysis has lost track of. */
  readonly strayStores = new Map<Key, Cell>();
  /** The keys that packages read from such objects. */
  readonly strayReads = new Set<Key>();
  /** The program's functions, by the key that they are stored under. */
  readonly methodsByKey = new Map<Key, Cell>();
  /** For the functions that add or subtract what is unknown: what the uses of each result want it to be. */
  readonly numericUses = new Map<Func, ReadonlyMap<Inst, Type>>();
  readonly observed: ObservedFlow | undefined;
  /** The functions that start from now on are not seen to run, and must not spoil what is known of those that are. */
  isGuessing = false;
  frozen = false;
  /** The function and the instruction that are being evaluated. */
  current!: Func;
  inst!: Inst;

  private readonly summaries = new Map<Func, Summary>();
  private readonly sitesByOwner = new Map<unknown, Site>();
  private readonly pairings = new Map<Inst, Map<Site, object>>();
  private readonly staticSites = new Map<string, Site>();
  private readonly prototypeSites = new Map<Func, Site>();
  private readonly instanceSites = new Map<Func, Site[]>();
  private readonly opaqueSites = new Map<Type, Site>();
  private queue: Step[] = [];
  private readonly classesByName = new Map<string, Func>();
  /** The step that is being solved. */
  private step: Step | undefined = undefined;
  /** How many calls lie between the step and the instruction that is being evaluated. */
  private resultDepth = 0;

  constructor(
    readonly world: World,
    private readonly ignoresHints: boolean,
    readonly observations?: Observations,
  ) {
    for (const type of [Type.Function, Type.Array, Type.TypedArray, Type.OtherObject]) {
      const site = Object.assign(new Site(type), { isOpaque: true, origin: "foreign" });
      site.elements.value = UNKNOWN;
      this.opaqueSites.set(type, site);
    }
    this.observed = observations && new ObservedFlow(this, observations);
    for (const func of world.funcs.values()) {
      if (func.info.role.endsWith("constructor")) this.classesByName.set(func.info.displayName, func);
    }
    for (const { name, initial } of world.modules.flatMap((module) => module.variables)) {
      if (initial !== undefined && !isStaticCell(initial, "hole"))
        this.write(cellIn(this.variables, name), this.ofConstant(initial));
    }
    for (const { name } of world.sealed?.modules.flatMap((module) => module.variables) ?? [])
      this.write(cellIn(this.variables, name), UNKNOWN);
  }

  summary(func: Func): Summary {
    let summary = this.summaries.get(func);
    if (!summary) this.summaries.set(func, (summary = new Summary(func, this.observations?.funcs.get(func))));
    return summary;
  }

  read(cell: Cell): Prediction {
    const { step } = this;
    const { readers } = cell;
    if (step && !readers) cell.readers = [step];
    else if (step && readers![readers!.length - 1] !== step) readers!.push(step);
    return cell.hint ? this.withHint(cell.value, cell.hint) : cell.value;
  }

  write(cell: Cell, given: Prediction): void {
    const isLive = this.step ? this.step.summary.isLive : !this.isGuessing;
    const prediction = isLive || !cell.isLive ? given : certainPart(given);
    if (isLive && given !== NOTHING) cell.isLive = true;
    const joined = this.frozen ? cell.value : join(cell.value, prediction);
    if (joined === cell.value) return;
    cell.value = joined;
    this.wakeReaders(cell);
    if (cell.sinks) for (const sink of cell.sinks) this.write(sink, prediction);
  }

  connect(source: Cell, sink: Cell): void {
    if (this.frozen || source.sinks?.includes(sink)) return;
    (source.sinks ??= []).push(sink);
    this.write(sink, source.value);
  }

  wakeReaders(cell: Cell): void {
    if (cell.readers) for (const reader of cell.readers) this.enqueue(reader);
    cell.readers = undefined;
  }

  private enqueue(step: Step): void {
    if (!step.isQueued) this.queue.push(step);
    step.isQueued = true;
  }

  /** `owner` is anything that identifies the site. */
  site(owner: unknown, type: Type, setUp?: (site: Site) => void): Site {
    let site = this.sitesByOwner.get(owner);
    if (site) return site;
    this.sitesByOwner.set(owner, (site = new Site(type)));
    site.opaque = this.opaqueSites.get(type);
    this.sites.push(site);
    setUp?.(site);
    return site;
  }

  /** Objects of these types, from anywhere. */
  opaque(types: Type): Prediction {
    return joinAll([...this.opaqueSites.values()].map((site) => (site.type & types ? site.prediction : NOTHING)));
  }

  /** An owner for what one instruction makes of one site's objects. */
  pairing(inst: Inst, site: Site): unknown {
    return remember(
      remember(this.pairings, inst, () => new Map()),
      site,
      () => ({}),
    );
  }

  alias(owner: unknown, site: Site): void {
    this.sitesByOwner.set(owner, site);
  }

  isSiteOf(owner: unknown, site: Site): boolean {
    return this.sitesByOwner.get(owner) === site;
  }

  /** The rest array of one inlined call, which is no part of the whole-program flow. */
  restSite(elements: Prediction): Site {
    const site = Object.assign(new Site(Type.Array), { kind: Kind.ArrayAny, opaque: this.opaqueSites.get(Type.Array) });
    site.elements.value = elements;
    site.proto.value = this.builtin("ArrayPrototype").prediction;
    return site;
  }

  builtin(name: string): Site {
    return this.staticSites.get(name) ?? this.staticSite({ cell: "builtin", name });
  }

  private staticSite(cell: StaticCell): Site {
    const known = this.staticSites.get(cell.name);
    return known ?? remember(this.staticSites, cell.name, () => this.newStaticSite(cell));
  }

  private newStaticSite(cell: StaticCell): Site {
    const func = this.world.funcs.get(cell.name);
    if (func && cell.cell === "closure") return this.functionSite(func);
    const isFunction = cell.cell === "closure" || this.world.library.builtins.get(cell.name)?.call !== undefined;
    return this.site(`@${cell.name}`, isFunction ? Type.Function : Type.OtherObject, (site) => {
      site.builtin = { cell, label: this.world.labelOf(cell.name) };
    });
  }

  functionSite(func: Func): Site {
    return this.site(func, Type.Function, (site) => {
      site.func = func;
      if (func.info.role === "method") return;
      site.field("prototype").value = this.prototypeSite(func).prediction;
      this.prototypeSite(func).field("constructor").value = site.prediction;
    });
  }

  prototypeSite(func: Func): Site {
    return remember(this.prototypeSites, func, () =>
      this.site({}, Type.OtherObject, (site) => (site.heirs = new Cell())),
    );
  }

  /** An object that inherits from the built-in called `proto`. */
  builtinInstance(owner: unknown, type: Type, proto: string): Site {
    return this.site(owner, type, (site) => (site.proto.value = this.builtin(proto).prediction));
  }

  arraySite(owner: unknown, origin: Site["origin"]): Site {
    return this.site(owner, Type.Array, (site) => {
      site.origin = origin;
      site.startsEmpty = origin === "empty";
      site.proto.value = this.builtin("ArrayPrototype").prediction;
    });
  }

  typedArraySite(kind: Kind): Site {
    const site = this.builtinInstance(Kind[kind], Type.TypedArray, `${Kind[kind]}Prototype`);
    site.kind = kind;
    site.elements.value = ofType(
      kind >= Kind.BigInt64Array ? Type.BigInt : kind >= Kind.Float16Array ? Type.Number : Type.Int,
    );
    return site;
  }

  generatorSite(func: Func): Site {
    return newIterator(this, this.summary(func), "GeneratorPrototype");
  }

  promiseSite(owner: unknown): Site {
    const site = this.builtinInstance(owner, Type.OtherObject, "PromisePrototype");
    site.outcome ??= new Cell();
    return site;
  }

  instanceSite(constructor: Func, type = Type.OtherObject): Site {
    const sites = remember(this.instanceSites, constructor, () => []);
    const site = (sites[Number(type === Type.Array)] ??= this.site({}, type));
    site.instanceOf = constructor;
    this.write(site.proto, this.read(this.functionSite(constructor).field("prototype")));
    const chain = new Set(this.frozen ? [] : site.proto.value.sites);
    for (const { heirs, proto } of chain) {
      if (heirs) this.write(heirs, site.prediction);
      for (const next of this.read(proto).sites) chain.add(next);
    }
    return site;
  }

  ofConstant(value: Constant): Prediction {
    if (isStaticCell(value, "closure") && this.world.sealed?.funcs.has(value.name)) return ofType(Type.Function);
    const isObject = isStaticCell(value, "closure") || isStaticCell(value, "builtin");
    return isObject ? this.staticSite(value).prediction : ofType(typeOfConstant(value));
  }

  ofHint(hint: Hint | undefined): Prediction {
    if (!hint) return UNKNOWN;
    const primitives = ofType(hint.type & ~Type.Object);
    const named = hint.className === undefined ? undefined : this.classesByName.get(hint.className);
    // An instance of a subclass would do as well, so the class is a lead, not the whole answer.
    if (named) return joinAll([primitives, this.instanceSite(named).prediction, UNKNOWN]);
    if (hint.typedArray !== undefined) return join(primitives, this.typedArraySite(hint.typedArray).prediction);
    if ((hint.type & Type.Object) !== Type.Array) return hint.className === undefined ? ofType(hint.type) : UNKNOWN;
    const site = this.arraySite(hint, "foreign");
    site.elements.value = join(site.elements.value, this.ofHint(hint.element));
    return join(primitives, site.prediction);
  }

  /** An annotation speaks for the part that the flow does not know. */
  withHint(prediction: Prediction, hint: Hint | undefined, author = this.current): Prediction {
    if (!hint || (this.ignoresHints && this.world.owns(author))) return prediction;
    // The flow cannot tell that a `switch` is exhaustive, or that a `pop` never finds its array empty.
    const isNeverMissing = hint.type === Type.Number || hint.type === Type.Boolean;
    if (isNeverMissing && prediction.type & Type.Undefined)
      prediction = { ...prediction, type: prediction.type & ~Type.Undefined };
    if (!prediction.unknown) return prediction;
    const hinted = join({ ...prediction, unknown: false }, this.ofHint(hint));
    return join(prediction, hinted) === prediction && hinted.unknown ? prediction : hinted;
  }

  /** `rest` is what a list adds after `args`. */
  callFunc(func: Func, self: Prediction, args: readonly Prediction[], rest?: Prediction): Prediction {
    const summary = this.summary(func);
    const argument = (index: number): Prediction => args[index] ?? rest ?? ofType(Type.Undefined);
    if (!this.frozen) {
      if (!summary.isCalled) this.start(func, summary);
      this.noteCall(func);
      this.write(summary.self, self);
      summary.parameters.forEach((cell, index) => this.write(cell, argument(index)));
      for (const inst of summary.rests) gather(this, this.arraySite(inst, "holes"), args.slice(inst.aux.index), rest);
    }
    const { flags, returnHint } = func.info;
    if (flags & CodeFlag.Generator) return flags & CodeFlag.Async ? UNKNOWN : this.generatorSite(func).prediction;
    if (!(flags & CodeFlag.Async)) return this.withHint(this.resultOf(summary, self, argument), returnHint);
    return promiseOf(this, summary, this.withHint(awaited(this, this.read(summary.result)), returnHint?.outcome));
  }

  private resultOf(summary: Summary, self: Prediction, argument: (index: number) => Prediction): Prediction {
    if (!summary.resultSlice || this.resultDepth === MAX_RESULT_DEPTH) return this.read(summary.result);
    const { current, inst } = this;
    this.resultDepth++;
    const result = resultOfCall(this, summary, self, argument);
    this.resultDepth--;
    [this.current, this.inst] = [current, inst];
    return result;
  }

  private noteCall(callee: Func): void {
    if (this.step && this.resultDepth === 0)
      remember(this.step.summary.callees, this.inst, () => new Set()).add(callee);
  }

  /** A call from where the flow cannot see. A method is still taken to get the objects that inherit it. */
  callUnseen(func: Func, args: readonly Prediction[], rest?: Prediction): void {
    const { homes, self } = this.summary(func);
    this.callFunc(func, homes.size > 0 ? NOTHING : UNKNOWN, args, rest);
    for (const { heirs } of homes) this.connect(heirs!, self);
  }

  /** The functions among these values may be called with anything. */
  escape(values: readonly Prediction[]): void {
    if (this.frozen) return;
    for (const value of values) {
      for (const { func } of value.sites) {
        if (!func) continue;
        const summary = this.summary(func);
        if (summary.escapes) this.noteCall(func);
        else this.callUnseen(func, [], UNKNOWN);
        summary.escapes = true;
      }
    }
  }

  valueOf(func: Func, inst: Inst): Prediction {
    return this.valueIn(this.summary(func), inst);
  }

  private valueIn({ steps }: Summary, inst: Inst): Prediction {
    if (isConstant(inst)) return this.ofConstant(inst.aux.value);
    const step = steps[inst.id];
    return step ? this.read(step) : hasFixedResult(inst) ? ofType(inst.type) : NOTHING;
  }

  /** What `inst` of `func` gives for these arguments. */
  evaluate(func: Func, inst: Inst, args: readonly Prediction[]): Prediction {
    const flowed = this.transfer(func, inst, args);
    if (!this.summary(func).observed?.values.has(inst)) return flowed;
    // An observation is of all the calls of a function, and an inlined call may have fewer kinds of argument.
    const observed = this.valueOf(func, inst);
    const isFewer = (arg: Prediction, index: number): boolean =>
      !covers(join(arg, ofType(Type.Nullish)), this.valueOf(func, inst.args[index]));
    return flowed !== NOTHING && covers(observed, flowed) && args.some(isFewer) ? flowed : observed;
  }

  transfer(func: Func, inst: Inst, args: readonly Prediction[]): Prediction {
    this.current = func;
    this.inst = inst;
    return this.withHint(evaluate(this, inst, args), inst.hint);
  }

  /** Runs until nothing changes. */
  solve(): void {
    while (this.queue.length > 0) {
      const steps = this.queue;
      this.queue = [];
      for (const step of steps) this.visit(step);
    }
    this.step = undefined;
  }

  private start(func: Func, summary: Summary): void {
    summary.isCalled = true;
    summary.isLive = !this.isGuessing || summary.observed !== undefined || (this.step?.summary.isLive ?? false);
    for (const read of prologueOf(func)) {
      if (read.op === "Param") summary.parameters[read.aux.index!] = new Cell();
      if (read.op === "Rest") summary.rests.push(read);
    }
    summary.steps.length = func.instCount;
    summary.facts = factsAtStart(func);
    const add = (inst: Inst): void => {
      if (!hasFixedResult(inst)) this.enqueue((summary.steps[inst.id] = new Step(summary, inst)));
    };
    for (const block of func.blocks) {
      block.phis.forEach(add);
      block.insts.forEach(add);
    }
  }

  /** What the branches on the way leave of an argument's prediction, or of `value` in its place. */
  argumentOf(summary: Summary, inst: Inst, index: number, value?: Prediction): Prediction {
    const { facts, observed } = summary;
    const arg = inst.args[index];
    const block = inst.block!;
    const from = inst.op === "Phi" ? block.preds[index] : undefined;
    if (observed && (from ? observed.isAbandoned(from, block) : inst.op === "Return" && observed.isAbandoned(block)))
      return NOTHING;
    const known = from ? factsOnEdge(facts, from, block) : facts[block.id];
    return given(this, summary.func, known, arg, value ?? this.valueIn(summary, arg));
  }

  private visit(step: Step): void {
    const { summary, inst } = step;
    step.isQueued = false;
    this.step = step;
    const args: Prediction[] = [];
    for (let index = 0; index < inst.args.length; index++) args.push(this.argumentOf(summary, inst, index));
    const flowed = this.transfer(summary.func, inst, args);
    this.write(
      step,
      summary.observed ? this.observed!.correct(inst, summary.observed.values.get(inst), flowed) : flowed,
    );
  }
}

/** Leaves out what comes of arguments that were made up: the unknown, and the fractions of arithmetic on it. */
function certainPart({ type, sites }: Prediction): Prediction {
  const known = sites.filter((site) => !site.isOpaque);
  const primitives = ofType(type & ~(Type.Object | Type.Fraction));
  return joinAll([primitives, ...known.map((site) => site.prediction)]);
}

/** It passes no value on, so the flow has nothing to learn from its arguments. */
function hasFixedResult({ op, rep, type, info }: Inst): boolean {
  if (op === "Phi" || op === "Return") return false;
  return rep === "bool" || type === Type.String || type === Type.Internal || info.terminator === true;
}
