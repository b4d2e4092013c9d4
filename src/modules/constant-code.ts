// Parses the constant text that a program gives to `eval` or `Function`, so that it can be compiled.
import type * as ast from "oxc-parser";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { constantText, forEachNode, hasUseStrict, withoutTypes } from "./walk.ts";

export type Evaluator = "direct-eval" | "indirect-eval" | "Function";

export type ScriptParser = (text: string) => ast.Program;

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
  if (named.type === "MemberExpression" && !named.computed && named.object.type === "Identifier") {
    if (named.property.name === "Function") return /^[^A-Z]/.test(named.object.name) ? "Function" : undefined;
    return node.type === "CallExpression" &&
      named.property.name === "eval" &&
      /^global(?:This)?$/.test(named.object.name)
      ? "indirect-eval"
      : undefined;
  }
  if (named.type !== "Identifier") return undefined;
  if (named.name === "Function") return "Function";
  if (named.name !== "eval" || node.type === "NewExpression") return undefined;
  return named === callee && !node.optional ? "direct-eval" : "indirect-eval";
}

function parseAt(parse: ScriptParser, offset: number, text: string): ast.Program["body"] {
  const program = parse(text);
  forEachNode(program, (node) => {
    node.start += offset;
    node.end += offset;
  });
  return program.body;
}

function functionText(parameters: string, body: string): string {
  return `(function anonymous(${parameters}\n) {\n${body}\n})`;
}

function parseFunction(parse: ScriptParser, offset: number, parts: readonly string[]): ConstantCode {
  const parameters = parts.slice(0, -1).join(",");
  const text = functionText(parameters, parts.at(-1) ?? "");
  // Neither part may close the function, or open a comment that hides the other.
  parseAt(parse, offset, functionText(parameters, ""));
  const statements = parseAt(parse, offset, text);
  const made = (statements[0] as ast.ExpressionStatement).expression;
  if (statements.length > 1 || made.type !== "FunctionExpression")
    throw new BuildError("syntax-error", "Unexpected token");
  // The name is not in scope in the body.
  made.id = null;
  return { text, statements };
}

/** Whether these words are allowed, and what they mean, depends on the function around a direct `eval`. */
const NEEDS_CONTEXT = /\b(?:super|target|arguments)\b|#/;

/** Each evaluation of a tagged template has strings of its own. */
function hasTaggedTemplate(statements: readonly ast.Node[]): boolean {
  let found = false;
  for (const statement of statements)
    forEachNode(statement, ({ type }) => void (found ||= type === "TaggedTemplateExpression"));
  return found;
}

/** Sloppy text would add them to a scope that has already been laid out. */
function declaresVariables(statements: readonly ast.Node[]): boolean {
  let found = false;
  const visit = (node: ast.Node): "skip" | undefined => {
    found ||= node.type === "FunctionDeclaration" || (node.type === "VariableDeclaration" && node.kind === "var");
    return "params" in node ? "skip" : undefined;
  };
  for (const statement of statements) forEachNode(statement, visit);
  return found;
}

/** Undefined if the text must wait for run time, as it must unless every argument is a constant string. */
export function parseConstantCode(
  parse: ScriptParser,
  evaluator: Evaluator,
  args: readonly ast.Argument[],
  offset: number,
  strict: boolean,
): ConstantCode | undefined {
  const parts = args.map(constantText);
  if (!parts.every((part) => part !== undefined)) return undefined;
  // The build's parser reads UTF-8, which has no form for half of a pair.
  if (parts.some((part) => /\p{Surrogate}/u.test(part))) return undefined;
  try {
    if (evaluator === "Function") return parseFunction(parse, offset, parts);
    const text = `${strict ? '"use strict"; void 0;' : ""}${parts[0] ?? ""}`;
    if (evaluator === "direct-eval" && NEEDS_CONTEXT.test(text)) return undefined;
    const statements = parseAt(parse, offset, text);
    const mustWait = hasTaggedTemplate(statements) || (!hasUseStrict(statements) && declaresVariables(statements));
    return mustWait ? undefined : { text, statements };
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    return { text: "", statements: [], syntaxError: error.message };
  }
}
