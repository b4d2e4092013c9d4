// The places where a file may evaluate text, or load a module that the build cannot see. They decide whether an
// executable carries the compiler. It goes by spelling: a place too many costs size, and one too few an error that
// names --eval.
import type * as ast from "oxc-parser";
import type { Source, Span } from "../diagnostics/diagnostic.ts";
import { lastName } from "./nearby-files.ts";
import type { Mention } from "./requests.ts";
import { isInstalled } from "./tsconfig.ts";
import { constantText, withoutTypes } from "./walk.ts";

export interface DynamicUse {
  readonly need: "evaluates" | "loads";
  readonly span: Span;
  /** It counts only if the file does not declare this name for itself. */
  readonly global?: string;
}

const EVALUATORS = new Set(["eval", "Function"]);
const INVOKERS = new Set(["apply", "call", "bind"]);
const GLOBAL_OBJECT = /^(?:globalThis|global|self|window)$/;
/** What `require` has that leads to the loader, and what `Module` and its instances have. */
const LOADER_OF_REQUIRE = new Set(["cache", "extensions"]);
const LOADER_OF_MODULE = /^(?:_(?:load|compile|extensions|resolveFilename|nodeModulePaths|findPath|cache)|runMain)$/;
const MODULE_CLASS = /["'](?:node:)?module["']|\bmodule\.constructor\b/;
/** A UMD wrapper hands `require` to a factory that has it under the same name, where its uses are seen. */
const FACTORY = /\bfunction\s*\(\s*require\s*[,)]/;

const isFunctionLiteral = (node: ast.Node): boolean => "params" in withoutTypes(node);

/** A function's own constructor, or that of its prototype, makes functions from text. */
function leadsToConstructor(typed: ast.Node): boolean {
  const node = withoutTypes(typed);
  if (node.type === "CallExpression")
    return lastName(node.callee) === "getPrototypeOf" && node.arguments.some(isFunctionLiteral);
  return isFunctionLiteral(node) || (node.type === "MemberExpression" && lastName(node) === "constructor");
}

export class DynamicUses {
  readonly found: DynamicUse[] = [];
  /** Expressions whose value goes no further than their parent node. */
  private readonly contained = new Set<ast.Node>();
  private readonly hasModuleClass: boolean;
  private readonly hasGlobalObject: boolean;
  private readonly hasFactory: boolean;

  /** `requireNames` are the variables that may hold `require`. */
  constructor(
    text: string,
    private readonly requireNames: ReadonlySet<string>,
  ) {
    this.hasModuleClass = MODULE_CLASS.test(text);
    this.hasGlobalObject = /\bglobal(?:This)?\b/.test(text);
    this.hasFactory = FACTORY.test(text);
  }

  add(need: DynamicUse["need"], { start, end }: Span, global?: string): void {
    this.found.push({ need, span: { start, end }, global });
  }

  /** The scan has dealt with this use of an evaluator, or of `require`. */
  contain(typed: ast.Node): void {
    const node = withoutTypes(typed);
    if (node.type === "ConditionalExpression") [node.consequent, node.alternate].forEach((each) => this.contain(each));
    else if (node.type === "LogicalExpression") [node.left, node.right].forEach((each) => this.contain(each));
    else if (node.type === "SequenceExpression") this.contain(node.expressions.at(-1)!);
    else if (this.isWatched(node)) this.contained.add(node);
  }

  /** A node must come after its parent. */
  note(node: ast.Node): void {
    switch (node.type) {
      case "Identifier":
        if (!this.isWatched(node) || this.contained.has(node)) return;
        return EVALUATORS.has(node.name) ? this.add("evaluates", node, node.name) : this.add("loads", node);
      case "MemberExpression":
        return this.noteMember(node);
      case "CallExpression": {
        const [first] = node.arguments;
        const passesRequire = first?.type === "Identifier" && first.name === "require";
        return this.hasFactory && passesRequire && node.callee.type === "Identifier" ? this.contain(first) : undefined;
      }
      case "UnaryExpression":
        return this.contain(node.argument);
      case "BinaryExpression":
        return [node.left, node.right].forEach(
          (operand) => operand.type === "BinaryExpression" || this.contain(operand),
        );
      case "IfStatement":
      case "ConditionalExpression":
        return this.contain(node.test);
      case "SwitchCase":
        return node.test ? this.contain(node.test) : undefined;
      case "VariableDeclarator":
        return this.contain(node.id);
      case "AssignmentExpression":
        return this.contain(node.left);
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return [node.id, ...node.params].forEach((declared) => declared && this.contain(declared));
    }
  }

  private isWatched(node: ast.Node): boolean {
    if (node.type === "Identifier") return EVALUATORS.has(node.name) || this.requireNames.has(node.name);
    return node.type === "MemberExpression" && (EVALUATORS.has(lastName(node)) || INVOKERS.has(lastName(node)));
  }

  private noteMember(node: ast.MemberExpression): void {
    const object = withoutTypes(node.object);
    const key = (node.computed ? constantText(node.property) : node.property.name) ?? "";
    const holder = object.type === "Identifier" ? object.name : "";
    // `Function.call.bind(f)` only borrows the method.
    const invokes = INVOKERS.has(key) && !this.contained.has(node);
    if (!invokes || !EVALUATORS.has(lastName(object))) this.contain(object);

    const mayBeGlobal =
      GLOBAL_OBJECT.test(holder) || (key === "Function" && this.hasGlobalObject && /^[^A-Z]/.test(holder));
    if (EVALUATORS.has(key) && mayBeGlobal && !this.contained.has(node)) this.add("evaluates", node);
    if (key === "constructor" && leadsToConstructor(object)) this.add("evaluates", node);
    if (this.requireNames.has(holder) && (LOADER_OF_REQUIRE.has(key) || INVOKERS.has(key))) this.add("loads", node);
    if (this.hasModuleClass && LOADER_OF_MODULE.test(key)) this.add("loads", node);
  }
}

export function usesOfContexts(
  requests: readonly Pick<Mention, "specifier" | "span">[],
  { text }: Source,
): DynamicUse[] {
  return requests.flatMap(({ specifier, span }): DynamicUse[] => {
    if (!span) return [];
    if (/^(?:node:)?vm$/.test(specifier)) return [{ need: "evaluates", span }];
    const loadsFiles = /^(?:node:)?repl$/.test(specifier) || (specifier === "node:test" && RUNS_TEST_FILES.test(text));
    return loadsFiles ? [{ need: "loads", span }] : [];
  });
}

/** Text that takes `run` from node:test. */
export const RUNS_TEST_FILES =
  /\brun\b[\w\s,:]*\}\s*(?:from|=\s*require\()\s*["']node:test["']|["']node:test["'](?:\)|[^]*\btest)\.run\(/;

/** A file that a program names, and that is not there yet, may be when it runs. A package's optional parts are not. */
export function usesOfMissingFiles(missing: readonly Mention[], { path }: Source): DynamicUse[] {
  const mayAppear = isInstalled(path) ? /^(?:\/|file:|data:)/ : /^(?:\.{0,2}\/|file:|data:)/;
  return missing.flatMap(({ specifier, span }) => (span && mayAppear.test(specifier) ? { need: "loads", span } : []));
}
