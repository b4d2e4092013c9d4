// The state of building one fast version, and the moves that every kind of op is built from.
//
// Generic ops are translated in order. Each fast value carries a prediction, from which an op picks its
// guards; what a guard or a branch has shown is kept as a refinement of the value, and holds wherever that
// place dominates. A guard exits to the latest state that no effect has followed, so within one op the
// guards must come before the effects.
import { Heap } from "../../ir/op-info.ts";
import { type Aux, type Block, type Func, type Inst, isConstant, type Origin, rootOf } from "../../ir/ir.ts";
import type { AuxOf, AuxParameter, Op } from "../../ir/ops.ts";
import { remember } from "../../ir/remember.ts";
import { isSameValue } from "../../ir/rewrite.ts";
import { type Constant, isSubtype, type Rep, Type } from "../../ir/types.ts";
import { mayRunGetter } from "../../predict/accessors.ts";
import type { Flow } from "../../predict/flow.ts";
import { isPackage } from "../../predict/origins.ts";
import { joinAll, narrow, NOTHING, ofType, type Prediction, type Site, UNKNOWN } from "../../predict/prediction.ts";
import type { FastGraph, GenericFacts, OptContext } from "../fast-graph.ts";
import { repOfType } from "../phis.ts";
import { born, type Unborn } from "./construction.ts";
import { isUnderConstruction, wasEver } from "./observed.ts";
import { stateBefore } from "./states.ts";
import { widened } from "./wary.ts";

/** One function's code within the fast version: the root, or an inlined call. */
export interface Activation {
  readonly func: Func;
  readonly facts: GenericFacts;
  readonly origin: Origin;
  /** By the id of the generic value. */
  readonly values: Inst[];
  /** Names this activation alike in every attempt. */
  readonly name: string;
  readonly caller?: { readonly activation: Activation; readonly call: Inst; readonly constructed?: Inst };
  /** The site of the array that an inlined built-in makes. */
  readonly resultSite?: Site;
  /** The `new` that this constructor is part of. */
  readonly construction?: { readonly site: Site; readonly name: string };
  /** The only blocks that are inlined, if that is not all of them. */
  readonly part?: ReadonlySet<Block>;
  /** The inlined function whose `try` the call is in. */
  readonly catcher?: Func;
  /** An environment that stands for the variables of the function's frame, if it is inlined and has any. */
  readonly variables?: Inst;
  /** Loops around the call. */
  readonly loopDepth: number;
}

/** A point in the fast graph, with what is true only on the way to it. */
export interface Path {
  readonly block: Block;
  readonly state: Inst | undefined;
  readonly unborn: ReadonlyMap<Inst, Unborn>;
}

export interface Arrival {
  readonly path: Path;
  readonly values: readonly Inst[];
}

export interface Case<Result> {
  readonly test?: () => Inst;
  readonly body: () => Result;
}

/** What earlier attempts at this fast version found out. */
export class Lessons {
  readonly loopValues = new Map<string, Prediction>();
  readonly failedConstructions = new Set<string>();
  /** The calls whose callee has an effect before it has tested for its base cases. */
  readonly failedBaseCases = new Set<string>();
  isStale = false;
}

/** Thrown when an attempt cannot go on; the next one knows better. */
export class Retry extends Error {}

/** Thrown once the current path has ended in an exit. */
export class PathEnded extends Error {}

export class Specializer {
  path: Path;
  activation!: Activation;
  /** The generic instruction that is being translated. */
  inst!: Inst;
  inlinedSize = 0;
  readonly flow: Flow;

  private readonly predictions = new Map<Inst, Prediction>();
  private readonly refinements = new Map<Inst, Inst[]>();
  private readonly dominators: Block[] = [];

  constructor(
    readonly context: OptContext,
    readonly graph: FastGraph,
    readonly lessons: Lessons,
  ) {
    this.flow = context.flow;
    this.path = { block: graph.newBlock(), state: undefined, unborn: new Map() };
  }

