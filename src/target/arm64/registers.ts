// The registers of arm64, and its standard calling convention.
import type { RegisterFile } from "../../lir/allocate.ts";
import { placeInOrder } from "../arguments.ts";

/** The allocator's sets have 32 bits, so those that it uses come first. `NUMBERS` has what instructions call them. */
export enum Reg {
  /** The allocator's `NOWHERE`. */
  None = -1,
  X0 = 0,
  X19 = 8,
  V0 = 16,
  V16 = 24,
  /** The first of three, for the steps of a `Native`. */
  FirstTemporary = 31,
  /** These four hold operands that are not in a register of their own. */
  LeftVector = 34,
  RightVector,
  Left,
  Right,
  Spare,
  Callee,
  /** These two hold the parts of an address. */
  Base,
  Index,
  Frame,
  Link,
  /** An instruction takes one of these two. */
  Stack,
  Zero,
}

const from = (first: number, count: number): number[] => Array.from({ length: count }, (_, index) => first + index);

export const NUMBERS = [
  ...from(0, 8),
  ...from(19, 8),
  ...from(0, 8),
  ...from(16, 7),
  ...from(27, 5),
  ...from(9, 4),
  ...from(16, 2),
  ...from(29, 3),
  31,
];

export const isVector = (register: Reg): boolean => register >= Reg.V0 && register <= Reg.RightVector;

export const ARGUMENT_REGISTERS = 8;
const WORD_ARGUMENTS = from(Reg.X0, ARGUMENT_REGISTERS);
const DOUBLE_ARGUMENTS = from(Reg.V0, ARGUMENT_REGISTERS);
const FREE_VECTORS = from(Reg.V0, Reg.FirstTemporary - Reg.V0);

export const REGISTERS: RegisterFile = {
  volatile: [WORD_ARGUMENTS, FREE_VECTORS, FREE_VECTORS],
  preserved: from(Reg.X19, Reg.V0 - Reg.X19),
  placeArguments: (args) => placeInOrder(args, WORD_ARGUMENTS, DOUBLE_ARGUMENTS),
  reservedBy: () => 0,
};
