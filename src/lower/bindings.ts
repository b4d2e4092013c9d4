// Reading and writing bindings, and entering the scopes that hold them.
import type * as ast from "oxc-parser";
import type { Environment } from "../../layout/dynamic.ts";
import type { ErrorType } from "../../layout/kinds.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import type { AuxOf } from "../ir/ops.ts";
import { type Constant, HOLE, Type } from "../ir/types.ts";
import { DEFAULT_BINDING } from "../modules/records.ts";
import type { Builder } from "./builder.ts";
import { lowerFunction } from "./functions.ts";
import { namespaceObject } from "./namespaces.ts";
import type { Binding, Scope } from "./scope.ts";

/** Properties of the global object that nothing can change. */
export const FIXED_GLOBALS = new Map<string, Constant>([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
]);

export function throwError(b: Builder, type: ErrorType, message: string): void {
  b.terminate("Throw", [b.callHook("makeError", b.constant(type), b.constant(message))]);
}

function envOf(b: Builder, scope: Scope | undefined): Inst {
  if (!scope) return b.constant(undefined);
  if (scope.func === b.functionScope) return b.read(b.variableOf(scope));
  let env = b.emit("ClosureEnv", [b.incoming("Callee")]);
  for (let at = b.functionScope.parent!.envScope!; at !== scope; at = at.parent!.envScope!)
    env = b.emit("ParentEnv", [env]);
  return env;
}

export function currentEnv(b: Builder, scope = b.scope): Inst {
  return envOf(b, scope.envScope);
}

function envAux(binding: Binding, index: number): AuxOf<"LoadEnv"> {
  return {
    index,
    variable: `${binding.scope.func.name}.${binding.name}.${binding.readyAt}`,
    immutable: binding.isImmutable,
  };
}

/** A field of the `Environment` that code which is compiled at run time was given. */
export function fromEnvironment(b: Builder, key: keyof Environment): Inst {
  return b.emit("GetProperty", [readHidden(b, "%environment")], { key });
}

function accessOutside(b: Builder, index: number, ...rest: Inst[]): Inst {
  return b.emit("Call", [fromEnvironment(b, "access"), b.constant(undefined), b.constant(index), ...rest]);
}

function loadImport(b: Builder, index: number): Inst {
  const known = b.emit("GetElement", [fromEnvironment(b, "values"), b.constant(index)]);
  return b.choose(
    b.isType(known, Type.Undefined),
    () => accessOutside(b, index),
    () => known,
  );
}

function load(b: Builder, binding: Binding): Inst {
  const { home } = binding;
  b.unit.linker.unread.noteRead(binding);
  if (home.in === "outside") return (binding.kind === "import" ? loadImport : accessOutside)(b, home.index);
  if (home.in === "constant") return b.constant(home.value);
  if (home.in === "variable") return b.read(b.variableOf(binding));
  if (home.in === "env") {
    const aux = envAux(binding, home.index);
    if (binding.hoisted && binding.isImmutable) aux.func = binding.hoisted.name;
    return b.emit("LoadEnv", [envOf(b, binding.scope)], aux);
  }
  const value = b.emit("LoadGlobal", [], { variable: home.name, immutable: binding.isImmutable && !home.initializer });
  if (!home.initializer) return value;
  const initializer = b.constant({ cell: "closure", name: home.initializer });
  return b.choose(
    b.isType(value, Type.Hole),
    () => b.emit("Call", [initializer, b.constant(undefined)]),
    () => value,
  );
}

export function initialize(b: Builder, binding: Binding, value: Inst): void {
  const { home } = binding;
  value.binding ??= binding.name;
  if (home.in === "variable") b.write(b.variableOf(binding), value, binding.name);
  if (home.in === "env") b.emit("StoreEnv", [envOf(b, binding.scope), value], envAux(binding, home.index));
  if (home.in === "outside") accessOutside(b, home.index, value, b.constant(true));
  if (home.in === "static")
    b.emit("StoreGlobal", [value], { variable: home.name, immutable: binding.isImmutable && !home.initializer });
}

