// Just enough scope analysis to tell whether a name means an enum, a namespace or a member of one.
import type * as ast from "oxc-parser";
import { boundIdentifiers, isTypeOnly } from "../modules/records.ts";
import { forEachChild, withoutTypes } from "../modules/walk.ts";
import { nameOfKey } from "./nodes.ts";

export type Constant = number | string;

/** What a name or a chain of member names is known to be. */
export interface Meaning {
  readonly container?: Container;
  readonly constant?: Constant;
  /** For a member that is named without its container: the temporary that holds the container. */
  readonly holder?: string;
}

/** An enum or a namespace, with all of its declarations merged. */
export class Container {
  readonly members = new Map<string, Meaning>();
  isConstEnum = false;
}

export function withoutExport(statement: ast.Node): ast.Node {
  const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return (isExport && statement.declaration) || statement;
}

export function declaredNames(declaration: ast.Node): string[] {
  if (declaration.type === "ImportDeclaration") return declaration.specifiers.map(({ local }) => local.name);
  const pattern = "id" in declaration ? declaration.id : declaration;
  return boundIdentifiers(pattern ?? null).map(({ name }) => name);
}

export function statementsOf(node: ast.Node): readonly ast.Node[] {
  switch (node.type) {
    case "Program":
    case "BlockStatement":
    case "StaticBlock":
    case "TSModuleBlock":
      return node.body;
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    default:
      return [];
  }
}

/** The names that `var` declares within the node, outside any function or namespace. */
export function hoistedNames(node: ast.Node, names: string[] = []): string[] {
  forEachChild(node, (child) => {
    if (child.type === "VariableDeclaration" && child.kind === "var") names.push(...declaredNames(child));
    else if (/Statement$|^(?:SwitchCase|CatchClause)$/.test(child.type)) hoistedNames(child, names);
  });
  return names;
}

/** The names that the node declares for its own extent. */
export function localNames(node: ast.Node): string[] {
  switch (node.type) {
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression": {
      const own = node.type === "FunctionExpression" ? declaredNames(node) : [];
      return [...own, ...node.params.flatMap(declaredNames)];
    }
    case "ClassExpression":
      return declaredNames(node);
    case "CatchClause":
      return node.param ? declaredNames(node.param) : [];
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement": {
      const head = node.type === "ForStatement" ? node.init : node.left;
      return head?.type === "VariableDeclaration" ? declaredNames(head) : [];
    }
    default: {
      // What a namespace exports as a variable lives only in its object.
      const isMember = (statement: ast.Node): boolean =>
        node.type === "TSModuleBlock" &&
        statement.type === "ExportNamedDeclaration" &&
        /^(?:Variable|TSImportEquals)Declaration$/.test(withoutExport(statement).type);
      const values = statementsOf(node).filter((statement) => !isMember(statement));
      const declarations = values.map(withoutExport).filter((declaration) => !isTypeOnly(declaration));
      return [...declarations.flatMap(declaredNames), ...hoistedNames(node)];
    }
  }
}

export const SCOPE_TYPES: ReadonlySet<string> = new Set([
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "ClassExpression",
  "CatchClause",
  "ForStatement",
  "ForInStatement",
  "ForOfStatement",
  "BlockStatement",
  "StaticBlock",
  "SwitchStatement",
]);

export class Scope {
  /** The enums and namespaces that are declared here. */
  readonly containers = new Map<string, Container>();
  /** Those of them that have been given a variable. */
  readonly emitted = new Set<string>();
  /** The names in this file that may have a meaning. No other name needs a search. */
  readonly candidates: Set<string>;
  private locals: Set<string> | undefined;

  constructor(
    readonly node: ast.Node,
    readonly parent?: Scope,
    /** For the body of an enum or a namespace. */
    readonly owner?: { readonly container: Container; readonly holder: string },
  ) {
    this.candidates = parent?.candidates ?? new Set();
  }

  /** Undefined for a name that nothing declares. */
  lookUp(name: string): Meaning | undefined {
    if (this.containers.has(name)) return { container: this.containers.get(name) };
    if ((this.locals ??= new Set(localNames(this.node))).has(name)) return {};
    const member = this.owner?.container.members.get(name);
    return member ? { ...member, holder: this.owner!.holder } : this.parent?.lookUp(name);
  }

  meaningOf(expression: ast.Node): Meaning | undefined {
    const node = withoutTypes(expression);
    if (node.type === "Identifier") return this.candidates.has(node.name) ? this.lookUp(node.name) : undefined;
    if (node.type !== "MemberExpression" || this.candidates.size === 0) return undefined;
    const name = nameOfKey({ key: node.property, computed: node.computed });
    return name !== undefined && this.candidates.has(name)
      ? this.meaningOf(node.object)?.container?.members.get(name)
      : undefined;
  }
}
