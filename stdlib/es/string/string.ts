// The String constructor and its prototype (ECMA-262, 22.1).
import { Kind } from "../../../layout/kinds.ts";
import { describe, rangeError } from "../error/create.ts";
import { lengthOfArrayLike, prototypeFor, toObject, wrapPrimitive } from "../operations.ts";
import { symbolIterator } from "../symbol/well-known.ts";
import { MAX_CODE_POINT } from "./code-points.ts";
import * as htmlMethods from "./html.ts";
import { iterateString } from "./iterator.ts";
import * as methods from "./methods.ts";
import { trimEnd, trimStart } from "./methods.ts";
import * as patternMethods from "./pattern-methods.ts";
import * as unicodeMethods from "./unicode-methods.ts";

/** @fast */
function textOfUnits(units: unknown[]): string {
  const builder = $newBuilder();
  for (let i: int = 0; i < units.length; i++) $addCodePoint(builder, +(units[i] as number) & 0xffff);
  return $builtText(builder);
}

/** @length 1 */
function fromCharCode(...units: unknown[]): string {
  return units.length === 1 ? $stringFromUnit(+(units[0] as number) & 0xffff) : textOfUnits(units);
}

/** @length 1 */
function fromCodePoint(...points: unknown[]): string {
  const builder = $newBuilder();
  for (let i: int = 0; i < points.length; i++) {
    const point = +(points[i] as number);
    if (point >>> 0 !== point || point > MAX_CODE_POINT) throw rangeError(`Invalid code point ${describe(points[i])}`);
    $addCodePoint(builder, point | 0);
  }
  return $builtText(builder);
}

/** @length 1 */
function raw(template: unknown, ...substitutions: unknown[]): string {
  const literals = toObject(toObject(template).raw);
  const count = lengthOfArrayLike(literals);
  const builder = $newBuilder();
  for (let i: int = 0; i < count; i++) {
    $addText(builder, `${literals[i]}`);
    if (i + 1 < count && i < substitutions.length) $addText(builder, `${substitutions[i]}`);
  }
  return $builtText(builder);
}

export const StringPrototype: object = $builtinObject({
  kind: Kind.StringObject,
  slot: "",
  properties: {
    constructor: () => StringConstructor,
    ...methods,
    ...patternMethods,
    ...unicodeMethods,
    ...htmlMethods,
    trimLeft: trimStart,
    trimRight: trimEnd,
    [symbolIterator]: iterateString,
  },
});

export const StringConstructor: object = $builtinFunction({
  name: "String",
  length: 1,
  prototype: StringPrototype,
  call(value: unknown): string {
    if (typeof value === "symbol") return describe(value);
    return value === undefined && $argumentCount() === 0 ? "" : `${value}`;
  },
  construct(this: unknown, value: unknown): object {
    const text = $argumentCount() === 0 ? "" : `${value}`;
    return wrapPrimitive(Kind.StringObject, prototypeFor(this, StringPrototype), text);
  },
  properties: { fromCharCode, fromCodePoint, raw },
});
