// Calls, `new`, `super()` and optional chains.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { Block, Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { withoutTypes } from "../modules/walk.ts";
import { listArgumentIndex } from "./arguments-plan.ts";
import { lowerList } from "./arguments.ts";
import { hasThis, initialize, readHidden, readOfOwnClass, throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerDirectEval } from "./direct-eval.ts";
import { callOrEvaluate } from "./evaluated.ts";
import { lowerExpression } from "./expressions.ts";
import { runFieldInitializer } from "./functions.ts";
import { lowerArgumentList } from "./literals.ts";
import { checkRequire } from "./modules.ts";
import { lowerMember, lowerReference } from "./references.ts";

/** An optional chain that is being lowered. */
export interface Chain {
  readonly skip: Block;
}

export function skipIfNullish(b: Builder, value: Inst, chain: Chain): void {
  b.when(b.isType(value, Type.Nullish), () => b.jump(chain.skip));
}

/** Gives what `body` does, or `skipped` if the chain is cut short. */
export function inChain(b: Builder, body: (chain: Chain) => Inst, skipped: Inst): Inst {
  const result = b.newVariable();
  const [skip, done] = [b.newBlock(), b.newBlock()];
  b.write(result, body({ skip }));
  b.jump(done);
  b.block = skip;
  b.write(result, skipped);
  b.fallInto(done);
  return b.read(result);
}

export function lowerInChain(b: Builder, typed: ast.Expression, chain: Chain | undefined): Inst {
  const node = withoutTypes(typed);
  if (chain && node.type === "MemberExpression") return lowerMember(b, node, chain);
  return chain && node.type === "CallExpression" ? lowerCall(b, node, chain) : lowerExpression(b, node);
}

export function lowerCallee(b: Builder, typed: ast.Expression, chain?: Chain): [callee: Inst, receiver: Inst] {
  const node = withoutTypes(typed);
  if (node.type === "MemberExpression" || node.type === "Identifier") {
    const reference = lowerReference(b, node, chain);
    return [reference.get(), reference.receiver?.() ?? b.constant(undefined)];
  }
  if (node.type !== "ChainExpression") return [lowerInChain(b, node, chain), b.constant(undefined)];
  // `(a?.b)()` still has `a` for its receiver.
  const receiver = b.newVariable(b.constant(undefined));
  const lowerInner = (inner: Chain): Inst => {
    const [callee, self] = lowerCallee(b, node.expression, inner);
    b.write(receiver, self);
    return callee;
  };
  return [inChain(b, lowerInner, b.constant(undefined)), b.read(receiver)];
}

function invoke(
  b: Builder,
  op: "Call" | "Construct",
  callee: Inst,
  self: Inst,
  args: readonly ast.Argument[],
  position: number,
): Inst {
  const spreads = args.some((arg) => arg.type === "SpreadElement");
  const values = spreads ? [lowerArgumentList(b, args)] : args.map((arg) => lowerExpression(b, arg as ast.Expression));
  b.position = position;
  if (!spreads) return b.emit(op, [callee, self, ...values]);
  return b.callIntrinsic(op === "Call" ? "$apply" : "$constructWithList", callee, self, values[0]);
}

/** Binds `this` to what the parent constructor made, and adds the class's own fields. */
export function finishSuperCall(b: Builder, instance: Inst): Inst {
  const refuse = (): void => throwError(b, ErrorType.Reference, "Super constructor may only be called once");
  b.when(hasThis(b), refuse);
  initialize(b, b.scope.lookUp("this")!, instance);
  runFieldInitializer(b, instance);
  return instance;
}

export function parentConstructor(b: Builder): Inst {
  return b.emit("GetParent", [readOfOwnClass(b, "%class")]);
}

function lowerIntrinsicCall(b: Builder, name: string, node: ast.CallExpression): Inst {
  if (name === "$argumentCount") return b.incoming("ArgumentCount");
  if (b.unit.library.intrinsics.get(name)?.args.length !== node.arguments.length) {
    throw new BuildError("unknown-intrinsic", `No intrinsic ${name} takes ${node.arguments.length} arguments`, {
      source: b.unit.module.source,
      span: node,
    });
  }
  return b.callIntrinsic(name, ...node.arguments.map((arg) => lowerExpression(b, arg as ast.Expression)));
}

/** Where the name that a callee ends in starts. */
export function positionOfName(callee: ast.Expression): number | undefined {
  if (callee.type === "Identifier") return callee.start;
  return callee.type === "MemberExpression" && !callee.computed ? callee.property.start : undefined;
}

/** Where V8 places a call: at the name that the callee ends in, or else at the opening parenthesis. */
function positionOfCall(b: Builder, { callee, start, end, optional }: ast.CallExpression): number {
  const named = optional ? undefined : positionOfName(callee);
  if (named !== undefined) return named;
  const offset = b.unit.scopes.text.slice(callee.end, end).indexOf("(");
  return offset < 0 ? start : callee.end + offset;
}

/** A method that a constructor calls expects the typed shape, which the instance can take once it has all its fields. */
function finishBeforeOwnMethod(b: Builder, callee: ast.Node): void {
  const isOnThis = callee.type === "MemberExpression" && withoutTypes(callee.object).type === "ThisExpression";
  if (isOnThis && b.functionScope.kind.endsWith("constructor"))
    b.emit("FinishInstance", [lowerExpression(b, callee.object), b.incoming("Callee")]);
}

export function lowerCall(b: Builder, node: ast.CallExpression, chain?: Chain): Inst {
  const target = withoutTypes(node.callee);
  if (target.type === "Super") {
    return finishSuperCall(
      b,
      invoke(b, "Construct", parentConstructor(b), readHidden(b, "new.target"), node.arguments, node.start),
    );
  }
  if (target.type === "Identifier" && target.name.startsWith("$") && b.unit.isTrusted && !b.scope.lookUp(target.name))
    return lowerIntrinsicCall(b, target.name, node);
  if (target.type === "Identifier" && target.name.startsWith("%") && !b.scope.lookUp(target.name)) {
    // Desugared code calls a hook by its name.
    const args = node.arguments.map((arg) => lowerExpression(b, arg as ast.Expression));
    b.position = node.start;
    return b.callHook(target.name.slice(1), ...args);
  }
  finishBeforeOwnMethod(b, target);
  const [callee, receiver] = lowerCallee(b, target, chain);
  if (node.optional) skipIfNullish(b, callee, chain!);
  checkRequire(b, node);
  const position = positionOfCall(b, node);
  if (b.unit.scopes.directEvals.has(node)) return lowerDirectEval(b, node, callee, receiver, position);
  const listIndex = listArgumentIndex(node);
  if (listIndex < 0)
    return callOrEvaluate(b, node, callee, () => invoke(b, "Call", callee, receiver, node.arguments, position));
  const onlyReads = (): Inst =>
    listIndex === 0
      ? b.callHook("isSliceCall", callee, receiver)
      : b.emit("StrictEqual", [callee, b.hook("functionApply")]);
  const args = (node.arguments as ast.Expression[]).map((arg, index) =>
    index === listIndex ? lowerList(b, arg, onlyReads) : lowerExpression(b, arg),
  );
  b.position = position;
  return b.emit("Call", [callee, receiver, ...args]);
}

export function lowerNew(b: Builder, node: ast.NewExpression): Inst {
  const callee = lowerExpression(b, node.callee);
  return callOrEvaluate(b, node, callee, () => invoke(b, "Construct", callee, callee, node.arguments, node.start));
}
