// util.inspect: shows any value as Node does.
import { Kind } from "../../../layout/kinds.ts";
import { isObject } from "../../es/operations.ts";
import { isProxy, proxyHandler, proxyTarget } from "../../es/proxy/proxy.ts";
import { symbolFor } from "../../es/symbol/symbol.ts";
import { invalidType } from "../errors.ts";
import { appendAll, indentLines, indexOf, spaces } from "../text.ts";
import { showInherited, showPair, showProperty, sortEntries } from "./contents.ts";
import { formOf } from "./forms.ts";
import { type Form, layOut } from "./layout.ts";
import { fallbackName, type Names, namesOf, ownValue, title } from "./names.ts";
import { colors, defaultOptions, type Inspection, type InspectOptions, startInspection, styles } from "./options.ts";
import { showPrimitive } from "./primitives.ts";

export const customInspect = symbolFor("nodejs.util.inspect.custom");

/** Objects that share their parts can make text without end. Past this much at one indentation, no more are opened. */
const MAX_LENGTH = 2 ** 27;
const COUNTED_LENGTH = 1000;

/** What stands for an object that is too deep to show. */
function showSummary(inspection: Inspection, value: Indexable, names: Names): string {
  const heading = title(names, fallbackName(value), "");
  return inspection.style(names.className === null ? heading : `[${heading}]`, "special");
}

function entriesOf(inspection: Inspection, value: Indexable, form: Form, level: number): string[] {
  const { keys, contents, isList } = form;
  $append(inspection.ancestors, value);
  inspection.lastLevel = level;
  const entries = contents === undefined ? [] : contents(level);
  for (let i = 0; i < keys.length; i++)
    $append(entries, showProperty(inspection, value, keys[i], level, isList, value));
  inspection.ancestors.length--;
  return entries;
}

function showObject(inspection: Inspection, value: Indexable, level: number): string {
  const { options, style } = inspection;
  const names = namesOf(inspection, value, level);
  const isTooDeep = level > inspection.depth;
  const inherited = options.showHidden && !isTooDeep ? showInherited(inspection, value, level) : [];
  const form = formOf(inspection, value, names);
  if (form.contents === undefined && form.keys.length + inherited.length === 0)
    return form.base || form.open + form.close;
  if (isTooDeep)
    return $kindOf(value) === Kind.RegExp ? style(form.base, "regexp") : showSummary(inspection, value, names);

  const entries = appendAll(entriesOf(inspection, value, form, level + 1), inherited);
  const label = indexOf<object>(inspection.circular, value) + 1;
  if (label > 0) {
    const reference = style(`<ref *${label}>`, "special");
    if (options.compact === true) form.open = `${reference} ${form.open}`;
    else form.base = form.base === "" ? reference : `${reference} ${form.base}`;
  }
  if (options.sorted) sortEntries(inspection, entries, form.isList ? entries.length - form.keys.length : 0);
  const text = layOut(inspection, form, entries, level + 1, value);
  if (text.length < COUNTED_LENGTH) return text;
  const { lengths, indentation } = inspection;
  if ((lengths[indentation] = (lengths[indentation] ?? 0) + text.length) > MAX_LENGTH) inspection.depth = -1;
  return text;
}

function showCircular({ circular, style }: Inspection, value: object): string {
  if (indexOf(circular, value) < 0) $append(circular, value);
  return style(`[Circular *${indexOf(circular, value) + 1}]`, "special");
}

/** `receiver` is the proxy for `value`, or `value` itself. Undefined if the object has no custom form. */
function showCustom(inspection: Inspection, value: Indexable, receiver: object, level: number): string | undefined {
  const method = value[customInspect];
  if (typeof method !== "function" || method === InspectFunction) return undefined;
  // A prototype has the method for the sake of its instances.
  if ((ownValue(value, "constructor") as Indexable | undefined)?.prototype === value) return undefined;
  const { options, style } = inspection;
  const depth = options.depth === null ? null : options.depth - level;
  const result = $call3(method, receiver, depth, { stylize: style, ...options }, InspectFunction);
  if (result === receiver) return undefined;
  return typeof result === "string"
    ? indentLines(result, spaces(inspection.indentation))
    : showValue(inspection, result, level);
}

function showProxy(inspection: Inspection, proxy: object, level: number): string {
  const { style } = inspection;
  if (inspection.options.showProxy) {
    if (level > inspection.depth) return style("Proxy [Array]", "special");
    return showPair(inspection, "Proxy [", [proxyTarget(proxy), proxyHandler(proxy)], level + 1, true);
  }
  let target: object | null = proxy;
  let open = "";
  let close = "";
  for (; target !== null && isProxy(target); target = proxyTarget(target)) {
    open += style("Proxy(", "special");
    close += style(")", "special");
  }
  if (target === null) return style("<Revoked Proxy>", "special");
  const custom = inspection.options.customInspect
    ? showCustom(inspection, target as Indexable, proxy, level)
    : undefined;
  return custom ?? open + showPlainly(inspection, target as Indexable, level) + close;
}

function showPlainly(inspection: Inspection, value: Indexable, level: number): string {
  return indexOf<object>(inspection.ancestors, value) < 0
    ? showObject(inspection, value, level)
    : showCircular(inspection, value);
}

export function showValue(inspection: Inspection, value: unknown, level: number): string {
  if (!isObject(value)) return showPrimitive(inspection, value);
  if (isProxy(value)) return showProxy(inspection, value, level);
  const custom = inspection.options.customInspect ? showCustom(inspection, value, value, level) : undefined;
  return custom ?? showPlainly(inspection, value, level);
}

export function showNested(inspection: Inspection, value: unknown, level: number): string {
  inspection.indentation += 2;
  const shown = showValue(inspection, value, level);
  inspection.indentation -= 2;
  return shown;
}

export function inspect(value: unknown, options?: Partial<InspectOptions>): string {
  return showValue(startInspection(options), value, 0);
}

/** `inspect` as programs see it. */
export const InspectFunction: object = $builtinFunction({
  name: "inspect",
  length: 2,
  call(value: unknown, options: unknown, depth?: number | null, useColors?: boolean): string {
    const given: Partial<InspectOptions> = {};
    if (depth !== undefined) given.depth = depth;
    if (useColors !== undefined) given.colors = useColors;
    return inspect(value, {
      ...given,
      ...(typeof options === "boolean" ? { showHidden: options } : (options as object)),
    });
  },
  properties: {
    get custom(): symbol {
      return customInspect;
    },
    get colors(): object {
      return colors;
    },
    get styles(): object {
      return styles;
    },
    get defaultOptions(): object {
      return defaultOptions;
    },
    set defaultOptions(options: object) {
      if (!isObject(options)) throw invalidType("options", "of type object", options);
      const keys = $ownKeys(defaultOptions);
      for (let i = 0; i < keys.length; i++)
        if (keys[i] in options) $defineElement(defaultOptions, keys[i], options[keys[i]]);
    },
  },
});
