import { Type } from "../ir/types.ts";

/** Wider tests come first, so that few are needed. */
const TESTS: readonly [Type, string][] = [
  [Type.Cell, "is_cell($)"],
  [Type.Object, "is_object($)"],
  [Type.Object & ~Type.Function, "(is_object($) && !is_callable($))"],
  [Type.Number, "is_number($)"],
  [Type.Nullish, "is_nullish($)"],
  [Type.Undefined, "$ == UNDEFINED"],
  [Type.Null, "$ == NULL_VALUE"],
  [Type.Hole, "$ == HOLE"],
  [Type.Boolean, "is_boolean($)"],
  [Type.Int, "is_int($)"],
  [Type.Fraction, "(is_number($) && !is_int($))"],
  [Type.String, "is_string($)"],
  [Type.Symbol, "is_symbol($)"],
  [Type.BigInt, "is_bigint($)"],
  [Type.Function, "is_callable($)"],
  [Type.Array, "is_array($)"],
  [Type.TypedArray, "is_typed_array($)"],
  [Type.OtherObject, "(is_object($) && !is_callable($) && !is_array($) && !is_typed_array($))"],
];

/** A C condition: whether `boxed` has one of `types`. */
export function typeTest(boxed: string, types: Type): string {
  const parts: string[] = [];
  for (const [tested, test] of TESTS) {
    if ((types & tested) !== tested) continue;
    parts.push(test.replaceAll("$", boxed));
    types &= ~tested;
  }
  return `(${parts.join(" || ") || "false"})`;
}
