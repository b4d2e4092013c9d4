// Literals: arrays, objects, templates, regular expressions and BigInts.
import type * as ast from "oxc-parser";
import { Attr, Kind } from "../../layout/kinds.ts";
import type { Keyed } from "../desugar/nodes.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import { HOLE, type Key, Type } from "../ir/types.ts";
import { isAnonymousDefinition, withoutTypes } from "../modules/walk.ts";
import { lowerList } from "./arguments.ts";
import { initializeHidden, inScopeOf } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerCallee, positionOfName } from "./calls.ts";
import { lowerClass } from "./classes.ts";
import { lowerExpression, lowerNamed } from "./expressions.ts";
import { type FunctionOptions, lowerFunction } from "./functions.ts";
import { appendValues } from "./iteration.ts";
import { defineByKey, staticKey } from "./references.ts";

/** The runtime's MAX_INLINE_FIELDS. */
const MAX_LITERAL_FIELDS = 62;
/** An empty literal is usually filled in later. */
const EMPTY_LITERAL_CAPACITY = 4;

export function newArray(b: Builder, items: Inst[]): Inst {
  return b.emit("NewArray", [...items], { kind: Kind.ArrayInt });
}

export function lowerElements(b: Builder, elements: readonly ast.ArrayExpressionElement[]): Inst {
  const lowerItem = (item: ast.ArrayExpressionElement): Inst =>
    item ? lowerExpression(b, item as ast.Expression) : b.constant(HOLE);
  const firstSpread = elements.findIndex((item) => item?.type === "SpreadElement");
  const fixedCount = firstSpread < 0 ? elements.length : firstSpread;
  const array = newArray(b, elements.slice(0, fixedCount).map(lowerItem));
  for (const item of elements.slice(fixedCount)) {
    if (item?.type !== "SpreadElement") {
      b.emit("Append", [array, lowerItem(item)]);
      continue;
    }
    appendValues(b, array, lowerSpread(b, item));
  }
  return array;
}

function lowerSpread(b: Builder, { argument }: ast.SpreadElement): Inst {
  const iterable = lowerList(b, argument, (passed) => b.emit("IteratesPlainly", [passed]));
  b.position = argument.start;
  return iterable;
}

/** The arguments of a call with a spread. The callee never sees the list, so `f(...array)` needs no copy. */
export function lowerArgumentList(b: Builder, args: readonly ast.Argument[]): Inst {
  const [only] = args;
  if (args.length > 1 || only.type !== "SpreadElement") return lowerElements(b, args);
  const iterable = lowerSpread(b, only);
  const copy = (): Inst => {
    const array = newArray(b, []);
    appendValues(b, array, iterable);
    return array;
  };
  return b.choose(b.callIntrinsic("$spreadsAsItIs", iterable), () => iterable, copy);
}

/** The text of a key that is not computed. */
export function keyName({ key, computed }: Keyed): string | undefined {
  if (computed) return undefined;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" ? key.name : String((key as ast.StringLiteral).value);
}

export function lowerKey(b: Builder, property: Keyed): Inst {
  if (!property.computed) return b.constant(keyName(property));
  const key = lowerExpression(b, property.key as ast.Expression);
  return isConstant(key) ? key : b.emit("ToKey", [key]);
}

/** The value of a property or a field. An anonymous function takes its name from the key. */
export function lowerKeyedValue(b: Builder, property: Keyed, key: Inst, node: ast.Expression): Inst {
  if (!property.computed || !isAnonymousDefinition(node)) return lowerNamed(b, node, keyName(property));
  const bare = withoutTypes(node);
  if (bare.type === "ClassExpression") return lowerClass(b, bare, "", key);
  const value = lowerExpression(b, node);
  b.callHook("nameFunction", value, key, b.constant(""));
  return value;
}

/** A method's text leaves out `static`. */
function methodSpan(b: Builder, node: ast.ObjectMethodProperty | ast.MethodDefinition): ast.Span {
  const head = "static" in node && node.static ? b.unit.scopes.text.slice(node.start, node.value.start) : "";
  const skipped = /^static(?:\s|\/\*[^]*?\*\/|\/\/.*)*/.exec(head)?.[0].length ?? 0;
  return { start: node.start + skipped, end: node.end };
}

export function lowerMethod(
  b: Builder,
  node: ast.ObjectMethodProperty | ast.MethodDefinition,
  key: Inst,
  options: FunctionOptions,
): Inst {
  const prefix = node.kind === "get" || node.kind === "set" ? `${node.kind} ` : "";
  const closure = lowerFunction(b, b.unit.scopes.functions.get(node.value)!, prefix + (keyName(node) ?? ""), {
    span: methodSpan(b, node),
    ...options,
  });
  if (node.computed) b.callHook("nameFunction", closure, key, b.constant(prefix));
  return closure;
}

export function defineMethod(b: Builder, target: Inst, key: Inst, closure: Inst, kind: string, attrs: Attr): void {
  if (kind !== "get" && kind !== "set") b.emit("DefineMethod", [target, key, closure], { index: attrs });
  else b.callHook(kind === "get" ? "defineGetter" : "defineSetter", target, key, closure, b.constant(attrs));
}

