// Representations and predictions, in a user's terms.
import { describeShape } from "../ir/printer.ts";
import { type Rep, Type } from "../ir/types.ts";
import { type Prediction, type Site } from "../predict/prediction.ts";
import { describeKind } from "./reasons.ts";

const UNBOXED: Partial<Record<Rep, string>> = { int: "integer", double: "double", bool: "boolean" };

const TYPE_NAMES: readonly [Type, string][] = [
  [Type.Number, "number"],
  [Type.String, "string"],
  [Type.Boolean, "boolean"],
  [Type.BigInt, "bigint"],
  [Type.Symbol, "symbol"],
  [Type.Null, "null"],
  [Type.Undefined, "undefined"],
];

const MAX_ALTERNATIVES = 4;

function describeSite(site: Site, isNested: boolean): string {
  if (site.type === Type.Function) return "function";
  if (site.type === Type.Array && !isNested && site.elements.value.sites.length > 0)
    return `array of (${describePrediction(site.elements.value, true)})`;
  if (site.kind !== undefined) return describeKind(site.kind);
  if (site.type === Type.Array) return "array";
  const className = site.instanceOf?.info.displayName;
  if (site.shape) return `${className ?? "object"} ${describeShape(site.shape)}`;
  const builtin = site.proto.value.sites[0]?.builtin?.cell.name.replace(/Prototype$/, "");
  return site.keys ? `${className ?? "object"} with no fixed shape` : (className ?? builtin ?? "object");
}

export function describePrediction(prediction: Prediction, isNested = false): string {
  const objects = [...new Set(prediction.sites.map((site) => describeSite(site, isNested)))];
  const alternatives = [
    ...objects.slice(0, MAX_ALTERNATIVES),
    ...(objects.length > MAX_ALTERNATIVES ? [`${objects.length - MAX_ALTERNATIVES} more`] : []),
    ...TYPE_NAMES.filter(([type]) => prediction.type & type).map(([, name]) => name),
    ...(prediction.unknown ? ["unknown"] : []),
  ];
  return alternatives.join(" | ") || "unknown";
}

/** An object is a pointer in any representation, so only what may be a number or a boolean is called boxed. */
export function describeValue(rep: Rep, prediction: Prediction): string {
  const isBoxed = prediction.type & (Type.Number | Type.Boolean);
  return UNBOXED[rep] ?? `${isBoxed ? "boxed " : ""}${describePrediction(prediction)}`;
}
