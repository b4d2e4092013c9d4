// Walks a generic function's blocks, and builds the control flow of the fast version.
//
// Only the blocks that can be reached, given what is known, are translated. A loop's phis get their
// representation from a prediction, ahead of its body; if a back edge then brings something else, the
// lesson is noted and the fast version is built again.
import { type Block, type Inst, isConstant } from "../../ir/ir.ts";
import { remember } from "../../ir/remember.ts";
import { isSubtype, Type, TYPE_OF_REP } from "../../ir/types.ts";
import { expects, join, narrow, NOTHING, ofType, type Prediction, repFor } from "../../predict/prediction.ts";
import { membersGiven, memberTestOf } from "../../predict/unions.ts";
import { type Activation, type Arrival, PathEnded, type Specializer } from "./specializer.ts";
import { translateIdiom } from "./idioms.ts";
import { asObserved, observedIn } from "./observed.ts";
import { stateBefore } from "./states.ts";
import { translate } from "./translate.ts";
import { staysWhole } from "./wary.ts";

export function valueOf(s: Specializer, activation: Activation, generic: Inst): Inst {
  if (isConstant(generic)) return s.constant(generic.aux.value);
  // Only code that works in a frame can lack a value: one from before its start, which it loads there.
  return (activation.values[generic.id] ??= loadSlot(s, activation, generic));
}

export function loadSlot(s: Specializer, activation: Activation, generic: Inst): Inst {
  const load = s.graph.newInst("LoadSlot", [], { generic }, generic.position);
  Object.assign(load, { type: generic.type, origin: activation.origin, block: s.graph.blocks[0] });
  s.graph.blocks[0].insts.unshift(load);
  return s.predict(load, s.flow.valueOf(activation.func, generic));
}

interface OpenLoop {
  readonly header: Block;
  readonly phis: readonly Inst[];
  readonly predictions: readonly Prediction[];
  readonly unborn: Specializer["path"]["unborn"];
}

export class Walk {
  /** Where the function returns, with its result. */
  readonly returns: Arrival[] = [];
  /** Where it goes on beyond `activation.part`. */
  readonly departures: Arrival[] = [];
  private readonly arrivals = new Map<Block, Arrival[]>();
  private readonly openLoops = new Map<Block, OpenLoop>();

  constructor(
    private readonly s: Specializer,
    private readonly activation: Activation,
    /** Is given each result, in place of `returns`. */
    private readonly onReturn?: (value: Inst) => void,
  ) {}

  run(first: Block, phiValues: readonly Inst[]): void {
    const { s, activation } = this;
    this.arrivals.set(first, [{ path: s.path, values: phiValues }]);
    for (const block of activation.func.blocks) {
      const arrivals = this.arrivals.get(block);
      if (!arrivals) continue;
      s.activation = activation;
      s.inst = block.insts[0];
      try {
        this.enter(block, s.merge(arrivals));
        for (let index = 0; index < block.insts.length;) index += this.advance(block.insts, index);
      } catch (error) {
        if (!(error instanceof PathEnded)) throw error;
      }
    }
  }

  /** Translates the instruction, or an idiom that starts with it, and returns how many that was. */
  private advance(insts: readonly Inst[], index: number): number {
    Object.assign(this.s, { activation: this.activation, inst: insts[index] });
    const count = translateIdiom(this.s, insts, index, (inst) => this.step(inst));
    if (count === 0) this.step(insts[index]);
    return count || 1;
  }

  private value(generic: Inst): Inst {
    return this.s.known(valueOf(this.s, this.activation, generic));
  }

  private stateAtStart(block: Block, values: readonly Inst[]): Inst {
    const state = stateBefore(this.s, block.insts[0], new Map(block.phis.map((phi, index) => [phi, values[index]])));
    this.s.path = { ...this.s.path, state };
    return state;
  }

  private lessonName(phi: Inst): string {
    return `${this.activation.name} ${phi.id}`;
  }

