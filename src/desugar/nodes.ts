// Makes and rearranges AST nodes.
import { type Node, visitorKeys } from "oxc-parser";
import type * as ast from "oxc-parser";
import { forEachChild, isAnonymousDefinition } from "../modules/walk.ts";

type Expression = ast.Expression;

/** What gives a class element or a property its name. */
export type Keyed = { key: ast.PropertyKey; computed: boolean };

/** Makes nodes that all stand at one place in the source. A name that starts with % cannot clash with a program's. */
export class Nodes {
  constructor(private readonly span: ast.Span) {}

  make<T extends Node>(type: Node["type"], fields: object = {}): T {
    return { type, start: this.span.start, end: this.span.end, ...fields } as unknown as T;
  }

  name(name: string): ast.IdentifierReference {
    return this.make("Identifier", { name });
  }

  privateName(name: string): ast.PrivateIdentifier {
    return this.make("PrivateIdentifier", { name });
  }

  this(): ast.ThisExpression {
    return this.make("ThisExpression");
  }

  literal(value: string | number | boolean | null | undefined): Expression {
    if (value === undefined) return this.unary("void", this.literal(0));
    if (typeof value === "number" && (value < 0 || Object.is(value, -0))) return this.unary("-", this.literal(-value));
    return this.make<ast.StringLiteral>("Literal", { value, raw: null });
  }

  unary(operator: ast.UnaryOperator, argument: Expression): Expression {
    return this.make<ast.UnaryExpression>("UnaryExpression", { operator, argument, prefix: true });
  }

  binary(left: Expression | ast.PrivateIdentifier, operator: ast.BinaryOperator, right: Expression): Expression {
    return this.make<ast.BinaryExpression>("BinaryExpression", { left, operator, right });
  }

  member(object: Expression, name: string | Keyed): ast.MemberExpression {
    const { key, computed } = typeof name === "string" ? { key: this.name(name), computed: false } : name;
    return this.make<ast.MemberExpression>("MemberExpression", {
      object,
      property: { ...key },
      computed: computed || key.type === "Literal",
      optional: false,
    });
  }

  call(callee: Expression, args: readonly ast.Argument[]): Expression {
    return this.make<ast.CallExpression>("CallExpression", { callee, arguments: args, optional: false });
  }

  /** Calls an export of stdlib/hooks/typescript.ts. */
  hook(name: string, ...args: Expression[]): Expression {
    return this.call(this.name(`%${name}`), args);
  }

  assign(left: Node, right: Expression, operator: ast.AssignmentOperator = "="): Expression {
    return this.make<ast.AssignmentExpression>("AssignmentExpression", { operator, left, right });
  }

  sequence(expressions: readonly Expression[]): Expression {
    return expressions.length === 1
      ? expressions[0]
      : this.make<ast.SequenceExpression>("SequenceExpression", { expressions });
  }

  array(elements: readonly ast.ArrayExpressionElement[]): Expression {
    return this.make<ast.ArrayExpression>("ArrayExpression", { elements });
  }

  object(properties: readonly ast.ObjectPropertyKind[]): Expression {
    return this.make<ast.ObjectExpression>("ObjectExpression", { properties });
  }

  property(name: string, value: Expression): ast.ObjectProperty {
    const key = this.literal(name);
    return this.make("Property", { kind: "init", key, value, method: false, shorthand: false, computed: false });
  }

  /** Keeps the name that an anonymous function or class would have had as the value of `name`. */
  named(name: string | undefined, value: Expression): Expression {
    if (name === undefined || !isAnonymousDefinition(value)) return value;
    return this.member(this.object([this.property(name, value)]), name);
  }

  arrow(parameters: readonly string[], body: Expression | ast.BlockStatement): Expression {
    return this.make<ast.ArrowFunctionExpression>("ArrowFunctionExpression", {
      id: null,
      params: parameters.map((name) => this.name(name)),
      body,
      expression: body.type !== "BlockStatement",
      async: false,
      generator: false,
    });
  }

  /** Runs the statements in a function of their own. */
  enclosed(body: readonly Node[]): Expression {
    return this.call(this.arrow([], this.block(body)), []);
  }

  statement(expression: Expression): ast.ExpressionStatement {
    return this.make("ExpressionStatement", { expression });
  }

