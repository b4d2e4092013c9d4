// The iteration protocol, and the loops that use it.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { Type } from "../ir/types.ts";
import { forEachChild } from "../modules/walk.ts";
import { inScopeOf } from "./bindings.ts";
import type { Builder, Variable } from "./builder.ts";
import { lowerCallee } from "./calls.ts";
import { type CleanUp, type Control, tryCatch, withControl } from "./control.ts";
import { closeAsyncIterator, emitAwait, openAsyncIterator } from "./coroutines.ts";
import { lowerExpression } from "./expressions.ts";
import { type BindMode, bindPattern, type Pattern } from "./patterns.ts";
import { addResource, disposingAfter } from "./resources.ts";
import { leavable, loop, lowerStatement } from "./statements.ts";

export interface Iteration {
  readonly source: Inst;
  /** `next`, or one of the marks in runtime/control/iterate.h. The hole needs no iterator and no closing. */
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
  const result = b.emit("IterationResult", [b.emit("IterationStep", [source, method, at]), method]);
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

const catchers = new WeakMap<ast.Node, boolean>();

/** Whether there is a statement within the node that needs a handler. */
function catches(node: ast.Node): boolean {
  if (node.type === "TryStatement" || (node.type === "ForOfStatement" && node.await)) return true;
  let found = node.type === "VariableDeclaration" && node.kind.endsWith("using");
  forEachChild(node, (child) => (found ||= !("params" in child) && catches(child)));
  return found;
}

function hasOwnHandlers({ functionScope: { isResumable, node } }: Builder): boolean {
  if (isResumable && !catchers.has(node)) catchers.set(node, !("params" in node) || catches(node));
  return isResumable && catchers.get(node)!;
}

/** The source and method of the iteration that each clean-up takes off the list of open iterators. */
const listed = new WeakMap<Control, Inst[]>();

/** A coroutine's iterators are on that list only while it runs. */
export function withIteratorsUnlisted<T>(b: Builder, suspend: () => T): T {
  const open = b.controls.flatMap((control) => (listed.has(control) ? [listed.get(control)!] : []));
  for (const iteration of open.toReversed()) b.emit("OpenIteratorPop", [...iteration]);
  const result = suspend();
  for (const iteration of open) b.emit("OpenIteratorPush", [...iteration]);
  return result;
}

/** Runs `body` so that any way out of it, other than its end, closes the iterator. */
export function closingOnExit(b: Builder, source: Inst, method: Inst, body: () => void): void {
  const close = (): void => void b.emit("IterationClose", [source, method]);
  if (hasOwnHandlers(b)) return closingInHandler(b, close, () => b.emit("IterationAbandon", [source, method]), body);
  // With no handler of its own, the function leaves the closing to the throw, and needs no `setjmp`.
  const pop = (): void => void b.emit("OpenIteratorPop", [source, method]);
  b.emit("OpenIteratorPush", [source, method]);
  const run = (): void => {
    pop();
    close();
  };
  const cleanUp: CleanUp = { kind: "clean-up", outerHandler: b.handler, run };
  listed.set(cleanUp, [source, method]);
  withControl(b, cleanUp, body);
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

/** Spreads an iterable onto the end of an array that is being built. */
export function appendValues(b: Builder, array: Inst, iterable: Inst): void {
  const iteration = openIteration(b, iterable);
  b.write(iteration.position, b.callIntrinsic("$appendAhead", array, iteration.source, iteration.method));
  forEachValue(b, iteration, (value) => b.emit("Append", [array, value]));
}

function lowerIterationBody(
  b: Builder,
  node: ast.ForInStatement | ast.ForOfStatement,
  labels: readonly string[],
  value: Inst,
  bindOtherwise?: (pattern: Pattern, mode: BindMode) => void,
): void {
  const { left } = node;
  const held = (): Inst => (left.type === "VariableDeclaration" ? addResource(b, left, value) : value);
  const bind = bindOtherwise ?? ((pattern, mode): void => bindPattern(b, pattern, held(), mode));
  const body = (): void => {
    if (left.type !== "VariableDeclaration") bind(left, "assign");
    else bind(left.declarations[0].id, left.kind === "var" ? "assign" : "initialize");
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

/** The loop is `for (const [index, value] of list.entries())` or `for (const index of list.keys())`. */
function indexingCall({ left, right }: ast.ForOfStatement): { callee: ast.MemberExpression; name: string } | undefined {
  if (right.type !== "CallExpression" || right.arguments.length > 0 || left.type !== "VariableDeclaration")
    return undefined;
  const { callee } = right;
  if (callee.type !== "MemberExpression" || callee.computed || callee.property.type !== "Identifier") return undefined;
  const [{ name }, { id }] = [callee.property, left.declarations[0]];
  const isPair =
    id.type === "ArrayPattern" &&
    id.elements.length <= 2 &&
    id.elements.every((item) => !item || item.type === "Identifier");
  return !left.kind.endsWith("using") && (name === "keys" || (name === "entries" && isPair))
    ? { callee, name }
    : undefined;
}

/** If the method is an array's own, the loop goes over the array itself, and needs no iterator and no pairs. */
function lowerIndexingLoop(
  b: Builder,
  node: ast.ForOfStatement,
  labels: readonly string[],
  callee: ast.MemberExpression,
  name: string,
): void {
  const [method, receiver] = inScopeOf(b, node, () => lowerCallee(b, callee));
  b.position = callee.property.start;
  const indexes = b.callIntrinsic(
    "$indexesPlainly",
    receiver,
    method,
    b.hook(name === "keys" ? "arrayKeys" : "arrayEntries"),
  );
  const subject = b.choose(
    indexes,
    () => receiver,
    () => b.emit("Call", [method, receiver]),
  );
  b.position = node.right.start;
  const iteration = openIteration(b, subject);
  const lowerBody = (index: Inst, read: () => Inst): void => {
    const value = name === "keys" ? b.choose(indexes, () => index, read) : read();
    const bindEntry = (pattern: Pattern, mode: BindMode): void => {
      const bindParts = (): void =>
        (pattern as ast.ArrayPattern).elements.forEach(
          (part, at) => part && bindPattern(b, part as Pattern, [index, value][at], mode),
        );
      b.when(indexes, bindParts, () => bindPattern(b, pattern, value, mode));
    };
    closingOnExit(b, iteration.source, iteration.method, () =>
      lowerIterationBody(b, node, labels, value, name === "keys" ? undefined : bindEntry),
    );
  };
  leavable(b, "break", labels, () => {
    const done = b.newBlock();
    loop(b, () => {
      const index = b.read(iteration.position);
      step(
        b,
        iteration,
        (read) => lowerBody(index, read),
        () => b.jump(done),
      );
    });
    b.block = done;
  });
}

export function lowerForOf(b: Builder, node: ast.ForOfStatement, labels: readonly string[]): void {
  if (node.await) return lowerForAwait(b, node, labels);
  const indexing = indexingCall(node);
  if (indexing) return lowerIndexingLoop(b, node, labels, indexing.callee, indexing.name);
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
      b.when(b.callIntrinsic("$visitsKey", subject, key, keys), () => lowerIterationBody(b, node, labels, key));
    });
    b.block = done;
  });
}
