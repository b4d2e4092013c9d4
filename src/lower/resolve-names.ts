// The second half of scope analysis: adds the implicit declarations, then matches references with bindings.
import type * as ast from "oxc-parser";
import type { Module } from "../modules/graph.ts";
import { type ArgumentsUse, planArguments } from "./arguments-plan.ts";
import {
  type AnalysisOptions,
  type Binding,
  GLOBAL_OBJECT,
  isImplicitName,
  type ModuleScopes,
  type RunTimeCode,
  type Scope,
} from "./scope.ts";

const COMMONJS_NAMES = ["exports", "require", "module", "__filename", "__dirname"] as const;

interface NameUse {
  readonly name: string;
  readonly from: Scope;
  readonly writes: boolean;
  /** Matters only if the name is `arguments`. */
  readonly use: ArgumentsUse;
}

function markUsed(binding: Binding, from: Scope): void {
  binding.used = true;
  binding.captured ||= binding.scope.func !== from.func;
}

/** Whether a `var` that text for `eval` declares outside itself would pass a declaration of that name. */
export function clashesOutside({ parent, variableScope }: Scope, name: string): boolean {
  for (let outer = parent; outer; outer = outer.parent) {
    const binding = outer.bindings.get(name);
    if (outer === variableScope) return binding?.hasDeadZone ?? false;
    if (binding && binding.kind !== "parameter") return true;
  }
  return false;
}

/** The bindings that text for a direct `eval` can reach, by scope, innermost first. */
export function visibleBindings(from: Scope): [Scope, Binding[]][] {
  const found: [Scope, Binding[]][] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const isVisible = (binding: Binding): boolean =>
      isImplicitName(binding.name)
        ? binding.name !== "%environment"
        : scope!.takesVariables || binding.name === "arguments" || from.lookUp(binding.name) === binding;
    found.push([scope, [...scope.bindings.values()].filter(isVisible)]);
  }
  return found;
}

/** Whether the function's name could have been a `var` of the enclosing function (ECMA-262, B.3.2). */
function canLeak({ name, scope }: Binding): boolean {
  const { func } = scope;
  for (let outer = scope.parent!; outer !== func.body; outer = outer.parent!) {
    // A `var` may share its name with a `catch` parameter.
    if (outer.bindings.has(name) && outer.bindings.get(name)!.kind !== "parameter") return false;
  }
  if (func.declaresOutside && clashesOutside(func, name)) return false;
  return [func.body, func].every(({ bindings }) => !/^(let|const|parameter)$/.test(bindings.get(name)?.kind ?? ""));
}

function declareTopLevelNames(module: Module, { top }: ModuleScopes, runTime: RunTimeCode | undefined): void {
  if (runTime) {
    const environment = top.declare("%environment", "hidden");
    environment.captured = environment.used = true;
  }
  if (!top.lookUp("this")) {
    const self = top.declare("this", "hidden");
    if (module.format !== "commonjs" && !runTime?.hasOwnGlobal)
      self.home = { in: "constant", value: module.format === "script" ? GLOBAL_OBJECT : undefined };
    if (module.format === "commonjs") top.declare("new.target", "hidden").home = { in: "constant", value: undefined };
  }
  if (module.seesCommonJs) for (const name of COMMONJS_NAMES) top.declare(name, "parameter");
  for (const local of module.records.exports.values()) {
    if (typeof local !== "string" || module.records.imports.has(local)) continue;
    const binding = module.wrapped ? top.declare(local, "const") : top.bindings.get(local);
    if (binding) binding.captured = binding.used = true;
  }
}

/** Later scripts can see, and assign, whatever a script declares. */
function shareLexicals({ top }: ModuleScopes): void {
  for (const binding of top.bindings.values()) {
    if (!binding.hasDeadZone) continue;
    binding.captured = binding.used = true;
    binding.reassigned = binding.kind === "let";
  }
}

function moveDeclarationsOut({ top, outerDeclarations }: ModuleScopes): void {
  for (const binding of top.bindings.values()) {
    if (binding.hasDeadZone || binding.kind === "hidden") continue;
    outerDeclarations.push(binding);
    top.bindings.delete(binding.name);
  }
}

export class NameResolver {
  readonly references: NameUse[] = [];
  /** Plain functions that sloppy code declares in blocks. */
  readonly functionsInBlocks = new Map<ast.Node, Binding>();
  /** By each function's implicit binding. */
  readonly argumentsUses = new Map<Binding, Set<ArgumentsUse>>();

  finish(module: Module, scopes: ModuleScopes, { inherited = [], runTime }: AnalysisOptions): void {
    const { top } = scopes;
    for (const [node, binding] of this.functionsInBlocks) {
      if (!canLeak(binding)) continue;
      const { body } = binding.scope.func;
      if (body.bindings.get(binding.name)?.kind === "callee") body.bindings.delete(binding.name);
      if (body === top && !body.bindings.has(binding.name)) scopes.leakedNames.add(binding.name);
      body.declare(binding.name, "var");
      this.references.push({ name: binding.name, from: body, writes: true, use: "escape" });
      scopes.leakedFunctions.add(node);
    }
    declareTopLevelNames(module, scopes, runTime);
    if (module.format === "script" && runTime?.kind !== "eval") shareLexicals(scopes);
    if (top.declaresOutside) moveDeclarationsOut(scopes);
    for (const binding of inherited) if (!top.bindings.has(binding.name)) top.bindings.set(binding.name, binding);
    if (scopes.directEvals.size > 0) this.exposeToEval(scopes);
    for (const reference of this.references) this.resolve(reference, scopes);
    for (const [binding, uses] of this.argumentsUses)
      if (binding.used) binding.scope.func.arguments = planArguments(binding, uses);
  }

  /** A direct `eval` may read and assign whatever it can see. */
  private exposeToEval({ directEvals, all }: ModuleScopes): void {
    const sites = new Set(directEvals.values());
    for (const { strict, variableScope } of sites) {
      if (strict || !variableScope) continue;
      variableScope.takesVariables = variableScope.isInWith = true;
      variableScope.declare("%with", "hidden");
    }
    for (const scope of all) scope.isInWith ||= scope.parent?.isInWith ?? false;
    for (const binding of [...sites].flatMap(visibleBindings).flatMap(([, bindings]) => bindings)) {
      binding.captured = binding.used = true;
      binding.reassigned ||= binding.isAssignable;
      this.argumentsUses.get(binding)?.add("escape");
    }
  }

  private resolve({ name, from, writes, use }: NameUse, scopes: ModuleScopes): void {
    const objects = from.withObjectsFor(name);
    for (const object of objects) markUsed(object, from);
    const binding = from.lookUp(name);
    if (!binding) return void scopes.globalNames.add(name);
    markUsed(binding, from);
    binding.reassigned ||= writes && binding.kind !== "const" && binding.kind !== "callee";
    if (name === "arguments") this.argumentsUses.get(binding)?.add(objects.length > 0 ? "escape" : use);
  }
}
