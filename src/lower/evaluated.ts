// `eval` and `Function`. Constant text is compiled with the program; any other text throws an EvalError.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import type { Inst } from "../ir/ir.ts";
import { evaluatorOf } from "../modules/constant-code.ts";
import { throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { emitReturn } from "./control.ts";
import { lowerNamed } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import type { EvaluatedCode } from "./scope.ts";
import { lowerStatements } from "./statements.ts";

function lowerCode(b: Builder, { statements, syntaxError }: EvaluatedCode, makesFunction: boolean): void {
  if (syntaxError !== undefined) return throwError(b, ErrorType.Syntax, syntaxError);
  if (makesFunction)
    return emitReturn(b, lowerNamed(b, (statements[0] as ast.ExpressionStatement).expression, "anonymous"));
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
  const evaluator = evaluatorOf(node);
  if (!evaluator) return ordinaryCall();
  const name = evaluator === "Function" ? "Function" : "eval";
  const code = b.unit.scopes.evaluated.get(node);
  // Sloppy code would add its variables to a scope that has already been laid out.
  const leaksVariables =
    code &&
    !code.scope.strict &&
    [...code.scope.bindings.values()].some(({ kind }) => kind === "var" || kind === "function");
  if (!code || leaksVariables) {
    const what = code ? "text that declares variables outside itself" : "text that is made at run time";
    if (!b.scope.lookUp(name) && (code || !node.arguments.every(({ type }) => type === "Literal")))
      b.unit.warn("evaluates-text", `${name} throws an EvalError for ${what}`, node);
    return ordinaryCall();
  }
  const evaluate = (): Inst => {
    const closure = lowerFunction(b, code.scope, "eval", {
      body: (inner) => lowerCode(inner, code, name === "Function"),
    });
    return b.emit("Call", [closure, b.constant(undefined)]);
  };
  const builtin = b.hook(name === "eval" ? "evalFunction" : "FunctionConstructor");
  return b.choose(b.emit("StrictEqual", [callee, builtin]), evaluate, ordinaryCall);
}
