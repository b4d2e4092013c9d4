// Conditions, as data. The builder turns one into branches, exits or a value, so each test is written only once.
import { type Operand, Format, Test, type Variable } from "./lir.ts";

export class Comparison {
  constructor(
    readonly test: Test,
    readonly format: Format,
    readonly left: Operand,
    readonly right: Operand,
    readonly result?: Variable,
  ) {}
}

export class Negation {
  constructor(readonly inner: Condition) {}
}

/** The first part that comes out as `decisive` gives the answer, and those after it are not evaluated. */
export class Chain {
  constructor(
    readonly decisive: boolean,
    readonly parts: readonly Condition[],
  ) {}
}

/** `usual` where `decides` holds. Where it does not, `rare` is evaluated out of line. */
export class Split {
  constructor(
    readonly decides: Condition,
    readonly usual: Condition,
    readonly rare: Condition,
  ) {}
}

/** A function adds the instructions that its condition needs, at the point where that is evaluated. */
export type Condition = boolean | Comparison | Negation | Chain | Split | (() => Condition);

export function not(condition: Condition): Condition {
  if (typeof condition === "boolean") return !condition;
  return condition instanceof Negation ? condition.inner : new Negation(condition);
}

function chain(decisive: boolean, parts: readonly Condition[]): Condition {
  const open = parts.filter((part) => part !== !decisive);
  if (open.length === 0) return !decisive;
  return open.length === 1 || open[0] === decisive ? open[0] : new Chain(decisive, open);
}

export const all = (...parts: Condition[]): Condition => chain(false, parts);
export const any = (...parts: Condition[]): Condition => chain(true, parts);

export function decideBy(decides: Condition, usual: Condition, rare: Condition): Condition {
  if (typeof decides === "boolean") return decides ? usual : rare;
  return rare === false ? all(decides, usual) : new Split(decides, usual, rare);
}

/** Either of the two. The second is evaluated out of line. */
export const usually = (usual: Condition, rare: Condition): Condition => decideBy(usual, true, rare);

type Compare = (left: Operand, right: Operand, format?: Format) => Condition;

function comparing(test: Test, fold: (left: number, right: number) => boolean): Compare {
  return (left, right, format = Format.I64) =>
    typeof left === "number" && typeof right === "number"
      ? fold(left, right)
      : new Comparison(test, format, left, right);
}

export const equal = comparing(Test.Equal, (left, right) => left === right);
export const less = comparing(Test.Less, (left, right) => left < right);
export const lessOrEqual = comparing(Test.LessOrEqual, (left, right) => left <= right);
export const below = comparing(Test.Below, (left, right) => left >>> 0 < right >>> 0);
export const belowOrEqual = comparing(Test.BelowOrEqual, (left, right) => left >>> 0 <= right >>> 0);
export const disjoint = comparing(Test.Disjoint, (left, right) => (left & right) === 0);
export const differs: Compare = (left, right, format) => not(equal(left, right, format));
