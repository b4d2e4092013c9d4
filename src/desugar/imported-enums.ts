// Folds reads of imported enums' members, once every module is loaded.
//
// A const enum is always folded, as tsc does. Any other is folded only if no module could change it: every
// mention of one of its names must be a plain read. Going by name, without scopes, errs on the safe side.
import type * as ast from "oxc-parser";
import type { Module } from "../modules/graph.ts";
import { resolveExport } from "../modules/link.ts";
import { forEachChild, withoutTypes } from "../modules/walk.ts";
import { topLevelContainers } from "./desugar.ts";
import { mapChildren, nameOfKey } from "./nodes.ts";
import { isWrittenBy, rewriteReference } from "./references.ts";
import { type Container, Scope, SCOPE_TYPES } from "./scope.ts";

function exportedContainer(module: Module | undefined, name: string | undefined): Container | undefined {
  const target = module && name !== undefined ? resolveExport(module, name) : undefined;
  if (typeof target !== "object" || target.local === undefined) return undefined;
  return topLevelContainers.get(target.module.program)?.get(target.local);
}

function importedContainers({ records, dependencies }: Module): [string, Container][] {
  return [...records.imports].flatMap(([local, { specifier, name }]): [string, Container][] => {
    const container = exportedContainer(dependencies.get(specifier), name);
    return container ? [[local, container]] : [];
  });
}

function mentionedName(node: ast.Node, parent: ast.Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type === "MemberExpression") return nameOfKey({ key: node.property, computed: node.computed });
  return node.type === "Property" && parent.type === "ObjectPattern"
    ? nameOfKey(node as ast.ObjectProperty)
    : undefined;
}

function isListing({ callee }: ast.CallExpression): boolean {
  if (callee.type !== "MemberExpression" || callee.object.type !== "Identifier") return false;
  return /^Object\.(?:keys|values|entries)$/.test(`${callee.object.name}.${mentionedName(callee, callee)}`);
}

function onlyReads(parent: ast.Node, child: ast.Node, isParentWritten: boolean): boolean {
  if (parent.type === "MemberExpression") return !isParentWritten;
  if (parent.type === "CallExpression") return isListing(parent);
  if (parent.type === "VariableDeclarator") return child === parent.id;
  return /Specifier$|^(?:BinaryExpression|ForInStatement|SpreadElement)$/.test(parent.type);
}

function addEscapingNames(node: ast.Node, isWritten: boolean, escaping: Set<string | undefined>): void {
  forEachChild(node, (child) => {
    const inner = withoutTypes(child);
    if (!onlyReads(node, child, isWritten)) escaping.add(mentionedName(inner, node));
    addEscapingNames(inner, isWrittenBy(node, child, isWritten), escaping);
  });
}

function changeableContainers(
  modules: readonly Module[],
  imported: readonly [string, Container][],
): Set<Container | undefined> {
  const names: [string, Container | undefined][] = [...imported];
  for (const module of modules) {
    names.push(...(topLevelContainers.get(module.program) ?? []));
    for (const name of module.records.exports.keys()) names.push([name, exportedContainer(module, name)]);
  }
  const spellings = [...new Set(names.filter(([, container]) => container).map(([name]) => name))];
  const escaping = new Set<string>();
  for (const { program, source } of modules) {
    if (spellings.some((name) => source.text.includes(name))) addEscapingNames(program, false, escaping);
  }
  return new Set(names.filter(([name]) => escaping.has(name)).map(([, container]) => container));
}

function fold(node: ast.Node, scope: Scope, isWritten: boolean): ast.Node {
  const inner = SCOPE_TYPES.has(node.type) ? new Scope(node, scope) : scope;
  const folded = rewriteReference(node, scope, isWritten);
  if (!folded) mapChildren(node, (child) => fold(child, inner, isWrittenBy(node, child, isWritten)));
  return folded ?? node;
}

export function foldImportedEnums(modules: readonly Module[]): void {
  if (!modules.some(({ program }) => topLevelContainers.get(program)?.size)) return;
  const imports = modules.map(importedContainers);
  const changeable = changeableContainers(modules, imports.flat());
  for (const [index, { program }] of modules.entries()) {
    const scope = new Scope(program);
    for (const [local, container] of imports[index]) {
      if (changeable.has(container) && !container.isConstEnum) continue;
      scope.containers.set(local, container);
      for (const name of [local, ...container.members.keys()]) scope.candidates.add(name);
    }
    if (scope.containers.size > 0) fold(program, scope, false);
  }
}
