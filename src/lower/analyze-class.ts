// The scope of a class, and the hidden bindings and functions that its members need.
import type * as ast from "oxc-parser";
import { isTypeOnly } from "../modules/records.ts";
import { forEachChild } from "../modules/walk.ts";
import type { Analyzer } from "./analyze.ts";
import type { FunctionScope } from "./scope.ts";

/** The hidden binding that holds the computed key of the class's field. */
export function keyBindingName(elements: readonly ast.Node[], field: ast.Node): string {
  return `%key${elements.indexOf(field)}`;
}

/** The hidden binding that holds a private method, getter or setter. */
export function privateMethodName(name: string, kind: string): string {
  return `%${kind}${name}`;
}

export function referToConstructorBindings(analyzer: Analyzer): void {
  for (const name of ["this", "new.target", "%fields", "%class"]) analyzer.refer(name);
}

/** A method finds its home object in its own class or literal, and not in one that stands between it and `super`. */
export function visitSuper(analyzer: Analyzer): void {
  for (const name of ["this", "new.target", "%home"]) analyzer.refer(name);
  analyzer.within(analyzer.scope.lookUp("this")!.scope, () => {
    for (const name of ["%prototype", "%fields", "%class"]) analyzer.refer(name);
  });
}

function declarePrivateName(
  analyzer: Analyzer,
  element: ast.MethodDefinition | ast.PropertyDefinition,
  name: string,
): void {
  const binding = analyzer.scope.declare(`#${name}`, "hidden");
  const isMethod = element.type === "MethodDefinition";
  binding.privateKind = !isMethod ? "field" : element.kind === "method" ? "method" : "accessor";
  // A private name is used wherever the member is, and its methods with it.
  binding.captured = binding.used = true;
  if (!isMethod) return;
  const method = analyzer.scope.declare(privateMethodName(`#${name}`, element.kind), "hidden");
  method.captured = method.used = true;
}

export function visitClass(analyzer: Analyzer, node: ast.Class): void {
  const name = node.id?.name ?? "class";
  const elements = node.body.body.filter((element) => !isTypeOnly(element));
  const scope = analyzer.scope;
  scope.strict = true;
  if (node.id) scope.declare(node.id.name, "const").readyAt = node.end;
  scope.declare("%class", "hidden");
  scope.declare("%fields", "hidden");
  scope.declare("%prototype", "hidden");
  if (node.superClass) analyzer.visit(node.superClass);

  const constructorKind = node.superClass ? "derived-constructor" : "base-constructor";
  const initializer = (isStatic: boolean): FunctionScope => {
    const [table, key] = isStatic ? [analyzer.scopes.staticInitializers, node] : [analyzer.scopes.functions, node.body];
    if (!table.has(key)) {
      const created = analyzer.newFunction("method", node, `${name}${isStatic ? "Static" : "Fields"}`);
      created.declare("%home", "hidden");
      analyzer.within(created, () => analyzer.refer("this"));
      table.set(key, created);
    }
    return table.get(key)!;
  };
  for (const element of elements) {
    if (element.type === "StaticBlock") {
      analyzer.within(initializer(true), () => visitStaticBlock(analyzer, element));
    } else if (element.type === "MethodDefinition" || element.type === "PropertyDefinition") {
      if (element.key.type === "PrivateIdentifier") declarePrivateName(analyzer, element, element.key.name);
      if (element.computed) analyzer.visit(element.key);
      if (element.type !== "MethodDefinition") {
        if (element.computed) scope.declare(keyBindingName(node.body.body, element), "hidden");
        analyzer.within(initializer(element.static), () => {
          if (element.computed) analyzer.refer(keyBindingName(node.body.body, element));
          if (element.value) analyzer.visit(element.value);
        });
      } else if (element.kind === "constructor") {
        analyzer.visitFunction(element.value, constructorKind, name).declare("%home", "hidden");
      } else {
        if (element.key.type === "PrivateIdentifier") initializer(element.static);
        analyzer
          .visitFunction(element.value, "method", `${name}${"name" in element.key ? element.key.name : ""}`)
          .declare("%home", "hidden");
      }
    }
  }
  if (elements.some((element) => element.type === "MethodDefinition" && element.kind === "constructor")) return;
  analyzer.scopes.functions.set(node, analyzer.newFunction(constructorKind, node, name));
  analyzer.within(analyzer.scopes.functions.get(node)!, () => referToConstructorBindings(analyzer));
}

function visitStaticBlock(analyzer: Analyzer, node: ast.StaticBlock): void {
  const { func } = analyzer.scope;
  analyzer.inBlock(node, () => {
    func.body = analyzer.scope;
    forEachChild(node, analyzer.visit);
    func.body = func;
  });
}
