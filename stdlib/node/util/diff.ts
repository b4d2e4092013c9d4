// `util.diff`.
import { requireString } from "../../host/errors.ts";
import { editSteps } from "../assert/diff.ts";

const OPERATIONS = { "+": 1, " ": 0, "-": -1 };

function itemsOf(value: unknown, name: string): string[] {
  if (Array.isArray(value)) {
    value.forEach((item, index) => requireString(item, `${name}[${index}]`));
    return value;
  }
  requireString(value, name);
  return value.split("");
}

export function diff(actual: unknown, expected: unknown): [operation: int, item: string][] {
  if (actual === expected) return [];
  const steps = editSteps(itemsOf(actual, "actual"), itemsOf(expected, "expected"), Object.is);
  return steps.map(({ mark, line }) => [OPERATIONS[mark], line]);
}