  isLibrary(func = this.activation.func): boolean {
    return !this.flow.world.owns(func);
  }

  /** Whether a guess that may well be wrong is worth code of its own, beside the generic op. */
  hedges(): boolean {
    return !isPackage(this.activation.func) || this.flow.summary(this.activation.func).observed !== undefined;
  }

  constant(value: Constant): Inst {
    return this.graph.constant(value);
  }

  /** Adds an instruction as it is, with no state and no effect on the path. */
  place<O extends Op>(op: O, args: Inst[] = [], ...[aux]: AuxParameter<O>): Inst {
    const inst = this.graph.newInst(op, args, aux, this.inst.position);
    inst.origin = this.activation.origin;
    return this.path.block.append(inst);
  }

  emit<O extends Op>(op: O, given: readonly Inst[] = [], ...rest: [...AuxParameter<O>, type?: Type]): Inst {
    const [aux, type] = rest as unknown as [Aux?, Type?];
    const args = given.map((arg) => born(this, arg));
    const inst = this.graph.newInst(op, args, aux, this.inst.position);
    inst.origin = this.activation.origin;
    if (inst.info.throws || op === "OpenIteratorPush") this.requireNoCatcher();
    if (inst.info.exits && inst.info.exits !== "optional") inst.state = this.state();
    inst.type = type ?? inst.type;
    this.path.block.append(inst);
    if (inst.info.writes !== Heap.None) this.path = { ...this.path, state: undefined };
    return inst;
  }

  /** The innermost inlined function that would catch a throw from here. */
  get catcher(): Func | undefined {
    const { caller, func, catcher } = this.activation;
    return caller && this.inst.block!.handler ? func : catcher;
  }

  /** An inlined function has no handler until an exit gives it a frame, so nothing in its `try` may need one. */
  private requireNoCatcher(): void {
    const { catcher } = this;
    if (!catcher) return;
    this.context.needHandlers.add(catcher);
    throw new Retry();
  }

  state(): Inst {
    const state = this.path.state ?? stateBefore(this, this.inst);
    this.path = { ...this.path, state };
    return state;
  }

  /** Ends the path: the prediction leads nowhere from here. */
  exit(): never {
    const state = this.state();
    this.place("Exit").state = state;
    throw new PathEnded();
  }

  /** Emits a guard or a Narrow, and remembers what it shows. */
  refine(op: Op, value: Inst, type: Type, aux: Aux = {}, prediction = this.predictionOf(value)): Inst {
    const known = this.known(value);
    // A guard may be hoisted, so it must not take on what only a branch has shown.
    const subject = op === "Narrow" || known.rep !== "value" ? known : rootOf(known);
    const refined = this.emit(op, [subject], aux, subject.type & type);
    if (op === "Narrow") refined.rep = known.rep;
    this.predictions.set(refined, narrow(prediction, type));
    remember(this.refinements, rootOf(refined), () => []).push(refined);
    return refined;
  }

  /** The form of the value about which most is known here. */
  known(value: Inst): Inst {
    const actual = this.path.unborn.get(value)?.born ?? value;
    return this.refinements.get(rootOf(actual))?.findLast((refined) => this.dominates(refined.block!)) ?? actual;
  }

  predictionOf(value: Inst): Prediction {
    if (isConstant(value)) return this.flow.ofConstant(value.aux.value);
    const known = this.known(value);
    if (known.rep !== "value" || known.type === Type.String) return ofType(known.type);
    const prediction = this.predictions.get(known) ?? NOTHING;
    if (known.type === Type.Array && prediction.unknown) return this.flow.opaque(Type.Array);
    if (prediction.type === Type.None) return UNKNOWN;
    return this.graph.isWary ? widened(prediction) : prediction;
  }

  predict(value: Inst, prediction: Prediction): Inst {
    if (!isConstant(value) && !this.predictions.has(value)) this.predictions.set(value, prediction);
    return value;
  }

