// Statements, and the loops and jump targets that other constructs are built from too.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { DEFAULT_BINDING, defaultBindingOf, isTypeOnly } from "../modules/records.ts";
import { copyScope, initialize, initializeHidden, inScopeOf } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { lowerClass } from "./classes.ts";
import { checkInterrupt, emitJump, emitReturn, tryCatch, tryFinally, withControl } from "./control.ts";
import { awaitInAsyncGenerator } from "./coroutines.ts";
import { lowerBranches, lowerCondition, lowerExpression, lowerNamed } from "./expressions.ts";
import { assignOutside } from "./globals.ts";
import { lowerForIn, lowerForOf } from "./iteration.ts";
import { nameReference } from "./names.ts";
import { strictEqual } from "./operators.ts";
import { bindPattern, prepareTarget } from "./patterns.ts";
import { addResource, disposingAfter } from "./resources.ts";

/** These have the value undefined, unless a statement inside them has one. */
const COMPOUND_STATEMENT = /^(If|For|While|DoWhile|Switch|Try|With)/;

export function lowerStatements(b: Builder, statements: readonly ast.Statement[]): void {
  disposingAfter(b, statements, () => statements.forEach((statement) => lowerStatement(b, statement)));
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
  checkInterrupt(b);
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
        complete(b, b.constant(undefined));
        if (handler.param) bindPattern(b, handler.param, exception, "initialize");
        lowerStatement(b, handler.body);
      }),
    );
  };
  const lowerFinalizer = (): void => {
    // Its own value counts only if it jumps away.
    const before = b.completion === undefined ? undefined : b.newVariable(b.read(b.completion));
    complete(b, b.constant(undefined));
    lowerStatement(b, finalizer!);
    if (before !== undefined) complete(b, b.read(before));
  };
  if (finalizer) tryFinally(b, lowerGuarded, lowerFinalizer);
  else lowerGuarded();
}

function lowerVariables(b: Builder, node: ast.VariableDeclaration): void {
  for (const { id, init } of node.declarations) {
    if (!init && node.kind === "var") continue;
    const store = prepareTarget(b, id, node.kind === "var" ? "assign" : "initialize");
    const value = init ? lowerNamed(b, init, id.type === "Identifier" ? id.name : undefined) : b.constant(undefined);
    value.hint ??= b.unit.hints.of(id.typeAnnotation);
    store(addResource(b, node, value), init);
  }
}

/** The closure was made on entry to the scope. What is left is to copy it out of a block, in sloppy code. */
function lowerFunctionDeclaration(b: Builder, node: ast.Function): void {
  if (!b.unit.scopes.leakedFunctions.has(node)) return;
  const { scope } = b;
  const value = nameReference(b, node.id!).get();
  const variable = scope.func.body.bindings.get(node.id!.name);
  if (variable) initialize(b, variable, value);
  else assignOutside(b, node.id!.name, value);
}

function lowerWith(b: Builder, node: ast.WithStatement): void {
  const object = b.callHook("toObject", lowerExpression(b, node.object));
  inScopeOf(b, node, () => {
    initializeHidden(b, "%with", object);
    lowerStatement(b, node.body);
  });
}

function complete(b: Builder, value: Inst): void {
  if (b.completion !== undefined) b.write(b.completion, value);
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
  if (b.completion !== undefined && COMPOUND_STATEMENT.test(node.type)) complete(b, b.constant(undefined));
  switch (node.type) {
    case "EmptyStatement":
    case "DebuggerStatement":
    case "ImportDeclaration":
    case "ExportAllDeclaration":
      return;
    case "FunctionDeclaration":
      return inScopeOf(b, node, () => lowerFunctionDeclaration(b, node));
    case "ExpressionStatement":
      return complete(b, lowerExpression(b, node.expression));
    case "WithStatement":
      return lowerWith(b, node);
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
      return lowerBranches(b, node, (branch) => lowerStatement(b, branch as ast.Statement));
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return inScopeOf(b, node, () =>
        disposingAfter(b, "init" in node ? [node.init] : [], () => lowerLoop(b, node, labels)),
      );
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
      return emitReturn(
        b,
        node.argument ? awaitInAsyncGenerator(b, lowerExpression(b, node.argument)) : b.constant(undefined),
      );
    case "ThrowStatement":
      return b.terminate("Throw", [lowerExpression(b, node.argument)]);
    default:
      throw b.unsupported(node, `a ${node.type}`);
  }
}