  return(argument: Expression): ast.ReturnStatement {
    return this.make("ReturnStatement", { argument });
  }

  block(body: readonly Node[]): ast.BlockStatement {
    return this.make("BlockStatement", { body });
  }

  /** The binding's dead zone ends where the span starts, so nodes within the span can read it unchecked. */
  declare(kind: "var" | "let" | "const", name: string, init: Expression | null = null): ast.VariableDeclaration {
    const declarator = this.make<ast.VariableDeclarator>("VariableDeclarator", { id: this.name(name), init });
    return this.make("VariableDeclaration", { kind, declarations: [{ ...declarator, end: this.span.start }] });
  }

  /** `imported` is undefined for the namespace. */
  import(from: string, bindings: readonly [imported: string | undefined, local: string][]): ast.ImportDeclaration {
    const specifiers = bindings.map(([imported, local]) =>
      imported === undefined
        ? this.make<ast.ImportNamespaceSpecifier>("ImportNamespaceSpecifier", { local: this.name(local) })
        : this.make<ast.ImportSpecifier>("ImportSpecifier", { imported: this.name(imported), local: this.name(local) }),
    );
    return this.make("ImportDeclaration", { specifiers, source: this.literal(from), phase: null, attributes: [] });
  }

  export(local: string, exported = local): ast.ExportNamedDeclaration {
    const specifiers = [
      this.make<ast.ExportSpecifier>("ExportSpecifier", { local: this.name(local), exported: this.name(exported) }),
    ];
    return this.make("ExportNamedDeclaration", { declaration: null, specifiers, source: null, attributes: [] });
  }

  field({ key, computed }: Keyed, isStatic: boolean, value: Expression | null): ast.PropertyDefinition {
    return this.make("PropertyDefinition", { key: { ...key }, computed, static: isStatic, value, decorators: [] });
  }

  /** A setter's parameter is `%value`. */
  method(
    { key, computed }: Keyed,
    isStatic: boolean,
    kind: ast.MethodDefinitionKind,
    body: Node[],
  ): ast.MethodDefinition {
    const value = this.make<ast.Function>("FunctionExpression", {
      id: null,
      params: kind === "set" ? [this.name("%value")] : [],
      body: this.block(body),
      async: false,
      generator: false,
    });
    return this.make("MethodDefinition", { key: { ...key }, computed, static: isStatic, kind, value, decorators: [] });
  }

  staticBlock(expressions: readonly Expression[]): ast.StaticBlock {
    return this.make("StaticBlock", { body: expressions.map((expression) => this.statement(expression)) });
  }
}

/** Undefined for a computed key. */
export function nameOfKey({ key, computed }: Keyed): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

/** Replaces each child that `forEachChild` would visit. In a list, any number of nodes may take its place. */
export function mapChildren(node: Node, replace: (child: Node) => Node | Node[]): void {
  let replacements: Map<Node, Node | Node[]> | undefined;
  forEachChild(node, (child) => {
    const replacement = replace(child);
    if (replacement !== child) (replacements ??= new Map()).set(child, replacement);
  });
  if (!replacements) return;
  const fields = node as unknown as Record<string, Node | Node[]>;
  for (const field of visitorKeys[node.type]) {
    const value = fields[field];
    if (Array.isArray(value)) fields[field] = value.flatMap((child) => replacements!.get(child) ?? child);
    else {
      const replacement = replacements.get(value) ?? value;
      fields[field] = Array.isArray(replacement) ? new Nodes(value).block(replacement) : replacement;
    }
  }
  if (node.type === "Property") node.shorthand = false;
}

/** Replaces the nodes that see the same `this` as `node` does, wherever `replace` gives another. */
export function mapSharingThis(node: Node, replace: (node: Node) => Node | undefined): Node {
  if (node.type === "FunctionExpression" || node.type === "FunctionDeclaration" || node.type === "StaticBlock")
    return node;
  const ownValue = node.type === "PropertyDefinition" ? node.value : undefined;
  mapChildren(node, (child) => (child === ownValue ? child : mapSharingThis(child, replace)));
  return replace(node) ?? node;
}

export function contains(node: Node, test: (node: Node) => boolean): boolean {
  let found = test(node);
  forEachChild(node, (child) => (found ||= contains(child, test)));
  return found;
}
