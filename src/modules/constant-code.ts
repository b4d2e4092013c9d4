// Parses the constant text that a program gives to `eval` or `Function`, so that it can be compiled.
import type * as ast from "oxc-parser";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { parseProgram } from "./parse.ts";
import { constantText, forEachNode, withoutTypes } from "./walk.ts";

export type Evaluator = "direct-eval" | "indirect-eval" | "Function";

export interface ConstantCode {
  readonly text: string;
  /** Their offsets count from where `text` is put, after the module's own source. */
  readonly statements: ast.Program["body"];
  readonly syntaxError?: string;
}

/** What the call would be, if the name that it calls were the built-in. */
export function evaluatorOf(node: ast.CallExpression | ast.NewExpression): Evaluator | undefined {
  const callee = withoutTypes(node.callee);
  const named = callee.type === "SequenceExpression" ? callee.expressions.at(-1)! : callee;
  if (named.type !== "Identifier") return undefined;
  if (named.name === "Function") return "Function";
  if (named.name !== "eval" || node.type === "NewExpression") return undefined;
  return named === callee && !node.optional ? "direct-eval" : "indirect-eval";
}

function parseAt(offset: number, text: string): ast.Program["body"] {
  const program = parseProgram({ path: "eval.js", text }, "script");
  forEachNode(program, (node) => {
    node.start += offset;
    node.end += offset;
  });
  return program.body;
}

function functionText(parameters: string, body: string): string {
  return `(function anonymous(${parameters}\n) {\n${body}\n})`;
}

function parseFunction(offset: number, parts: readonly string[]): ConstantCode {
  const parameters = parts.slice(0, -1).join(",");
  const text = functionText(parameters, parts.at(-1) ?? "");
  // Neither part may close the function, or open a comment that hides the other.
  parseAt(offset, functionText(parameters, ""));
  const statements = parseAt(offset, text);
  const made = (statements[0] as ast.ExpressionStatement).expression;
  if (statements.length > 1 || made.type !== "FunctionExpression")
    throw new BuildError("syntax-error", "Unexpected token");
  // The name is not in scope in the body.
  made.id = null;
  return { text, statements };
}

/** Undefined unless every argument is a constant string. */
export function parseConstantCode(
  evaluator: Evaluator,
  args: readonly ast.Argument[],
  offset: number,
  strict: boolean,
): ConstantCode | undefined {
  const parts = args.map(constantText);
  if (!parts.every((part) => part !== undefined)) return undefined;
  try {
    if (evaluator === "Function") return parseFunction(offset, parts);
    const text = `${strict ? '"use strict"; void 0;' : ""}${parts[0] ?? ""}`;
    return { text, statements: parseAt(offset, text) };
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    return { text: "", statements: [], syntaxError: error.message };
  }
}
