// The code of each op that is no terminator.
import { Offset, Slot, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { Type } from "../../ir/types.ts";
import { ARITHMETIC_OPS, type OpWriter } from "./arithmetic.ts";
import { Arithmetic, Condition, Memory, Reg } from "./assembler.ts";
import { writeCall } from "./calls.ts";
import { computeBoolean } from "./conditions.ts";
import { PROPERTY_OPS } from "./properties.ts";
import { computeByCall } from "./runtime-calls.ts";
import { FRAME, type Writer } from "./writer.ts";

const itemOffset = (index: number): number => Offset.FirstWord + 8 * index;
const frameSlot = (slot: number): Memory => Memory.at(FRAME, 8 * slot);
const variableOf = (w: Writer, { aux }: Inst): Memory => frameSlot(w.frame!.firstVariable + aux.index!);
const globalOf = (w: Writer, { aux }: Inst): Memory => w.unit.variable(`var_${aux.variable}`);

function loading(place: (w: Writer, inst: Inst) => Memory): OpWriter {
  return (w, inst) => w.asm.move(Reg.Rax, place(w, inst));
}

function fieldOf(w: Writer, { args }: Inst, offset: number): Memory {
  return Memory.at(w.inRegister(args[0], Reg.Rax), offset);
}

const storeEnv: OpWriter = (w, inst) => {
  const { asm, unit } = w;
  const item = Memory.at(Reg.Rdi, itemOffset(inst.aux.index!));
  w.loadArguments(inst);
  asm.store(item, Reg.Rsi);
  if (!(inst.args[1].type & Type.Cell) || inst.args[1].op === "Const") return;
  asm.test(Reg.Rsi, unit.notCell);
  asm.skipIf(Condition.NotEqual, () => {
    asm.loadAddress(Reg.Rdi, item);
    w.call("rt_barrier");
  });
};

const checkInitialized: OpWriter = (w, inst) => {
  const { asm, unit } = w;
  const fail = w.later(() => {
    asm.moveAddress(Reg.Rdi, unit.cell(inst.aux.key!));
    w.call("rt_throw_uninitialized", inst);
    asm.trap();
  });
  w.load(Reg.Rax, inst.args[0]);
  asm.compare(Reg.Rax, Word.Hole);
  asm.jumpIf(Condition.Equal, fail);
};

/** How far past the hole the methods go that `needs_closing` in runtime/control/iterate.h says no to. */
const UNCLOSED_METHODS = 0x20;

function unlessPlainIteration(name: string): OpWriter {
  return (w, inst) => {
    w.loadArguments(inst);
    w.asm.computeWithNumber(Arithmetic.Subtract, Reg.Rsi, Word.Hole);
    w.asm.compare(Reg.Rsi, UNCLOSED_METHODS);
    w.asm.skipIf(Condition.BelowOrEqual, () => w.call(name, inst));
  };
}

/** `Sent` comes next, and is an entry. */
const suspend: OpWriter = (w, inst) => {
  const { insts } = inst.block!;
  w.load(Reg.Rax, inst.args[0]);
  w.asm.storeNumber(frameSlot(Slot.NextEntry), w.frame!.entries.get(insts[insts.indexOf(inst) + 1])!);
  w.copy(frameSlot(Slot.Suspension), w.func.constant(inst.aux.index));
  w.leave();
};

/** The ops that have no function in the runtime. */
const ALWAYS_INLINE: Partial<Record<Op, OpWriter>> = {
  LoadVariable: loading(variableOf),
  StoreVariable: (w, inst) => w.copy(variableOf(w, inst), inst.args[0]),
  LoadGlobal: loading(globalOf),
  StoreGlobal: (w, inst) => w.copy(globalOf(w, inst), inst.args[0]),
  ClosureEnv: loading((w, inst) => fieldOf(w, inst, Offset.FunctionEnv)),
  ParentEnv: loading((w, inst) => fieldOf(w, inst, itemOffset(0))),
  LoadEnv: loading((w, inst) => fieldOf(w, inst, itemOffset(inst.aux.index!))),
  StoreEnv: storeEnv,
  CheckInitialized: checkInitialized,
  GetParent: (w, inst) => {
    w.asm.move(Reg.Rax, fieldOf(w, inst, 0), 32);
    w.asm.move(Reg.Rax, Memory.at(Reg.Rax, Offset.ShapeProto));
  },
  Call: writeCall,
  Construct: writeCall,
  OpenIteratorPush: unlessPlainIteration("rt_push_open_iterator"),
  OpenIteratorPop: unlessPlainIteration("rt_pop_open_iterator"),
  Suspend: suspend,
  Sent: loading(() => frameSlot(Slot.Sent)),
  Resumption: loading(() => frameSlot(Slot.Resumption)),
  Caught: loading(({ unit }) => unit.variable("rt_exception")),
};

const WITH_COMMON_CASE: Partial<Record<Op, OpWriter>> = { ...ARITHMETIC_OPS, ...PROPERTY_OPS };

export function writeOp(w: Writer, inst: Inst): void {
  const write = ALWAYS_INLINE[inst.op] ?? (w.isRepeated ? WITH_COMMON_CASE[inst.op] : undefined);
  if (write) write(w, inst);
  else if (!computeBoolean(w, inst)) computeByCall(w, inst);
  if (inst.rep === "none") w.held = undefined;
  else w.define(inst);
}
