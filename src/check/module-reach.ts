// How surely each part of one module runs, once the module does.
//
// Its top level is certain, and so are the functions that this calls by name. What is under a condition, or in any other
// function, is probable in the project's own code, which was written to be run. In a package it is only possible, since
// a program uses little of a package. What a `catch` deals with is possible. All of this goes by spelling.
import type * as ast from "oxc-parser";
import type { Module } from "../modules/graph.ts";
import { lastName } from "../modules/nearby-files.ts";
import { isInstalled } from "../modules/tsconfig.ts";
import { constantText, forEachChild, forEachNode, withoutTypes } from "../modules/walk.ts";
import { Likelihood } from "./finding.ts";

type FunctionNode = ast.Function | ast.ArrowFunctionExpression;

interface Visit {
  readonly node: ast.Node;
  readonly likelihood: Likelihood;
  /** The name by which a function in this node would be called. */
  readonly name: string;
}

/** The children that run only sometimes. */
const CONDITIONAL_FIELDS: Partial<Record<ast.Node["type"], string[]>> = {
  IfStatement: ["consequent", "alternate"],
  ConditionalExpression: ["consequent", "alternate"],
  LogicalExpression: ["right"],
  SwitchStatement: ["cases"],
  ForStatement: ["body", "update"],
  ForInStatement: ["body"],
  ForOfStatement: ["body"],
  WhileStatement: ["body"],
  AssignmentPattern: ["right"],
  PropertyDefinition: ["value"],
  TryStatement: ["handler"],
};

function isFunction(node: ast.Node): node is FunctionNode {
  return "params" in node;
}

function isConditional(parent: ast.Node, child: ast.Node): boolean {
  if (parent.type === "AssignmentExpression") return child === parent.right && /^[&|?]{2}/.test(parent.operator);
  const fields = parent as unknown as Record<string, ast.Node | ast.Node[] | null>;
  return (CONDITIONAL_FIELDS[parent.type] ?? []).some((field) => [fields[field]].flat().includes(child));
}

function callsExit(node: ast.Node): boolean {
  return node.type === "CallExpression" && lastName(node.callee) === "exit";
}

function mayReturn(statement: ast.Node): boolean {
  let found = false;
  forEachNode(statement, (node) => {
    found ||= node.type === "ReturnStatement" || callsExit(node);
    return found || isFunction(node) ? "skip" : undefined;
  });
  return found;
}

/** A handler that always throws or exits only reports the failure. */
function recovers({ handler }: ast.TryStatement): boolean {
  const givesUp = (statement: ast.Node): boolean =>
    statement.type === "ThrowStatement" ||
    (statement.type === "ExpressionStatement" && callsExit(statement.expression));
  return handler !== null && !handler.body.body.some(givesUp);
}

function isCaught(parent: ast.Node, child: ast.Node): boolean {
  if (parent.type === "TryStatement") return child === parent.block && recovers(parent);
  return parent.type === "MemberExpression" && child.type === "ImportExpression" && lastName(parent) === "catch";
}

/** A function in a variable's initializer takes its name, as a bundler's `var load = wrap(() => …)` does. */
function nameWithin(node: ast.Node, outer: string): string {
  switch (node.type) {
    case "VariableDeclarator":
      return lastName(node.id);
    case "AssignmentExpression":
      return lastName(node.left);
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return node.id?.name ?? "";
    case "MethodDefinition":
      return node.kind === "constructor" ? outer : lastName(node.key);
    case "Property":
      return node.key.type === "Identifier" ? node.key.name : outer;
    default:
      return outer;
  }
}

/** The function in `(function () {})()` or `(function () {}).call(this)`. */
function calledInPlace(typed: ast.Node): FunctionNode | undefined {
  const callee = withoutTypes(typed);
  const isIndirect = callee.type === "MemberExpression" && ["call", "apply"].includes(lastName(callee));
  const target = isIndirect ? withoutTypes(callee.object) : callee;
  return isFunction(target) ? target : undefined;
}

