// The generic version of a function as a resumable C function, and the entry that fills its first frame.
import { CodeFlag } from "../../layout/kinds.ts";
import { type Block, type Func, type Inst, isCoroutine, prologueOf } from "../ir/ir.ts";
import type { Rep } from "../ir/types.ts";
import type { FastGraph } from "../opt/fast-graph.ts";
import { type Frame } from "../prepare/frame.ts";
import type { FunctionPlan } from "../prepare/plan.ts";
import { BodyWriter, NO_FRAME_MARK } from "./body.ts";
import type { CUnit } from "./unit.ts";

export function resumableCode(unit: CUnit, { resumableName }: FunctionPlan): string {
  return `&${unit.external("const ResumableCode", `resumable_${resumableName}`)}`;
}

export function loopSymbol({ func, loop }: FastGraph): string {
  return `loop_${func.name}_${loop!.header.id}`;
}

export function handlerStore(frame: Frame, block: Block): string {
  if (!frame.hasHandlers) return "";
  return `frame[FRAME_HANDLER] = ${block.handler ? frame.entries.get(block.handler.insts[0]) : 0}; `;
}

export class ResumableWriter extends BodyWriter {
  private readonly frame: Frame;
  private callees: ReadonlySet<Inst> | undefined;

  constructor(
    unit: CUnit,
    func: Func,
    private readonly plan: FunctionPlan,
  ) {
    super(unit, func);
    this.frame = plan.frame!;
  }

  protected override home(inst: Inst): [string, Rep] {
    const slot = this.frame.slots.get(inst);
    return slot === undefined ? super.home(inst) : [`frame[${slot}]`, "value"];
  }

  protected override placeholder(inst: Inst, word: string): string {
    if (word !== "likely") return super.placeholder(inst, word);
    this.callees ??= new Set(this.func.allInsts().flatMap(({ op, args }) => (op === "Call" ? args[0] : [])));
    return this.callees.has(inst) ? "_METHOD" : "";
  }

  override writeBlocks(): void {
    this.lines.push("dispatch: switch (entry) {");
    for (const [point, entry] of this.frame.entries)
      this.lines.push(`  case ${entry}: ${handlerStore(this.frame, point.block!)}goto e${entry};`);
    this.lines.push("  default: __builtin_unreachable();", "}");
    super.writeBlocks();
  }

  protected override startBlock(block: Block): void {
    if (block.preds.some((pred) => pred.handler !== block.handler)) this.lines.push(handlerStore(this.frame, block));
    const fastLoop = this.plan.loops.find(({ loop }) => loop!.header === block);
    if (fastLoop) {
      const name = loopSymbol(fastLoop);
      const call = `entry = ${name}(frame); ${this.func.source ? NO_FRAME_MARK : ""}`;
      this.unit.declare(`int ${name}(Value *frame);`);
      this.lines.push(`if (!is_backing_off(${this.unit.backoff(this.func.name)})) { ${call} goto dispatch; }`);
    }
    super.startBlock(block);
  }

  protected override writeInst(inst: Inst): void {
    const { entries, firstVariable } = this.frame;
    if (inst.info.prologue) return;
    if (entries.has(inst)) this.lines.push(`e${entries.get(inst)}:;`);
    switch (inst.op) {
      case "LoadVariable":
        return this.assign(inst, `frame[${firstVariable + inst.aux.index!}]`);
      case "StoreVariable":
        return this.assign(inst, `frame[${firstVariable + inst.aux.index!}] = ${this.use(inst.args[0])}`);
      case "Suspend": {
        const next = inst.block!.insts[inst.block!.insts.indexOf(inst) + 1];
        this.lines.push(
          `frame[FRAME_NEXT_ENTRY] = ${entries.get(next)}; frame[FRAME_SUSPENSION] = box_int32(${inst.aux.index});`,
        );
        return void this.lines.push(`return ${this.use(inst.args[0])};`);
      }
      default:
        super.writeInst(inst);
    }
  }
}

export class FrameEntryWriter extends BodyWriter {
  constructor(
    unit: CUnit,
    func: Func,
    protected readonly plan: FunctionPlan,
  ) {
    super(unit, func);
  }

  override writeBlocks(): void {
    for (const read of prologueOf(this.func)) this.writeInst(read);
    this.writeStart();
  }

  protected writeStart(): void {
    const { func, plan } = this;
    const { size, slots, entries, hasHandlers, isLiveAt } = plan.frame!;
    const code = resumableCode(this.unit, plan);
    const [start] = entries.keys();
    this.lines.push(`Value frame[${size}]${isCoroutine(func) ? " = {0}" : ""};`);
    for (const read of prologueOf(func))
      if (isLiveAt(read, start)) this.lines.push(`frame[${slots.get(read)}] = ${this.use(read)};`);
    const { flags } = func.info;
    // A hot function has its own handler, and so its own call of its body.
    const [guard, startAsync] = plan.isWarm
      ? ["RUN_GUARDED", "START_ASYNC_FUNCTION"]
      : ["rt_run_guarded", "rt_start_async_function"];
    if (!isCoroutine(func))
      this.lines.push(`return ${hasHandlers ? `${guard}((${code})->body, ` : `(${code})->body(`}frame, 0);`);
    else if (!(flags & CodeFlag.Generator)) this.lines.push(`return ${startAsync}(${code}, frame);`);
    else if (!(flags & CodeFlag.Async)) this.lines.push(`return rt_start_generator(${code}, frame, callee);`);
    else
      this.lines.push(
        `return rt_call2(HOOK(startAsyncGenerator), UNDEFINED, rt_new_coroutine(${code}, frame), callee);`,
      );
  }
}
