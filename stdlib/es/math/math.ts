// The Math object (ECMA-262, 21.3).
import { Attr } from "../../../layout/kinds.ts";
import { symbolToStringTag } from "../symbol/well-known.ts";
import * as functions from "./functions.ts";
import { sumPrecise } from "./sum.ts";

/* oxlint-disable oxc/approx-constant -- these are the definitions */
export const MathObject: object = $builtinObject({
  properties: {
    ...functions,
    sumPrecise,
    E: $withAttrs(Attr.None, 2.718281828459045),
    LN10: $withAttrs(Attr.None, 2.302585092994046),
    LN2: $withAttrs(Attr.None, 0.6931471805599453),
    LOG10E: $withAttrs(Attr.None, 0.4342944819032518),
    LOG2E: $withAttrs(Attr.None, 1.4426950408889634),
    PI: $withAttrs(Attr.None, 3.141592653589793),
    SQRT1_2: $withAttrs(Attr.None, 0.7071067811865476),
    SQRT2: $withAttrs(Attr.None, 1.4142135623730951),
    [symbolToStringTag]: $withAttrs(Attr.Configurable, "Math"),
  },
});
