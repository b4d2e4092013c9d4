// Arithmetic on constants.
import type { Op } from "./ops.ts";
import type { Constant } from "./types.ts";

type Folder = (a: number, b: number) => number | boolean;

const FOLDERS: readonly [ops: readonly Op[], Folder][] = [
  [["Add", "AddInt", "AddDouble"], (a, b) => a + b],
  [["Subtract", "SubtractInt", "SubtractDouble"], (a, b) => a - b],
  [["Multiply", "MultiplyInt", "MultiplyDouble"], (a, b) => a * b],
  [["Divide", "DivideDouble"], (a, b) => a / b],
  [["Modulo", "ModuloInt", "ModuloDouble"], (a, b) => a % b],
  [["Negate", "NegateDouble"], (a) => -a],
  [["BitAnd", "AndInt"], (a, b) => a & b],
  [["BitOr", "OrInt"], (a, b) => a | b],
  [["BitXor", "XorInt"], (a, b) => a ^ b],
  [["ShiftLeft", "ShiftLeftInt"], (a, b) => a << b],
  [["ShiftRight", "ShiftRightInt"], (a, b) => a >> b],
  [["ShiftRightUnsigned", "ShiftRightUnsignedInt"], (a, b) => a >>> b],
  [["WrapDouble"], (a) => a | 0],
  [["LessInt", "LessDouble"], (a, b) => a < b],
  [["LessOrEqualInt", "LessOrEqualDouble"], (a, b) => a <= b],
  [["EqualInt", "EqualDouble"], (a, b) => a === b],
];

const BY_OP = new Map(FOLDERS.flatMap(([ops, folder]) => ops.map((op) => [op, folder] as const)));

/** Undefined unless the op is arithmetic and every operand is a number. */
export function foldNumbers(op: Op, operands: readonly Constant[]): number | boolean | undefined {
  if (!operands.every((operand) => typeof operand === "number")) return undefined;
  return BY_OP.get(op)?.(operands[0], operands[1]);
}
