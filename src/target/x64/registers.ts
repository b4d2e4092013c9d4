// The registers of x86-64, and the System V calling convention.
import type { RegisterFile } from "../../lir/allocate.ts";
import { Format, Opcode } from "../../lir/lir.ts";
import { placeInOrder } from "../arguments.ts";

/** The low four bits are the register's number in an instruction. */
export enum Reg {
  /** The allocator's `NOWHERE`. */
  None = -1,
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  Xmm0,
  Xmm14 = 30,
  Xmm15,
}

export const isXmm = (register: Reg): boolean => register >= Reg.Xmm0;

const xmms = (count: number): Reg[] => Array.from({ length: count }, (_, index) => Reg.Xmm0 + index);
export const WORD_ARGUMENTS = [Reg.Rdi, Reg.Rsi, Reg.Rdx, Reg.Rcx, Reg.R8, Reg.R9];
const DOUBLE_ARGUMENTS = xmms(8);
const FREE_XMMS = xmms(14);

/** `Rax`, `Rcx`, `Xmm14` and `Xmm15` are never allocated, so that any instruction can reach operands in memory. */
export const REGISTERS: RegisterFile = {
  volatile: [[Reg.Rdx, Reg.Rsi, Reg.Rdi, Reg.R8, Reg.R9, Reg.R10, Reg.R11], FREE_XMMS, FREE_XMMS],
  preserved: [Reg.Rbx, Reg.R14, Reg.R15, Reg.R12, Reg.R13],
  placeArguments: (args) => placeInOrder(args, WORD_ARGUMENTS, DOUBLE_ARGUMENTS),
  reservedBy({ opcode, format }) {
    const isWide = opcode === Opcode.Divide || opcode === Opcode.Remainder || opcode === Opcode.MultiplyHigh;
    return isWide && format !== Format.F64 ? 1 << Reg.Rdx : 0;
  },
};
