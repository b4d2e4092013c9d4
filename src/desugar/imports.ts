// TypeScript's own forms of import and export, and which of the standard ones survive.
import type * as ast from "oxc-parser";
import { isTypeOnly } from "../modules/records.ts";
import type { File } from "./file.ts";
import { isInstantiated } from "./namespaces.ts";
import { contains, Nodes } from "./nodes.ts";
import { declaredNames, hoistedNames, withoutExport } from "./scope.ts";

export function pathExpression(name: ast.TSTypeName): ast.Expression {
  return name.type === "TSQualifiedName" ? new Nodes(name).member(pathExpression(name.left), name.right.name) : name;
}

function aliasStatements(node: ast.TSImportEqualsDeclaration, file: File): ast.Node[] {
  const at = new Nodes(node);
  const { id, moduleReference } = node;
  if (moduleReference.type !== "TSExternalModuleReference")
    return [at.declare("const", id.name, pathExpression(moduleReference))];
  const { expression } = moduleReference;
  if (!file.isModule) return [at.declare("const", id.name, at.call(at.name("require"), [expression]))];
  const namespace = file.temporary();
  return [
    new Nodes(expression).import(expression.value, [[undefined, namespace]]),
    at.declare("const", id.name, at.hook("requiredValue", at.name(namespace))),
  ];
}

function rootName(name: ast.Node): string | undefined {
  return name.type === "TSQualifiedName" ? rootName(name.left) : name.type === "Identifier" ? name.name : undefined;
}

/** Rewrites `import x = …` among the statements. One that is not used may name a type, so it is dropped. */
export function rewriteAliases(
  statements: readonly ast.Node[],
  typeNames: ReadonlySet<string>,
  file: File,
): ast.Node[] {
  const result = [...statements];
  // From the last, since an alias may be used only by a later one.
  for (let index = result.length - 1; index >= 0; index--) {
    const statement = result[index];
    const node = withoutExport(statement);
    if (node.type !== "TSImportEqualsDeclaration" || isTypeOnly(node)) continue;
    const { name } = node.id;
    const isUse = (other: ast.Node): boolean => other.type === "Identifier" && other.name === name && other !== node.id;
    const isKept =
      node !== statement || file.options?.verbatimModuleSyntax || result.some((other) => contains(other, isUse));
    const replacement =
      isKept && !typeNames.has(rootName(node.moduleReference) ?? "") ? aliasStatements(node, file) : [];
    if (node !== statement && replacement.length > 0) {
      replacement.push({ ...statement, declaration: replacement.pop() } as ast.ExportNamedDeclaration);
    }
    result.splice(index, 1, ...replacement);
  }
  return result;
}

/** The top-level names that have no value. */
export function typeOnlyNames(program: ast.Program): Set<string> {
  const types = new Set<string>();
  const values = hoistedNames(program);
  for (const statement of program.body) {
    if (statement.type === "ImportDeclaration") {
      for (const item of statement.specifiers)
        if (isTypeOnly(statement) || isTypeOnly(item)) types.add(item.local.name);
    } else {
      const node = withoutExport(statement);
      // `export default name` declares nothing.
      if (node.type === "Identifier") continue;
      const names = "id" in node && node.id?.type === "TSQualifiedName" ? [rootName(node.id)!] : declaredNames(node);
      const isAlias = node.type === "TSImportEqualsDeclaration" && !isTypeOnly(node);
      if (isAlias || isInstantiated(statement)) values.push(...names);
      else for (const name of names) types.add(name);
    }
  }
  for (const name of values) types.delete(name);
  return types;
}

/**
 * Whether a module is loaded even if nothing that is imported from it is used. Node always loads it, but
 * without a tsconfig.json only a specifier that spells its extension shows that Node is what runs the file.
 */
function isAlwaysLoaded({ source }: ast.ImportDeclaration, { options }: File): boolean {
  if (!options) return /^\..*(?<!\.d)\.[cm]?ts$/.test(source.value);
  const keepsUnused = /^(?:preserve|error)$/i.test(options.importsNotUsedAsValues ?? "");
  return options.verbatimModuleSyntax || options.preserveValueImports || keepsUnused;
}

function exportAssignment(node: ast.TSExportAssignment, file: File): ast.Node[] {
  const at = new Nodes(node);
  if (!file.isModule) return [at.statement(at.assign(at.member(at.name("module"), "exports"), node.expression))];
  const name = file.temporary();
  const value = at.named("", node.expression);
  return [at.declare("const", name, value), at.export(name, "default"), at.export(name, "module.exports")];
}

export function rewriteModuleItem(statement: ast.Node, typeNames: ReadonlySet<string>, file: File): ast.Node[] {
  const isType = (node: ast.Node): boolean => node.type === "Identifier" && typeNames.has(node.name);
  if (isTypeOnly(statement)) return [statement];
  switch (statement.type) {
    case "ImportDeclaration":
      return isAlwaysLoaded(statement, file) ? [statement, { ...statement, specifiers: [] }] : [statement];
    case "ExportNamedDeclaration":
      if (!statement.source) statement.specifiers = statement.specifiers.filter(({ local }) => !isType(local));
      return [statement];
    case "ExportDefaultDeclaration":
      return isType(statement.declaration) ? [] : [statement];
    case "TSExportAssignment":
      return isType(statement.expression) ? [] : exportAssignment(statement, file);
    default:
      return [statement];
  }
}
