// Finds a module's scopes, its bindings, and the references to them.
import type * as ast from "oxc-parser";
import { type Evaluator, evaluatorOf, parseConstantCode } from "../modules/constant-code.ts";
import type { Module } from "../modules/graph.ts";
import { boundIdentifiers, DEFAULT_BINDING, defaultBindingOf } from "../modules/records.ts";
import { constantText, forEachChild, hasUseStrict, leftChain, withoutTypes } from "../modules/walk.ts";
import { referToConstructorBindings, visitClass, visitSuper } from "./analyze-class.ts";
import { type ArgumentsUse, isArguments, listArgumentIndex } from "./arguments-plan.ts";
import { NameResolver } from "./resolve-names.ts";
import {
  type AnalysisOptions,
  type BindingKind,
  type FunctionKind,
  FunctionScope,
  GLOBAL_OBJECT,
  type ModuleScopes,
  type Namer,
  Scope,
} from "./scope.ts";

export type FunctionNode = ast.Function | ast.ArrowFunctionExpression;

export function parametersOf(node: FunctionNode): ast.ParamPattern[] {
  return node.params.filter((parameter) => parameter.type !== "Identifier" || parameter.name !== "this");
}

/** Names by which programs reach the global object. */
const GLOBAL_ALIASES = new Set(["globalThis", "global", "self", "window"]);

function isGlobalAlias(typed: ast.Node | null): boolean {
  const node = typed && withoutTypes(typed);
  return node?.type === "Identifier" && GLOBAL_ALIASES.has(node.name);
}

export class Analyzer {
  readonly scopes: ModuleScopes;
  scope: Scope;
  private loopDepth = 0;
  private readonly resolver = new NameResolver();
  /** The callee of the call that is being visited. */
  private calledAtOnce: ast.Node | undefined = undefined;

  constructor(
    module: Module,
    private readonly namer: Namer,
    private readonly options: AnalysisOptions,
  ) {
    const { runTime } = options;
    // Evaluated text may run again, and is collected, so nothing in it is static.
    const runsOnce = !runTime || runTime.kind === "module";
    const top = new FunctionScope(runTime?.outer, "module", module.program, namer.fresh("module"), runsOnce);
    top.runsOnce = runsOnce;
    this.scope = top;
    this.scopes = {
      top,
      blocks: new Map(),
      functions: new Map(),
      staticInitializers: new Map(),
      all: [top],
      outerDeclarations: [],
      leakedNames: new Set(),
      globalNames: new Set(),
      leakedFunctions: new Set(),
      evaluated: new Map(),
      directEvals: new Map(),
      text: module.source.text,
    };
    top.strict = module.format === "module" || runTime?.outer?.strict || hasUseStrict(module.program.body);
    top.declaresOutside = module.format === "script" && !(runTime?.kind === "eval" && top.strict);
    top.isAsync = top.isResumable = module.hasTopLevelAwait;
    for (const local of module.records.imports.keys()) top.declare(local, "import");
    forEachChild(module.program, this.visit);
    this.resolver.finish(module, this.scopes, options);
  }

  refer(name: string, writes = false, use: ArgumentsUse = "escape"): void {
    this.resolver.references.push({ name, from: this.scope, writes, use });
  }

  within(scope: Scope, walk: () => void): void {
    const outer = this.scope;
    this.scope = scope;
    walk();
    this.scope = outer;
  }

  private newScope(): Scope {
    const scope = new Scope(this.scope);
    scope.runsOnce &&= this.loopDepth === 0;
    this.scopes.all.push(scope);
    return scope;
  }

  inBlock(node: ast.Node, walk: () => void): void {
    const scope = this.newScope();
    this.scopes.blocks.set(node, scope);
    this.within(scope, walk);
  }

  private inLoop(walk: () => void): void {
    this.loopDepth++;
    walk();
    this.loopDepth--;
  }

  newFunction(kind: FunctionKind, node: ast.Node, name: string): FunctionScope {
    const scope = new FunctionScope(
      this.scope,
      kind,
      node,
      this.namer.fresh(name),
      this.scope.runsOnce && this.loopDepth === 0,
    );
    this.scopes.all.push(scope);
    if (kind === "arrow") return scope;
    const self = scope.declare("this", kind === "derived-constructor" ? "let" : "hidden");
    if (kind === "derived-constructor") self.readyAt = Infinity;
    scope.declare("new.target", "hidden");
    return scope;
  }

