// `eval` and `Function` of constant text, which is compiled with the program.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import type { Inst } from "../ir/ir.ts";
import { evaluatorOf } from "../modules/constant-code.ts";
import { throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { emitReturn } from "./control.ts";
import { lowerNamed } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { lowerStatements } from "./statements.ts";

/** Returns the completion value of the statements, or else the function that they consist of. */
export function lowerEvaluated(b: Builder, statements: ast.Program["body"], functionName?: string): void {
  if (functionName !== undefined)
    return emitReturn(b, lowerNamed(b, (statements[0] as ast.ExpressionStatement).expression, functionName));
  b.completion = b.newVariable(b.constant(undefined));
  lowerStatements(b, statements);
  emitReturn(b, b.read(b.completion));
}

/** Gives what `ordinaryCall` does, unless the callee turns out to be a built-in whose text was compiled. */
export function callOrEvaluate(
  b: Builder,
  node: ast.CallExpression | ast.NewExpression,
  callee: Inst,
  ordinaryCall: () => Inst,
): Inst {
  const code = b.unit.scopes.evaluated.get(node);
  if (!code) return ordinaryCall();
  const makesFunction = evaluatorOf(node) === "Function";
  const body = (inner: Builder): void => {
    if (code.syntaxError !== undefined) throwError(inner, ErrorType.Syntax, code.syntaxError);
    else lowerEvaluated(inner, code.statements, makesFunction ? "anonymous" : undefined);
  };
  const evaluate = (): Inst => b.emit("Call", [lowerFunction(b, code.scope, "eval", { body }), b.constant(undefined)]);
  const builtin = b.hook(makesFunction ? "FunctionConstructor" : "evalFunction");
  return b.choose(b.emit("StrictEqual", [callee, builtin]), evaluate, ordinaryCall);
}