export class ModuleReach {
  /** By specifier: how surely it is given to `require` or `import()`. */
  readonly requested = new Map<string, Likelihood>();
  /** By the callee's last name. */
  readonly called = new Map<string, Likelihood>();
  /** The nodes at which the likelihood changes. */
  private readonly regions = new Map<ast.Node, Likelihood>();
  private readonly functions = new Map<string, FunctionNode[]>();
  private readonly pending: Visit[] = [];
  private readonly unproved: Likelihood;

  /** `calledOutside` has the names that the project calls, if this is one of its packages. */
  constructor({ source, program }: Module, calledOutside: Iterable<string> = []) {
    this.unproved = isInstalled(source.path) ? Likelihood.Possible : Likelihood.Probable;
    for (const name of calledOutside) this.called.set(name, Likelihood.Probable);
    this.enter(program, Likelihood.Certain);
    for (let next; (next = this.pending.pop());) this.visit(next);
  }

  at(offset: number): Likelihood {
    const around = [...this.regions].filter(([{ start, end }]) => start <= offset && offset < end);
    const [innermost] = around.toSorted(([a], [b]) => a.end - a.start - (b.end - b.start));
    return innermost?.[1] ?? Likelihood.Certain;
  }

  /** Goes into a region, unless it has already been found as likely. Code that is only possible needs no walk. */
  private enter(node: ast.Node, likelihood: Likelihood, name = ""): void {
    if ((this.regions.get(node) ?? -1) >= likelihood) return;
    this.regions.set(node, likelihood);
    if (likelihood === Likelihood.Possible) return;
    if (isFunction(node)) forEachChild(node, (child) => this.pending.push({ node: child, likelihood, name: "" }));
    else this.pending.push({ node, likelihood, name });
  }

  private visit({ node, likelihood, name: outerName }: Visit): void {
    const name = nameWithin(node, outerName);
    if (isFunction(node)) return this.define(node, name, likelihood);
    if (node.type === "ImportExpression") this.noteRequest(node.source, likelihood);
    if (node.type === "CallExpression" || node.type === "NewExpression") this.noteCall(node, likelihood);
    const isSequence = node.type === "BlockStatement" || node.type === "Program";
    let mayHaveLeft = false;
    forEachChild(node, (child) => {
      if (isCaught(node, child)) this.enter(child, Likelihood.Possible);
      else if (!isFunction(child) && (mayHaveLeft || isConditional(node, child)))
        this.enter(child, this.unproved, name);
      else this.pending.push({ node: child, likelihood, name });
      mayHaveLeft ||= isSequence && mayReturn(child);
    });
  }

  private define(node: FunctionNode, name: string, likelihood: Likelihood): void {
    if (!this.functions.has(name)) this.functions.set(name, []);
    this.functions.get(name)!.push(node);
    this.enter(node, Math.max(this.unproved, Math.min(likelihood, this.called.get(name) ?? Likelihood.Possible)));
  }

  private noteRequest(argument: ast.Node, likelihood: Likelihood): void {
    const specifier = constantText(argument);
    if (specifier !== undefined && likelihood > (this.requested.get(specifier) ?? -1))
      this.requested.set(specifier, likelihood);
  }

  private noteCall({ callee, arguments: args }: ast.CallExpression | ast.NewExpression, likelihood: Likelihood): void {
    const inPlace = calledInPlace(callee);
    if (inPlace) {
      this.enter(inPlace, likelihood);
      // Such a wrapper is given the module's body to call.
      for (const argument of args.filter(isFunction)) this.enter(argument, Likelihood.Probable);
      return;
    }
    const name = lastName(callee);
    if (args.length > 0 && /require/i.test(name)) this.noteRequest(args[0], likelihood);
    // Many objects may have a method of one name.
    const surely = withoutTypes(callee).type === "Identifier" ? likelihood : Likelihood.Probable;
    if (!name || surely <= (this.called.get(name) ?? -1)) return;
    this.called.set(name, surely);
    for (const func of this.functions.get(name) ?? []) this.enter(func, surely);
  }
}