  private enter(block: Block, incoming: readonly Inst[]): void {
    const isHeader = this.activation.facts.loops.innermost.get(block)?.header === block;
    const values = isHeader ? this.openLoop(block, incoming) : incoming;
    block.phis.forEach((phi, index) => (this.activation.values[phi.id] = values[index]));
  }

  private openLoop(block: Block, incoming: readonly Inst[]): readonly Inst[] {
    const { s, activation } = this;
    const predictions = block.phis.map((phi, index) => {
      const global = activation.caller ? NOTHING : s.flow.valueOf(activation.func, phi);
      if (s.graph.isWary && expects(s.flow.valueOf(activation.func, phi), Type.Int, Type.None) && staysWhole(phi))
        return ofType(Type.Int);
      const predicted = join(
        join(s.predictionOf(incoming[index]), global),
        s.lessons.loopValues.get(this.lessonName(phi)) ?? NOTHING,
      );
      return s.flow.withHint(predicted, phi.hint ?? phi.args[0].hint);
    });
    const entering = incoming.map((value) => s.requireBorn(value));
    const state = this.stateAtStart(block, entering);
    const inputs = entering.map((value, index) => s.inRep(value, repFor(predictions[index])));
    // Guards that are hoisted out of the loop exit to this state.
    s.place("Jump").state = state;
    s.path = { ...s.path, block: s.newBlockAfter([s.path]), state: undefined };
    const phis = inputs.map((input, index) => {
      const phi = s.place("Phi", [input]);
      phi.binding = block.phis[index].binding;
      phi.rep = repFor(predictions[index]);
      phi.type = TYPE_OF_REP[phi.rep] ?? Type.All;
      return s.predict(phi, predictions[index]);
    });
    this.openLoops.set(block, { header: s.path.block, phis, predictions, unborn: s.path.unborn });
    return phis;
  }

  private closeLoop(block: Block, loop: OpenLoop, values: readonly Inst[]): void {
    const { s } = this;
    block.phis.forEach((phi, index) => {
      const widened = join(
        loop.predictions[index],
        s.flow.withHint(s.predictionOf(values[index]), phi.hint ?? phi.args[0].hint),
      );
      if (widened === loop.predictions[index]) return;
      s.lessons.loopValues.set(this.lessonName(phi), widened);
      s.lessons.isStale = true;
    });
    const returning = values.map((value) => s.requireBorn(value));
    for (const [object, unborn] of loop.unborn)
      if (s.path.unborn.get(object) !== unborn) s.abandonConstruction(unborn.name);
    if (!s.path.state) this.stateAtStart(block, returning);
    returning.forEach((value, index) => loop.phis[index].args.push(s.inRep(value, loop.phis[index].rep)));
    s.place("Jump");
    s.path.block.linkTo(loop.header);
  }

  private follow(from: Block, to: Block): void {
    const { s } = this;
    const values = to.phis.map((phi) => this.value(phi.args[to.preds.indexOf(from)]));
    if (!this.activation.caller && s.graph.loop?.blocks.has(to) === false) {
      const state = this.stateAtStart(to, values);
      s.place("Leave").state = state;
      return;
    }
    if (this.activation.part?.has(to) === false) return void this.departures.push({ path: s.path, values: [] });
    if (from.handler !== to.handler && !this.activation.caller) s.emit("SetHandler", [], { generic: to.insts[0] });
    const loop = this.openLoops.get(to);
    if (loop) this.closeLoop(to, loop, values);
    else remember(this.arrivals, to, () => []).push({ path: s.path, values });
  }

  private learn(condition: Inst, holds: boolean): void {
    const { s } = this;
    if (condition.op === "Not") return this.learn(condition.args[0], !holds);
    const subject = condition.op === "IsType" ? condition.args[0] : condition;
    const type =
      condition.op !== "IsType"
        ? holds
          ? ~Type.Nullish
          : Type.All
        : holds
          ? condition.aux.types!
          : ~condition.aux.types!;
    if (!isSubtype(s.known(subject).type, type))
      s.refine("Narrow", subject, type & Type.All, {}, narrow(s.predictionOf(subject), type & Type.All));
  }