  checkType(value: Inst, types: Type): Inst {
    const known = this.known(value);
    return isSubtype(known.type, types) ? known : this.refine("CheckType", known, types, { types });
  }

  /** The value in a form that `rep` can be made from with no check. */
  inRep(value: Inst, rep: Rep): Inst {
    const known = this.known(value);
    if (rep === "value" || known.rep === rep || (rep === "double" && known.rep === "int")) return known;
    if (rep === "int") return this.refine(known.rep === "double" ? "DoubleToInt" : "CheckInt", known, Type.Int);
    return rep === "double"
      ? this.refine("CheckNumber", known, Type.Number)
      : this.refine("CheckBoolean", known, Type.Boolean);
  }

  private dominates(above: Block): boolean {
    let block = this.path.block;
    while (block.id > above.id) block = this.dominators[block.id];
    return block === above;
  }

  /** A block that `paths` all jump to. Blocks are made after those that dominate them. */
  newBlockAfter(paths: readonly Path[]): Block {
    const block = this.graph.newBlock();
    this.dominators[block.id] = paths
      .map((path) => path.block)
      .reduce((a, b) => {
        while (a !== b) [a, b] = a.id > b.id ? [this.dominators[a.id], b] : [a, this.dominators[b.id]];
        return a;
      });
    for (const path of paths) path.block.linkTo(block);
    return block;
  }

  /** Ends the path in a branch, and gives the two that follow it. */
  fork(condition: Inst): [Path, Path] {
    this.emit("Branch", [condition]);
    const { path } = this;
    return [
      { ...path, block: this.newBlockAfter([path]) },
      { ...path, block: this.newBlockAfter([path]) },
    ];
  }

  /** Makes the paths one, and gives a value for each position of `values`. */
  merge(arrivals: readonly Arrival[]): readonly Inst[] {
    if (arrivals.length === 0) throw new PathEnded();
    if (arrivals.length === 1) {
      this.path = arrivals[0].path;
      return arrivals[0].values;
    }
    const differs = arrivals[0].values.map((value, index) =>
      arrivals.some(({ values }) => !isSameValue(rootOf(values[index]), rootOf(value))),
    );
    const ends = arrivals.map(({ path, values }) => {
      this.path = path;
      const inputs = values.map((value, index) => (differs[index] ? this.known(this.requireBorn(value)) : value));
      const predictions = inputs.map((input) => this.predictionOf(input));
      this.place("Jump");
      return { path: this.path, inputs, predictions };
    });
    const paths = ends.map(({ path }) => path);
    const state = paths.every((path) => path.state === paths[0].state) ? paths[0].state : undefined;
    this.path = { block: this.newBlockAfter(paths), state, unborn: this.mergeUnborn(paths) };
    return differs.map((isPhi, index) => {
      const inputs = ends.map((end) => end.inputs[index]);
      if (!isPhi) return this.known(inputs.every((input) => input === inputs[0]) ? inputs[0] : rootOf(inputs[0]));
      const phi = this.place("Phi", inputs);
      phi.type = inputs.reduce((type, input) => type | input.type, Type.None);
      phi.rep = inputs.some((input) => input.rep === "value") ? "value" : repOfType(phi.type);
      return this.predict(phi, joinAll(ends.map((end) => end.predictions[index])));
    });
  }

  /** An object that was begun on only some of the paths is not visible after them. */
  private mergeUnborn(paths: readonly Path[]): ReadonlyMap<Inst, Unborn> {
    const shared = [...paths[0].unborn].filter(([object]) => paths.every((path) => path.unborn.has(object)));
    for (const [object, unborn] of shared) {
      if (paths.some((path) => path.unborn.get(object) !== unborn)) this.abandonConstruction(unborn.name);
    }
    return new Map(shared);
  }