  private declarePattern(pattern: ast.Node, kind: BindingKind, readyAt: number): void {
    const scope = kind === "var" ? this.scope.func.body : this.scope;
    for (const { name } of boundIdentifiers(pattern)) {
      if (kind === "var") this.refer(name, true);
      // Of two parameters with one name, the second is stored over the first.
      const isRepeated = kind === "parameter" && scope.bindings.has(name);
      const binding = scope.declare(name, kind);
      binding.readyAt = readyAt;
      binding.reassigned ||= isRepeated;
    }
    this.visit(pattern);
  }

  visitFunction(node: FunctionNode, kind: FunctionKind, name = node.id?.name ?? ""): FunctionScope {
    const scope = this.newFunction(kind, node, name);
    this.scopes.functions.set(node, scope);
    const statements = node.body?.type === "BlockStatement" ? node.body.body : undefined;
    scope.strict ||= hasUseStrict(statements ?? []);
    scope.isAsync = node.async;
    scope.isResumable = node.async || node.generator;
    scope.runsOnce = scope.isStatic && node === this.calledAtOnce && !this.canReachItself(node, scope);
    this.within(scope, () => {
      const parameters = parametersOf(node);
      const simple = parameters.every(
        (item) => (item.type === "RestElement" ? item.argument : item).type === "Identifier",
      );
      for (const parameter of parameters) this.declarePattern(parameter, simple ? "parameter" : "let", parameter.end);
      if (!simple) scope.body = this.newScope();
      if (kind.endsWith("constructor")) referToConstructorBindings(this);
      this.within(scope.body, () => (statements ? forEachChild(node.body!, this.visit) : this.visit(node.body!)));
      // A `var` in the body starts with the value of the parameter that it shadows.
      for (const local of scope.body.bindings.keys()) if (scope.bindings.has(local) && !simple) this.refer(local);
      if (kind !== "arrow") this.declareArguments(scope);
      if (scope.body !== scope && scope.body.bindings.has("arguments")) this.refer("arguments");
      if (node.type === "FunctionExpression" && node.id && !scope.bindings.has(node.id.name))
        scope.declare(node.id.name, "callee");
    });
    return scope;
  }

  private canReachItself(node: FunctionNode, scope: FunctionScope): boolean {
    if (node.type === "ArrowFunctionExpression") return false;
    return node.id !== null || (!scope.strict && /arguments|eval/.test(this.scopes.text.slice(node.start, node.end)));
  }

  private declareArguments(scope: FunctionScope): void {
    const existing = scope.bindings.get("arguments");
    if (!existing || (existing.kind === "var" && !existing.hoisted))
      this.resolver.argumentsUses.set(scope.declare("arguments", "var"), new Set());
  }

  private visitObject(node: ast.ObjectExpression): void {
    this.scope.declare("%prototype", "hidden");
    for (const property of node.properties) {
      if (property.type === "Property" && (property.method || property.kind !== "init")) {
        if (property.computed) this.visit(property.key);
        this.visitFunction(
          property.value as ast.Function,
          "method",
          property.key.type === "Identifier" ? property.key.name : "",
        ).declare("%home", "hidden");
      } else {
        this.visit(property);
      }
    }
  }

  private visitTarget(target: ast.Node): void {
    const node = withoutTypes(target);
    if (node.type === "Identifier") return this.refer(node.name, true);
    if (node.type === "MemberExpression") {
      if (node.object.type === "ThisExpression" && node.property.type === "Identifier")
        this.scope.func.assignedFields.add(node.property.name);
      return this.visitReference(node);
    }
    if (node.type === "CallExpression") return this.visit(node);
    const isValue = (child: ast.Node): boolean =>
      (node.type === "AssignmentPattern" && child === node.right) ||
      (node.type === "Property" && node.computed && child === node.key);
    forEachChild(node, (child) => (isValue(child) ? this.visit(child) : this.visitTarget(child)));
  }

  private visitForEach(node: ast.ForInStatement | ast.ForOfStatement): void {
    this.inLoop(() =>
      this.inBlock(node, () => {
        if (node.left.type !== "VariableDeclaration") this.visitTarget(node.left);
        else this.visitVariables(node.left, node.right.end);
        this.scope.func.isResumable ||= node.type === "ForOfStatement" && node.await;
        this.visit(node.right);
        this.visit(node.body);
      }),
    );
  }

