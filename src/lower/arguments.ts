// The `arguments` object, and the uses that can do without one.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { withoutTypes } from "../modules/walk.ts";
import { lowerAccessor } from "./accessors.ts";
import { initialize, readBinding } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { getByKey } from "./references.ts";
import type { ArgumentsPlan } from "./scope.ts";

/** Constant indices below this are read as parameters. */
const MAX_DIRECT_INDEX = 16;

/** An array apart from any rest parameter's. */
function passedValues(b: Builder): Inst {
  return b.incoming("Rest", 0, "arguments");
}

function calleeOf(b: Builder, plan: ArgumentsPlan): Inst {
  return plan.hasCallee ? b.incoming("Callee") : b.constant(undefined);
}

function createArguments(b: Builder, plan: ArgumentsPlan): Inst {
  const parts = [passedValues(b), calleeOf(b, plan)];
  if (plan.mapped.length === 0) return b.callIntrinsic("$createArguments", ...parts);
  const layout = plan.mapped.map((binding) => (binding ? "m" : "-")).join("");
  return b.callHook("createMappedArguments", ...parts, b.constant(layout), lowerAccessor(b, plan.mapped));
}

export function bindArguments(b: Builder): void {
  const plan = b.functionScope.arguments;
  if (plan?.creation === "at-entry") initialize(b, plan.binding, createArguments(b, plan));
}

/** The plan, if `typed` names an `arguments` object that need not exist. */
function virtualArguments(b: Builder, typed: ast.Node): ArgumentsPlan | undefined {
  const plan = b.functionScope.arguments;
  if (!plan || plan.creation === "at-entry") return undefined;
  const node = withoutTypes(typed);
  return node.type === "Identifier" && b.scope.lookUp(node.name) === plan.binding ? plan : undefined;
}

function readPassedValue(b: Builder, plan: ArgumentsPlan, key: Inst): Inst {
  const index = key.aux.value;
  if (index === "length") return b.incoming("ArgumentCount");
  if (key.type !== Type.Int || typeof index !== "number" || index < 0 || index >= MAX_DIRECT_INDEX)
    return b.callHook("argumentAt", passedValues(b), key, calleeOf(b, plan));
  const isPassed = b.emit("Less", [key, b.incoming("ArgumentCount")]);
  return b.choose(
    isPassed,
    () => b.incoming("Param", index),
    () => b.callHook("missingArgument", key),
  );
}

/** `arguments.length` or `arguments[i]`, or undefined if the member is of an ordinary value. */
export function lowerArgumentsMember(b: Builder, node: ast.MemberExpression): Inst | undefined {
  const plan = virtualArguments(b, node.object);
  if (!plan) return undefined;
  const key = node.computed ? lowerExpression(b, node.property) : b.constant("length");
  if (plan.creation === "never") return readPassedValue(b, plan, key);
  const object = readBinding(b, plan.binding, node.start);
  return b.choose(
    b.isType(object, Type.Undefined),
    () => readPassedValue(b, plan, key),
    () => getByKey(b, object, key),
  );
}

/** Lowers a value that is only read as a list. An array stands in for `arguments` if `nobodyCanTell`. */
export function lowerList(b: Builder, node: ast.Expression, nobodyCanTell: (array: Inst) => Inst): Inst {
  const plan = virtualArguments(b, node);
  if (!plan) return lowerExpression(b, node);
  const array = passedValues(b);
  const create = (): Inst => {
    const created = createArguments(b, plan);
    initialize(b, plan.binding, created);
    return created;
  };
  const object = readBinding(b, plan.binding, node.start);
  return b.choose(
    b.isType(object, Type.Undefined),
    () => b.choose(nobodyCanTell(array), () => array, create),
    () => object,
  );
}