  /** Where paths meet there is no state for the guards that allocating an object would need. */
  requireBorn(value: Inst): Inst {
    const unborn = this.path.unborn.get(value);
    return unborn ? (unborn.born ?? this.abandonConstruction(unborn.name)) : value;
  }

  abandonConstruction(name: string): never {
    this.lessons.failedConstructions.add(name);
    throw new Retry();
  }

  /** Tries each case's test in turn, and merges what the cases give. With no test, a case takes all that is left. */
  dispatch(cases: readonly Case<Inst>[]): Inst {
    return this.dispatchAll(cases.map(({ test, body }) => ({ test, body: () => [body()] })))[0];
  }

  dispatchAll(cases: readonly Case<readonly Inst[]>[]): readonly Inst[] {
    const arrivals: Arrival[] = [];
    const { inst, activation } = this;
    for (const { test, body } of cases) {
      const [taken, rest] = test ? this.fork(test()) : [this.path, this.path];
      this.path = taken;
      try {
        const values = body();
        arrivals.push({ path: this.path, values });
      } catch (error) {
        if (!(error instanceof PathEnded)) throw error;
      }
      Object.assign(this, { inst, activation, path: rest });
    }
    return this.merge(arrivals);
  }

  choose(condition: Inst, then: () => Inst, otherwise: () => Inst): Inst {
    return this.dispatch([{ test: () => condition, body: then }, { body: otherwise }]);
  }

  /** The generic op itself, on the fast values. */
  generic(args: readonly Inst[]): Inst {
    const { op, aux, type } = this.inst;
    const forCall =
      op === "GetProperty" &&
      this.activation.facts.usersOf(this.inst).some((user) => user.op === "Call" && user.args[0] === this.inst);
    const likely = forCall ? "METHOD" : op === "GetProperty" && this.resultMayBeMissing() ? "OPTIONAL" : undefined;
    const isPlainRead =
      op === "GetProperty" &&
      !this.isLibrary() &&
      !mayRunGetter(this.flow, this.activation.func, this.predictionOf(args[0]), aux.key);
    const hinted: Aux = likely ? { ...aux, likely } : aux;
    const result = isPlainRead
      ? this.loadCached(args[0], { key: aux.key, likely }, type)
      : this.emit(op, args, hinted, type);
    if (isUnderConstruction(this, this.activation.func, this.inst)) this.predict(result, UNKNOWN);
    return result.rep === "none" ? this.constant(undefined) : this.predict(result, this.expected(args));
  }

  loadCached(object: Inst, aux: AuxOf<"LoadCached">, type?: Type): Inst {
    return this.emit("LoadCached", [object, this.emit("ShapeId", [object])], aux, type);
  }

  /** What the current generic op is predicted to give for these values. */
  expected(args: readonly Inst[]): Prediction {
    const { func } = this.activation;
    const predictions = args.map((arg) => this.predictionOf(arg));
    const here = this.flow.evaluate(func, this.inst, predictions);
    // The flow may know more of an operand than can be guarded, as of an object that is still being constructed.
    const anywhere = here.unknown && !this.isLibrary() ? this.flow.valueOf(func, this.inst) : NOTHING;
    return anywhere === NOTHING || anywhere.unknown ? here : anywhere;
  }

  /** The program looks at whether the current op's result is there, so it expects it sometimes not to be. */
  resultMayBeMissing(value = this.inst, merges = 1): boolean {
    if (wasEver(this, value, Type.Undefined)) return true;
    return this.activation.facts.usersOf(value).some((user) => {
      if (user.op === "Phi") return merges > 0 && this.resultMayBeMissing(user, merges - 1);
      if (user.op !== "IsType") return user.op === "Branch" || user.op === "Not";
      // Destructuring an object tests for it too, but only in order to throw.
      const onlyThrows = user.block!.succs[0]?.terminator.op === "Throw" && user.block!.terminator.args[0] === user;
      return (user.aux.types! & Type.Undefined) !== 0 && !onlyThrows;
    });
  }
}
