// One walk over a file, for what the loader must know before any scope is analysed.
import type * as ast from "oxc-parser";
import type { Source } from "../diagnostics/diagnostic.ts";
import { evaluatorOf, parseConstantCode } from "./constant-code.ts";
import type { DynamicUse } from "./dynamic-uses.ts";
import { checkRegExp, parseScript } from "./parse.ts";
import { type Mention, RequestFinder } from "./requests.ts";
import { awaitsOutsideFunctions, forEachNode } from "./walk.ts";
import { Words } from "./words.ts";

export interface Scan {
  /** The identifiers that are used as values, outside `import` declarations. */
  readonly names: Set<string>;
  readonly words: Words;
  readonly requests: readonly Mention[];
  readonly dynamicUses: readonly DynamicUse[];
  readonly hasTopLevelAwait: boolean;
}

const IMPORT_SPECIFIERS = new Set(["ImportSpecifier", "ImportDefaultSpecifier", "ImportNamespaceSpecifier"]);

export function scanProgram(program: ast.Program, source: Source): Scan {
  const names = new Set<string>();
  const words = new Words(program);
  const finder = new RequestFinder(program, source);
  const { uses } = finder;

  // Constant text is scanned as a part of the file, at the place of its call.
  const visitEvaluated = (call: ast.CallExpression | ast.NewExpression): void => {
    const evaluator = evaluatorOf(call);
    if (!evaluator) return;
    uses.contain(call.callee);
    const code = parseConstantCode(parseScript, evaluator, call.arguments, call.start, false);
    if (!code) uses.add("evaluates", call);
    for (const statement of code?.statements ?? []) forEachNode(statement, visit);
  };
  const visit = (node: ast.Node): "skip" | undefined => {
    if (words.noteList(node)) return "skip";
    words.note(node);
    if (IMPORT_SPECIFIERS.has(node.type)) return "skip";
    if (node.type === "Identifier") names.add(node.name);
    else if (node.type === "Literal" && "regex" in node) checkRegExp(node, source);
    else if (node.type === "CallExpression" || node.type === "NewExpression") visitEvaluated(node);
    finder.note(node);
    return undefined;
  };
  forEachNode(program, visit);
  const hasTopLevelAwait = source.text.includes("await") && awaitsOutsideFunctions(program);
  return { names, words, requests: finder.finish(), dynamicUses: uses.found, hasTopLevelAwait };
}
