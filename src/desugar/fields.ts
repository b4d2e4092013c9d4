// `accessor` fields, parameter properties, and fields that are assigned rather than defined.
import type * as ast from "oxc-parser";
import { isTypeOnly } from "../modules/records.ts";
import { type ClassEdit, constructorOf } from "./class-edit.ts";
import { contains, type Keyed, mapSharingThis, nameOfKey, Nodes } from "./nodes.ts";
import { localNames } from "./scope.ts";

export function hiddenMember(edit: ClassEdit): Keyed {
  return { key: edit.at.privateName(edit.file.temporary()), computed: false };
}

/** A private field, and a getter and a setter of it under `name`, which must be stable. */
export function accessorParts(edit: ClassEdit, element: ast.AccessorProperty, name: Keyed): ast.ClassElement[] {
  const at = new Nodes(element);
  const storage = hiddenMember(edit);
  const value = element.value && at.named(nameOfKey(element), element.value);
  return [
    { ...at.field(storage, element.static, value), typeAnnotation: element.typeAnnotation },
    at.method(name, element.static, "get", [at.return(at.member(at.this(), storage))]),
    at.method(name, element.static, "set", [at.statement(at.assign(at.member(at.this(), storage), at.name("%value")))]),
  ];
}

export function expandAccessors(edit: ClassEdit): void {
  edit.replaceElements((element) =>
    element.type === "AccessorProperty" && !isTypeOnly(element)
      ? accessorParts(edit, element, edit.stableKey(element))
      : [element],
  );
}

/** Makes them plain parameters, and returns the assignments that they stand for. */
function takeParameterProperties(edit: ClassEdit, constructor: ast.Function): ast.Expression[] {
  const assignments: ast.Expression[] = [];
  const fields: ast.ClassElement[] = [];
  constructor.params = constructor.params.map((item) => {
    if (item.type !== "TSParameterProperty") return item;
    const { parameter } = item;
    const id = (parameter.type === "AssignmentPattern" ? parameter.left : parameter) as ast.BindingIdentifier;
    const at = new Nodes(id);
    const field = at.field({ key: at.name(id.name), computed: false }, false, null);
    fields.push({ ...field, typeAnnotation: id.typeAnnotation, optional: id.optional });
    // A parameter's dead zone is judged by position, so the read stands in the body.
    assignments.push(at.assign(at.member(at.this(), id.name), new Nodes(constructor.body!).name(id.name)));
    return parameter;
  });
  if (edit.file.definesFields) edit.elements.unshift(...fields);
  return assignments;
}

/** Takes the initializers off the fields, and returns those of the instance as assignments. */
function takeFieldInitializers(edit: ClassEdit, constructor: ast.Function | undefined): ast.Expression[] {
  const assignments: ast.Expression[] = [];
  const shadowing = new Set(constructor ? [...localNames(constructor), ...localNames(constructor.body!)] : []);
  const changesInConstructor = (node: ast.Node): boolean =>
    node.type === "MetaProperty" || (node.type === "Identifier" && shadowing.has(node.name));
  edit.replaceElements((element) => {
    if (element.type !== "PropertyDefinition" || isTypeOnly(element)) return [element];
    const isPrivate = element.key.type === "PrivateIdentifier";
    if (isPrivate && element.static) return [element];
    const at = new Nodes(element);
    const name = edit.stableKey(element);
    const kept: ast.ClassElement[] = isPrivate ? [{ ...element, value: null }] : [];
    if (!element.value) return kept;
    let value = at.named(nameOfKey(name), element.value);
    if (element.static) return [at.staticBlock([at.assign(at.member(at.this(), name), value)])];
    if (contains(value, changesInConstructor)) {
      const initializer = hiddenMember(edit);
      kept.push(at.method(initializer, false, "method", [at.return(value)]));
      value = at.call(at.member(at.this(), initializer), []);
    }
    assignments.push(at.assign(at.member(at.this(), name), value));
    return kept;
  });
  return assignments;
}

function addConstructor({ at, node, elements }: ClassEdit): ast.Function {
  const forward = at.call(at.make<ast.Super>("Super"), [
    at.make<ast.SpreadElement>("SpreadElement", { argument: at.name("%rest") }),
  ]);
  const name = { key: at.name("constructor"), computed: false };
  const method = at.method(name, false, "constructor", node.superClass ? [at.statement(forward)] : []);
  if (node.superClass)
    method.value.params = [at.make<ast.FormalParameterRest>("RestElement", { argument: at.name("%rest") })];
  elements.push(method);
  return method.value;
}

function isSuperCall(node: ast.Node): node is ast.CallExpression {
  return node.type === "CallExpression" && node.callee.type === "Super";
}

/** Runs the assignments as soon as `this` exists. */
function assignInConstructor(edit: ClassEdit, constructor: ast.Function, assignments: ast.Expression[]): void {
  const body = constructor.body!;
  const statements = assignments.map((assignment) => new Nodes(assignment).statement(assignment));
  if (!edit.node.superClass) return void body.body.unshift(...statements);
  const first = body.body.findIndex((statement) => contains(statement, isSuperCall));
  const statement = body.body[first];
  if (statement?.type === "ExpressionStatement" && isSuperCall(statement.expression))
    return void body.body.splice(first + 1, 0, ...statements);
  mapSharingThis(body, (node) => {
    const at = new Nodes(node);
    return isSuperCall(node) ? at.sequence([node, ...structuredClone(assignments), at.this()]) : undefined;
  });
}

export function moveIntoConstructor(edit: ClassEdit): void {
  const constructor = constructorOf(edit.node)?.value;
  const assignments = constructor ? takeParameterProperties(edit, constructor) : [];
  if (!edit.file.definesFields) assignments.push(...takeFieldInitializers(edit, constructor));
  if (assignments.length > 0) assignInConstructor(edit, constructor ?? addConstructor(edit), assignments);
}
