// What a module imports and exports, read off its top-level statements.
import type * as ast from "oxc-parser";
import type { Span } from "../diagnostics/diagnostic.ts";

/** The binding that holds an anonymous default export. */
export const DEFAULT_BINDING = "%default";

export interface Request {
  readonly specifier: string;
  readonly span: Span;
  /** The local names that it binds; undefined if it is there for its effects or for a re-export. */
  readonly locals: readonly string[] | undefined;
}

/** An export of another module, or with no `name` that module's namespace. */
export interface Import {
  readonly specifier: string;
  readonly name: string | undefined;
  readonly span: Span;
}

export interface ModuleRecords {
  readonly requests: Request[];
  /** By local name. */
  readonly imports: Map<string, Import>;
  /** By exported name: a local name, or what is re-exported. */
  readonly exports: Map<string, string | Import>;
  readonly starExports: string[];
}

function nameOf(name: ast.ModuleExportName): string {
  return name.type === "Literal" ? name.value : name.name;
}

export function boundIdentifiers(pattern: ast.Node | null): ast.BindingIdentifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundIdentifiers);
    case "ObjectPattern":
      return pattern.properties.flatMap(boundIdentifiers);
    case "Property":
      return boundIdentifiers(pattern.value);
    case "AssignmentPattern":
      return boundIdentifiers(pattern.left);
    case "RestElement":
      return boundIdentifiers(pattern.argument);
    case "TSParameterProperty":
      return boundIdentifiers(pattern.parameter);
    case "VariableDeclaration":
      return pattern.declarations.flatMap((declarator) => boundIdentifiers(declarator.id));
    default:
      return [];
  }
}

/** TypeScript syntax that has no effect at run time. */
export function isTypeOnly(node: ast.Node): boolean {
  switch (node.type) {
    // The commonest nodes are spared the search for properties below.
    case "Identifier":
    case "MemberExpression":
    case "CallExpression":
    case "Literal":
    case "BinaryExpression":
      return false;
    case "TSTypeAliasDeclaration":
    case "TSInterfaceDeclaration":
    case "TSDeclareFunction":
    case "TSIndexSignature":
    case "TSAbstractMethodDefinition":
    case "TSAbstractPropertyDefinition":
    case "TSAbstractAccessorProperty":
    case "TSNamespaceExportDeclaration":
      return true;
    case "MethodDefinition":
      return node.value.body === null;
    case "ExportDefaultDeclaration":
      return isTypeOnly(node.declaration);
    default: {
      const { declare, importKind, exportKind } = node as {
        declare?: boolean;
        importKind?: string;
        exportKind?: string;
      };
      return declare === true || importKind === "type" || exportKind === "type";
    }
  }
}

export function defaultBindingOf({ declaration }: ast.ExportDefaultDeclaration): string {
  const declares = declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration";
  return (declares && declaration.id?.name) || DEFAULT_BINDING;
}

function readImport(records: ModuleRecords, statement: ast.ImportDeclaration): void {
  const specifier = statement.source.value;
  const specifiers = statement.specifiers.filter((item) => !isTypeOnly(item));
  for (const item of specifiers) {
    const name =
      item.type === "ImportSpecifier"
        ? nameOf(item.imported)
        : item.type === "ImportDefaultSpecifier"
          ? "default"
          : undefined;
    records.imports.set(item.local.name, { specifier, name, span: item });
  }
  const locals = statement.specifiers.length > 0 ? specifiers.map((item) => item.local.name) : undefined;
  records.requests.push({ specifier, span: statement.source, locals });
}

function readNamedExport(
  records: ModuleRecords,
  { declaration, source, specifiers }: ast.ExportNamedDeclaration,
): void {
  if (declaration && !isTypeOnly(declaration)) {
    const identifiers = boundIdentifiers(declaration.type === "VariableDeclaration" ? declaration : declaration.id);
    for (const { name } of identifiers) records.exports.set(name, name);
  }
  for (const item of specifiers.filter((candidate) => !isTypeOnly(candidate))) {
    const local = nameOf(item.local);
    records.exports.set(nameOf(item.exported), source ? { specifier: source.value, name: local, span: item } : local);
  }
  if (source) records.requests.push({ specifier: source.value, span: source, locals: undefined });
}

export function readRecords(program: ast.Program): ModuleRecords {
  const records: ModuleRecords = { requests: [], imports: new Map(), exports: new Map(), starExports: [] };
  for (const statement of program.body) {
    if (isTypeOnly(statement)) continue;
    if (statement.type === "ImportDeclaration") readImport(records, statement);
    if (statement.type === "ExportNamedDeclaration") readNamedExport(records, statement);
    if (statement.type === "ExportDefaultDeclaration") records.exports.set("default", defaultBindingOf(statement));
    if (statement.type === "ExportAllDeclaration") {
      const specifier = statement.source.value;
      records.requests.push({ specifier, span: statement.source, locals: undefined });
      if (statement.exported)
        records.exports.set(nameOf(statement.exported), { specifier, name: undefined, span: statement });
      else records.starExports.push(specifier);
    }
  }
  return records;
}
