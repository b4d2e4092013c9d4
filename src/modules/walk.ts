import { type Node, visitorKeys } from "oxc-parser";
import { isTypeOnly } from "./records.ts";

const TYPE_FIELDS = new Set([
  "typeAnnotation",
  "typeParameters",
  "typeArguments",
  "returnType",
  "implements",
  "superTypeArguments",
]);

/** Visits the children that exist at run time: no types, and no names that are not references. */
export function forEachChild(node: Node, visit: (child: Node) => void): void {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  for (const field of visitorKeys[node.type]) {
    const isName = field === "label" || ((field === "key" || field === "property") && !fields.computed);
    const value = fields[field];
    if (!value || TYPE_FIELDS.has(field) || (isName && (value as Node).type !== "PrivateIdentifier")) continue;
    for (const child of Array.isArray(value) ? value : [value]) {
      if (child && !isTypeOnly(child)) visit(child);
    }
  }
}

/** Looks through `as`, `satisfies`, `!` and type arguments. */
export function withoutTypes<T extends Node>(node: T): T {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
      return withoutTypes(node.expression as T);
    default:
      return node;
  }
}

/** Visits every node that exists at run time, in no set order. It does not recurse, so depth is no limit. */
export function forEachNode(root: Node, visit: (node: Node) => void): void {
  const pending = [root];
  const add = (child: Node): void => void pending.push(child);
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    forEachChild(node, add);
  }
}
