// Finds a module's scopes and bindings, and which of those are captured or reassigned.
import type * as ast from "oxc-parser";
import type { Module } from "../modules/graph.ts";
import { boundIdentifiers, DEFAULT_BINDING, defaultBindingOf, isTypeOnly } from "../modules/records.ts";
import { forEachChild, withoutTypes } from "../modules/walk.ts";
import {
  type Binding,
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

/** The hidden binding that holds a field's computed key. */
export function keyBindingName(element: ast.Node): string {
  return `%key${element.start}`;
}

/** The hidden binding that holds a private method, getter or setter. */
export function privateMethodName(name: string, kind: string): string {
  return `%${kind}${name}`;
}

function hasUseStrict(statements: readonly ast.Node[]): boolean {
  return statements.some((statement) => "directive" in statement && statement.directive === "use strict");
}

class Analyzer {
  readonly scopes: ModuleScopes;
  private scope: Scope;
  private loopDepth = 0;
  private readonly references: { name: string; from: Scope; writes: boolean }[] = [];

  constructor(
    module: Module,
    private readonly namer: Namer,
    inherited: readonly Binding[],
  ) {
    const top = new FunctionScope(undefined, "module", module.program, namer.fresh("module"), true);
    this.scope = top;
    this.scopes = {
      top,
      blocks: new Map(),
      functions: new Map(),
      staticInitializers: new Map(),
      all: [top],
      globals: [],
    };
    const isScript = module.format === "script";
    top.strict = !isScript || hasUseStrict(module.program.body);
    top.declare("this", "hidden").home = { in: "constant", value: isScript ? GLOBAL_OBJECT : undefined };
    for (const local of module.records.imports.keys()) top.declare(local, "import");
    forEachChild(module.program, this.visit);
    if (isScript) this.shareGlobals();
    for (const binding of inherited) if (!top.bindings.has(binding.name)) top.bindings.set(binding.name, binding);
    for (const local of module.records.exports.values()) {
      const binding = typeof local === "string" ? top.bindings.get(local) : undefined;
      if (binding) binding.captured = binding.used = true;
    }
    for (const { name, from, writes } of this.references) {
      const binding = from.lookUp(name);
      if (!binding) continue;
      binding.used = true;
      binding.captured ||= binding.scope.func !== from.func;
      binding.reassigned ||= writes && binding.kind !== "const" && binding.kind !== "callee";
    }
  }

  private shareGlobals(): void {
    const { top, globals } = this.scopes;
    for (const binding of top.bindings.values()) {
      if (binding.hasDeadZone) {
        binding.captured = binding.used = true;
        binding.reassigned = binding.kind === "let";
      } else if (binding.kind !== "hidden") {
        globals.push(binding);
        top.bindings.delete(binding.name);
      }
    }
  }

  private refer(name: string, writes = false): void {
    this.references.push({ name, from: this.scope, writes });
  }

  private within(scope: Scope, walk: () => void): void {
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

  private inBlock(node: ast.Node, walk: () => void): void {
    const scope = this.newScope();
    this.scopes.blocks.set(node, scope);
    this.within(scope, walk);
  }

  private inLoop(walk: () => void): void {
    this.loopDepth++;
    walk();
    this.loopDepth--;
  }

  private newFunction(kind: FunctionKind, node: ast.Node, name: string): FunctionScope {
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
      if (kind === "var" && scope.bindings.has(name)) this.refer(name, true);
      scope.declare(name, kind).readyAt = readyAt;
    }
    this.visit(pattern);
  }

  private visitFunction(node: FunctionNode, kind: FunctionKind, name = node.id?.name ?? ""): FunctionScope {
    const scope = this.newFunction(kind, node, name);
    this.scopes.functions.set(node, scope);
    const statements = node.body?.type === "BlockStatement" ? node.body.body : undefined;
    scope.strict ||= hasUseStrict(statements ?? []);
    scope.isResumable = node.async || node.generator;
    this.within(scope, () => {
      const parameters = parametersOf(node);
      const simple = parameters.every(
        (item) => (item.type === "RestElement" ? item.argument : item).type === "Identifier",
      );
      for (const parameter of parameters) this.declarePattern(parameter, simple ? "parameter" : "let", parameter.end);
      if (!simple) scope.body = this.newScope();
      if (kind.endsWith("constructor")) this.referToConstructorBindings();
      this.within(scope.body, () => (statements ? forEachChild(node.body!, this.visit) : this.visit(node.body!)));
      // A `var` in the body starts with the value of the parameter that it shadows.
      for (const local of scope.body.bindings.keys()) if (scope.bindings.has(local) && !simple) this.refer(local);
      if (kind !== "arrow") this.declareArguments(scope);
      if (node.type === "FunctionExpression" && node.id && !scope.bindings.has(node.id.name))
        scope.declare(node.id.name, "callee");
    });
    return scope;
  }

  private declareArguments(scope: FunctionScope): void {
    const existing = scope.bindings.get("arguments");
    if (!existing || existing.kind === "var") scope.declare("arguments", "var");
  }

  private referToConstructorBindings(): void {
    for (const name of ["this", "new.target", "%fields", "%class"]) this.refer(name);
  }

  private declarePrivateName(element: ast.MethodDefinition | ast.PropertyDefinition, name: string): void {
    const binding = this.scope.declare(`#${name}`, "hidden");
    const isMethod = element.type === "MethodDefinition";
    binding.privateKind = !isMethod ? "field" : element.kind === "method" ? "method" : "accessor";
    // A private name is used wherever the member is, and its methods with it.
    binding.captured = binding.used = true;
    if (!isMethod) return;
    const method = this.scope.declare(privateMethodName(`#${name}`, element.kind), "hidden");
    method.captured = method.used = true;
  }

  private visitClass(node: ast.Class): void {
    const name = node.id?.name ?? "class";
    const elements = node.body.body.filter((element) => !isTypeOnly(element));
    const scope = this.scope;
    scope.strict = true;
    if (node.id) scope.declare(node.id.name, "const").readyAt = node.end;
    scope.declare("%class", "hidden");
    scope.declare("%fields", "hidden");
    scope.declare("%prototype", "hidden");
    if (node.superClass) this.visit(node.superClass);

    const constructorKind = node.superClass ? "derived-constructor" : "base-constructor";
    const initializer = (isStatic: boolean): FunctionScope => {
      const [table, key] = isStatic ? [this.scopes.staticInitializers, node] : [this.scopes.functions, node.body];
      if (!table.has(key)) {
        const created = this.newFunction("method", node, `${name}${isStatic ? "Static" : "Fields"}`);
        created.declare("%home", "hidden");
        this.within(created, () => this.refer("this"));
        table.set(key, created);
      }
      return table.get(key)!;
    };
    for (const element of elements) {
      if (element.type === "StaticBlock") {
        this.within(initializer(true), () => this.visitStaticBlock(element));
      } else if (element.type === "MethodDefinition" || element.type === "PropertyDefinition") {
        if (element.key.type === "PrivateIdentifier") this.declarePrivateName(element, element.key.name);
        if (element.computed) this.visit(element.key);
        if (element.type !== "MethodDefinition") {
          if (element.computed) scope.declare(keyBindingName(element), "hidden");
          this.within(initializer(element.static), () => {
            this.refer(keyBindingName(element));
            if (element.value) this.visit(element.value);
          });
        } else if (element.kind === "constructor") {
          this.visitFunction(element.value, constructorKind, name).declare("%home", "hidden");
        } else {
          if (element.key.type === "PrivateIdentifier") initializer(element.static);
          this.visitFunction(
            element.value,
            "method",
            `${name}${"name" in element.key ? element.key.name : ""}`,
          ).declare("%home", "hidden");
        }
      }
    }
    if (elements.some((element) => element.type === "MethodDefinition" && element.kind === "constructor")) return;
    this.scopes.functions.set(node, this.newFunction(constructorKind, node, name));
    this.within(this.scopes.functions.get(node)!, () => this.referToConstructorBindings());
  }

  private visitStaticBlock(node: ast.StaticBlock): void {
    const { func } = this.scope;
    this.inBlock(node, () => {
      func.body = this.scope;
      forEachChild(node, this.visit);
      func.body = func;
    });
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
      return this.visit(node);
    }
    const isValue = (child: ast.Node): boolean =>
      (node.type === "AssignmentPattern" && child === node.right) ||
      (node.type === "Property" && node.computed && child === node.key);
    forEachChild(node, (child) => (isValue(child) ? this.visit(child) : this.visitTarget(child)));
  }

  private visitForEach(node: ast.ForInStatement | ast.ForOfStatement): void {
    this.inLoop(() =>
      this.inBlock(node, () => {
        if (node.left.type !== "VariableDeclaration") this.visitTarget(node.left);
        else
          this.declarePattern(
            node.left.declarations[0].id,
            node.left.kind === "var" || node.left.kind === "let" ? node.left.kind : "const",
            node.right.end,
          );
        this.visit(node.right);
        this.visit(node.body);
      }),
    );
  }

  private declareFunction(node: ast.Function, name: string): void {
    const binding = this.scope.declare(name, "function");
    binding.hoisted = this.visitFunction(node, "function", name);
    binding.hoisted.isHoisted = true;
  }

  /** An arrow, so that it can be passed as a callback. */
  private readonly visit = (node: ast.Node): void => {
    switch (node.type) {
      case "Identifier":
        return this.refer(node.name);
      case "PrivateIdentifier":
        return this.refer(`#${node.name}`);
      case "ThisExpression":
        return this.refer("this");
      case "MetaProperty":
        return this.refer(`${node.meta.name}.${node.property.name}`);
      case "Super":
        // A method finds its home object through one of the class's or the literal's bindings.
        for (const name of ["%home", "%prototype"]) this.refer(name);
        return this.referToConstructorBindings();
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
        return this.inBlock(node, () => this.visitClass(node));
      case "ObjectExpression":
        if (!node.properties.some((item) => item.type === "Property" && (item.method || item.kind !== "init"))) break;
        return this.inBlock(node, () => this.visitObject(node));
      case "TSEnumDeclaration":
        return void this.scope.declare(node.id.name, "let");
      case "VariableDeclaration":
        for (const { id, init, end } of node.declarations) {
          this.declarePattern(id, node.kind === "var" || node.kind === "let" ? node.kind : "const", end);
          if (init) this.visit(init);
        }
        return;
      case "AssignmentExpression":
        this.visitTarget(node.left);
        return this.visit(node.right);
      case "UpdateExpression":
        return this.visitTarget(node.argument);
      case "BlockStatement":
        return this.inBlock(node, () => forEachChild(node, this.visit));
      case "CatchClause":
        return this.inBlock(node, () => {
          if (node.param) this.declarePattern(node.param, "let", node.param.end);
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

/** `inherited` are the lexical declarations of the scripts that run first. */
export function analyzeScopes(module: Module, namer: Namer, inherited: readonly Binding[]): ModuleScopes {
  return new Analyzer(module, namer, inherited).scopes;
}
