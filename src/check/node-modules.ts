// What ingot has of Node's modules, and the uses that a program makes of what it lacks.
import { isBuiltin } from "node:module";
import { join } from "node:path";
import type * as ast from "oxc-parser";
import type { Span } from "../diagnostics/diagnostic.ts";
import { Loader, type Module } from "../modules/graph.ts";
import { exportedNames } from "../modules/link.ts";
import { lastName } from "../modules/nearby-files.ts";
import type { StandIns } from "../modules/stand-ins.ts";
import { constantText, forEachNode, withoutTypes } from "../modules/walk.ts";
import { Likelihood, type Obstacle, placeOf } from "./finding.ts";

/** What compilers of modules put around a `require`. */
const INTEROP_HELPER = /^_+(?:importStar|importDefault|toESM|interop\w+)$/;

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
        const [name, [first]] = [lastName(node.callee), node.arguments];
        if (first && INTEROP_HELPER.test(name)) return this.of(first);
        return first && /^(?:_*require|getBuiltinModule)$/.test(name) ? moduleNamed(constantText(first)) : undefined;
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

/** Whether the file spells both a module and something that is missing there. That is much cheaper than a walk. */
function mayUseStandIn({ words, records }: Module, standIns: StandIns): boolean {
  const imported = new Set(records.requests.map(({ specifier }) => specifier));
  const spells = (word: string): boolean => imported.has(word) || words?.spelt.has(word) === true;
  return standIns.modules.some((module) => {
    const [parent] = module.split("/");
    const names = standIns.pathsOf(module).map((path) => path.split(".")[0]);
    const isNamed = [module, parent].some((name) => spells(name) || spells(`node:${name}`));
    return isNamed && names.some((name) => name === "default" || spells(name));
  });
}

/** A function that is taken and not seen to be called may be called by another name, and passes a test for it. */
export function missingFunctions(user: Module, standIns: StandIns): Obstacle[] {
  if (!mayUseStandIn(user, standIns)) return [];
  const declarations: ast.VariableDeclarator[] = [];
  const callees: ast.Node[] = [];
  const mentions: ast.Node[] = [];
  forEachNode(user.program, (node) => {
    if (node.type === "VariableDeclarator") declarations.push(node);
    else if (node.type === "CallExpression" || node.type === "NewExpression") callees.push(node.callee);
    else if (node.type === "MemberExpression" || node.type === "Identifier") mentions.push(node);
  });
  const inOrder = (a: Span, b: Span): number => a.start - b.start;
  const references = new References(user);
  for (const declaration of declarations.toSorted(inOrder)) references.declare(declaration);
  const gapsAt = (nodes: ast.Node[]): [gap: string, node: ast.Node][] =>
    nodes.toSorted(inOrder).flatMap((node) => {
      const { module, name = "default" } = references.of(node) ?? {};
      const missing = module && standIns.pathsOf(module).find((path) => `${name}.`.startsWith(`${path}.`));
      return missing ? [[`ingot's node:${module} lacks ${missing}`, node]] : [];
    });
  const called = gapsAt(callees);
  const taken = new Map(gapsAt(mentions).toReversed());
  for (const [gap] of called) taken.delete(gap);
  const obstacle = (message: string, node: ast.Node): Obstacle => ({
    id: "missing-function",
    message,
    ...placeOf(user.source, node),
  });
  return [
    ...called.map(([gap, node]) => obstacle(`This call will fail: ${gap}`, node)),
    ...Array.from(taken, ([gap, node]) => ({
      ...obstacle(`Using this will fail: ${gap}`, node),
      atMost: Likelihood.Possible,
    })),
  ];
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
