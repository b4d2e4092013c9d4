// Walks over syntax, and the questions about it that several stages ask.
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

const VALUE_FIELDS = new Map(
  Object.entries(visitorKeys).map(([type, fields]) => [
    type,
    fields.filter((field) => field !== "label" && !TYPE_FIELDS.has(field)),
  ]),
);

/** Visits the children that exist at run time: no types, and no names that are not references. */
export function forEachChild(node: Node, visit: (child: Node) => void): void {
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  for (const field of VALUE_FIELDS.get(node.type)!) {
    const value = fields[field];
    if (Array.isArray(value)) {
      for (const child of value) if (child && !isTypeOnly(child)) visit(child);
    } else if (value) {
      const isName =
        (field === "key" || field === "property") && !fields.computed && value.type !== "PrivateIdentifier";
      if (!isName && !isTypeOnly(value)) visit(value);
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

export function hasUseStrict(statements: readonly Node[]): boolean {
  return statements.some((statement) => "directive" in statement && statement.directive === "use strict");
}

/** A function or class that takes its name from where it stands. */
export function isAnonymousDefinition(value: Node): boolean {
  const node = withoutTypes(value);
  const isDefinition = node.type === "FunctionExpression" || node.type === "ClassExpression";
  return node.type === "ArrowFunctionExpression" || (isDefinition && !node.id);
}

/** Visits every node that exists at run time, each before its children. It does not recurse, so depth is no limit. */
export function forEachNode(root: Node, visit: (node: Node) => "skip" | void): void {
  const pending = [root];
  const add = (child: Node): void => void pending.push(child);
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) !== "skip") forEachChild(node, add);
  }
}

export function awaitsOutsideFunctions(program: Node): boolean {
  let found = false;
  forEachNode(program, (node) => {
    found ||= node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    found ||= node.type === "VariableDeclaration" && node.kind === "await using";
    return "params" in node ? "skip" : undefined;
  });
  return found;
}

/** The links of `a + b + c + …`, innermost first. Generated code has chains that are too long to recurse over. */
export function leftChain<T extends Node & { left: Node }>(last: T, isLink: (left: Node) => boolean): T[] {
  const chain = [last];
  for (let { left } = last; isLink(left); left = (left as T).left) chain.push(left as T);
  return chain.toReversed();
}

/** The value of a string that is written out, perhaps in pieces. */
export function constantText(typed: Node): string | undefined {
  const node = withoutTypes(typed);
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node.type === "TemplateLiteral") return node.expressions.length === 0 ? node.quasis[0].value.cooked! : undefined;
  if (node.type !== "BinaryExpression" || node.operator !== "+") return undefined;
  const chain = leftChain(node, (left) => left.type === "BinaryExpression" && left.operator === "+");
  const pieces = [chain[0].left, ...chain.map(({ right }) => right)].map(constantText);
  return pieces.includes(undefined) ? undefined : pieces.join("");
}
