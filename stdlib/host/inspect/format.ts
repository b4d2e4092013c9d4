// util.format: fills in a template's `%` specifiers, and appends the values that are left.
import { Kind } from "../../../layout/kinds.ts";
import { describe } from "../../es/error/describe.ts";
import { stringify } from "../../es/json/stringify.ts";
import { isObject } from "../../es/operations.ts";
import { isProxy, proxyTarget } from "../../es/proxy/proxy.ts";
import { symbolToPrimitive } from "../../es/symbol/well-known.ts";
import { TypedArrayPrototype } from "../../es/typed-array/typed-array.ts";
import { invalidType } from "../errors.ts";
import { from, includes, startsWith } from "../text.ts";
import { inspect } from "./inspect.ts";
import { isBuiltInPrototype } from "./names.ts";
import { defaultOptions, type InspectOptions } from "./options.ts";
import { numberText } from "./primitives.ts";

type Options = Partial<InspectOptions> | undefined;

/** Whether the program has said how the object becomes a string. */
function hasOwnConversion(value: object): boolean {
  let holder: object | null = isProxy(value) ? proxyTarget(value) : value;
  for (; holder !== null; holder = $getPrototype(holder)) {
    const converts = (key: PropertyKey): boolean =>
      $getOwn(holder!, key) >= 0 && typeof (value as Indexable)[key] === "function";
    // Node knows a built-in class by its global name, and %TypedArray% has none.
    if (converts("toString") || converts(symbolToPrimitive))
      return holder === TypedArrayPrototype || !isBuiltInPrototype(holder);
  }
  return false;
}

function asJson(value: unknown): string {
  try {
    return `${stringify(value, undefined, undefined)}`;
  } catch (error) {
    if ($kindOf(error) === Kind.Error && startsWith(`${(error as Indexable).message}`, "Converting circular"))
      return "[Circular]";
    throw error;
  }
}

function asNumber(specifier: string, value: unknown): number | bigint {
  if (typeof value === "symbol") return NaN;
  if (specifier === "f") return $parseFloat(`${value}`);
  if (typeof value === "bigint") return value;
  return specifier === "d" ? +(value as number) : $parseInt(`${value}`, 0);
}

function substitute(specifier: string, value: unknown, options: Options): string {
  const separated = !!(options?.numericSeparator ?? defaultOptions.numericSeparator);
  switch (specifier) {
    case "s":
      if (typeof value === "number" || typeof value === "bigint") return numberText(value, separated);
      if (!isObject(value)) return describe(value);
      if (typeof value === "function" || hasOwnConversion(value)) return `${value}`;
      return inspect(value, { ...options, compact: 3, colors: false, depth: 0 });
    case "j":
      return asJson(value);
    case "O":
      return inspect(value, options);
    case "o":
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    case "c":
      return "";
    default:
      return numberText(asNumber(specifier, value), separated);
  }
}

function formatExtra(value: unknown, options: Options): string {
  if (typeof value === "string") return value;
  // Most of what programs print needs no inspection.
  if (typeof value === "number" && options === undefined) return numberText(value, defaultOptions.numericSeparator);
  return inspect(value, options);
}

export function formatList(options: Options, values: readonly unknown[]): string {
  if (values.length === 0) return "";
  const template = values[0];
  let text = "";
  let next = 1;
  if (typeof template !== "string" || values.length === 1) {
    text = formatExtra(template, options);
  } else {
    let copied = 0;
    for (let at = 0; (at = $indexOfText(template, "%", at)) >= 0 && at + 1 < template.length; at += 2) {
      const specifier = template[at + 1];
      if (specifier !== "%" && (next === values.length || !includes("sdifjoOc", specifier))) continue;
      text +=
        $substring(template, copied, at) + (specifier === "%" ? "%" : substitute(specifier, values[next++], options));
      copied = at + 2;
    }
    text += from(template, copied);
  }
  for (; next < values.length; next++) text += ` ${formatExtra(values[next], options)}`;
  return text;
}

export function format(...values: unknown[]): string {
  return formatList(undefined, values);
}

export function formatWithOptions(options: unknown, ...values: unknown[]): string {
  if (typeof options !== "object" || options === null) throw invalidType("inspectOptions", "of type object", options);
  return formatList(options, values);
}
