// Class definitions.
import type * as ast from "oxc-parser";
import { Attr } from "../../layout/kinds.ts";
import type { Inst } from "../ir/ir.ts";
import { HOLE } from "../ir/types.ts";
import { isTypeOnly } from "../modules/records.ts";
import { keyBindingName, privateMethodName } from "./analyze-class.ts";
import { initialize, initializeHidden, inScopeOf, readHidden } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { finishSuperCall, parentConstructor } from "./calls.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { defineMethod, keyName, lowerKey, lowerKeyedValue, lowerMethod } from "./literals.ts";
import { defineByKey, privateAux } from "./references.ts";
import type { FunctionScope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import { closureOf } from "./unit.ts";

function isPrivateMethod(element: ast.ClassElement): element is ast.MethodDefinition {
  return element.type === "MethodDefinition" && element.key.type === "PrivateIdentifier";
}

function definePrivate(b: Builder, self: Inst, name: string, value: Inst): void {
  const symbol = readHidden(b, name);
  b.emit("DefinePrivate", [self, symbol, value], privateAux(symbol));
}

function keyBindingOf(scope: FunctionScope, field: ast.PropertyDefinition): string {
  return keyBindingName((scope.node as ast.Class).body.body, field);
}

function lowerField(b: Builder, self: Inst, field: ast.PropertyDefinition): void {
  b.position = field.start;
  const key = field.computed ? readHidden(b, keyBindingOf(b.functionScope, field)) : b.constant(keyName(field));
  const value = field.value ? lowerKeyedValue(b, field, key, field.value) : b.constant(undefined);
  value.hint ??= b.unit.hints.of(field.typeAnnotation, field.optional);
  if (field.key.type === "PrivateIdentifier") definePrivate(b, self, keyName(field)!, value);
  else defineByKey(b, self, key, value);
}

/** The function that gives an instance, or the class itself, its private methods and its fields. */
function lowerInitializer(
  outer: Builder,
  scope: FunctionScope,
  elements: readonly ast.ClassElement[],
  isStatic: boolean,
): Inst {
  const body = (b: Builder): void => {
    const self = readHidden(b, "this");
    for (const name of new Set(elements.filter(isPrivateMethod).map(keyName)))
      definePrivate(b, self, name!, b.constant(undefined));
    for (const element of elements) {
      if (element.type === "PropertyDefinition") lowerField(b, self, element);
      if (element.type === "StaticBlock") inScopeOf(b, element, () => lowerStatements(b, element.body));
    }
  };
  return lowerFunction(outer, scope, isStatic ? "<static_initializer>" : "<instance_members_initializer>", {
    body,
    home: isStatic ? "%class" : "%prototype",
  });
}

function lowerConstructor(outer: Builder, node: ast.Class, name: string, elements: readonly ast.ClassElement[]): Inst {
  const written = elements.find((element) => element.type === "MethodDefinition" && element.kind === "constructor") as
    | ast.MethodDefinition
    | undefined;
  const scope = outer.unit.scopes.functions.get(written?.value ?? node)!;
  if (scope.isStatic) initializeHidden(outer, "%class", outer.constant(closureOf(scope)));
  const body = (b: Builder): void => {
    if (node.superClass)
      finishSuperCall(
        b,
        b.callIntrinsic("$constructWithList", parentConstructor(b), readHidden(b, "new.target"), b.incoming("Rest", 0)),
      );
  };
  const fieldCount = elements.filter(
    (element) => element.type === "PropertyDefinition" || isPrivateMethod(element),
  ).length;
  return lowerFunction(outer, scope, name, { span: node, home: "%prototype", fieldCount, body });
}

function defineElements(b: Builder, elements: readonly ast.ClassElement[], constructor: Inst, prototype: Inst): void {
  for (const element of elements) {
    if (isTypeOnly(element)) continue;
    if (element.type === "AccessorProperty") throw b.unsupported(element, "an `accessor` field");
    if ("decorators" in element && element.decorators.length > 0)
      throw b.unsupported(element.decorators[0], "a decorator");
    if (element.type === "PropertyDefinition" && element.computed)
      initializeHidden(b, keyBindingName(elements, element), lowerKey(b, element));
    if (element.type !== "MethodDefinition" || element.kind === "constructor") continue;
    const key = lowerKey(b, element);
    const closure = lowerMethod(b, element, key, { home: element.static ? "%class" : "%prototype" });
    if (element.key.type === "PrivateIdentifier")
      initializeHidden(b, privateMethodName(keyName(element)!, element.kind), closure);
    else defineMethod(b, element.static ? constructor : prototype, key, closure, element.kind, Attr.Hidden);
  }
}

function lowerClassInScope(b: Builder, node: ast.Class, name: string, nameKey?: Inst): Inst {
  const { functions, staticInitializers } = b.unit.scopes;
  const elements = node.body.body.filter((element) => !isTypeOnly(element));
  const isStatic = (element: ast.ClassElement): boolean => element.type === "StaticBlock" || element.static;
  const instanceElements = elements.filter((element) => !isStatic(element));
  for (const binding of b.scope.bindings.values()) {
    if (binding.privateKind && binding.home.in !== "constant")
      initialize(b, binding, b.callIntrinsic("$newSymbol", b.constant(binding.name), b.constant(true)));
  }
  const parent = node.superClass ? lowerExpression(b, node.superClass) : b.constant(HOLE);
  const fields = functions.get(node.body);
  if (fields) initializeHidden(b, "%fields", lowerInitializer(b, fields, instanceElements, false));
  else b.scope.bindings.get("%fields")!.home = { in: "constant", value: undefined };

  const constructor = lowerConstructor(b, node, name, instanceElements);
  b.position = node.start;
  if (nameKey) b.callHook("nameFunction", constructor, nameKey, b.constant(""));
  const prototype = b.emit("DefineClass", [constructor, parent]);
  initializeHidden(b, "%class", constructor);
  initializeHidden(b, "%prototype", prototype);
  defineElements(b, node.body.body, constructor, prototype);
  if (node.id) initialize(b, b.scope.bindings.get(node.id.name)!, constructor);
  const statics = staticInitializers.get(node);
  if (statics) b.emit("Call", [lowerInitializer(b, statics, elements.filter(isStatic), true), constructor]);
  return constructor;
}

/** `nameKey` is the computed key that an anonymous class is named after. */
export function lowerClass(b: Builder, node: ast.Class, name: string, nameKey?: Inst): Inst {
  if ("decorators" in node && node.decorators.length > 0) throw b.unsupported(node.decorators[0], "a decorator");
  return inScopeOf(b, node, () => lowerClassInScope(b, node, name, nameKey));
}
