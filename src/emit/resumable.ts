// The generic version of a function as a resumable C function, and the entry that fills its first frame.
import { CodeFlag } from "../../layout/kinds.ts";
import type { Block, Func, Inst } from "../ir/ir.ts";
import type { Rep } from "../ir/types.ts";
import { type Frame, isCoroutine } from "../prepare/frame.ts";
import { BodyWriter } from "./body.ts";
import type { CUnit } from "./unit.ts";

export function resumableCode(unit: CUnit, func: Func): string {
  return `&${unit.external("const ResumableCode", `resumable_${func.name}`)}`;
}

export function handlerStore(frame: Frame, block: Block): string {
  return frame.hasHandlers
    ? `frame[FRAME_HANDLER] = ${block.handler ? frame.entries.get(block.handler.insts[0]) : 0}; `
    : "";
}

class FrameWriter extends BodyWriter {
  constructor(
    unit: CUnit,
    func: Func,
    protected readonly frame: Frame,
  ) {
    super(unit, func);
  }

  protected override home(inst: Inst): [string, Rep] {
    const slot = this.frame.slots.get(inst);
    return slot === undefined ? super.home(inst) : [`frame[${slot}]`, "value"];
  }
}

export class ResumableWriter extends FrameWriter {
  override writeBlocks(): void {
    this.lines.push("switch (entry) {");
    for (const [point, entry] of this.frame.entries)
      this.lines.push(`  case ${entry}: ${handlerStore(this.frame, point.block!)}goto e${entry};`);
    this.lines.push("  default: __builtin_unreachable();", "}");
    super.writeBlocks();
  }

  protected override startBlock(block: Block): void {
    if (block.preds.some((pred) => pred.handler !== block.handler)) this.lines.push(handlerStore(this.frame, block));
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

export class FrameEntryWriter extends FrameWriter {
  override writeBlocks(): void {
    const { func, frame } = this;
    const code = resumableCode(this.unit, func);
    this.lines.push(`Value frame[${frame.size}]${isCoroutine(func) ? " = {0}" : ""};`);
    for (const inst of func.blocks[0].insts) if (inst.info.prologue) this.writeInst(inst);
    if (!isCoroutine(func)) return void this.lines.push(`return run_resumable(${code}, frame, 0);`);
    const start = `start${func.info.flags & CodeFlag.Async ? "Async" : ""}${func.info.flags & CodeFlag.Generator ? "Generator" : "Function"}`;
    this.lines.push(`return rt_call2(HOOK(${start}), UNDEFINED, rt_new_coroutine(${code}, frame), callee);`);
  }
}
