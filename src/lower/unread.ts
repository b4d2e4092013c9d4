// Leaves out the functions that a program cannot reach.
//
// In a package or one of Node's modules, a function that only a top-level binding leads to is lowered once some
// lowered code reads that binding. Every read goes through one place, an import's and a namespace's too, so a
// function whose binding is never read can be neither called nor looked at.
import type * as ast from "oxc-parser";
import { DEFAULT_BINDING } from "../modules/records.ts";
import { withoutTypes } from "../modules/walk.ts";
import type { Binding, FunctionScope, ModuleScopes } from "./scope.ts";

interface Waiting {
  readonly lower: () => void;
  readonly abandon: () => void;
}

/** The functions that evaluating `typed` makes, if it runs none of them and hands none to other code. */
function inertFunctionsOf(typed: ast.Node, { functions, staticInitializers }: ModuleScopes): FunctionScope[] {
  const node = withoutTypes(typed);
  const isClass = node.type === "ClassDeclaration" || node.type === "ClassExpression";
  if (isClass && staticInitializers.has(node)) return [];
  const methods = isClass ? node.body.body.flatMap((item) => (item.type === "MethodDefinition" ? item.value : [])) : [];
  return [node, ...(isClass ? [node.body] : []), ...methods].flatMap((each) => functions.get(each) ?? []);
}

/** The names that a top-level statement declares, each with what gives it its value. */
function declarationsOf(statement: ast.Node): [name: string, value: ast.Node][] {
  const node = ("declaration" in statement && statement.declaration) || statement;
  if ((node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") && node.id)
    return [[node.id.name, node]];
  if (statement.type === "ExportDefaultDeclaration") return [[DEFAULT_BINDING, node]];
  if (node.type !== "VariableDeclaration" || node.kind.endsWith("using")) return [];
  return node.declarations.flatMap(({ id, init }) => (id.type === "Identifier" && init ? [[id.name, init]] : []));
}

export class UnreadFunctions {
  /** Something has read a function after it was abandoned. */
  isMissed = false;
  private readonly abandoned = new Set<Binding>();
  private readonly keepers = new Map<FunctionScope, Binding>();
  private readonly waiting = new Map<Binding, Waiting[]>();

  constructor(private readonly pending: (() => void)[]) {}

  addModule(program: ast.Program, scopes: ModuleScopes): void {
    for (const [name, value] of program.body.flatMap(declarationsOf)) {
      const binding = scopes.top.bindings.get(name);
      if (binding) for (const scope of inertFunctionsOf(value, scopes)) this.keepers.set(scope, binding);
    }
  }

  noteRead(binding: Binding): void {
    if (binding.isRead) return;
    binding.isRead = true;
    this.isMissed ||= this.abandoned.has(binding);
    for (const { lower } of this.waiting.get(binding) ?? []) this.pending.push(lower);
    this.waiting.delete(binding);
  }

  /** Lowers the function now or when it is needed. If it never is, `stub` gives its closure something to stand on. */
  lowerIfReached(scope: FunctionScope, lower: () => void, stub: () => void): void {
    const keeper = this.keepers.get(scope);
    if (!keeper || keeper.isRead) return lower();
    // The closure of a constant binding is named only where it is read.
    const abandon = keeper.home.in === "constant" ? () => {} : stub;
    this.waiting.set(keeper, [...(this.waiting.get(keeper) ?? []), { lower, abandon }]);
  }

  /** Whether the place lies in a function that nothing has needed so far. */
  isLeftOut(top: FunctionScope, offset: number): boolean {
    const contains = ({ node, parent }: FunctionScope): boolean =>
      parent?.func === top && node.start <= offset && offset < node.end && "params" in node;
    return [...this.keepers].some(([scope, keeper]) => !keeper.isRead && contains(scope));
  }

  abandonRest(): void {
    for (const { abandon } of [...this.waiting.values()].flat()) abandon();
    for (const binding of this.waiting.keys()) this.abandoned.add(binding);
    this.waiting.clear();
  }
}