function setsPrototype(property: ast.ObjectPropertyKind): boolean {
  return (
    property.type === "Property" &&
    keyName(property) === "__proto__" &&
    !property.shorthand &&
    !property.method &&
    property.kind === "init"
  );
}

function lowerPropertyValue(b: Builder, property: ast.ObjectProperty | ast.ObjectMethodProperty, key: Inst): Inst {
  if (!property.method && property.kind === "init") return lowerKeyedValue(b, property, key, property.value);
  return lowerMethod(b, property as ast.ObjectMethodProperty, key, { home: "%prototype" });
}

/** The leading properties whose keys are known and distinct make the object in one step. */
function startObject(b: Builder, node: ast.ObjectExpression): [object: Inst, propertyCount: number] {
  const [first] = node.properties;
  if (first?.type === "SpreadElement") return [b.callIntrinsic("$cloneObject", lowerExpression(b, first.argument)), 1];
  const fields = new Map<Key, Inst>();
  for (const property of node.properties) {
    if (property.type !== "Property" || property.kind !== "init" || property.computed || setsPrototype(property)) break;
    const key = lowerKey(b, property);
    const known = staticKey(key);
    if (known === undefined || fields.has(known) || fields.size === MAX_LITERAL_FIELDS) break;
    fields.set(known, lowerPropertyValue(b, property, key));
  }
  const rest = node.properties.slice(fields.size);
  const expected =
    node.properties.length + (rest.some((property) => property.type === "SpreadElement") ? EMPTY_LITERAL_CAPACITY : 0);
  const keys = [...fields.keys()];
  const capacity = Math.min(expected || EMPTY_LITERAL_CAPACITY, MAX_LITERAL_FIELDS);
  b.position = node.start;
  const object = b.emit("NewObject", [...fields.values()], {
    shape: { keys, reps: keys.map(() => "value"), capacity },
  });
  return [object, fields.size];
}

function lowerProperties(b: Builder, node: ast.ObjectExpression): Inst {
  const [object, doneCount] = startObject(b, node);
  if (b.unit.scopes.blocks.has(node)) initializeHidden(b, "%prototype", object);

  for (const property of node.properties.slice(doneCount)) {
    if (property.type === "SpreadElement") {
      b.callIntrinsic("$copyProperties", object, lowerExpression(b, property.argument));
    } else if (setsPrototype(property)) {
      const proto = lowerExpression(b, property.value);
      b.when(b.isType(proto, Type.Object | Type.Null), () => b.callIntrinsic("$setPrototype", object, proto));
    } else {
      const key = lowerKey(b, property);
      const value = lowerPropertyValue(b, property, key);
      if (property.kind === "init") defineByKey(b, object, key, value);
      else defineMethod(b, object, key, value, property.kind, Attr.Default);
    }
  }
  return object;
}

export function lowerObject(b: Builder, node: ast.ObjectExpression): Inst {
  return inScopeOf(b, node, () => lowerProperties(b, node));
}

export function lowerTemplate(b: Builder, { quasis, expressions }: ast.TemplateLiteral): Inst {
  let text = b.constant(quasis[0].value.cooked);
  const append = (part: Inst): void => {
    if (isConstant(part) && part.aux.value === "") return;
    text = isConstant(text) && text.aux.value === "" ? part : b.emit("Concat", [text, part]);
  };
  expressions.forEach((expression, index) => {
    append(b.emit("ToString", [lowerExpression(b, expression)]));
    append(b.constant(quasis[index + 1].value.cooked));
  });
  return text;
}

/** A value that is computed the first time this place runs, and is the same ever after. */
export function computeOnce(b: Builder, name: string, compute: () => Inst): Inst {
  const aux = { variable: b.unit.newStaticVariable(name, HOLE) };
  b.when(b.isType(b.emit("LoadGlobal", [], aux), Type.Hole), () => b.emit("StoreGlobal", [compute()], aux));
  return b.emit("LoadGlobal", [], aux);
}

export function lowerLiteral(b: Builder, node: Extract<ast.Expression, { type: "Literal" }>): Inst {
  b.position = node.start;
  if ("regex" in node) {
    const { pattern, flags } = node.regex;
    const isHidden = b.unit.isTrusted || b.unit.module.isVendored === true;
    const find = (): Inst => b.callHook("regExpLiteral", b.constant(pattern), b.constant(flags), b.constant(isHidden));
    return b.callHook("regExpOfPattern", computeOnce(b, "pattern", find));
  }
  if (!("bigint" in node)) return b.constant(node.value);
  const value = computeOnce(b, "bigint", () => b.callHook("bigintLiteral", b.constant(String(node.value))));
  value.type = Type.BigInt;
  return value;
}

export function lowerTaggedTemplate(b: Builder, { tag, quasi }: ast.TaggedTemplateExpression): Inst {
  const [callee, receiver] = lowerCallee(b, tag);
  const list = (part: "cooked" | "raw"): Inst =>
    newArray(
      b,
      quasi.quasis.map(({ value }) => b.constant(value[part] ?? undefined)),
    );
  const strings = computeOnce(b, "template", () => b.callHook("templateObject", list("cooked"), list("raw")));
  const values = quasi.expressions.map((expression) => lowerExpression(b, expression));
  b.position = positionOfName(tag) ?? quasi.start;
  return b.emit("Call", [callee, receiver, strings, ...values]);
}
