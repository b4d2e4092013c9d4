// Rewrites the TypeScript and JSX syntax that has an effect at run time into plain JavaScript nodes.
// Annotations stay, because they feed predictions.
import type * as ast from "oxc-parser";
import type { TsconfigCompilerOptions } from "oxc-resolver";
import type { Source } from "../diagnostics/diagnostic.ts";
import { isTypeScript } from "../modules/parse.ts";
import { isTypeOnly } from "../modules/records.ts";
import { rewriteClassDeclaration, rewriteClassExpression } from "./classes.ts";
import type { Declarations } from "./declarations.ts";
import { enumLiteral, enumStatements } from "./enums.ts";
import { File } from "./file.ts";
import { rewriteAliases, rewriteModuleItem, typeOnlyNames } from "./imports.ts";
import { Jsx } from "./jsx.ts";
import {
  declareContainers,
  declareObject,
  fillObject,
  hasObject,
  memberAssignments,
  type Namespace,
} from "./namespaces.ts";
import { mapChildren, nameOfKey, Nodes } from "./nodes.ts";
import { isWrittenBy, rewriteReference } from "./references.ts";
import { type Container, Scope, SCOPE_TYPES, withoutExport } from "./scope.ts";

/** May be a decorator or an `accessor` field. An @ in an address, a package name or a documentation tag is not. */
const CLASS_EXTENSIONS = /@(?<![\w"'`]@|\*[ \t]*@)|\baccessor[ \t]/;

/** The enums and namespaces at the top of each rewritten program, by name. */
export const topLevelContainers = new WeakMap<ast.Program, ReadonlyMap<string, Container>>();

/** The name that an anonymous class takes from its parent. */
function contextName(parent: ast.Node): string | undefined {
  if ("key" in parent)
    return nameOfKey({ key: parent.key as ast.PropertyKey, computed: "computed" in parent && parent.computed });
  if (parent.type === "ExportDefaultDeclaration") return "default";
  const isAssignment = parent.type === "AssignmentExpression" || parent.type === "AssignmentPattern";
  const target = parent.type === "VariableDeclarator" ? parent.id : isAssignment ? parent.left : undefined;
  return target?.type === "Identifier" ? target.name : undefined;
}

class Rewriter {
  private jsx: Jsx | undefined;

  constructor(private readonly file: File) {}

  rewriteProgram(program: ast.Program): void {
    const { file } = this;
    const typeNames = typeOnlyNames(program);
    program.body = program.body.flatMap((item) => rewriteModuleItem(item, typeNames, file)) as ast.Statement[];
    const scope = new Scope(program);
    declareContainers(scope, file);
    this.rewriteChildren(program, scope);
    // Only now are the uses of a JSX factory visible.
    program.body = rewriteAliases(program.body, typeNames, file) as ast.Statement[];
    topLevelContainers.set(program, scope.containers);

    const directiveCount =
      program.body.findLastIndex((statement) => "directive" in statement && statement.directive) + 1;
    program.body.splice(directiveCount, 0, ...((this.jsx?.imports(program) ?? []) as ast.Statement[]));
    if (file.isStrict && !file.isModule) {
      const at = new Nodes({ start: program.start, end: program.start });
      program.body.unshift({ ...at.statement(at.literal("use strict")), directive: "use strict" });
    }
  }

  private rewriteChildren(node: ast.Node, scope: Scope, isWritten = false): void {
    mapChildren(node, (child) => this.rewrite(child, node, scope, isWrittenBy(node, child, isWritten)));
  }

  private rewrite(node: ast.Node, parent: ast.Node, scope: Scope, isWritten: boolean): ast.Node | ast.Node[] {
    if (node.type === "JSXElement" || node.type === "JSXFragment")
      node = (this.jsx ??= new Jsx(this.file)).rewrite(node);
    const replacement = rewriteReference(node, scope, isWritten) ?? this.rewriteDeclaration(node, scope);
    if (replacement) return replacement;
    if (SCOPE_TYPES.has(node.type)) declareContainers((scope = new Scope(node, scope)), this.file);
    if (node.type === "ClassExpression") {
      this.rewriteClassParts(node, scope);
      return rewriteClassExpression(node, contextName(parent), this.file);
    }
    this.rewriteChildren(node, scope, isWritten);
    return node;
  }

  private rewriteClassParts(node: ast.Class, scope: Scope): void {
    this.rewriteChildren(node, scope);
    // A `declare` or abstract field is only a type, but its decorators run.
    for (const element of node.body.body.filter(isTypeOnly)) {
      if ("decorators" in element) for (const decorator of element.decorators) this.rewriteChildren(decorator, scope);
    }
  }

  /** Undefined for what is neither a declaration that needs work nor the export of one. */
  private rewriteDeclaration(statement: ast.Node, scope: Scope): ast.Node | ast.Node[] | undefined {
    const node = withoutExport(statement);
    const isExported = node !== statement;
    if (isExported && isTypeOnly(node)) return [];
    if (node.type === "TSEnumDeclaration") return this.rewriteEnum(node, isExported, scope);
    if (node.type === "TSModuleDeclaration") return this.rewriteNamespace(node as Namespace, isExported, scope);
    if (isExported && scope.owner) return this.rewriteMember(node, scope);
    if (node.type !== "ClassDeclaration") return undefined;
    this.rewriteClassParts(node, scope);
    if (node.id) scope.emitted.add(node.id.name);
    return rewriteClassDeclaration(node, statement, this.file, (binding) => {
      const name = statement.type === "ExportDefaultDeclaration" ? "default" : binding;
      return isExported ? [new Nodes(node).export(binding, name)] : [];
    });
  }

  private rewriteEnum(node: ast.TSEnumDeclaration, isExported: boolean, scope: Scope): ast.Node[] {
    const body = this.file.bodies.get(node)!;
    // What a namespace exports may have been started by another of its declarations.
    const isFresh = !hasObject(node.id.name, scope) && !(isExported && scope.owner);
    const literal = isFresh ? enumLiteral(node, body) : undefined;
    const declaration = declareObject(node, isExported, scope, literal ?? new Nodes(node).object([]));
    if (literal) return declaration;
    for (const member of node.body.members) {
      member.initializer &&= this.rewrite(member.initializer, member, body, false) as ast.Expression;
    }
    return [...declaration, fillObject(node, enumStatements(node, body), this.file)];
  }

  private rewriteNamespace(node: Namespace, isExported: boolean, scope: Scope): ast.Node[] {
    const body = this.file.bodies.get(node);
    if (!body) return [];
    node.body.body = rewriteAliases(node.body.body, new Set(), this.file) as ast.Statement[];
    this.rewriteChildren(node.body, body);
    const declaration = declareObject(node, isExported, scope, new Nodes(node).object([]));
    return [...declaration, fillObject(node, node.body.body, this.file)];
  }

  /** A variable, function or class that a namespace exports. */
  private rewriteMember(node: ast.Node, scope: Scope): ast.Node[] {
    const rewritten = [this.rewrite(node, scope.node, scope, false)].flat();
    if (node.type === "VariableDeclaration") return memberAssignments(node);
    const at = new Nodes({ start: node.end, end: node.end });
    const { name } = (node as ast.Class | ast.Function).id!;
    return [...rewritten, at.statement(at.assign(at.member(at.name(scope.owner!.holder), name), at.name(name)))];
  }
}

/** Changes the program in place. `options` are those of the file's tsconfig.json, if it has one. */
export function desugar(
  program: ast.Program,
  source: Source,
  options: TsconfigCompilerOptions | undefined,
  declarations: Declarations,
): ast.Program {
  const isPlain = !isTypeScript(source.path) && !source.path.endsWith(".jsx");
  if (isPlain && !CLASS_EXTENSIONS.test(source.text)) return program;
  const { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource } = options ?? {};
  const applicable = isTypeScript(source.path) ? options : { jsx, jsxFactory, jsxFragmentFactory, jsxImportSource };
  new Rewriter(new File(program, source, applicable, declarations)).rewriteProgram(program);
  return program;
}
