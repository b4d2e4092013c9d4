// The iteration protocol, and the loops that use it.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { inScopeOf } from "./bindings.ts";
import type { Builder, Variable } from "./builder.ts";
import { type CleanUp, tryCatch, withControl } from "./control.ts";
import { closeAsyncIterator, emitAwait, openAsyncIterator } from "./coroutines.ts";
import { lowerExpression } from "./expressions.ts";
import { bindPattern } from "./patterns.ts";
import { addResource, disposingAfter } from "./resources.ts";
import { leavable, loop, lowerStatement } from "./statements.ts";

export interface Iteration {
  readonly source: Inst;
  /** The hole for a plain array, which needs no iterator and no closing. */
  readonly method: Inst;
  readonly position: Variable;
}

export function openIteration(b: Builder, iterable: Inst): Iteration {
  const plainly = b.emit("IteratesPlainly", [iterable]);
  const source = b.emit("IterationSource", [iterable, plainly]);
  return { source, method: b.emit("IterationMethod", [source, plainly]), position: b.newVariable(b.constant(0)) };
}

/** Takes one step. `onValue` gets a function that reads the value, since an elision must not. */
export function step(
  b: Builder,
  { source, method, position }: Iteration,
  onValue: (read: () => Inst) => void,
  onEnd: () => void,
): void {
  const at = b.read(position);
  const result = b.emit("IterationStep", [source, method, at]);
  b.write(position, b.emit("Increment", [at]));
  b.when(b.isType(result, Type.Hole), onEnd, () => onValue(() => b.emit("IterationValue", [result, method, at])));
}

function closingInHandler(b: Builder, close: () => void, closeQuietly: () => void, body: () => void): void {
  const cleanUp: CleanUp = { kind: "clean-up", outerHandler: b.handler, run: close };
  tryCatch(
    b,
    () => withControl(b, cleanUp, body),
    (exception) => {
      closeQuietly();
      b.terminate("Throw", [exception]);
    },
  );
}

/** Runs `body` so that any way out of it, other than its end, closes the iterator. */
export function closingOnExit(b: Builder, source: Inst, method: Inst, body: () => void): void {
  const close = (): void => void b.emit("IterationClose", [source, method]);
  if (b.functionScope.isResumable)
    return closingInHandler(b, close, () => b.emit("IterationAbandon", [source, method]), body);
  // With no handler of its own, the function leaves the closing to the throw, and needs no frame.
  const pop = (): void => void b.emit("OpenIteratorPop", [source, method]);
  b.emit("OpenIteratorPush", [source, method]);
  const run = (): void => {
    pop();
    close();
  };
  withControl(b, { kind: "clean-up", outerHandler: b.handler, run }, body);
  pop();
}

export function forEachValue(b: Builder, iteration: Iteration, body: (value: Inst) => void): void {
  const done = b.newBlock();
  loop(b, () =>
    step(
      b,
      iteration,
      (read) => body(read()),
      () => b.jump(done),
    ),
  );
  b.block = done;
}

function lowerIterationBody(
  b: Builder,
  node: ast.ForInStatement | ast.ForOfStatement,
  labels: readonly string[],
  value: Inst,
): void {
  const { left } = node;
  const body = (): void => {
    if (left.type !== "VariableDeclaration") bindPattern(b, left, value, "assign");
    else
      bindPattern(
        b,
        left.declarations[0].id,
        addResource(b, left, value),
        left.kind === "var" ? "assign" : "initialize",
      );
    leavable(b, "continue", labels, () => lowerStatement(b, node.body));
  };
  inScopeOf(b, node, () => disposingAfter(b, [left], body));
}

/** The loop's own bindings are in scope here, in their dead zone. */
function lowerSubject(b: Builder, node: ast.ForInStatement | ast.ForOfStatement): Inst {
  const subject = inScopeOf(b, node, () => lowerExpression(b, node.right));
  b.position = node.right.start;
  return subject;
}

function lowerForAwait(b: Builder, node: ast.ForOfStatement, labels: readonly string[]): void {
  const { iterator, next } = openAsyncIterator(b, lowerSubject(b, node));
  const ignore = (): void => {};
  const close = (): void => closeAsyncIterator(b, iterator);
  const closeQuietly = (): void => tryCatch(b, () => closeAsyncIterator(b, iterator, ignore), ignore);
  leavable(b, "break", labels, () => {
    const done = b.newBlock();
    loop(b, () => {
      const result = emitAwait(b, b.emit("Call", [next, iterator]));
      b.callHook("requireIteratorResult", result);
      b.when(b.emit("GetProperty", [result], { key: "done" }), () => b.jump(done));
      const value = b.emit("GetProperty", [result], { key: "value" });
      closingInHandler(b, close, closeQuietly, () => lowerIterationBody(b, node, labels, value));
    });
    b.block = done;
  });
}

export function lowerForOf(b: Builder, node: ast.ForOfStatement, labels: readonly string[]): void {
  if (node.await) return lowerForAwait(b, node, labels);
  const iteration = openIteration(b, lowerSubject(b, node));
  leavable(b, "break", labels, () =>
    forEachValue(b, iteration, (value) =>
      closingOnExit(b, iteration.source, iteration.method, () => lowerIterationBody(b, node, labels, value)),
    ),
  );
}

export function lowerForIn(b: Builder, node: ast.ForInStatement, labels: readonly string[]): void {
  // Sloppy code may give the variable a first value.
  if (node.left.type === "VariableDeclaration" && node.left.declarations[0].init) lowerStatement(b, node.left);
  const subject = lowerSubject(b, node);
  const keys = b.callIntrinsic("$forInKeys", subject);
  const position = b.newVariable(b.constant(0));
  const done = b.newBlock();
  leavable(b, "break", labels, () => {
    loop(b, () => {
      const at = b.read(position);
      b.when(b.emit("GreaterOrEqual", [at, b.emit("GetProperty", [keys], { key: "length" })]), () => b.jump(done));
      b.write(position, b.emit("Increment", [at]));
      const key = b.emit("GetElement", [keys, at]);
      // A key that was deleted before its turn is skipped.
      b.when(b.callIntrinsic("$hasProperty", subject, key), () => lowerIterationBody(b, node, labels, key));
    });
    b.block = done;
  });
}
