// What ingot has of Node's modules, read from their source, and the uses that a program makes of what it lacks.
import { join, relative } from "node:path";
import type * as ast from "oxc-parser";
import type { Diagnostic, Span } from "../diagnostics/diagnostic.ts";
import { Loader, type Module } from "../modules/graph.ts";
import { exportedNames, resolveExport } from "../modules/link.ts";
import { constantText, forEachNode, withoutTypes } from "../modules/walk.ts";

/** The library's function that makes a stand-in, and the one that makes the error which that throws. */
const STAND_IN_MAKERS = /^(?:unimplemented|missing)$/;
const ERROR_MAKER = /^notImplemented$/;

function calls(typed: ast.Node | null | undefined, name: RegExp): boolean {
  const node = typed && withoutTypes(typed);
  return node?.type === "CallExpression" && node.callee.type === "Identifier" && name.test(node.callee.name);
}

function declaresStandIn(statement: ast.Node | null, local: string): boolean {
  if (statement?.type === "ExportNamedDeclaration") return declaresStandIn(statement.declaration, local);
  if (statement?.type === "VariableDeclaration") {
    const declared = statement.declarations.find(({ id }) => id.type === "Identifier" && id.name === local);
    return calls(declared?.init, STAND_IN_MAKERS);
  }
  const first = statement?.type === "FunctionDeclaration" && statement.id?.name === local && statement.body?.body[0];
  return Boolean(first && first.type === "ThrowStatement" && calls(first.argument, ERROR_MAKER));
}

function stateOf(module: Module, name: string): "present" | "stand-in" | "absent" {
  const target = resolveExport(module, name);
  if (typeof target !== "object") return "absent";
  const { local } = target;
  return local && target.module.program.body.some((node) => declaresStandIn(node, local)) ? "stand-in" : "present";
}

/** Whether the default export may have a property that is not exported by name. Its spreads are taken to add none. */
function defaultMayHave(module: Module, name: string): boolean {
  const target = resolveExport(module, "default");
  const body = typeof target === "object" ? target.module.program.body : [];
  const value = body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration;
  if (value?.type !== "ObjectExpression") return true;
  return value.properties.some((each) => "key" in each && each.key.type === "Identifier" && each.key.name === name);
}

function isNodeModule(module: Module | undefined): module is Module {
  return Boolean(module?.ownPath?.startsWith("stdlib/node/"));
}

/** A module, or with `name` one of its exports. */
interface Reference {
  readonly module: Module;
  readonly name?: string;
}

/** It goes by spelling, and so takes a local that shadows an import for that import. */
class References {
  private readonly byLocal = new Map<string, Reference>();

  constructor(private readonly user: Module) {
    for (const [local, { specifier, name }] of user.records.imports) {
      const module = user.dependencies.get(specifier);
      if (isNodeModule(module)) this.byLocal.set(local, { module, name: name === "default" ? undefined : name });
    }
  }

  of(typed: ast.Node): Reference | undefined {
    const node = withoutTypes(typed);
    if (node.type === "Identifier") return this.byLocal.get(node.name);
    if (node.type === "SequenceExpression") return this.of(node.expressions.at(-1)!);
    if (node.type === "MemberExpression" && !node.computed && node.object.type !== "MemberExpression") {
      const owner = this.of(node.object);
      return owner && !owner.name ? { module: owner.module, name: node.property.name } : undefined;
    }
    const specifier = node.type === "CallExpression" && calls(node, /^require$/) && node.arguments.map(constantText)[0];
    const module = this.user.requests.find((request) => request.specifier === specifier)?.target;
    return isNodeModule(module) ? { module } : undefined;
  }

  declare({ id, init }: ast.VariableDeclarator): void {
    const reference = init && this.of(init);
    if (reference && id.type === "Identifier") this.byLocal.set(id.name, reference);
    if (!reference || reference.name || id.type !== "ObjectPattern") return;
    for (const part of id.properties) {
      if (
        part.type === "Property" &&
        !part.computed &&
        part.key.type === "Identifier" &&
        part.value.type === "Identifier"
      )
        this.byLocal.set(part.value.name, { module: reference.module, name: part.key.name });
    }
  }
}

function specifierOf({ ownPath }: Module): string {
  return `node:${relative("stdlib/node", ownPath!).replace(/\.ts$/, "")}`;
}

export function missingFunctions(user: Module): Diagnostic[] {
  const declarations: ast.VariableDeclarator[] = [];
  const callees: ast.Node[] = [];
  forEachNode(user.program, (node) => {
    if (node.type === "VariableDeclarator") declarations.push(node);
    if (node.type === "CallExpression" || node.type === "NewExpression") callees.push(node.callee);
  });
  const inOrder = (a: Span, b: Span): number => a.start - b.start;
  const references = new References(user);
  for (const declaration of declarations.toSorted(inOrder)) references.declare(declaration);
  return callees.toSorted(inOrder).flatMap((callee) => {
    const { module, name } = references.of(callee) ?? {};
    if (!module || !name || name in Object.prototype) return [];
    const state = stateOf(module, name);
    if (state === "present" || (state === "absent" && defaultMayHave(module, name))) return [];
    const message = `This call will fail: ingot's ${specifierOf(module)} lacks ${name}`;
    const span = { start: callee.start, end: callee.end };
    return { severity: "warning", id: "missing-function", message, source: user.source, span };
  });
}

export interface NodeModule {
  readonly specifier: string;
  readonly exports: readonly string[];
  /** Exported, but each throws an error that names it. */
  readonly standIns: readonly string[];
}

/** `names` are those of files in stdlib/node, without the extension. */
export function describeNodeModules(installation: string, names: readonly string[]): NodeModule[] {
  const loader = new Loader({ root: installation });
  return names.map((file) => {
    const module = loader.load(join(installation, "stdlib", "node", `${file}.ts`));
    const problem = loader.problemOf(module);
    if (problem) throw problem;
    const exported = exportedNames(module).filter((name) => name !== "default");
    const having = (state: string): string[] => exported.filter((name) => stateOf(module, name) === state).toSorted();
    return { specifier: specifierOf(module), exports: having("present"), standIns: having("stand-in") };
  });
}
