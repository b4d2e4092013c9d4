// Puts a rewritten class in the place of the original, with the statements that it needs around it.
import type * as ast from "oxc-parser";
import { unsupported } from "../diagnostics/diagnostic.ts";
import { forEachChild } from "../modules/walk.ts";
import { ClassEdit } from "./class-edit.ts";
import { applyDecorators } from "./decorators.ts";
import { expandAccessors, moveIntoConstructor } from "./fields.ts";
import type { File } from "./file.ts";
import { applyLegacyDecorators } from "./legacy-decorators.ts";

function editClass(node: ast.Class, name: string | undefined, file: File): ClassEdit {
  const edit = new ClassEdit(node, node.id?.name ?? file.temporary(), file);
  if (file.options?.experimentalDecorators) applyLegacyDecorators(edit);
  else applyDecorators(edit, name);
  expandAccessors(edit);
  moveIntoConstructor(edit);
  return edit;
}

function standsAlone({ before, after, isReplaceable }: ClassEdit): boolean {
  return before.length === 0 && after.length === 0 && !isReplaceable;
}

/** Statements that leave the finished class in its binding. */
function definition(edit: ClassEdit, name: string | undefined): ast.Node[] {
  const { at, node, binding, before, after, isReplaceable } = edit;
  if (node.id && !isReplaceable) return [...before, { ...node, type: "ClassDeclaration" }, ...after];
  const value = at.named(name ?? "", { ...node, type: "ClassExpression", id: null });
  // The first static block of a replaceable class assigns the binding.
  const evaluation = isReplaceable ? value : at.assign(at.name(binding), value);
  return [...before, at.declare("let", binding), at.statement(evaluation), ...after];
}

/** `statement` is the declaration or its export. `exportedAs` makes the statement that exports a binding. */
export function rewriteClassDeclaration(
  node: ast.Class,
  statement: ast.Node,
  file: File,
  exportedAs: (binding: string) => ast.Node[],
): ast.Node | ast.Node[] {
  const name = node.id?.name ?? "default";
  const edit = editClass(node, name, file);
  return standsAlone(edit) ? statement : [...definition(edit, name), ...exportedAs(edit.binding)];
}

function findSuspension(node: ast.Node): ast.Node | undefined {
  if (node.type === "AwaitExpression" || node.type === "YieldExpression") return node;
  let found: ast.Node | undefined;
  if (!node.type.includes("Function")) forEachChild(node, (child) => (found ??= findSuspension(child)));
  return found;
}

/** `contextName` is the name that an anonymous class takes from where it stands. */
export function rewriteClassExpression(node: ast.Class, contextName: string | undefined, file: File): ast.Node {
  const name = node.id?.name ?? contextName;
  const edit = editClass(node, name, file);
  if (standsAlone(edit)) return node;
  // Each evaluation needs temporaries of its own.
  const { at } = edit;
  const statements = [...definition(edit, name), at.return(at.name(edit.binding))];
  const suspension = findSuspension(at.block(statements));
  if (suspension) throw unsupported(file.source, suspension, "`await` or `yield` in the head of this class expression");
  return at.enclosed(statements);
}
