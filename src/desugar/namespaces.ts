// Namespaces, and how their declarations merge with each other and with enums, classes and functions.
import type * as ast from "oxc-parser";
import { isTypeOnly } from "../modules/records.ts";
import { declareEnumMembers } from "./enums.ts";
import type { File } from "./file.ts";
import { Nodes } from "./nodes.ts";
import { Container, declaredNames, hoistedNames, Scope, statementsOf, withoutExport } from "./scope.ts";

/** A namespace with a plain name and a body. */
export type Namespace = ast.TSModuleDeclaration & { id: ast.BindingIdentifier; body: ast.TSModuleBlock };

/** Whether the statement does anything at run time. */
export function isInstantiated(statement: ast.Node): boolean {
  const node = withoutExport(statement);
  if (isTypeOnly(statement) || isTypeOnly(node) || node.type === "EmptyStatement") return false;
  if (node.type === "TSImportEqualsDeclaration") return node !== statement;
  return node.type !== "TSModuleDeclaration" || (node.body?.body.some(isInstantiated) ?? false);
}

/** Turns `namespace A.B {}` into `namespace A { export namespace B {} }`. */
function nestQualifiedName(node: ast.TSModuleDeclaration): void {
  const at = new Nodes(node);
  while (node.id.type === "TSQualifiedName") {
    const declaration = { ...node, id: node.id.right };
    const inner = at.make<ast.ExportNamedDeclaration>("ExportNamedDeclaration", { declaration, specifiers: [] });
    node.body = at.make<ast.TSModuleBlock>("TSModuleBlock", { body: [inner] });
    node.id = node.id.left as ast.BindingIdentifier | ast.TSQualifiedName;
  }
}

function openBody(node: ast.TSEnumDeclaration | Namespace, isMember: boolean, scope: Scope, file: File): Scope {
  const { name } = node.id;
  const siblings = isMember ? scope.owner!.container.members : undefined;
  const container = scope.containers.get(name) ?? siblings?.get(name)?.container ?? new Container();
  scope.containers.set(name, container);
  scope.candidates.add(name);
  siblings?.set(name, { container });
  const body = new Scope(node.body, scope, { container, holder: file.temporary() });
  file.bodies.set(node, body);
  return body;
}

/** Finds a scope's enums and namespaces, and their members, before any use of them is rewritten. */
export function declareContainers(scope: Scope, file: File): void {
  for (const statement of statementsOf(scope.node)) {
    const node = withoutExport(statement);
    const isMember = scope.owner !== undefined && node !== statement;
    if (node.type === "TSEnumDeclaration") {
      if (!node.declare || node.const) declareEnumMembers(node, openBody(node, isMember, scope, file));
    } else if (node.type === "TSModuleDeclaration") {
      if (!isInstantiated(statement)) continue;
      nestQualifiedName(node as ast.TSModuleDeclaration);
      declareContainers(openBody(node as Namespace, isMember, scope, file), file);
    } else if (isMember && node.type !== "TSInterfaceDeclaration" && node.type !== "TSTypeAliasDeclaration") {
      const { members } = scope.owner.container;
      for (const name of declaredNames(node)) {
        if (!members.has(name)) members.set(name, {});
        scope.candidates.add(name);
      }
    }
  }
}

/** Whether an earlier declaration, a class or a function has made the object already. */
export function hasObject(name: string, scope: Scope): boolean {
  const makesObject = (node: ast.Node): boolean =>
    (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") &&
    !node.declare &&
    node.id?.name === name;
  return scope.emitted.has(name) || statementsOf(scope.node).map(withoutExport).some(makesObject);
}

/** Declares the variable of an enum or a namespace, unless it has one. */
export function declareObject(
  node: ast.TSEnumDeclaration | Namespace,
  isExported: boolean,
  scope: Scope,
  object: ast.Expression,
): ast.Node[] {
  const at = new Nodes(node);
  const { name } = node.id;
  if (hasObject(name, scope)) return [];
  scope.emitted.add(name);
  if (scope.node.type === "Program") return [at.declare("var", name, object), ...(isExported ? [at.export(name)] : [])];
  const value = isExported ? at.assign(at.member(at.name(scope.owner!.holder), name), object, "||=") : object;
  return [at.declare("let", name, value)];
}

/** Runs the statements of a body, with its object in its holder. */
export function fillObject(node: ast.TSEnumDeclaration | Namespace, statements: ast.Node[], file: File): ast.Node {
  const at = new Nodes(node);
  const holder = file.bodies.get(node)!.owner!.holder;
  const body = at.block(statements);
  // A block keeps the body's functions as cheap as top-level ones, but `var` and sloppy functions would leak from it.
  const isContained = node.type === "TSEnumDeclaration" || (file.isStrict && hoistedNames(body).length === 0);
  // The object is read outside the body, which may declare its name again.
  return at.block([
    at.declare("const", holder, at.name(node.id.name)),
    isContained ? body : at.statement(at.enclosed(statements)),
  ]);
}

/** A namespace's `export const`, whose names have been rewritten to members, as assignments. */
export function memberAssignments(node: ast.VariableDeclaration): ast.Node[] {
  return node.declarations.flatMap((declarator) => {
    const at = new Nodes(declarator);
    const target = declarator.id as ast.Node;
    const name = target.type === "MemberExpression" ? (target.property as ast.IdentifierName).name : undefined;
    return declarator.init ? [at.statement(at.assign(target, at.named(name, declarator.init)))] : [];
  });
}
