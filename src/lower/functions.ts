// Functions: their parameters, implicit bindings and bodies.
import type * as ast from "oxc-parser";
import { CodeFlag, ErrorType, Suspension } from "../../layout/kinds.ts";
import type { FuncInfo, Inst } from "../ir/ir.ts";
import { type StaticCell, Type } from "../ir/types.ts";
import { type FunctionNode, parametersOf } from "./analyze.ts";
import { bindArguments } from "./arguments.ts";
import {
  currentEnv,
  enterScope,
  hoistFunctions,
  initialize,
  initializeHidden,
  readBinding,
  readHidden,
  readOfOwnClass,
  throwError,
} from "./bindings.ts";
import { Builder } from "./builder.ts";
import { checkInterrupt, emitReturn } from "./control.ts";
import { lowerExpression } from "./expressions.ts";
import { coerceThis } from "./globals.ts";
import { computeOnce } from "./literals.ts";
import { bindPattern } from "./patterns.ts";
import { emptyNodeAt, FunctionScope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import { closureOf, type ModuleUnit } from "./unit.ts";

export interface FunctionOptions {
  /** The name of the Func, where that is not the scope's. */
  readonly name?: string;
  /** The text that `toString` gives, where that is more than the function node. */
  readonly span?: ast.Span;
  /** The hidden binding that holds the object whose prototype `super` reads. */
  readonly home?: "%class" | "%prototype";
  /** Properties that the class's field initializer adds. */
  readonly fieldCount?: number;
  /** For a function that has no node of its own. */
  readonly body?: (b: Builder) => void;
}

function functionNodeOf({ node }: FunctionScope): FunctionNode | undefined {
  return "params" in node ? (node as FunctionNode) : undefined;
}

/** A library function can set its `name` or `length`, or ask to be `fast`, with a tag in the comment before it. */
function libraryTag(unit: ModuleUnit, span: ast.Span, tag: string): string | undefined {
  if (!unit.isTrusted) return undefined;
  const before = unit.module.source.text
    .slice(Math.max(0, span.start - 600), span.start)
    .replace(/(export )?$/, "")
    .trimEnd();
  const comment = before.endsWith("*/") ? before.slice(before.lastIndexOf("/**")) : "";
  return new RegExp(`@${tag}\\b(?: (?![@*]))?(.*?)(?= @|\\s*$| \\*/)`, "m").exec(comment)?.[1].replace(/^""$/, "");
}

function describeFunction(
  unit: ModuleUnit,
  scope: FunctionScope,
  displayName: string,
  options: FunctionOptions,
): FuncInfo {
  const node = functionNodeOf(scope);
  const span = options.span ?? scope.node;
  const parameters = (node ? parametersOf(node) : []).map((item) =>
    item.type === "TSParameterProperty" ? item.parameter : item,
  );
  const firstOptional = parameters.findIndex(
    (item) => item.type === "AssignmentPattern" || item.type === "RestElement" || (unit.isLibrary && item.optional),
  );
  const isConstructible = scope.kind === "function" && !node?.async && !node?.generator && !unit.isLibrary;
  const flags =
    (scope.strict ? CodeFlag.Strict : 0) |
    (isConstructible || node?.generator ? CodeFlag.HasPrototype : 0) |
    (scope.kind.endsWith("constructor") ? CodeFlag.ClassConstructor : 0) |
    (isConstructible && scope.bindings.get("new.target")!.used ? CodeFlag.UsesNewTarget : 0) |
    (node?.generator ? CodeFlag.Generator : 0) |
    (scope.isAsync ? CodeFlag.Async : 0) |
    (unit.isLibrary ? CodeFlag.Library : 0);
  return {
    name: options.name ?? scope.name,
    displayName: libraryTag(unit, span, "name") ?? displayName,
    length: Number(libraryTag(unit, span, "length") ?? (firstOptional < 0 ? parameters.length : firstOptional)),
    flags,
    role: scope.kind === "arrow" || (scope.kind === "function" && !isConstructible) ? "method" : scope.kind,
    start: span.start,
    end: span.end,
    fieldCount: Math.max(scope.assignedFields.size, options.fieldCount ?? 0),
    isStatic: scope.isStatic,
    wantsSpeed: libraryTag(unit, span, "fast") !== undefined,
    returnHint: unit.hints.of(node?.returnType),
  };
}

export function runFieldInitializer(b: Builder, self: Inst): void {
  const initializer = readOfOwnClass(b, "%fields");
  if (initializer.type !== Type.Undefined) b.emit("Call", [initializer, self]);
}

function bindImplicit(b: Builder, options: FunctionOptions): void {
  const scope = b.functionScope;
  const isConstructor = scope.kind.endsWith("constructor");
  const bind = (name: string, value: () => Inst): void => {
    const binding = scope.bindings.get(name);
    if (binding?.used) initialize(b, binding, value());
  };
  bind("new.target", () =>
    isConstructor
      ? b.incoming("This")
      : b.func.info.flags & CodeFlag.UsesNewTarget
        ? b.incoming("NewTarget")
        : b.constant(undefined),
  );
  bind("%home", () => readHidden(b, options.home!));
  if (scope.kind === "base-constructor") bind("this", () => b.emit("CreateThis", [b.incoming("This")]));
  else if (!isConstructor) bind("this", () => (scope.strict ? b.incoming("This") : coerceThis(b)));
  bindArguments(b);
  for (const binding of scope.bindings.values())
    if (binding.kind === "callee") bind(binding.name, () => b.incoming("Callee"));
  if (scope.kind === "base-constructor") runFieldInitializer(b, readHidden(b, "this"));
}

function bindParameters(b: Builder, node: FunctionNode): void {
  parametersOf(node).forEach((parameter, index) => {
    if (parameter.type === "TSParameterProperty") throw b.unsupported(parameter, "a parameter property");
    const value = b.incoming(parameter.type === "RestElement" ? "Rest" : "Param", index);
    const annotated = parameter.type === "AssignmentPattern" ? parameter.left : parameter;
    value.hint = b.unit.hints.of(
      annotated.typeAnnotation,
      parameter.type === "AssignmentPattern" || parameter.optional,
    );
    bindPattern(b, parameter.type === "RestElement" ? parameter.argument : parameter, value, "initialize");
  });
}

function enterBody(b: Builder): void {
  const scope = b.functionScope;
  if (scope.body !== scope) {
    enterScope(b, scope.body);
    for (const binding of scope.body.bindings.values()) {
      const parameter = scope.bindings.get(binding.name);
      if (parameter && parameter.kind !== "callee" && binding.kind === "var")
        initialize(b, binding, readBinding(b, parameter, Infinity));
    }
  }
  hoistFunctions(b);
}

function constructorResult(b: Builder, value: Inst): Inst {
  const instance = (): Inst => {
    if (b.functionScope.kind === "derived-constructor" && value.type !== Type.Undefined) {
      const refuse = (): void =>
        throwError(b, ErrorType.Type, "Derived constructors may only return object or undefined");
      b.unless(b.isType(value, Type.Undefined), refuse);
    }
    return b.emit("FinishInstance", [readHidden(b, "this"), b.incoming("Callee")]);
  };
  return value.type === Type.Undefined ? instance() : b.choose(b.isType(value, Type.Object), () => value, instance);
}

export function compileFunction(
  unit: ModuleUnit,
  scope: FunctionScope,
  displayName: string,
  options: FunctionOptions = {},
): void {
  const b = new Builder(unit, scope, describeFunction(unit, scope, displayName, options));
  const node = functionNodeOf(scope);
  if (scope.kind.endsWith("constructor")) b.finishResult = (value) => constructorResult(b, value);
  enterScope(b, scope);
  if (unit.runTime && unit.runTime.kind !== "module" && scope.kind === "module")
    initializeHidden(b, "%environment", b.incoming("Param", 0));
  if (scope.kind !== "module" && scope.kind !== "arrow") bindImplicit(b, options);
  if (node) checkInterrupt(b);
  if (node) bindParameters(b, node);
  enterBody(b);
  if (node?.generator) {
    b.emit("Suspend", [b.constant(undefined)], { index: Suspension.Start });
    b.emit("Sent");
  }
  if (!node) options.body!(b);
  else if (node.body!.type === "BlockStatement") lowerStatements(b, node.body!.body);
  else emitReturn(b, lowerExpression(b, node.body!));
  b.terminate("Return", [b.finishResult(b.constant(undefined))]);
  b.finish();
}

/** Compiles a static function that stands outside every scope. */
export function compileHelper(unit: ModuleUnit, name: string, body: (b: Builder) => Inst): StaticCell {
  const scope = new FunctionScope(undefined, "arrow", emptyNodeAt(0), name, true);
  compileFunction(unit, scope, "", { body: (b) => emitReturn(b, body(b)) });
  return closureOf(scope);
}

/** The unit's function that computes a value when it is first called, and gives the same one ever after. */
export function memoizedHelper(unit: ModuleUnit, purpose: string, compute: (b: Builder) => Inst): StaticCell {
  if (!unit.helpers.has(purpose)) {
    const name = unit.namer.fresh(purpose);
    unit.helpers.set(purpose, { cell: "closure", name });
    unit.linker.pending.push(() => compileHelper(unit, name, (b) => computeOnce(b, purpose, () => compute(b))));
  }
  return unit.helpers.get(purpose)!;
}

/** Compiles the function, and gives its closure. */
export function lowerFunction(
  b: Builder,
  scope: FunctionScope,
  displayName: string,
  options: FunctionOptions = {},
): Inst {
  const { unit } = b;
  const stub = (): void => {
    const inner = new Builder(unit, scope, describeFunction(unit, scope, displayName, options));
    inner.terminate("Return", [inner.constant(undefined)]);
    inner.finish();
  };
  unit.linker.unread.lowerIfReached(scope, () => compileFunction(unit, scope, displayName, options), stub);
  return scope.isStatic ? b.constant(closureOf(scope)) : b.emit("NewClosure", [currentEnv(b)], { func: scope.name });
}
