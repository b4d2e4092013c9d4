// Lowers the core library, which has nothing to evaluate at start-up.
//
// A library module holds only declarations. A function is a static closure, an enum or a constant is
// folded into its uses, a built-in object is static data, and any other variable is computed by its
// initializer the first time it is read.
import { join, relative } from "node:path";
import type * as ast from "oxc-parser";
import { BuildError } from "../diagnostics/diagnostic.ts";
import type { ModuleIr } from "../ir/module.ts";
import { HOLE } from "../ir/types.ts";
import type { Module } from "../modules/graph.ts";
import { exportedNames } from "../modules/link.ts";
import { isTypeOnly } from "../modules/records.ts";
import { withoutTypes } from "../modules/walk.ts";
import { initialize } from "./bindings.ts";
import { lowerBuiltin } from "./builtins.ts";
import { evaluateConstant, evaluateEnum } from "./constants.ts";
import { emitReturn } from "./control.ts";
import { lowerNamed } from "./expressions.ts";
import { compileFunction } from "./functions.ts";
import { Linker } from "./linker.ts";
import type { Binding, FunctionScope } from "./scope.ts";
import { closureOf, type CoreExport, type LibraryInterface, ModuleUnit } from "./unit.ts";

interface Declared {
  readonly unit: ModuleUnit;
  readonly binding: Binding;
  readonly node: ast.Node;
}

export function libraryError(unit: ModuleUnit, span: ast.Span, message: string): BuildError {
  return new BuildError("library", message, { source: unit.module.source, span });
}

/** The name of the `$form` that `node` calls, if it does. */
export function formOf(node: ast.Node): string | undefined {
  return node.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : undefined;
}

function isBuiltinForm(node: ast.Node): node is ast.CallExpression {
  return formOf(node) === "$builtinObject" || formOf(node) === "$builtinFunction";
}

/** Returns the enums and variables; functions need nothing more. */
function declarationsOf(unit: ModuleUnit): Declared[] {
  const declared = (name: string, node: ast.Node): Declared => ({
    unit,
    binding: unit.scopes.top.bindings.get(name)!,
    node,
  });
  return unit.module.program.body.flatMap((statement) => {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (
      !node ||
      isTypeOnly(node) ||
      ["ImportDeclaration", "ExportAllDeclaration", "FunctionDeclaration"].includes(node.type)
    )
      return [];
    if (node.type === "TSEnumDeclaration") return [declared(node.id.name, node)];
    if (node.type === "ClassDeclaration") return [declared(node.id!.name, node)];
    if (node.type !== "VariableDeclaration")
      throw libraryError(unit, node, "A module of the core library can hold only declarations");
    return node.declarations.map(({ id, init }) => {
      if (id.type !== "Identifier" || !init)
        throw libraryError(unit, id, "A library variable needs a plain name and a value");
      return declared(id.name, withoutTypes(init));
    });
  });
}

/** Returns whether the binding's value is known at build time. */
function placeIfStatic({ unit, binding, node }: Declared): boolean {
  if (node.type === "TSEnumDeclaration") return (binding.members = evaluateEnum(node, unit.scopes.top)) !== undefined;
  if (isBuiltinForm(node)) {
    binding.home = { in: "constant", value: { cell: "builtin", name: binding.name } };
  } else if (formOf(node) === "$wellKnownSymbol") {
    const name = ((node as unknown as ast.CallExpression).arguments[0] as ast.StringLiteral).value;
    unit.ir.symbols.push({ name, description: `Symbol.${name}`, isPrivate: false });
    binding.home = { in: "constant", value: { cell: "symbol", name } };
  } else {
    const folded = evaluateConstant(node, unit.scopes.top);
    if (!folded) return false;
    binding.home = binding.reassigned
      ? { in: "static", name: unit.newStaticVariable(binding.name, folded.value) }
      : { in: "constant", ...folded };
  }
  return true;
}

function compileInitializer({ unit, binding, node }: Declared, name: string): void {
  const { top } = unit.scopes;
  // The initializer is a stretch of the module's own code, so it shares the module's scope.
  compileFunction(unit, top, binding.name, {
    name,
    body: (b) => {
      const value = lowerNamed(b, node as ast.Expression, binding.name);
      initialize(b, binding, value);
      emitReturn(b, value);
    },
  });
}

/** What the modules in stdlib/node and stdlib/web may import. */
function listExports(linker: Linker, root: string): Map<string, Map<string, CoreExport>> {
  const exportsOf = (module: Module): [string, CoreExport][] =>
    exportedNames(module).flatMap((name) => {
      const binding = linker.exportedBinding(module, name);
      return binding ? [[name, { home: binding.home, members: binding.members, reassigned: binding.reassigned }]] : [];
    });
  return new Map(
    Array.from(linker.units.keys(), (module) => [relative(root, module.source.path), new Map(exportsOf(module))]),
  );
}

/** Fills in `library.exports`, and `library.hooks` from the exports of `hooks`. `nameOf` gives each module a name fit for C. */
export function lowerLibrary(
  modules: readonly Module[],
  hooks: Module,
  library: LibraryInterface,
  nameOf: (module: Module) => string,
): ModuleIr[] {
  const linker = new Linker(library);
  const { units } = linker;
  for (const module of modules) linker.add(new ModuleUnit(module, linker, { name: nameOf(module), isLibrary: true }));
  for (const unit of units.values()) linker.linkImports(unit);
  const functions = new Map<FunctionScope, ModuleUnit>();
  for (const unit of units.values()) {
    for (const binding of unit.scopes.top.bindings.values()) {
      if (!binding.hoisted) continue;
      functions.set(binding.hoisted, unit);
      binding.home = { in: "constant", value: closureOf(binding.hoisted) };
      binding.hoisted = undefined;
    }
  }
  const declarations = [...units.values()].flatMap(declarationsOf);
  // A constant may be defined by others, in any order.
  let lazy = declarations;
  for (let before = -1; lazy.length !== before;) {
    before = lazy.length;
    lazy = lazy.filter((declared) => !placeIfStatic(declared));
  }
  const initializers = lazy.map(({ unit, binding }) => {
    const initializer = unit.namer.fresh(`compute${binding.name}`);
    binding.home = { in: "static", name: unit.newStaticVariable(binding.name, HOLE), initializer };
    return initializer;
  });
  for (const unit of units.values()) unit.placeBindings();
  library.exports = listExports(linker, join(hooks.source.path, "..", ".."));
  for (const name of exportedNames(hooks)) {
    const home = linker.exportedBinding(hooks, name)?.home;
    if (home?.in !== "constant")
      throw libraryError(units.get(hooks)!, hooks.program, `The hook ${name} is not a function`);
    library.hooks.set(name, home.value);
  }

  for (const [scope, unit] of functions) compileFunction(unit, scope, (scope.node as ast.Function).id!.name);
  lazy.forEach((declared, index) => compileInitializer(declared, initializers[index]));
  for (const { unit, binding, node } of declarations) {
    if (isBuiltinForm(node)) unit.ir.builtins.push(lowerBuiltin(unit, binding.name, node));
  }
  return Array.from(units.values(), (unit) => unit.ir);
}