export function mayBeInDeadZone(b: Builder, binding: Binding, position: number): boolean {
  if (!binding.hasDeadZone || binding.home.in === "constant" || binding.home.in === "outside") return false;
  if (b.unit.isLibrary && binding.home.in === "static") return false;
  if (binding.scope.hasSideEntries) return true;
  // Code runs no earlier than the closure that holds it is made.
  for (let func = b.functionScope; func !== binding.scope.func; func = func.parent.func) {
    if (!func.parent) return true;
    position = func.isHoisted ? func.parent.func.node.start : func.node.start;
  }
  return position < binding.readyAt;
}

export function readBinding(b: Builder, named: Binding, position: number): Inst {
  const binding = named.target ?? named;
  if (binding.namespaceOf && (b.unit.isLibrary || binding.namespaceOf.format === "core"))
    throw b.unsupported({ start: position, end: position }, "a namespace of the core library as a value");
  if (binding.namespaceOf) return namespaceObject(b, binding.namespaceOf);
  if (binding.members) throw b.unsupported({ start: position, end: position }, "a library enum as a value");
  const value = load(b, binding);
  if (mayBeInDeadZone(b, binding, position)) return b.emit("CheckInitialized", [value], { key: named.name });
  if (value.op === "LoadEnv" || value.op === "LoadGlobal") value.type = Type.Any;
  return value;
}

/** Reads a binding that the compiler declared. */
export function readHidden(b: Builder, name: string): Inst {
  return readBinding(b, b.scope.lookUp(name)!, b.position);
}

/** Reads a hidden binding of the constructor's own class, though the code may stand in the head of another. */
export function readOfOwnClass(b: Builder, name: "%class" | "%fields"): Inst {
  return readBinding(b, b.scope.lookUp("this")!.scope.lookUp(name)!, b.position);
}

export function initializeHidden(b: Builder, name: string, value: Inst): void {
  const binding = b.scope.bindings.get(name)!;
  initialize(b, binding, value);
  // Inner functions that are lowered later then see the constant, and not a load.
  if (isConstant(value) && binding.scope.runsOnce) binding.home = { in: "constant", value: value.aux.value };
}

/** Whether `super()` has returned. Text for `eval` is told by a binding of its own. */
export function hasThis(b: Builder): Inst {
  const self = b.scope.lookUp("this")!;
  if (self.home.in === "outside") return load(b, self.scope.bindings.get("%hasThis")!);
  return b.emit("Not", [b.isType(load(b, self), Type.Hole)]);
}

function makeEnv(b: Builder, scope: Scope): void {
  if (scope.envSize > 0)
    b.write(b.variableOf(scope), b.emit("NewEnv", [envOf(b, scope.parent?.envScope)], { index: scope.envSize }));
}

/** Makes the scope current, with its environment, and its bindings in their first state. */
export function enterScope(b: Builder, scope: Scope): void {
  makeEnv(b, scope);
  b.scope = scope;
  for (const binding of scope.bindings.values()) {
    if (binding.home.in === "static" || binding.kind === "import") continue;
    if (binding.kind === "var" && binding.used) initialize(b, binding, b.constant(undefined));
    if (binding.hasDeadZone && binding.home.in === "variable") initialize(b, binding, b.constant(HOLE));
  }
  if (scope.takesVariables) initializeHidden(b, "%with", b.callHook("newVariableObject"));
}

/** Creates the closures of the current scope's function declarations. */
export function hoistFunctions(b: Builder): void {
  for (const binding of b.scope.bindings.values()) {
    if (!binding.hoisted) continue;
    const closure = lowerFunction(b, binding.hoisted, binding.name === DEFAULT_BINDING ? "default" : binding.name);
    if (binding.home.in !== "static") initialize(b, binding, closure);
  }
}

export function inScopeOf<T>(b: Builder, node: ast.Node, body: () => T): T {
  const outer = b.scope;
  const scope = b.unit.scopes.blocks.get(node);
  if (scope) {
    enterScope(b, scope);
    hoistFunctions(b);
  }
  const result = body();
  b.scope = outer;
  return result;
}

/** Gives the next iteration of a `for` loop bindings of its own. */
export function copyScope(b: Builder): void {
  const { scope } = b;
  const captured = [...scope.bindings.values()].filter(({ home }) => home.in === "env");
  const values = captured.map((binding) => load(b, binding));
  makeEnv(b, scope);
  captured.forEach((binding, index) => initialize(b, binding, values[index]));
}
