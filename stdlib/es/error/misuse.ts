// The errors for calling, constructing or iterating over a value that does not allow it.
import { typeError } from "./create.ts";
import { describe, describeWithType } from "./describe.ts";
import { calleeAt, constructorAt, operandAt } from "./expression.ts";

export enum Misuse {
  Call,
  Construct,
  Iterate,
}

export function notIterableError(value: unknown): object {
  return typeError(`${describeWithType(value)} is not iterable (cannot read property Symbol(Symbol.iterator))`);
}

/** `position` is undefined where the library, and not the program, made the attempt. */
export function misuseError(misuse: Misuse, value: unknown, position: SourcePosition | undefined): object {
  const source = position === undefined ? "" : $positionSource(position);
  const offset = position === undefined ? 0 : $positionOffset(position);
  if (misuse === Misuse.Call)
    return typeError(`${calleeAt(source, offset) ?? describeWithType(value)} is not a function`);
  if (misuse === Misuse.Construct)
    return typeError(`${constructorAt(source, offset) ?? describe(value)} is not a constructor`);
  const operand = operandAt(source, offset);
  if (operand === undefined) return notIterableError(value);
  if (!$hasTextAt(operand, "(...)", operand.length - 5)) return typeError(`${operand} is not iterable`);
  return typeError(
    `${$substring(operand, 0, operand.length - 5)} is not a function or its return value is not iterable`,
  );
}