  private declareFunction(node: ast.Function, name: string): void {
    const binding = this.scope.declare(name, "function");
    binding.hoisted = this.visitFunction(node, "function", name);
    binding.hoisted.isHoisted = true;
    if (this.scope !== this.scope.func.body && !this.scope.strict && !node.async && !node.generator)
      this.resolver.functionsInBlocks.set(node, binding);
  }

  private visitVariables({ kind, declarations }: ast.VariableDeclaration, readyAt?: number): void {
    this.scope.func.isResumable ||= kind.endsWith("using");
    for (const { id, init, end } of declarations) {
      this.declarePattern(id, kind === "var" || kind === "let" ? kind : "const", readyAt ?? end);
      if (kind === "const" && id.type === "Identifier" && init?.type === "ArrowFunctionExpression")
        this.scope.bindings.get(id.name)!.holdsArrow = true;
      if (id.type === "ObjectPattern" && isGlobalAlias(init)) {
        for (const item of id.properties)
          if (item.type === "Property" && item.key.type === "Identifier") this.scopes.globalNames.add(item.key.name);
      }
      if (init) this.visit(init);
    }
  }

  /** Visits what is assigned, deleted or called, where a member's object is more than read from. */
  private visitReference(typed: ast.Node): void {
    const node = withoutTypes(typed);
    if (node.type === "ChainExpression") return this.visitReference(node.expression);
    if (node.type === "MemberExpression" && isArguments(node.object)) this.refer("arguments");
    this.visit(node);
  }

  private visitMember(node: ast.MemberExpression): void {
    const name = node.computed ? constantText(node.property) : node.property.name;
    if (name !== undefined && isGlobalAlias(node.object)) this.scopes.globalNames.add(name);
    if (!isArguments(node.object)) return forEachChild(node, this.visit);
    const isLength = name === "length" && node.property.type !== "PrivateIdentifier";
    this.refer("arguments", false, isLength ? "length" : node.computed ? "element" : "escape");
    if (node.property.type !== "Identifier" || node.computed) this.visit(node.property);
  }

  private visitList(items: readonly (ast.Node | null)[]): void {
    for (const item of items) {
      if (item?.type === "SpreadElement" && isArguments(item.argument)) this.refer("arguments", false, "list");
      else if (item) this.visit(item);
    }
  }

  private visitCall(node: ast.CallExpression | ast.NewExpression): void {
    this.calledAtOnce = node.type === "CallExpression" ? withoutTypes(node.callee) : undefined;
    this.visitReference(node.callee);
    const listIndex = node.type === "CallExpression" ? listArgumentIndex(node) : -1;
    if (listIndex >= 0) this.refer("arguments", false, "list");
    this.visitList(node.arguments.filter((_, index) => index !== listIndex));
    const evaluator = evaluatorOf(node);
    if (evaluator) this.visitEvaluated(node, evaluator);
  }

  private visitEvaluated(node: ast.CallExpression | ast.NewExpression, evaluator: Evaluator): void {
    const isDirect = evaluator === "direct-eval";
    const { parseScript } = this.options;
    const offset = this.scopes.text.length + 1;
    const code =
      parseScript && parseConstantCode(parseScript, evaluator, node.arguments, offset, isDirect && this.scope.strict);
    if (!code && isDirect) this.scopes.directEvals.set(node, this.scope);
    if (!code) return;
    this.scopes.text += `\n${code.text}`;
    const scope = new FunctionScope(isDirect ? this.scope : undefined, "arrow", node, this.namer.fresh("eval"), false);
    scope.strict = hasUseStrict(code.statements);
    scope.declaresOutside = !scope.strict;
    if (!isDirect) scope.declare("this", "hidden").home = { in: "constant", value: GLOBAL_OBJECT };
    this.scopes.all.push(scope);
    this.scopes.evaluated.set(node, { ...code, scope });
    this.within(scope, () => code.statements.forEach(this.visit));
  }

  /** Follows `else if` in a loop, since generated code has very long chains. */
  private visitBranches(first: ast.IfStatement | ast.ConditionalExpression): void {
    // Sloppy code may declare a function as a branch, which counts as a block of its own.
    const visitBranch = (branch: ast.Node): void =>
      branch.type === "FunctionDeclaration" ? this.inBlock(branch, () => this.visit(branch)) : this.visit(branch);
    let node: ast.Node | null = first;
    for (; node?.type === "IfStatement" || node?.type === "ConditionalExpression"; node = node.alternate) {
      this.visit(node.test);
      visitBranch(node.consequent);
    }
    if (node) visitBranch(node);
  }

