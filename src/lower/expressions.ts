import type * as ast from "oxc-parser";
import type { Block, Inst } from "../ir/ir.ts";
import { withoutTypes } from "../modules/walk.ts";
import { readHidden, readName } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { inChain, lowerCall, lowerInChain, lowerNew } from "./calls.ts";
import { lowerClass } from "./classes.ts";
import { evaluateConstant } from "./constants.ts";
import { lowerAwait, lowerYield } from "./coroutines.ts";
import { lowerFunction } from "./functions.ts";
import { lowerElements, lowerLiteral, lowerObject, lowerTaggedTemplate, lowerTemplate } from "./literals.ts";
import { lowerAssignment, lowerBinary, lowerLogical, lowerUnary, lowerUpdate } from "./operators.ts";
import { lowerReference } from "./references.ts";

export function isAnonymousFunction(typed: ast.Expression): boolean {
  const node = withoutTypes(typed);
  return /^(Arrow)?Function|^Class/.test(node.type) && !(node as ast.Function).id;
}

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
  const right = b.newBlock();
  if (node.operator === "&&") lowerCondition(b, node.left, right, whenFalse);
  else lowerCondition(b, node.left, whenTrue, right);
  b.block = right;
  lowerCondition(b, node.right, whenTrue, whenFalse);
}

function lowerConditional(b: Builder, node: ast.ConditionalExpression): Inst {
  const result = b.newVariable();
  const [consequent, alternate, done] = [b.newBlock(), b.newBlock(), b.newBlock()];
  lowerCondition(b, node.test, consequent, alternate);
  b.block = consequent;
  b.write(result, lowerExpression(b, node.consequent));
  b.jump(done);
  b.block = alternate;
  b.write(result, lowerExpression(b, node.alternate));
  b.fallInto(done);
  return b.read(result);
}

export function lowerExpression(b: Builder, typed: ast.Expression): Inst {
  const node = withoutTypes(typed);
  const folded = b.unit.isLibrary ? evaluateConstant(node, b.scope) : undefined;
  if (folded) return b.constant(folded.value);
  switch (node.type) {
    case "Literal":
      return lowerLiteral(b, node);
    case "Identifier":
      return readName(b, node);
    case "ThisExpression":
      return readHidden(b, "this");
    case "MetaProperty":
      if (node.meta.name === "import") throw b.unsupported(node, "`import.meta`");
      return readHidden(b, "new.target");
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
      return lowerReference(b, node).get();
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
