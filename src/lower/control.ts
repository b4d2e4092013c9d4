// Leaving constructs early: break, continue and return, through clean-ups and `finally` blocks.
import type { Block, Inst } from "../ir/ir.ts";
import { fromEnvironment } from "./bindings.ts";
import type { Builder, Variable } from "./builder.ts";

export interface JumpTarget {
  readonly kind: "target";
  readonly labels: readonly string[];
  readonly jump: "break" | "continue";
  /** A labelled block is left only by its label. */
  readonly needsLabel: boolean;
  readonly block: Block;
}

/** Code that each way out runs, outside the construct's handler. */
export interface CleanUp {
  readonly kind: "clean-up";
  readonly outerHandler: Block | null;
  readonly run: () => void;
}

/** There is one copy of a `finally` block. `route` says which of `continuations` comes after it. */
interface Finally {
  readonly kind: "finally";
  readonly block: Block;
  readonly route: Variable;
  readonly continuations: (() => void)[];
}

export type Control = JumpTarget | CleanUp | Finally;

export function withControl(b: Builder, control: Control, body: () => void): void {
  b.controls.push(control);
  body();
  b.controls.pop();
}

function routeThrough(b: Builder, control: Finally, continuation: () => void): void {
  b.write(control.route, b.constant(control.continuations.length));
  control.continuations.push(continuation);
  b.jump(control.block);
}

/** Leaves every control from `depth` inwards, then runs `arrive`, which must end its block. */
function leave(b: Builder, depth: number, arrive: () => void): void {
  const { controls, handler } = b;
  let index = controls.length - 1;
  for (; index >= depth; index--) {
    const control = controls[index];
    if (control.kind === "finally") {
      routeThrough(b, control, () => leave(b, depth, arrive));
      break;
    }
    if (control.kind !== "clean-up") continue;
    b.controls = controls.slice(0, index);
    b.handler = control.outerHandler;
    b.fallInto(b.newBlock());
    control.run();
  }
  if (index < depth) arrive();
  b.controls = controls;
  b.handler = handler;
  b.block = b.newBlock();
}

export function emitJump(b: Builder, jump: JumpTarget["jump"], label: string | undefined): void {
  const depth = b.controls.findLastIndex(
    (control) =>
      control.kind === "target" &&
      control.jump === jump &&
      (label === undefined ? !control.needsLabel : control.labels.includes(label)),
  );
  const { block } = b.controls[depth] as JumpTarget;
  leave(b, depth + 1, () => b.jump(block));
}

export function emitReturn(b: Builder, value: Inst): void {
  const result = b.newVariable(value);
  leave(b, 0, () => {
    // An error in finishing belongs to the caller, not to a handler around the `return`.
    b.handler = null;
    if (b.block.handler) b.fallInto(b.newBlock());
    b.terminate("Return", [b.finishResult(b.read(result))]);
  });
}

/** A script of node:vm asks whether its time is up at each call and turn of a loop, and so that it cannot catch that. */
export function checkInterrupt(b: Builder): void {
  if (b.unit.runTime?.isInterruptible) b.emit("Call", [fromEnvironment(b, "interrupt"), b.constant(undefined)]);
}

export function tryCatch(b: Builder, body: () => void, onThrow: (exception: Inst) => void): void {
  const outer = b.handler;
  const [handler, done] = [b.newBlock(), b.newBlock()];
  b.handler = handler;
  const start = b.newBlock();
  b.terminate("Try", [], start, handler);
  b.block = start;
  body();
  b.jump(done);
  b.handler = outer;
  b.block = handler;
  const exception = b.emit("Caught");
  checkInterrupt(b);
  onThrow(exception);
  b.fallInto(done);
}

export function tryFinally(b: Builder, body: () => void, finalizer: () => void): void {
  const control: Finally = { kind: "finally", block: b.newBlock(), route: b.newVariable(), continuations: [] };
  const thrown = b.newVariable();
  const done = b.newBlock();
  tryCatch(
    b,
    () => withControl(b, control, body),
    (exception) => {
      b.write(thrown, exception);
      routeThrough(b, control, () => b.terminate("Throw", [b.read(thrown)]));
    },
  );
  routeThrough(b, control, () => b.jump(done));

  b.block = control.block;
  finalizer();
  const last = control.continuations.pop()!;
  control.continuations.forEach((continuation, route) =>
    b.when(b.emit("StrictEqual", [b.read(control.route), b.constant(route)]), continuation),
  );
  last();
  b.block = done;
}
