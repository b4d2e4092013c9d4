import type * as ast from "oxc-parser";
import { DEFAULT_BINDING, defaultBindingOf, isTypeOnly } from "../modules/records.ts";
import { copyScope, initialize, inScopeOf } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerClass } from "./classes.ts";
import { emitJump, emitReturn, tryCatch, tryFinally, withControl } from "./control.ts";
import { lowerCondition, lowerExpression, lowerNamed } from "./expressions.ts";
import { lowerForIn, lowerForOf } from "./iteration.ts";
import { strictEqual } from "./operators.ts";
import { bindPattern } from "./patterns.ts";

export function lowerStatements(b: Builder, statements: readonly ast.Statement[]): void {
  for (const statement of statements) lowerStatement(b, statement);
}

/** Runs `body` as something that `break` or `continue` can leave, and goes on after it. */
export function leavable(
  b: Builder,
  jump: "break" | "continue",
  labels: readonly string[],
  body: () => void,
  needsLabel = false,
): void {
  const block = b.newBlock();
  withControl(b, { kind: "target", jump, labels, needsLabel, block }, body);
  b.fallInto(block);
}

/** Repeats `iteration` until it breaks out. */
export function loop(b: Builder, iteration: () => void): void {
  const header = b.newBlock();
  b.fallInto(header);
  iteration();
  b.jump(header);
}

function lowerLoop(
  b: Builder,
  node: ast.ForStatement | ast.WhileStatement | ast.DoWhileStatement,
  labels: readonly string[],
): void {
  const done = b.newBlock();
  const test = (): void => {
    if (!node.test) return;
    const next = b.newBlock();
    lowerCondition(b, node.test, next, done);
    b.block = next;
  };
  const isFor = node.type === "ForStatement";
  if (isFor && node.init?.type === "VariableDeclaration") lowerStatement(b, node.init);
  else if (isFor && node.init) lowerExpression(b, node.init as ast.Expression);
  if (isFor) copyScope(b);
  leavable(b, "break", labels, () => {
    loop(b, () => {
      if (node.type !== "DoWhileStatement") test();
      leavable(b, "continue", labels, () => lowerStatement(b, node.body));
      if (node.type === "DoWhileStatement") test();
      if (isFor) copyScope(b);
      if (isFor && node.update) lowerExpression(b, node.update);
    });
    b.block = done;
  });
}

function lowerSwitch(b: Builder, node: ast.SwitchStatement): void {
  const discriminant = lowerExpression(b, node.discriminant);
  const lowerCases = (): void => {
    const bodies = node.cases.map(() => b.newBlock());
    const done = b.newBlock();
    node.cases.forEach(({ test }, index) => {
      if (!test) return;
      const next = b.newBlock();
      b.branch(strictEqual(b, discriminant, lowerExpression(b, test)), bodies[index], next);
      b.block = next;
    });
    b.jump(bodies[node.cases.findIndex(({ test }) => !test)] ?? done);
    node.cases.forEach(({ consequent }, index) => {
      b.fallInto(bodies[index]);
      lowerStatements(b, consequent);
    });
    b.fallInto(done);
  };
  inScopeOf(b, node, () => leavable(b, "break", [], lowerCases));
}

function lowerTry(b: Builder, { block, handler, finalizer }: ast.TryStatement): void {
  const lowerBlock = (): void => lowerStatement(b, block);
  const lowerGuarded = (): void => {
    if (!handler) return lowerBlock();
    tryCatch(b, lowerBlock, (exception) =>
      inScopeOf(b, handler, () => {
        if (handler.param) bindPattern(b, handler.param, exception, "initialize");
        lowerStatement(b, handler.body);
      }),
    );
  };
  if (finalizer) tryFinally(b, lowerGuarded, () => lowerStatement(b, finalizer));
  else lowerGuarded();
}

function lowerIf(b: Builder, node: ast.IfStatement): void {
  const [consequent, alternate, done] = [b.newBlock(), b.newBlock(), b.newBlock()];
  lowerCondition(b, node.test, consequent, alternate);
  b.block = consequent;
  lowerStatement(b, node.consequent);
  b.jump(done);
  b.block = alternate;
  if (node.alternate) lowerStatement(b, node.alternate);
  b.fallInto(done);
}

function lowerVariables(b: Builder, node: ast.VariableDeclaration): void {
  if (node.kind.endsWith("using")) throw b.unsupported(node, "a `using` declaration");
  for (const { id, init } of node.declarations) {
    if (!init && node.kind === "var") continue;
    const value = init ? lowerNamed(b, init, id.type === "Identifier" ? id.name : undefined) : b.constant(undefined);
    value.hint ??= b.unit.hints.of(id.typeAnnotation);
    bindPattern(b, id, value, node.kind === "var" ? "assign" : "initialize");
  }
}

function lowerDefaultExport(b: Builder, node: ast.ExportDefaultDeclaration): void {
  const { declaration } = node;
  if (declaration.type === "FunctionDeclaration") return;
  if (defaultBindingOf(node) !== DEFAULT_BINDING) return lowerStatement(b, declaration as ast.Class);
  initialize(b, b.scope.lookUp(DEFAULT_BINDING)!, lowerNamed(b, declaration as ast.Expression, "default"));
}

export function lowerStatement(b: Builder, node: ast.Statement, labels: readonly string[] = []): void {
  if (isTypeOnly(node)) return;
  b.position = node.start;
  switch (node.type) {
    case "EmptyStatement":
    case "DebuggerStatement":
    case "FunctionDeclaration":
    case "ImportDeclaration":
    case "ExportAllDeclaration":
      return;
    case "ExpressionStatement":
      return void lowerExpression(b, node.expression);
    case "BlockStatement":
      return inScopeOf(b, node, () => lowerStatements(b, node.body));
    case "VariableDeclaration":
      return lowerVariables(b, node);
    case "ClassDeclaration":
      return initialize(b, b.scope.lookUp(node.id!.name)!, lowerClass(b, node, node.id!.name));
    case "ExportNamedDeclaration":
      return node.declaration ? lowerStatement(b, node.declaration) : undefined;
    case "ExportDefaultDeclaration":
      return lowerDefaultExport(b, node);
    case "IfStatement":
      return lowerIf(b, node);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return inScopeOf(b, node, () => lowerLoop(b, node, labels));
    case "ForInStatement":
      return lowerForIn(b, node, labels);
    case "ForOfStatement":
      return lowerForOf(b, node, labels);
    case "SwitchStatement":
      return lowerSwitch(b, node);
    case "TryStatement":
      return lowerTry(b, node);
    case "LabeledStatement":
      return leavable(
        b,
        "break",
        [node.label.name],
        () => lowerStatement(b, node.body, [...labels, node.label.name]),
        true,
      );
    case "BreakStatement":
    case "ContinueStatement":
      return emitJump(b, node.type === "BreakStatement" ? "break" : "continue", node.label?.name);
    case "ReturnStatement":
      return emitReturn(b, node.argument ? lowerExpression(b, node.argument) : b.constant(undefined));
    case "ThrowStatement":
      return b.terminate("Throw", [lowerExpression(b, node.argument)]);
    default:
      throw b.unsupported(node, `a ${node.type}`);
  }
}
