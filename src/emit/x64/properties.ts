// Reads and writes of properties and elements, with a hit in the site's cache inline.
import { Kind } from "../../../layout/kinds.ts";
import { Mark, Offset, Word } from "../../../layout/machine.ts";
import type { Inst } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import type { OpWriter } from "./arithmetic.ts";
import { Arithmetic, Condition, type Label, Memory, Reg } from "./assembler.ts";
import { kindAt } from "./conditions.ts";
import { runtimeFunctionOf } from "./runtime-calls.ts";
import type { Writer } from "./writer.ts";

const within = ({ symbol, offset }: Memory, field: Offset): Memory => Memory.ofSymbol(symbol, offset + field);

function requireShape(w: Writer, object: Inst, expected: Memory, otherwise: Label): void {
  w.requireCell(Reg.Rdi, object, otherwise);
  w.asm.move(Reg.Rax, Memory.at(Reg.Rdi), 32);
  w.asm.compute(Arithmetic.Compare, Reg.Rax, expected, 32);
  w.asm.jumpIf(Condition.NotEqual, otherwise);
}

function isCalled({ slots }: Writer, inst: Inst): boolean {
  const user = slots.lastUserOf(inst);
  return user?.op === "Call" && user.args[0] === inst;
}

const getProperty: OpWriter = (w, inst) => {
  const { asm, unit } = w;
  const site = unit.newSite();
  const common = (otherwise: Label): void => {
    w.loadArguments(inst);
    if (isCalled(w, inst)) {
      requireShape(w, inst.args[0], within(site, Offset.CacheShape), otherwise);
      asm.compare(within(site, Offset.CacheAccess), Mark.ConstantAccess, 8);
      asm.jumpIf(Condition.NotEqual, otherwise);
      return asm.move(Reg.Rax, within(site, Offset.CacheValue));
    }
    requireShape(w, inst.args[0], within(site, Offset.CacheInlineShape), otherwise);
    asm.zeroExtend(Reg.Rax, within(site, Offset.CacheIndex), 16);
    asm.move(Reg.Rax, Memory.indexed(Reg.Rdi, Reg.Rax, 3, Offset.FirstWord));
  };
  w.withRareCase(common, () => {
    asm.moveAddress(Reg.Rsi, unit.key(inst.aux.key!));
    asm.moveAddress(Reg.Rdx, site.symbol, site.offset);
    w.call("rt_get", inst);
  });
};

const getElement: OpWriter = (w, inst) => {
  const { asm } = w;
  const common = (otherwise: Label): void => {
    w.loadArguments(inst);
    w.requireCell(Reg.Rdi, inst.args[0], otherwise);
    w.requireInt32(Reg.Rsi, inst.args[1], otherwise);
    asm.compare(kindAt(Reg.Rdi), Kind.ArrayAny, 8);
    asm.jumpIf(Condition.NotEqual, otherwise);
    asm.signExtend(Reg.Rcx, Reg.Rsi);
    asm.move(Reg.Rax, Memory.at(Reg.Rdi, Offset.ArrayLength), 32);
    asm.compute(Arithmetic.Compare, Reg.Rcx, Reg.Rax);
    asm.jumpIf(Condition.AboveOrEqual, otherwise);
    asm.move(Reg.Rax, Memory.at(Reg.Rdi, Offset.ArrayElements));
    asm.move(Reg.Rax, Memory.indexed(Reg.Rax, Reg.Rcx, 3));
    asm.compare(Reg.Rax, Word.Hole);
    asm.jumpIf(Condition.Equal, otherwise);
  };
  w.withRareCase(common, () => w.call(runtimeFunctionOf(inst), inst));
};

export const PROPERTY_OPS: Partial<Record<Op, OpWriter>> = { GetProperty: getProperty, GetElement: getElement };