  /** This only changes what is predicted, so the guards that follow still decide. */
  private learnMembers({ terminator }: Block, holds: boolean): void {
    const { s, activation } = this;
    const test = memberTestOf(terminator.args[0], holds);
    const subject = test && this.value(test.subject);
    if (!subject || isConstant(subject) || s.path.unborn.has(subject)) return;
    const predicted = s.predictionOf(subject);
    const members = membersGiven(s.flow, activation.func, predicted, test);
    if (members !== predicted && members !== NOTHING) s.refine("Narrow", subject, Type.All, {}, members);
  }

  private branch(block: Block, condition: Inst): void {
    const { s } = this;
    const fixed = truthOf(condition);
    if (fixed !== undefined) return this.follow(block, block.succs[fixed ? 0 : 1]);
    // A path that only throws, or that a recorded run never took, is left to the generic version.
    const { throwing } = this.activation.facts;
    const rare =
      observedIn(s)?.neverTaken(block.terminator) ??
      unexpectedArm(s, condition) ??
      (throwing.has(block) ? -1 : block.succs.findIndex((next) => throwing.has(next)));
    if (rare >= 0) {
      s.emit("Guard", [rare === 0 ? s.emit("Not", [condition]) : condition]);
      this.learn(condition, rare === 1);
      this.learnMembers(block, rare === 1);
      return this.follow(block, block.succs[1 - rare]);
    }
    s.fork(condition).forEach((path, index) => {
      s.path = path;
      this.learn(condition, index === 0);
      this.learnMembers(block, index === 0);
      this.follow(block, block.succs[index]);
    });
  }

  /** A throw goes straight to the generic handler, so what that needs must be in the frame first. */
  private enterTry(block: Block): void {
    const { caller, facts } = this.activation;
    if (caller) this.s.graph.count("try-inlined");
    for (const generic of caller ? [] : facts.liveness.liveAtStart(block.succs[1])) {
      if (this.s.graph.loop?.blocks.has(generic.block!) ?? !generic.info.prologue)
        this.s.emit("StoreSlot", [this.value(generic)], { generic });
    }
    this.follow(block, block.succs[0]);
  }

  private step(inst: Inst): void {
    const { s, activation } = this;
    if (inst.info.prologue) return;
    s.activation = activation;
    s.inst = inst;
    const args = inst.args.map((arg) => this.value(arg));
    switch (inst.op) {
      case "Jump":
        return this.follow(inst.block!, inst.block!.succs[0]);
      case "Branch":
        return this.branch(inst.block!, args[0]);
      case "Try":
        return this.enterTry(inst.block!);
      case "Return":
        return this.onReturn ? this.onReturn(args[0]) : void this.returns.push({ path: s.path, values: args });
      case "Suspend":
        return void s.emit("Suspend", args, { index: inst.aux.index, generic: inst });
      case "Throw":
        return s.exit();
    }
    const result = translate(s, args);
    Object.assign(s, { activation, inst });
    if (inst.rep !== "none") s.predict(result, s.expected(args));
    activation.values[inst.id] = asObserved(s, activation.func, inst, result, () => s.expected(args));
  }
}

export function truthOf(value: Inst): boolean | undefined {
  if (isConstant(value)) return Boolean(value.aux.value);
  return isSubtype(value.type, Type.Nullish) ? false : isSubtype(value.type, Type.Object) ? true : undefined;
}

/** Arms that give an unborn object different fields cannot meet, so there a test of a type is taken to go as predicted. */
function unexpectedArm(s: Specializer, condition: Inst): number | undefined {
  if (![...s.path.unborn.values()].some(({ born }) => !born)) return undefined;
  const test = condition.op === "Not" ? condition.args[0] : condition;
  const isNeverNull =
    test.op === "IsType" &&
    test.aux.types === Type.Null &&
    expects(s.predictionOf(test.args[0]), Type.Function, Type.None);
  return isNeverNull ? Number(test !== condition) : undefined;
}
