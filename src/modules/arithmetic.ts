// The binary operators of constant expressions, which enums and the library's declarations are made of.

const ARITHMETIC: Partial<Record<string, (left: number, right: number) => number>> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "**": (left, right) => left ** right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => left >>> right,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
};

/** Undefined unless it is arithmetic on numbers, or joins strings and numbers. */
export function applyOperator(operator: string, left: unknown, right: unknown): number | string | undefined {
  if (typeof left === "number" && typeof right === "number") return ARITHMETIC[operator]?.(left, right);
  const joins = [left, right].every((operand) => typeof operand === "number" || typeof operand === "string");
  return operator === "+" && joins ? `${left}${right}` : undefined;
}
