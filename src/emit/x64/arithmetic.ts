// Operators, with the case of int32 operands inline.
import type { Inst } from "../../ir/ir.ts";
import type { Op } from "../../ir/ops.ts";
import { Arithmetic, Condition, type Label, Reg, Shift } from "./assembler.ts";
import { completeOperands, loadInt32s } from "./conditions.ts";
import { runtimeFunctionOf } from "./runtime-calls.ts";
import type { Writer } from "./writer.ts";

export type OpWriter = (w: Writer, inst: Inst) => void;

/** `compute` finds the left operand in `Rax`, and the right one in `Rsi` unless it is the constant. */
function binary(compute: (w: Writer, constant: number | undefined, otherwise: Label) => void): OpWriter {
  return (w, inst) =>
    w.withRareCase(
      (otherwise) => {
        const constant = loadInt32s(w, inst, () => otherwise);
        w.asm.move(Reg.Rax, Reg.Rdi, 32);
        compute(w, constant, otherwise);
        w.boxInt32();
      },
      () => w.call(completeOperands(w, inst), inst),
    );
}

function simple(operation: Arithmetic): OpWriter {
  return binary(({ asm }, constant, otherwise) => {
    if (constant === undefined) asm.compute(operation, Reg.Rax, Reg.Rsi, 32);
    else asm.computeWithNumber(operation, Reg.Rax, constant, 32);
    if (operation === Arithmetic.Add || operation === Arithmetic.Subtract) asm.jumpIf(Condition.Overflow, otherwise);
  });
}

function rightInRcx({ asm }: Writer, constant: number | undefined): Reg {
  if (constant === undefined) asm.move(Reg.Rcx, Reg.Rsi, 32);
  else asm.moveNumber(Reg.Rcx, constant);
  return Reg.Rcx;
}

function shift(direction: Shift): OpWriter {
  return binary((w, constant, otherwise) => {
    rightInRcx(w, constant);
    w.asm.shift32(direction, Reg.Rax);
    if (direction !== Shift.RightUnsigned) return;
    w.asm.test(Reg.Rax, Reg.Rax, 32);
    w.asm.jumpIf(Condition.Negative, otherwise);
  });
}

const multiply = binary((w, constant, otherwise) => {
  w.asm.multiply32(Reg.Rax, rightInRcx(w, constant));
  w.asm.jumpIf(Condition.Overflow, otherwise);
  // The product may be negative zero.
  w.asm.test(Reg.Rax, Reg.Rax, 32);
  w.asm.jumpIf(Condition.Equal, otherwise);
});

/** `compute` finds the operand in `Rax`, still boxed. */
function unary(compute: (w: Writer, otherwise: Label) => void): OpWriter {
  return (w, inst) =>
    w.withRareCase(
      (otherwise) => {
        w.loadArguments(inst);
        w.requireInt32(Reg.Rdi, inst.args[0], otherwise);
        if (inst.args[0] !== w.held) w.asm.move(Reg.Rax, Reg.Rdi);
        compute(w, otherwise);
      },
      () => w.call(runtimeFunctionOf(inst), inst),
    );
}

function withNumber(operation: Arithmetic, number: number): OpWriter {
  return unary((w, otherwise) => {
    w.asm.computeWithNumber(operation, Reg.Rax, number, 32);
    if (operation === Arithmetic.Add) w.asm.jumpIf(Condition.Overflow, otherwise);
    w.boxInt32();
  });
}

export const ARITHMETIC_OPS: Partial<Record<Op, OpWriter>> = {
  Add: simple(Arithmetic.Add),
  Subtract: simple(Arithmetic.Subtract),
  Multiply: multiply,
  BitAnd: simple(Arithmetic.And),
  BitOr: simple(Arithmetic.Or),
  BitXor: simple(Arithmetic.Xor),
  ShiftLeft: shift(Shift.Left),
  ShiftRight: shift(Shift.Right),
  ShiftRightUnsigned: shift(Shift.RightUnsigned),
  BitNot: withNumber(Arithmetic.Xor, -1),
  Increment: withNumber(Arithmetic.Add, 1),
  Decrement: withNumber(Arithmetic.Add, -1),
  ToNumeric: unary(() => {}),
};
