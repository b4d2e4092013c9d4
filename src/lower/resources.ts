// `using` and `await using`.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import type { Builder } from "./builder.ts";
import { tryCatch, tryFinally } from "./control.ts";
import { emitAwait } from "./coroutines.ts";
import { loop } from "./statements.ts";

/** Gives back the value, which the enclosing scope will dispose of if the declaration says so. */
export function addResource(b: Builder, { kind }: ast.VariableDeclaration, value: Inst): Inst {
  if (!kind.endsWith("using")) return value;
  return b.callHook(kind === "using" ? "addResource" : "addAsyncResource", b.resources!, value);
}

/** Runs `body`, and then disposes of what the declarations among `nodes` hold. */
export function disposingAfter(b: Builder, nodes: readonly (ast.Node | null)[], body: () => void): void {
  const declares = (kind: string): boolean =>
    nodes.some((node) => node?.type === "VariableDeclaration" && node.kind === kind);
  const isAsync = declares("await using");
  if (!isAsync && !declares("using")) return body();

  const outer = b.resources;
  const resources = (b.resources = b.callHook("newResourceScope"));
  const noteFailure = (action: () => void): void =>
    tryCatch(b, action, (exception) => b.callHook("failResourceScope", resources, exception));
  const disposeAsync = (): void => {
    const done = b.newBlock();
    loop(b, () => {
      b.unless(b.callHook("stepAsyncDisposal", resources), () => b.jump(done));
      noteFailure(() => emitAwait(b, b.callHook("pendingDisposal", resources)));
    });
    b.block = done;
  };
  tryFinally(b, () => noteFailure(body), isAsync ? disposeAsync : () => b.callHook("disposeResources", resources));
  b.resources = outer;
}
