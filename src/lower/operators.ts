// Unary, binary, logical, update and assignment expressions.
import type * as ast from "oxc-parser";
import { ErrorType } from "../../layout/kinds.ts";
import { type Inst, isConstant } from "../ir/ir.ts";
import type { Op } from "../ir/ops.ts";
import { isSubtype, Type } from "../ir/types.ts";
import { leftChain, withoutTypes } from "../modules/walk.ts";
import { readHidden, throwError } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { type Chain, inChain, lowerInChain, skipIfNullish } from "./calls.ts";
import { lowerExpression, lowerNamed } from "./expressions.ts";
import { nameReference } from "./names.ts";
import { prepareTarget } from "./patterns.ts";
import { lowerMemberKey, lowerReference } from "./references.ts";

const BINARY_OPS: Record<string, Op> = {
  "+": "Add",
  "-": "Subtract",
  "*": "Multiply",
  "/": "Divide",
  "%": "Modulo",
  "**": "Exponentiate",
  "&": "BitAnd",
  "|": "BitOr",
  "^": "BitXor",
  "<<": "ShiftLeft",
  ">>": "ShiftRight",
  ">>>": "ShiftRightUnsigned",
  "<": "Less",
  "<=": "LessOrEqual",
  ">": "Greater",
  ">=": "GreaterOrEqual",
  in: "In",
  instanceof: "InstanceOf",
};

function isNullishConstant(value: Inst): boolean {
  return isConstant(value) && isSubtype(value.type, Type.Nullish);
}

/** A comparison with null or undefined asks for a type, and has an op of its own. */
function typeTest(b: Builder, value: Inst, against: Inst, loose: boolean): Inst | undefined {
  return isNullishConstant(against) ? b.isType(value, loose ? Type.Nullish : against.type) : undefined;
}

function equal(b: Builder, left: Inst, right: Inst, loose: boolean): Inst {
  return (
    typeTest(b, left, right, loose) ??
    typeTest(b, right, left, loose) ??
    b.emit(loose ? "LooseEqual" : "StrictEqual", [left, right])
  );
}

export function strictEqual(b: Builder, left: Inst, right: Inst): Inst {
  return equal(b, left, right, false);
}

function applyBinary(b: Builder, left: Inst, node: ast.BinaryExpression | ast.PrivateInExpression): Inst {
  const right = lowerExpression(b, node.right);
  b.position = node.start;
  if (node.left.type === "PrivateIdentifier") return b.emit("HasPrivate", [right, left]);
  if (node.operator in BINARY_OPS) return b.emit(BINARY_OPS[node.operator], [left, right]);
  const same = equal(b, left, right, node.operator.length === 2);
  return node.operator.startsWith("!") ? b.emit("Not", [same]) : same;
}

export function lowerBinary(b: Builder, node: ast.BinaryExpression | ast.PrivateInExpression): Inst {
  // The library's chains are short, and their heads may fold.
  const chain = leftChain(node, (left) => left.type === "BinaryExpression" && !b.unit.isLibrary);
  const { left } = chain[0];
  const first = left.type === "PrivateIdentifier" ? readHidden(b, `#${left.name}`) : lowerExpression(b, left);
  return chain.reduce((value, link) => applyBinary(b, value, link), first);
}

function shortCircuit(b: Builder, operator: string, left: Inst, right: () => Inst): Inst {
  if (operator === "||") return b.choose(left, () => left, right);
  return b.choose(operator === "??" ? b.isType(left, Type.Nullish) : left, right, () => left);
}

/** The operands of a run of one logical operator. */
export function operandsOf(node: ast.LogicalExpression): ast.Expression[] {
  const chain = leftChain(node, (left) => left.type === "LogicalExpression" && left.operator === node.operator);
  return [chain[0].left, ...chain.map(({ right }) => right)];
}

export function lowerLogical(b: Builder, node: ast.LogicalExpression): Inst {
  const [first, ...others] = operandsOf(node);
  return others.reduce(
    (left, right) => shortCircuit(b, node.operator, left, () => lowerExpression(b, right)),
    lowerExpression(b, first),
  );
}

function lowerDelete(b: Builder, typed: ast.Expression, chain?: Chain): Inst {
  const node = withoutTypes(typed);
  if (node.type === "ChainExpression")
    return inChain(b, (inner) => lowerDelete(b, node.expression, inner), b.constant(true));
  if (node.type === "Identifier") return nameReference(b, node).delete();
  if (node.type !== "MemberExpression") {
    lowerInChain(b, node, chain);
  } else if (node.object.type === "Super") {
    lowerReference(b, node);
    throwError(b, ErrorType.Reference, "Unsupported reference to 'super'");
  } else {
    const object = lowerInChain(b, node.object, chain);
    if (node.optional) skipIfNullish(b, object, chain!);
    return b.callHook("deleteProperty", object, lowerMemberKey(b, node), b.constant(b.scope.strict));
  }
  return b.constant(true);
}

export function lowerUnary(b: Builder, node: ast.UnaryExpression): Inst {
  const argument = withoutTypes(node.argument);
  if (node.operator === "delete") return lowerDelete(b, argument);
  if (node.operator === "typeof" && argument.type === "Identifier")
    return b.emit("TypeOf", [nameReference(b, argument).peek()]);
  const value = lowerExpression(b, argument);
  b.position = node.start;
  if (node.operator === "void") return b.constant(undefined);
  if (node.operator === "-" && isConstant(value) && typeof value.aux.value === "number")
    return b.constant(-value.aux.value);
  return b.emit(
    ({ "-": "Negate", "+": "ToNumber", "~": "BitNot", "!": "Not", typeof: "TypeOf" } as const)[node.operator],
    [value],
  );
}

export function lowerUpdate(b: Builder, node: ast.UpdateExpression): Inst {
  const reference = lowerReference(b, node.argument, undefined, true);
  const before = b.emit("ToNumeric", [reference.get()]);
  const after = b.emit(node.operator === "++" ? "Increment" : "Decrement", [before]);
  reference.set(after);
  return node.prefix ? after : before;
}

export function lowerAssignment(b: Builder, node: ast.AssignmentExpression): Inst {
  const { left } = node;
  if (left.type === "ArrayPattern" || left.type === "ObjectPattern") {
    const value = lowerExpression(b, node.right);
    prepareTarget(b, left, "assign")(value, node.right);
    return value;
  }
  const operator = node.operator.slice(0, -1);
  const reference = lowerReference(b, left, undefined, operator !== "");
  const store = (value: Inst): Inst => {
    reference.set(value);
    return value;
  };
  // A name in parentheses names no function.
  const name = left.type === "Identifier" && left.start === node.start ? left.name : undefined;
  const assign = (): Inst => store(lowerNamed(b, node.right, name));
  if (operator === "") return assign();
  const current = reference.get();
  if (!(operator in BINARY_OPS)) return shortCircuit(b, operator, current, assign);
  const operand = lowerExpression(b, node.right);
  b.position = node.start;
  return store(b.emit(BINARY_OPS[operator], [current, operand]));
}
