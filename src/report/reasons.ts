// What each guard expects, in a user's terms.
import { Kind } from "../../layout/kinds.ts";
import type { Inst, Origin } from "../ir/ir.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { describeShape, describeType } from "../ir/printer.ts";

const ARRAY_KINDS: Partial<Record<Kind, string>> = {
  [Kind.ArrayInt]: "array of integers",
  [Kind.ArrayDouble]: "array of doubles",
  [Kind.ArrayAny]: "array of boxed values",
};

export function describeKind(kind: Kind): string {
  return ARRAY_KINDS[kind] ?? Kind[kind];
}

/** Why the instruction exits, when it does. */
export function exitReason({ op, aux }: Inst): string {
  const key = aux.key?.replace("\0", "Symbol.");
  switch (op) {
    case "CheckShape":
      return `shape is not ${describeShape(aux.shape!)}`;
    case "CheckField":
      return `shape does not have "${key}" in the expected place`;
    case "CheckKind":
    case "CheckFixedKind":
      return `not the expected ${describeKind(aux.kind!)}`;
    case "CheckDense":
      return "not a dense array";
    case "CheckExactArray":
      return "not exactly an Array";
    case "CheckType":
      return `type is not ${describeType(aux.types!)}`;
    case "CheckInt":
    case "DoubleToInt":
      return "not an integer";
    case "CheckNumber":
    case "NumberOrNaN":
    case "LoadNumber":
    case "BitsOf":
      return "not a number";
    case "CheckPresent":
      return "the value is missing";
    case "CheckBoolean":
      return "not a boolean";
    case "CheckBounds":
    case "CheckSpan":
      return "index out of bounds";
    case "CheckInitialization":
    case "CheckAssigned":
      return "hole or uninitialized binding";
    case "CheckValue":
    case "CheckCode":
      return "another function was called";
    case "CheckClass":
    case "CheckConstructor":
      return "constructor or its prototype changed";
    case "CheckResult":
      return "the callee exited, and gave another type";
    case "CheckProtected":
    case "CheckProtectedGetter":
    case "CheckProtectedSetter":
    case "CheckMethod":
    case "CheckGetter":
    case "CheckAssignable":
      return `"${key}" was replaced or shadowed`;
    case "CheckMembers":
      return "an enum's members changed";
    case "CheckCleanChain":
    case "CheckNoElement":
      return "a prototype of the array has elements";
    case "LoadCached":
      return `"${key}" is not a data property, or there is no object`;
    case "LoadGetter":
    case "LoadSetter":
      return `"${key}" has no such accessor`;
    case "HasQuietly":
    case "LoadKeyed":
      return "the element is not a data property, or there is no object";
    case "CheckNoProxy":
      return "the object is a proxy";
    case "InheritsFrom":
      return "a proxy is on the prototype chain";
    case "CheckRegular":
      return "the buffer is resizable or detached";
    case "Guard":
    case "Exit":
      return "a path that throws, or that was not predicted";
    default:
      return "result is not an integer";
  }
}

/** The innermost place in the program's own code that the instruction came from. */
export function placeOf(
  origin: Origin | undefined,
  position: number,
): { source: Source; position: number } | undefined {
  if (origin?.func.source) return { source: origin.func.source, position };
  return origin?.caller && placeOf(origin.caller.origin, origin.caller.position);
}
