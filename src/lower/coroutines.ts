// `yield` and `await`. The library drives a coroutine; here it only stops, and obeys how it is resumed.
import type * as ast from "oxc-parser";
import { CodeFlag, ErrorType, Resumption, Suspension } from "../../layout/kinds.ts";
import type { Block, Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { throwError } from "./bindings.ts";
import type { Builder, Variable } from "./builder.ts";
import { emitReturn } from "./control.ts";
import { lowerExpression } from "./expressions.ts";
import { withIteratorsUnlisted } from "./iteration.ts";
import { loop } from "./statements.ts";

export interface IteratorRecord {
  readonly iterator: Inst;
  readonly next: Inst;
}

function isAsync(b: Builder): boolean {
  return (b.func.info.flags & CodeFlag.Async) !== 0;
}

function suspend(b: Builder, value: Inst, reason: Suspension): [sent: Inst, resumption: Inst] {
  return withIteratorsUnlisted(b, () => {
    b.emit("Suspend", [value], { index: reason });
    return [b.emit("Sent"), b.emit("Resumption")];
  });
}

function resumedBy(b: Builder, resumption: Inst, how: Resumption): Inst {
  return b.emit("StrictEqual", [resumption, b.constant(how)]);
}

export function emitAwait(b: Builder, value: Inst): Inst {
  const [sent, resumption] = suspend(b, value, Suspension.Await);
  b.when(resumedBy(b, resumption, Resumption.Throw), () => b.terminate("Throw", [sent]));
  return sent;
}

/** An async generator awaits what it yields and what it returns. */
export function awaitInAsyncGenerator(b: Builder, value: Inst): Inst {
  return isAsync(b) && b.func.info.flags & CodeFlag.Generator ? emitAwait(b, value) : value;
}

export function lowerAwait(b: Builder, node: ast.AwaitExpression): Inst {
  const value = lowerExpression(b, node.argument);
  b.position = node.start;
  if (b.unit.ir.source && !(b.func.info.flags & CodeFlag.Generator)) b.callIntrinsic("$noteAwait");
  return emitAwait(b, value);
}

function openSyncIterator(b: Builder, iterable: Inst): IteratorRecord {
  const iterator = b.emit("IterationSource", [iterable, b.constant(false)]);
  return { iterator, next: b.emit("GetProperty", [iterator], { key: "next" }) };
}

export function openAsyncIterator(b: Builder, iterable: Inst): IteratorRecord {
  const own = b.callHook("ownAsyncIterator", iterable);
  const adapt = (): Inst => {
    const { iterator, next } = openSyncIterator(b, iterable);
    return b.callHook("asyncFromSyncIterator", iterator, next);
  };
  const iterator = b.choose(b.isType(own, Type.Undefined), adapt, () => own);
  return { iterator, next: b.emit("GetProperty", [iterator], { key: "next" }) };
}

/** `useResult` gets what the iterator's `return` method gave, once that has settled. */
export function closeAsyncIterator(
  b: Builder,
  iterator: Inst,
  useResult = (result: Inst): unknown => b.callHook("requireIteratorResult", result),
): void {
  const method = b.callHook("getMethod", iterator, b.constant("return"));
  b.unless(b.isType(method, Type.Undefined), () => useResult(emitAwait(b, b.emit("Call", [method, iterator]))));
}

/** The inner iterator's `throw` or `return`. Without one, the delegation ends here. */
function forwardingMethod(b: Builder, iterator: Inst, sent: Inst, resumption: Inst): Inst {
  const returns = resumedBy(b, resumption, Resumption.Return);
  const name = b.choose(
    returns,
    () => b.constant("return"),
    () => b.constant("throw"),
  );
  const method = b.callHook("getMethod", iterator, name);
  b.when(b.isType(method, Type.Undefined), () => {
    b.when(returns, () => emitReturn(b, awaitInAsyncGenerator(b, sent)));
    if (isAsync(b)) closeAsyncIterator(b, iterator);
    else b.callHook("closeIterator", iterator);
    throwError(b, ErrorType.Type, "The iterator does not provide a 'throw' method");
  });
  return method;
}

/** Where a `yield*` is: what it was last resumed with and how, and the block that follows it. */
interface Delegation {
  readonly received: Variable;
  readonly mode: Variable;
  readonly done: Block;
}

function passOn(b: Builder, { received, mode }: Delegation, value: Inst, reason: Suspension): void {
  const [sent, resumption] = suspend(b, value, reason);
  b.write(received, sent);
  b.write(mode, resumption);
  if (!isAsync(b)) return;
  b.when(resumedBy(b, resumption, Resumption.Return), () => {
    const [settled, outcome] = suspend(b, sent, Suspension.Await);
    b.write(received, settled);
    b.when(resumedBy(b, outcome, Resumption.Throw), () => b.write(mode, outcome));
  });
}

function passOnResult(b: Builder, delegation: Delegation, result: Inst): void {
  const { received, mode, done } = delegation;
  b.callHook("requireIteratorResult", result);
  const readValue = (): Inst => b.emit("GetProperty", [result], { key: "value" });
  b.when(b.emit("GetProperty", [result], { key: "done" }), () => {
    b.write(received, readValue());
    b.when(resumedBy(b, b.read(mode), Resumption.Return), () => emitReturn(b, b.read(received)));
    b.jump(done);
  });
  if (isAsync(b)) passOn(b, delegation, readValue(), Suspension.Yield);
  else passOn(b, delegation, result, Suspension.Delegate);
}

function delegate(b: Builder, iterable: Inst): Inst {
  const { iterator, next } = isAsync(b) ? openAsyncIterator(b, iterable) : openSyncIterator(b, iterable);
  const received = b.newVariable(b.constant(undefined));
  const mode = b.newVariable(b.constant(Resumption.Next));
  const delegation = { received, mode, done: b.newBlock() };
  loop(b, () => {
    const [argument, how] = [b.read(received), b.read(mode)];
    const method = b.choose(
      resumedBy(b, how, Resumption.Next),
      () => next,
      () => forwardingMethod(b, iterator, argument, how),
    );
    if (isAsync(b)) return passOnResult(b, delegation, emitAwait(b, b.emit("Call", [method, iterator, argument])));
    const result = b.callIntrinsic("$stepDelegate", iterator, method, argument);
    const outcome = b.callIntrinsic("$delegateOutcome");
    const gave = (what: Suspension): Inst => b.emit("StrictEqual", [outcome, b.constant(what)]);
    b.when(gave(Suspension.Done), () => {
      b.write(received, result);
      b.when(resumedBy(b, how, Resumption.Return), () => emitReturn(b, result));
      b.jump(delegation.done);
    });
    b.when(
      gave(Suspension.Yield),
      () => passOn(b, delegation, result, Suspension.Yield),
      () => passOnResult(b, delegation, result),
    );
  });
  b.block = delegation.done;
  return b.read(received);
}

export function lowerYield(b: Builder, node: ast.YieldExpression): Inst {
  const value = node.argument ? lowerExpression(b, node.argument) : b.constant(undefined);
  b.position = (node.delegate ? node.argument! : node).start;
  if (node.delegate) return delegate(b, value);
  const [sent, resumption] = suspend(b, awaitInAsyncGenerator(b, value), Suspension.Yield);
  b.when(resumedBy(b, resumption, Resumption.Throw), () => b.terminate("Throw", [sent]));
  b.when(resumedBy(b, resumption, Resumption.Return), () => emitReturn(b, awaitInAsyncGenerator(b, sent)));
  return sent;
}
