// Replaces reads of enum members by their values, and the bare names of members by accesses to their objects.
import type * as ast from "oxc-parser";
import { withoutTypes } from "../modules/walk.ts";
import { Nodes } from "./nodes.ts";
import type { Scope } from "./scope.ts";

/** Whether the parent assigns to its child or deletes it. */
export function isWrittenBy(parent: ast.Node, child: ast.Node, isParentWritten: boolean): boolean {
  switch (parent.type) {
    case "AssignmentExpression":
    case "AssignmentPattern":
    case "ForInStatement":
    case "ForOfStatement":
      return child === parent.left;
    case "UnaryExpression":
      return parent.operator === "delete";
    case "UpdateExpression":
    case "ArrayPattern":
    case "ObjectPattern":
    case "RestElement":
      return true;
    case "Property":
      return isParentWritten && child === parent.value;
    default:
      return isParentWritten && (parent.type === "ChainExpression" || withoutTypes(parent) !== parent);
  }
}

export function rewriteReference(node: ast.Node, scope: Scope, isWritten: boolean): ast.Node | undefined {
  if (node.type !== "Identifier" && node.type !== "MemberExpression") return undefined;
  const meaning = scope.meaningOf(node);
  if (!meaning) return undefined;
  const at = new Nodes(node);
  if (meaning.constant !== undefined && !isWritten) return at.literal(meaning.constant);
  return node.type === "Identifier" && meaning.holder ? at.member(at.name(meaning.holder), node.name) : undefined;
}
