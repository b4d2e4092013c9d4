// The entries that only pass control on. They lie outside the program's section, so they show no frame of their own.
import { CodeFlag } from "../../layout/kinds.ts";
import { Offset, Size, Word } from "../../layout/machine.ts";
import { type Block, type Func, type Inst, isCoroutine, prologueOf } from "../ir/ir.ts";
import { type Rep, Type } from "../ir/types.ts";
import { belowOrEqual, differs, not } from "../lir/conditions.ts";
import { Bank, type BasicBlock, Format, type Memory, type Operand, Procedure } from "../lir/lir.ts";
import type { ProgramPlan } from "../prepare/plan.ts";
import { BodyWriter } from "./body.ts";
import { Inlining } from "./emitter.ts";
import { isBackingOff, prologueReader, takeParameters } from "./generic.ts";
import { formatOfRep } from "./heap.ts";
import { Parameter, parametersReadBy } from "./ops/calls.ts";
import { checkInt, checkNumber, isOddResult } from "./ops/guards.ts";
import type { Unit } from "./unit.ts";
import { boxDouble } from "./values.ts";

/** A frame with no more slots is cleared one by one. */
const MAX_STORES = 24;

/** A resumable procedure, as its `ResumableCode` describes it. */
export interface Resumable {
  readonly name: string;
  readonly frameSize: number;
}

export class StubWriter extends BodyWriter {
  private readonly plan = this.program.of(this.func);
  private readonly parameters = takeParameters(this);

  constructor(unit: Unit, program: ProgramPlan, func: Func, name: string) {
    super(unit, program, func, func, new Procedure(unit.image.label(name), Bank.Word, false, "compact"));
  }

  protected inliningIn(_block: Block): Inlining {
    return this.inlining;
  }

  /** The parameters that the function's other entries look at. */
  private passedOn(): (Operand | undefined)[] {
    const wanted = parametersReadBy(this.func);
    return this.parameters.map((parameter, index) => (wanted & (1 << index) ? parameter : undefined));
  }

  /** Fills a first frame, and runs the resumable procedure on it. */
  frameEntry({ name, frameSize }: Resumable): Procedure {
    const { func, unit } = this;
    const { slots, entries, hasHandlers, isLiveAt } = this.plan.frame!;
    const read = prologueReader(this, this.parameters);
    if (hasHandlers || isCoroutine(func)) this.checkStack();
    const area = this.reserve(frameSize);
    const values = prologueOf(func).map((inst) => this.convert(read(inst), inst.rep, "value", inst));
    // A coroutine's frame is copied to the heap whole.
    if (isCoroutine(func) && frameSize > MAX_STORES) this.ask("rt_clear_words", [this.addressOf(area), frameSize]);
    else if (isCoroutine(func)) for (let slot = 0; slot < frameSize; slot++) this.move(area.plus(8 * slot), 0);
    const [start] = entries.keys();
    prologueOf(func).forEach(
      (inst, index) => isLiveAt(inst, start) && this.move(area.plus(8 * slots.get(inst)!), values[index]),
    );

    const [frame, callee] = [this.addressOf(area), this.parameters[Parameter.Callee]];
    const [body, code] = [`resume_${name}`, unit.address(`resumable_${name}`)];
    const { flags } = func.info;
    if (!isCoroutine(func)) this.return(hasHandlers ? this.runGuarded(body, area) : this.ask(body, [frame, 0]));
    else if (!(flags & CodeFlag.Generator)) this.return(this.ask("rt_start_async_function", [code, frame]));
    else
      this.return(
        this.ask(flags & CodeFlag.Async ? "rt_start_async_generator" : "rt_start_generator", [code, frame, callee]),
      );
    return this.procedure;
  }

  /**
   * Does what `rt_run_guarded` does, with a call that the processor can predict. The handler may return a second time,
   * so only addresses on the stack are used after it has been opened.
   */
  private runGuarded(body: string, frame: Memory): Operand {
    const handler = this.reserve(Size.Handler / 8);
    const entry = this.copy(this.ask("rt_open_handler", [this.addressOf(handler), this.addressOf(frame)], Format.I32));
    this.rarely(differs(entry, 0), () => this.move(entry, this.ask("rt_enter_catch", [this.addressOf(frame)])));
    const result = this.ask(body, [this.addressOf(frame), entry]);
    this.move(this.global("innermost_handler"), handler.plus(Offset.HandlerOuter));
    return result;
  }

  private unboxOrElse(value: Operand, rep: Rep, refused: BasicBlock): Operand {
    const boxed = { word: value, type: Type.Any };
    if (rep === "int") return checkInt(this, boxed, refused);
    if (rep === "double") return checkNumber(this, boxed, () => this.refuse(refused));
    const truth = this.subtract(value, Word.False);
    this.jumpUnless(belowOrEqual(truth, 1), refused);
    return truth;
  }

  private refuse(refused: BasicBlock): Operand {
    this.jump(refused);
    return this.variable(Bank.Double);
  }

  private boxResult(result: Operand, rep: Rep): Operand {
    const boxed = (): Operand =>
      rep === "double" && this.func.source
        ? boxDouble(this, result)
        : this.convert(result, rep, "value", this.func.blocks[0].terminator);
    return this.chooseUsually(not(isOddResult(this, result, rep)), boxed, () => this.global("rt_odd_result"));
  }

  /** Checks the arguments against the fast version's signature, and calls it; or else runs the generic version. */
  fastEntry(): Procedure {
    const { func, unit } = this;
    const { parameters: reps, result } = this.plan.signature!;
    const [refused, generic] = [this.newColdBlock(), this.newColdBlock()];
    const read = prologueReader(this, this.parameters);
    const reads = prologueOf(func);
    this.inlining = Inlining.Common;
    const isChecked = (inst: Inst, index: number): boolean => inst.op === "Param" && reps[index] !== "value";
    const checked = reads.map((inst, index) =>
      isChecked(inst, index) ? this.unboxOrElse(read(inst), reps[index], refused) : undefined,
    );
    const [backsOff, countDown] = isBackingOff(this, func.name);
    this.rarely(this.plan.frame !== undefined && backsOff, () => {
      countDown();
      this.jump(generic);
    });

    const call = {
      target: unit.address(`fast_${func.name}`),
      args: reads.map((inst, index) => checked[index] ?? read(inst)),
      sites: undefined,
    };
    if (result === "value") this.tailCall(call);
    else this.return(this.boxResult(this.call(call, formatOfRep(result)), result));
    if (!this.plan.frame) return this.procedure;

    this.bind(refused);
    if (unit.instruments.stats && func.source)
      this.ask("rt_count_exit", [unit.exitCounter("an argument is of another type", func.source, func.info.start)]);
    this.bind(generic);
    this.tailCall({ target: unit.address(`generic_${func.name}`), args: this.passedOn(), sites: undefined });
    return this.procedure;
  }

  /**
   * For `new` of a plain function. The runtime's shared entry calls the body through a pointer, and a processor
   * predicts such a call badly when many constructors go through it.
   */
  constructEntry(): Procedure {
    const [callee, newTarget] = this.parameters;
    const passed = this.passedOn();
    const more = passed[Parameter.Count] && this.copy(this.global("rt_arguments"));
    const self = this.ask("rt_create_this", [newTarget]);
    if (more) this.move(this.global("rt_arguments"), more);
    const result = this.call({
      target: this.unit.address(`f_${this.func.name}`),
      args: passed.with(Parameter.Self, self),
      sites: undefined,
    });
    this.tailCall({ target: this.unit.address("rt_end_construction"), args: [callee, self, result], sites: undefined });
    return this.procedure;
  }
}
