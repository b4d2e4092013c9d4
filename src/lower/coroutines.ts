// `yield` and `await`. The library drives a coroutine; here it only stops, and obeys how it is resumed.
import type * as ast from "oxc-parser";
import { CodeFlag, Resumption, Suspension } from "../../layout/kinds.ts";
import type { Inst } from "../ir/ir.ts";
import type { Builder } from "./builder.ts";
import { emitReturn } from "./control.ts";
import { lowerExpression } from "./expressions.ts";

function suspend(b: Builder, value: Inst, reason: Suspension): Inst {
  b.emit("Suspend", [value], { index: reason });
  const sent = b.emit("Sent");
  const resumption = b.emit("Resumption");
  const resumedBy = (how: Resumption): Inst => b.emit("StrictEqual", [resumption, b.constant(how)]);
  b.when(resumedBy(Resumption.Throw), () => b.terminate("Throw", [sent]));
  if (reason !== Suspension.Await) b.when(resumedBy(Resumption.Return), () => emitReturn(b, sent));
  return sent;
}

export function lowerAwait(b: Builder, node: ast.AwaitExpression): Inst {
  if (b.functionScope.kind === "module") throw b.unsupported(node, "a top-level `await`");
  return suspend(b, lowerExpression(b, node.argument), Suspension.Await);
}

export function lowerYield(b: Builder, node: ast.YieldExpression): Inst {
  if (node.delegate) throw b.unsupported(node, "`yield*`");
  if (b.func.info.flags & CodeFlag.Async) throw b.unsupported(node, "an async generator");
  return suspend(b, node.argument ? lowerExpression(b, node.argument) : b.constant(undefined), Suspension.Yield);
}
