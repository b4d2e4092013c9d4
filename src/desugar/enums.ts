// Enums: the values of their members, and the objects that hold them.
import type * as ast from "oxc-parser";
import { applyOperator } from "../modules/arithmetic.ts";
import { withoutTypes } from "../modules/walk.ts";
import { Nodes } from "./nodes.ts";
import type { Constant, Scope } from "./scope.ts";

function evaluate(expression: ast.Node, scope: Scope): Constant | undefined {
  const node = withoutTypes(expression);
  switch (node.type) {
    case "Literal":
      return typeof node.value === "number" || typeof node.value === "string" ? node.value : undefined;
    case "TemplateLiteral": {
      const parts = node.expressions.map((part) => evaluate(part, scope));
      if (parts.includes(undefined)) return undefined;
      return node.quasis.map(({ value }, index) => `${value.cooked}${parts[index] ?? ""}`).join("");
    }
    case "UnaryExpression": {
      const operand = evaluate(node.argument, scope);
      if (typeof operand !== "number") return undefined;
      return ({ "+": operand, "-": -operand, "~": ~operand } as Record<string, number>)[node.operator];
    }
    case "BinaryExpression":
      return applyOperator(node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    default:
      return scope.meaningOf(node)?.constant;
  }
}

function memberName({ id }: ast.TSEnumMember): string {
  return id.type === "Identifier" ? id.name : id.type === "Literal" ? id.value : id.quasis[0].value.cooked!;
}

/** Adds the members to the container that owns `body`, each with its value if that is known. */
export function declareEnumMembers(node: ast.TSEnumDeclaration, body: Scope): void {
  const { container } = body.owner!;
  container.isConstEnum = node.const;
  let next: number | undefined = 0;
  for (const member of node.body.members) {
    const constant: Constant | undefined = member.initializer ? evaluate(member.initializer, body) : next;
    container.members.set(memberName(member), { constant });
    body.candidates.add(memberName(member));
    next = typeof constant === "number" ? constant + 1 : undefined;
  }
}

/** The whole object as a literal, if every member is a constant. */
export function enumLiteral(node: ast.TSEnumDeclaration, body: Scope): ast.Expression | undefined {
  const properties: ast.ObjectProperty[] = [];
  for (const member of node.body.members) {
    const at = new Nodes(member);
    const name = memberName(member);
    const { constant } = body.owner!.container.members.get(name)!;
    if (constant === undefined) return undefined;
    properties.push(at.property(name, at.literal(constant)));
    if (typeof constant === "number") properties.push(at.property(String(constant), at.literal(name)));
  }
  return new Nodes(node).object(properties);
}

/** Adds the members one by one. Their initializers must have been rewritten already. */
export function enumStatements(node: ast.TSEnumDeclaration, body: Scope): ast.Statement[] {
  const { container, holder } = body.owner!;
  return node.body.members.map((member, index, members) => {
    const at = new Nodes(member);
    const name = memberName(member);
    const { constant } = container.members.get(name)!;
    const value =
      constant === undefined
        ? (member.initializer ??
          at.binary(at.member(at.name(holder), memberName(members[index - 1])), "+", at.literal(1)))
        : at.literal(constant);
    return at.statement(at.hook("addEnumMember", at.name(holder), at.literal(name), value));
  });
}
