// Destructuring, in declarations, parameters and assignments.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { HOLE, Type } from "../ir/types.ts";
import { withoutTypes } from "../modules/walk.ts";
import { initialize } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerNamed } from "./expressions.ts";
import { closingOnExit, forEachValue, openIteration, step } from "./iteration.ts";
import { keyName, lowerKey, newArray } from "./literals.ts";
import { getByKey, lowerReference } from "./references.ts";

export type Pattern = ast.BindingPattern | ast.AssignmentTargetMaybeDefault;
export type BindMode = "initialize" | "assign";
/** `origin` is the expression that gave the value, for error messages. */
type Store = (value: Inst, origin?: ast.Node | null) => void;

/** Evaluates as much of the target as comes before its value, and returns the rest. */
export function prepareTarget(b: Builder, typed: Pattern, mode: BindMode): Store {
  const target = withoutTypes(typed);
  switch (target.type) {
    case "Identifier":
      if (mode === "assign") return lowerReference(b, target).set;
      return (value) => initialize(b, b.scope.lookUp(target.name)!, value);
    case "AssignmentPattern": {
      const store = prepareTarget(b, target.left, mode);
      const fallback = (): Inst =>
        lowerNamed(
          b,
          target.right,
          target.left.type === "Identifier" && target.left.start === target.start ? target.left.name : undefined,
        );
      return (value) => store(b.choose(b.isType(value, Type.Undefined), fallback, () => value));
    }
    case "ArrayPattern":
      return (value, origin) => bindArray(b, target, value, mode, origin ?? target);
    case "ObjectPattern":
      return (value, origin) => bindObject(b, target, value, mode, origin);
    default:
      return lowerReference(b, target).set;
  }
}

export function bindPattern(b: Builder, pattern: Pattern, value: Inst, mode: BindMode): void {
  prepareTarget(b, pattern, mode)(value);
}

/** As V8 names an expression in a message. */
function describeOrigin(typed: ast.Node): string {
  const node = withoutTypes(typed);
  if (node.type === "Identifier") return node.name;
  if (node.type === "ThisExpression") return "this";
  if (node.type === "Literal") return String(node.raw);
  if (node.type === "CallExpression") return `${describeOrigin(node.callee)}(...)`;
  if (node.type !== "MemberExpression") return "(intermediate value)";
  return (
    describeOrigin(node.object) + (node.computed ? `[${describeOrigin(node.property)}]` : `.${node.property.name}`)
  );
}

function bindObject(
  b: Builder,
  pattern: ast.ObjectPattern | ast.ObjectAssignmentTarget,
  value: Inst,
  mode: BindMode,
  origin?: ast.Node | null,
): void {
  const [first] = pattern.properties;
  const name = first?.type === "Property" ? keyName(first) : undefined;
  const spelling = origin ? describeOrigin(origin) : undefined;
  b.position = (first ?? pattern).start;
  b.when(b.isType(value, Type.Nullish), () =>
    b.terminate("Throw", [b.callHook("destructuringError", b.constant(name), b.constant(spelling), value)]),
  );
  const taken: Inst[] = [];
  for (const property of pattern.properties) {
    if (property.type === "RestElement") {
      const store = prepareTarget(b, property.argument, mode);
      store(b.callIntrinsic("$objectRest", value, newArray(b, taken)));
    } else {
      const key = lowerKey(b, property);
      taken.push(key);
      prepareTarget(b, property.value, mode)(getByKey(b, value, key));
    }
  }
}

function bindArray(
  b: Builder,
  pattern: ast.ArrayPattern | ast.ArrayAssignmentTarget,
  value: Inst,
  mode: BindMode,
  origin: ast.Node,
): void {
  b.position = origin.start;
  const iteration = openIteration(b, value);
  const finished = b.newVariable(b.constant(false));
  // The hole once the iterator has finished, when it must not be closed.
  const closer = b.newVariable(iteration.method);
  const finish = (): void => {
    b.write(finished, b.constant(true));
    b.write(closer, b.constant(HOLE));
  };
  const unlessFinished = (body: () => void): void => b.unless(b.read(finished), body);

  for (const element of pattern.elements) {
    const target = element?.type === "RestElement" ? element.argument : element;
    const cannotThrow = target?.type === "Identifier" && mode === "initialize";
    const guarded = (body: () => void): void =>
      cannotThrow ? body() : closingOnExit(b, iteration.source, b.read(closer), body);
    let store: Store | undefined;
    if (target) guarded(() => (store = prepareTarget(b, target, mode)));

    const item = b.newVariable(element?.type === "RestElement" ? newArray(b, []) : b.constant(undefined));
    if (element?.type === "RestElement") {
      unlessFinished(() => forEachValue(b, iteration, (next) => b.emit("Append", [b.read(item), next])));
      finish();
    } else {
      unlessFinished(() => step(b, iteration, (read) => (target ? b.write(item, read()) : undefined), finish));
    }
    if (target) guarded(() => store!(b.read(item)));
  }
  b.emit("IterationClose", [iteration.source, b.read(closer)]);
}
