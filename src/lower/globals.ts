// The global scope, and the declarations that scripts and sloppy text for `eval` make outside themselves.
// stdlib/es/global-scope.ts does the work.
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { lowerAccessor } from "./accessors.ts";
import { fromEnvironment, initialize, readBinding } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerFunction } from "./functions.ts";
import { clashesOutside } from "./resolve-names.ts";
import { type Binding, GLOBAL_OBJECT, type Scope } from "./scope.ts";

/** That of a context of node:vm, or else undefined, which stands for the program's own. */
export function globalScopeOf(b: Builder): Inst {
  return b.unit.runTime?.hasOwnGlobal ? fromEnvironment(b, "scope") : b.constant(undefined);
}

export function globalObjectOf(b: Builder): Inst {
  if (!b.unit.runTime?.hasOwnGlobal) return b.constant(GLOBAL_OBJECT);
  return b.emit("GetProperty", [globalScopeOf(b)], { key: "object" });
}

export function readGlobal(b: Builder, name: string): Inst {
  if (b.unit.runTime?.hasOwnGlobal) return b.callHook("readGlobal", globalScopeOf(b), b.constant(name));
  return b.emit("GetGlobalProperty", [], { key: name });
}

/** As `typeof` reads it. */
export function peekGlobal(b: Builder, name: string): Inst {
  if (b.unit.linker.hasGlobalLexicals) return b.callHook("peekGlobal", globalScopeOf(b), b.constant(name));
  return b.emit("GetProperty", [b.constant(GLOBAL_OBJECT)], { key: name });
}

/** The `this` of a sloppy function. */
export function coerceThis(b: Builder): Inst {
  const coerce = (): Inst => b.emit("CoerceThis", [b.incoming("This")]);
  if (!b.unit.runTime?.hasOwnGlobal) return coerce();
  return b.choose(b.isType(b.incoming("This"), Type.Nullish), () => globalObjectOf(b), coerce);
}

/** The variable that a function has already under this name. Its own name is none. */
function variableIn(scope: Scope, name: string): Binding | undefined {
  const binding = scope.bindings.get(name);
  return binding?.kind === "callee" ? undefined : binding;
}

function variableObjectOf(b: Builder, scope: Scope): Inst {
  return readBinding(b, scope.bindings.get("%with")!, b.position);
}

/** Assigns one of the top level's outer declarations, whatever lies between. */
export function assignOutside(b: Builder, name: string, value: Inst): void {
  const scope = b.unit.scopes.top.variableScope;
  const variable = scope && variableIn(scope, name);
  if (variable) initialize(b, variable, value);
  else if (scope) b.emit("SetElement", [variableObjectOf(b, scope), b.constant(name), value], { sloppy: true });
  else b.callHook("assignGlobalVariable", globalScopeOf(b), b.constant(name), value);
}

function declareInFunction(b: Builder, scope: Scope): void {
  for (const { name, hoisted } of b.unit.scopes.outerDeclarations) {
    if (hoisted) assignOutside(b, name, lowerFunction(b, hoisted, name));
    else if (!variableIn(scope, name)) b.callHook("declareVariable", variableObjectOf(b, scope), b.constant(name));
  }
}

function declareGlobally(b: Builder): void {
  const { top, outerDeclarations, leakedNames } = b.unit.scopes;
  const isEval = b.unit.runTime?.kind === "eval";
  const lexicals = isEval ? [] : [...top.bindings.values()].filter((each) => each.hasDeadZone && each.scope === top);
  if (lexicals.length + outerDeclarations.length === 0) return;
  const list = (bindings: readonly Binding[]): Inst => b.constant(bindings.map(({ name }) => name).join(" "));
  const functions = outerDeclarations
    .filter(({ hoisted }) => hoisted)
    .toSorted((x, y) => x.hoisted!.node.start - y.hoisted!.node.start);
  const variables = outerDeclarations.filter(({ hoisted }) => !hoisted);
  const [scope, isDeletable] = [globalScopeOf(b), b.constant(isEval)];
  const written = variables.filter(({ name }) => !leakedNames.has(name));
  b.callHook("checkGlobalDeclarations", scope, list(lexicals), list(functions), list(written));
  if (lexicals.length > 0) {
    const kinds = b.constant(lexicals.map(({ kind }) => kind[0]).join(""));
    b.callHook("declareGlobalLexicals", scope, list(lexicals), kinds, lowerAccessor(b, lexicals));
  }
  for (const { name, hoisted } of functions)
    b.callHook("declareGlobalFunction", scope, b.constant(name), lowerFunction(b, hoisted!, name), isDeletable);
  b.callHook("declareGlobalVariables", scope, list(variables), isDeletable);
}

/** Runs ahead of the statements of a script, or of text for `eval`. */
export function declareOutside(b: Builder): void {
  const { top, outerDeclarations } = b.unit.scopes;
  if (!top.declaresOutside) return;
  const clash = outerDeclarations.find(({ name }) => clashesOutside(top, name));
  if (clash) throw new BuildError("syntax-error", `Identifier '${clash.name}' has already been declared`);
  if (top.variableScope) declareInFunction(b, top.variableScope);
  else declareGlobally(b);
}
