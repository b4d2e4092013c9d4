// Sends each kind of expression to the file that lowers it, and turns conditions into branches.
import type * as ast from "oxc-parser";
import type { Block, Inst } from "../ir/ir.ts";
import { withoutTypes } from "../modules/walk.ts";
import { readHidden } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { inChain, lowerCall, lowerInChain, lowerNew } from "./calls.ts";
import { lowerClass } from "./classes.ts";
import { evaluateConstant } from "./constants.ts";
import { lowerAwait, lowerYield } from "./coroutines.ts";
import { lowerFunction } from "./functions.ts";
import { lowerElements, lowerLiteral, lowerObject, lowerTaggedTemplate, lowerTemplate } from "./literals.ts";
import { lowerDynamicImport, lowerImportMeta } from "./modules.ts";
import { nameReference } from "./names.ts";
import { lowerAssignment, lowerBinary, lowerLogical, lowerUnary, lowerUpdate, operandsOf } from "./operators.ts";
import { lowerMember } from "./references.ts";

/** Lowers an expression whose place gives a name to an anonymous function or class. */
export function lowerNamed(b: Builder, typed: ast.Expression, name = ""): Inst {
  const node = withoutTypes(typed);
  if (node.type === "ClassExpression" || node.type === "ClassDeclaration")
    return lowerClass(b, node, node.id?.name ?? name);
  if (node.type !== "FunctionExpression" && node.type !== "ArrowFunctionExpression") return lowerExpression(b, node);
  return lowerFunction(b, b.unit.scopes.functions.get(node)!, node.id?.name ?? name);
}

/** Branches on an expression without making the values of its `&&`, `||` and `!`. */
export function lowerCondition(b: Builder, typed: ast.Expression, whenTrue: Block, whenFalse: Block): void {
  const node = withoutTypes(typed);
  if (node.type === "UnaryExpression" && node.operator === "!")
    return lowerCondition(b, node.argument, whenFalse, whenTrue);
  if (node.type !== "LogicalExpression" || node.operator === "??")
    return b.branch(lowerExpression(b, node), whenTrue, whenFalse);
  for (const operand of operandsOf(node).slice(0, -1)) {
    const next = b.newBlock();
    if (node.operator === "&&") lowerCondition(b, operand, next, whenFalse);
    else lowerCondition(b, operand, whenTrue, next);
    b.block = next;
  }
  lowerCondition(b, node.right, whenTrue, whenFalse);
}

/** Lowers an `if` or a `?:`, with the chain of them in its last branch. */
export function lowerBranches(
  b: Builder,
  first: ast.IfStatement | ast.ConditionalExpression,
  lowerBranch: (branch: ast.Node) => void,
): void {
  const done = b.newBlock();
  let node: ast.Node | null = first;
  for (; node?.type === "IfStatement" || node?.type === "ConditionalExpression"; node = node.alternate) {
    const [consequent, alternate] = [b.newBlock(), b.newBlock()];
    lowerCondition(b, node.test, consequent, alternate);
    b.block = consequent;
    lowerBranch(node.consequent);
    b.jump(done);
    b.block = alternate;
  }
  if (node) lowerBranch(node);
  b.fallInto(done);
}

function lowerConditional(b: Builder, node: ast.ConditionalExpression): Inst {
  const result = b.newVariable();
  lowerBranches(b, node, (branch) => b.write(result, lowerExpression(b, branch as ast.Expression)));
  return b.read(result);
}

export function lowerExpression(b: Builder, typed: ast.Expression): Inst {
  const node = withoutTypes(typed);
  const folded =
    b.unit.isLibrary || (b.unit.isTrusted && node.type === "MemberExpression")
      ? evaluateConstant(node, b.scope)
      : undefined;
  if (folded) return b.constant(folded.value);
  switch (node.type) {
    case "Literal":
      return lowerLiteral(b, node);
    case "Identifier":
      return nameReference(b, node).get();
    case "ThisExpression":
      return readHidden(b, "this");
    case "MetaProperty":
      return node.meta.name === "import" ? lowerImportMeta(b) : readHidden(b, "new.target");
    case "ImportExpression":
      return lowerDynamicImport(b, node);
    case "TemplateLiteral":
      return lowerTemplate(b, node);
    case "TaggedTemplateExpression":
      return lowerTaggedTemplate(b, node);
    case "ArrayExpression":
      return lowerElements(b, node.elements);
    case "ObjectExpression":
      return lowerObject(b, node);
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "ClassExpression":
      return lowerNamed(b, node);
    case "MemberExpression":
      return lowerMember(b, node);
    case "ChainExpression":
      return inChain(b, (chain) => lowerInChain(b, node.expression, chain), b.constant(undefined));
    case "CallExpression":
      return lowerCall(b, node);
    case "NewExpression":
      return lowerNew(b, node);
    case "UnaryExpression":
      return lowerUnary(b, node);
    case "UpdateExpression":
      return lowerUpdate(b, node);
    case "BinaryExpression":
      return lowerBinary(b, node);
    case "LogicalExpression":
      return lowerLogical(b, node);
    case "AssignmentExpression":
      return lowerAssignment(b, node);
    case "ConditionalExpression":
      return lowerConditional(b, node);
    case "SequenceExpression":
      return node.expressions.map((expression) => lowerExpression(b, expression)).at(-1)!;
    case "AwaitExpression":
      return lowerAwait(b, node);
    case "YieldExpression":
      return lowerYield(b, node);
    default:
      throw b.unsupported(node, `a ${node.type}`);
  }
}
