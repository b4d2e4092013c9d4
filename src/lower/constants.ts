// Constant expressions, as enums and the library's declarations need them.
import type * as ast from "oxc-parser";
import type { Constant } from "../ir/types.ts";
import { applyOperator } from "../modules/arithmetic.ts";
import { withoutTypes } from "../modules/walk.ts";
import { FIXED_GLOBALS } from "./bindings.ts";
import type { Binding, Scope } from "./scope.ts";

export interface Folded {
  readonly value: Constant;
}

function bindingOf(scope: Scope, name: string): Binding | undefined {
  const binding = scope.lookUp(name);
  return binding?.target ?? binding;
}

/** `siblings` are the earlier members of the enum that the expression is in. */
export function evaluateConstant(
  typed: ast.Node,
  scope: Scope,
  siblings?: ReadonlyMap<string, Constant>,
): Folded | undefined {
  const node = withoutTypes(typed);
  const evaluate = (operand: ast.Node): Constant => evaluateConstant(operand, scope, siblings)?.value;
  switch (node.type) {
    case "Literal":
      return "regex" in node || "bigint" in node ? undefined : { value: node.value };
    case "Identifier": {
      if (siblings?.has(node.name)) return { value: siblings.get(node.name) };
      const binding = bindingOf(scope, node.name);
      if (!binding) return FIXED_GLOBALS.has(node.name) ? { value: FIXED_GLOBALS.get(node.name) } : undefined;
      return binding.home.in === "constant" ? binding.home : undefined;
    }
    case "MemberExpression": {
      const members =
        node.object.type === "Identifier" && !node.computed ? bindingOf(scope, node.object.name)?.members : undefined;
      const name = (node.property as ast.IdentifierName).name;
      return members?.has(name) ? { value: members.get(name) } : undefined;
    }
    case "UnaryExpression": {
      const operand = evaluate(node.argument);
      if (typeof operand !== "number") return undefined;
      return node.operator === "-" ? { value: -operand } : node.operator === "~" ? { value: ~operand } : undefined;
    }
    case "BinaryExpression": {
      const left = evaluate(node.left);
      const value = left === undefined ? undefined : applyOperator(node.operator, left, evaluate(node.right));
      return value === undefined ? undefined : { value };
    }
    default:
      return undefined;
  }
}

/** Undefined unless every member is constant. */
export function evaluateEnum(node: ast.TSEnumDeclaration, scope: Scope): Map<string, Constant> | undefined {
  const members = new Map<string, Constant>();
  let next = 0;
  for (const { id, initializer } of node.body.members) {
    const folded: Folded | undefined = initializer ? evaluateConstant(initializer, scope, members) : { value: next };
    if (!folded) return undefined;
    members.set(id.type === "Identifier" ? id.name : (id as ast.StringLiteral).value, folded.value);
    next = Number(folded.value) + 1;
  }
  return members;
}
