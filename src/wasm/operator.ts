// The form of a row in the table of operators.
import type { Comparison, Negation, Condition } from "../lir/conditions.ts";
import type { Operand } from "../lir/lir.ts";
import type { Machine } from "./machine.ts";
import { ValueType } from "./module.ts";

/** A comparison is kept as it is, since a branch is most likely to take it. */
export type StackValue = Operand | Comparison | Negation;

export interface Signature {
  readonly params: readonly ValueType[];
  readonly result: ValueType | undefined;
  /** 0 unless the instruction names a lane. */
  readonly laneCount: number;
}

/** The last argument is a third operand, or else the lane. */
export type Emit = (m: Machine, a: Operand, b: Operand, c: Operand) => Operand | Condition;

export interface Operator extends Signature {
  readonly emit: Emit;
}

const LETTERS: Record<string, ValueType> = {
  i: ValueType.I32,
  l: ValueType.I64,
  f: ValueType.F32,
  d: ValueType.F64,
  v: ValueType.V128,
};

/** As "il:d", with a letter for each of i32, i64, f32, f64 and v128. */
export function signatureOf(text: string, laneCount = 0): Signature {
  const [params, result] = text.split(":");
  return { params: Array.from(params, (letter) => LETTERS[letter]), result: LETTERS[result], laneCount };
}

export class OperatorTable {
  readonly rows: (Operator | undefined)[] = Array.from({ length: 0x320 });

  /** Operators of one signature, whose numbers follow one another. */
  define(first: number, text: string, ...emits: Emit[]): void {
    const signature = signatureOf(text);
    emits.forEach((emit, index) => (this.rows[first + index] = { ...signature, emit }));
  }

  defineOnLane(op: number, text: string, laneCount: number, emit: Emit): void {
    this.rows[op] = { ...signatureOf(text, laneCount), emit };
  }
}
