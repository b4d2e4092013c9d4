// What ingot has of Node's modules, and the uses that a program makes of what it lacks.
import { isBuiltin } from "node:module";
import { join } from "node:path";
import type * as ast from "oxc-parser";
import type { Diagnostic, Span } from "../diagnostics/diagnostic.ts";
import { Loader, type Module } from "../modules/graph.ts";
import { exportedNames } from "../modules/link.ts";
import type { StandIns } from "../modules/stand-ins.ts";
import { constantText, forEachNode, withoutTypes } from "../modules/walk.ts";

/** A module, by its name without "node:", or with `name` one of its exports. */
interface Reference {
  readonly module: string;
  readonly name?: string;
}

/** It goes by spelling, and so takes a local that shadows an import for that import. */
class References {
  private readonly byLocal = new Map<string, Reference>([["process", { module: "process" }]]);

  constructor(user: Module) {
    for (const [local, { specifier, name }] of user.records.imports) {
      const module = moduleNamed(specifier);
      if (module) this.byLocal.set(local, name === undefined || name === "default" ? module : memberOf(module, name)!);
    }
  }

  of(typed: ast.Node): Reference | undefined {
    const node = withoutTypes(typed);
    switch (node.type) {
      case "Identifier":
        return this.byLocal.get(node.name);
      case "SequenceExpression":
        return this.of(node.expressions.at(-1)!);
      case "AwaitExpression":
        return this.of(node.argument);
      case "ImportExpression":
        return moduleNamed(constantText(node.source));
      case "MemberExpression":
        return node.computed || isLongChain(node) ? undefined : memberOf(this.of(node.object), node.property.name);
      case "CallExpression": {
        const isRequire = node.callee.type === "Identifier" && node.callee.name === "require";
        return isRequire && node.arguments.length > 0 ? moduleNamed(constantText(node.arguments[0])) : undefined;
      }
      default:
        return undefined;
    }
  }

  declare({ id, init }: ast.VariableDeclarator): void {
    const reference = init && this.of(init);
    if (reference && id.type === "Identifier") this.byLocal.set(id.name, reference);
    if (!reference || id.type !== "ObjectPattern") return;
    for (const part of id.properties) {
      if (part.type !== "Property" || part.computed || part.key.type !== "Identifier") continue;
      if (part.value.type === "Identifier") this.byLocal.set(part.value.name, memberOf(reference, part.key.name)!);
    }
  }
}

/** No path to a function of Node's is this long, and a program's own can be too long to recurse along. */
function isLongChain(node: ast.Node): boolean {
  for (let depth = 0; depth < 4; depth++, node = node.object) if (node.type !== "MemberExpression") return false;
  return true;
}

function moduleNamed(specifier: string | undefined): Reference | undefined {
  const isNode = specifier !== undefined && (specifier.startsWith("node:") || isBuiltin(specifier));
  return isNode ? { module: specifier.replace(/^node:/, "") } : undefined;
}

function memberOf(owner: Reference | undefined, key: string): Reference | undefined {
  if (!owner || key === "default") return owner;
  if (key === "promises" && !owner.name) return { module: `${owner.module}/promises` };
  return { module: owner.module, name: owner.name ? `${owner.name}.${key}` : key };
}

export function missingFunctions(user: Module, standIns: StandIns): Diagnostic[] {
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
    const { module, name = "default" } = references.of(callee) ?? {};
    const missing = module && standIns.pathsOf(module).find((path) => `${name}.`.startsWith(`${path}.`));
    if (!missing) return [];
    const message = `This call will fail: ingot's node:${module} lacks ${missing}`;
    const span = { start: callee.start, end: callee.end };
    return { severity: "warning", id: "missing-function", message, source: user.source, span };
  });
}

export interface NodeModule {
  readonly specifier: string;
  readonly exports: readonly string[];
  /** Exports and methods that exist, but throw an error that names them. */
  readonly standIns: readonly string[];
}

export function describeNodeModules(installation: string): NodeModule[] {
  const loader = new Loader({ root: installation });
  return loader.standIns!.modules.map((name) => {
    const module = loader.load(join(installation, "stdlib", "node", `${name}.ts`));
    const problem = loader.problemOf(module);
    if (problem) throw problem;
    const standIns = loader.standIns!.pathsOf(name).filter((path) => path !== "default");
    const exports = exportedNames(module).filter((each) => each !== "default" && !standIns.includes(each));
    return { specifier: `node:${name}`, exports: exports.toSorted(), standIns: standIns.toSorted() };
  });
}