  private visitWith(node: ast.WithStatement): void {
    this.visit(node.object);
    this.inBlock(node, () => {
      this.scope.isInWith = true;
      this.scope.declare("%with", "hidden");
      this.visit(node.body);
    });
  }

  /** An arrow, so that it can be passed as a callback. */
  readonly visit = (node: ast.Node): void => {
    switch (node.type) {
      case "Identifier":
        return this.refer(node.name);
      case "PrivateIdentifier":
        return this.refer(`#${node.name}`);
      case "ThisExpression":
        return this.refer("this");
      case "MetaProperty":
        return node.meta.name === "new" ? this.refer("new.target") : undefined;
      case "Super":
        return visitSuper(this);
      case "ImportDeclaration":
      case "ExportAllDeclaration":
        return;
      case "ExportNamedDeclaration":
        return node.declaration ? this.visit(node.declaration) : undefined;
      case "ExportDefaultDeclaration":
        if (node.declaration.type === "FunctionDeclaration")
          return this.declareFunction(node.declaration, defaultBindingOf(node));
        if (defaultBindingOf(node) === DEFAULT_BINDING) this.scope.declare(DEFAULT_BINDING, "const").readyAt = node.end;
        return this.visit(node.declaration);
      case "FunctionDeclaration":
        return this.declareFunction(node, node.id!.name);
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return void this.visitFunction(node, node.type === "FunctionExpression" ? "function" : "arrow");
      case "ClassDeclaration":
      case "ClassExpression":
        if (node.type === "ClassDeclaration" && node.id) this.scope.declare(node.id.name, "let").readyAt = node.end;
        return this.inBlock(node, () => visitClass(this, node));
      case "ObjectExpression":
        if (!node.properties.some((item) => item.type === "Property" && (item.method || item.kind !== "init"))) break;
        return this.inBlock(node, () => this.visitObject(node));
      case "TSEnumDeclaration":
        return void this.scope.declare(node.id.name, "let");
      case "VariableDeclaration":
        return this.visitVariables(node);
      case "MemberExpression":
        return this.visitMember(node);
      case "CallExpression":
      case "NewExpression":
        return this.visitCall(node);
      case "TaggedTemplateExpression":
        this.visitReference(node.tag);
        return this.visit(node.quasi);
      case "ArrayExpression":
        return this.visitList(node.elements);
      case "UnaryExpression":
        return node.operator === "delete" ? this.visitReference(node.argument) : this.visit(node.argument);
      case "BinaryExpression":
      case "LogicalExpression": {
        const chain = leftChain(node, (left) => left.type === node.type);
        this.visit(chain[0].left);
        return chain.forEach(({ right }) => this.visit(right));
      }
      case "IfStatement":
      case "ConditionalExpression":
        return this.visitBranches(node);
      case "WithStatement":
        return this.visitWith(node);
      case "AssignmentExpression":
        this.visitTarget(node.left);
        return this.visit(node.right);
      case "UpdateExpression":
        return this.visitTarget(node.argument);
      case "BlockStatement":
        return this.inBlock(node, () => forEachChild(node, this.visit));
      case "CatchClause":
        return this.inBlock(node, () => {
          if (node.param)
            this.declarePattern(node.param, node.param.type === "Identifier" ? "parameter" : "let", node.param.end);
          this.visit(node.body);
        });
      case "SwitchStatement":
        this.visit(node.discriminant);
        return this.inBlock(node, () => {
          this.scope.hasSideEntries = true;
          node.cases.forEach(this.visit);
        });
      case "ForStatement":
        return this.inLoop(() => this.inBlock(node, () => forEachChild(node, this.visit)));
      case "ForInStatement":
      case "ForOfStatement":
        return this.visitForEach(node);
      case "WhileStatement":
      case "DoWhileStatement":
        return this.inLoop(() => forEachChild(node, this.visit));
      case "TryStatement":
        this.scope.func.isResumable = true;
        break;
    }
    forEachChild(node, this.visit);
  };
}

export function analyzeScopes(module: Module, namer: Namer, options: AnalysisOptions): ModuleScopes {
  return new Analyzer(module, namer, options).scopes;
}
