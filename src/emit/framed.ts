// The fast version of a coroutine, or of a function with handlers, as a resumable C function.
//
// It takes the function's start and its own suspensions. Any other entry, such as a handler, is the generic
// version's, which runs on the same frame and carries on from there.
import type { Inst } from "../ir/ir.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import type { FunctionPlan, ProgramPlan } from "../prepare/plan.ts";
import { planSuspensions, type Suspensions } from "../prepare/suspensions.ts";
import { NO_FRAME_MARK } from "./body.ts";
import { FastWriter } from "./fast.ts";
import { handlerStore, resumableCode } from "./resumable.ts";
import type { CUnit } from "./unit.ts";

export class FramedWriter extends FastWriter {
  readonly suspensions: Suspensions;
  private readonly own: FunctionPlan;

  constructor(unit: CUnit, program: ProgramPlan, graph: FastGraph) {
    super(unit, program, graph);
    this.own = program.of(graph.func);
    this.suspensions = planSuspensions(graph, this.own.frame!);
  }

  override writeBlocks(): void {
    const { frame } = this.own;
    // An overflow would go to a handler that is not yet set.
    if (!frame!.hasHandlers) this.lines.push("CHECK_STACK();");
    for (const { entry } of this.suspensions.points.values()) this.lines.push(`if (entry == ${entry}) goto e${entry};`);
    this.lines.push(`if (entry != 0 || is_backing_off(${this.backoff})) goto generic;`);
    this.lines.push(handlerStore(frame!, this.func.blocks[0]));
    super.writeBlocks();
    const call = `(${resumableCode(this.unit, this.own)})->body(frame, entry)`;
    this.lines.push(`generic: { Value result = ${call}; ${this.func.source ? NO_FRAME_MARK : ""} return result; }`);
  }

  protected override get checksStack(): boolean {
    return false;
  }

  protected override exitCall(program: string, backoff: string): string {
    return `entry = rt_exit_loop(${program}, frame, ${backoff}); ${this.func.source ? NO_FRAME_MARK : ""} goto generic;`;
  }

  private writeSuspension(suspend: Inst): void {
    const { points, firstSlot } = this.suspensions;
    const { entry, kept } = points.get(suspend)!;
    const slot = (index: number): string => `frame[${firstSlot + index}]`;
    kept.forEach((value, index) => this.lines.push(`${slot(index)} = ${this.use(value)};`));
    this.lines.push(
      `frame[FRAME_NEXT_ENTRY] = ${entry}; frame[FRAME_SUSPENSION] = box_int32(${suspend.aux.index});`,
      `return ${this.use(suspend.args[0])};`,
      `e${entry}:; ${handlerStore(this.own.frame!, suspend.aux.generic!.block!)}`,
    );
    kept.forEach((value, index) => this.assign(value, slot(index), "value"));
  }

  protected override writeInst(inst: Inst): void {
    if (inst.op === "Suspend") this.writeSuspension(inst);
    else if (inst.op === "Return") this.lines.push(`return ${this.use(inst.args[0])};`);
    else super.writeInst(inst);
  }
}
