// Standard decorators. The class describes its decorated elements to stdlib/es/typescript/decorators.ts as
// it is defined, and a first static block has that apply them all.
import type * as ast from "oxc-parser";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { isTypeOnly } from "../modules/records.ts";
import { withoutTypes } from "../modules/walk.ts";
import type { ClassEdit } from "./class-edit.ts";
import { accessorParts, hiddenMember } from "./fields.ts";
import { type Keyed, mapChildren, mapSharingThis, nameOfKey, Nodes } from "./nodes.ts";

type Decorated = ast.MethodDefinition | ast.PropertyDefinition | ast.AccessorProperty;

/** As a decorator's context spells it. */
function kindOf(element: Decorated): string {
  if (element.type === "AccessorProperty") return "accessor";
  if (!("kind" in element)) return "field";
  return element.kind === "method" ? "method" : `${element.kind}ter`;
}

/** Removes the decorators, and returns a list with each one's receiver before it. */
function takeDecorators(edit: ClassEdit, node: { decorators: ast.Decorator[] }): ast.Expression {
  const pairs = node.decorators.splice(0).flatMap(({ expression }) => {
    const at = new Nodes(expression);
    const callee = withoutTypes(expression);
    if (callee.type !== "MemberExpression") return [at.literal(undefined), expression];
    if (callee.object.type === "Super") return [at.this(), expression];
    const receiver = edit.declareTemporary();
    return [at.assign(at.name(receiver), callee.object), { ...callee, object: at.name(receiver) }];
  });
  return edit.at.array(pairs);
}

function privateAccess(at: Nodes, name: Keyed): ast.Expression {
  const member = (): ast.Expression => at.member(at.name("%object"), name);
  return at.object([
    at.property(
      "has",
      at.arrow(["%object"], at.binary({ ...name.key } as ast.PrivateIdentifier, "in", at.name("%object"))),
    ),
    at.property("get", at.arrow(["%object"], member())),
    at.property("set", at.arrow(["%object", "%value"], at.unary("void", at.assign(member(), at.name("%value"))))),
  ]);
}

/** A private method cannot be replaced, so its name goes to accessors that use what the decorators returned. */
function privateForwarders(at: Nodes, element: Decorated, record: string): ast.ClassElement[] {
  const kind = kindOf(element);
  const forward = (accessor: "get" | "set", result: ast.Expression): ast.ClassElement =>
    at.method(element, element.static, accessor, [at.return(result)]);
  if (kind === "method") return [forward("get", at.member(at.name(record), "value"))];
  const getter = forward("get", at.hook("callDecoratedGetter", at.name(record), at.this()));
  const setter = forward("set", at.hook("callDecoratedSetter", at.name(record), at.this(), at.name("%value")));
  return kind === "accessor" ? [getter, setter] : [kind === "getter" ? getter : setter];
}

/** An element that runs the call in its turn among the fields. */
function initializerStep(edit: ClassEdit, isStatic: boolean, call: ast.Expression): ast.ClassElement {
  return isStatic ? edit.at.staticBlock([call]) : edit.at.field(hiddenMember(edit), false, call);
}

function decorateElement(edit: ClassEdit, element: Decorated, state: string): ast.ClassElement[] {
  const at = new Nodes(element);
  const kind = kindOf(element);
  const isPrivate = element.key.type === "PrivateIdentifier";
  const record = edit.declareTemporary();
  edit.evaluate(at.assign(at.name(record), takeDecorators(edit, element)));
  const name = edit.stableKey(element);
  const description = [at.literal(kind), at.literal(element.static), edit.keyValue(name), at.name(record)];
  if (isPrivate) description.push(privateAccess(at, name));
  edit.evaluate(at.assign(at.name(record), at.hook("describeElement", at.name(state), ...description)));

  // The functions of a private element wait under a symbol until they are decorated.
  const place = isPrivate ? { key: at.member(at.name(record), "key"), computed: true } : name;
  const forwarders = isPrivate && kind !== "field" ? privateForwarders(at, element, record) : [];
  if ("kind" in element) return [{ ...element, ...place }, ...forwarders];

  const initial = element.value ? at.named(nameOfKey(name), element.value) : at.literal(undefined);
  const value = at.hook("initialFieldValue", at.name(record), at.this(), initial);
  const parts =
    element.type === "AccessorProperty"
      ? accessorParts(edit, { ...element, value }, place)
      : [{ ...element, ...name, value }];
  const finish = at.hook("runInitializers", at.member(at.name(record), "added"), at.this());
  return [...parts, ...forwarders, initializerStep(edit, element.static, finish)];
}

function rejectMisplaced({ elements, file }: ClassEdit): void {
  for (const element of elements) {
    if (!("decorators" in element)) continue;
    const parameters = element.type === "MethodDefinition" ? element.value.params : [];
    const [span] = [
      ...(isTypeOnly(element) ? element.decorators : []),
      ...parameters.flatMap((item) => item.decorators ?? []),
    ];
    if (!span) continue;
    throw new BuildError("syntax-error", "A standard decorator cannot be applied here", {
      source: file.source,
      span,
      suggestion: 'Does tsconfig.json need "experimentalDecorators": true?',
    });
  }
}

/** Static initializers see the class that the decorators returned as `this`. */
function redirectStaticThis({ elements, binding }: ClassEdit): void {
  const redirect = (node: ast.Node): ast.Node =>
    mapSharingThis(node, (inner) => (inner.type === "ThisExpression" ? new Nodes(inner).name(binding) : undefined));
  for (const element of elements) {
    if (element.type === "StaticBlock") mapChildren(element, redirect);
    else if (element.static && "value" in element && element.value) element.value = redirect(element.value) as never;
  }
}

export function applyDecorators(edit: ClassEdit, className: string | undefined): void {
  const { at, node, binding } = edit;
  rejectMisplaced(edit);
  const decorated = edit.elements.filter(
    (element): element is Decorated => "decorators" in element && element.decorators.length > 0,
  );
  edit.isReplaceable = node.decorators.length > 0;
  if (decorated.length === 0 && !edit.isReplaceable) return;
  if (edit.isReplaceable) redirectStaticThis(edit);

  const state = edit.declareTemporary(at.hook("describeClass", at.literal(className), takeDecorators(edit, node)));
  edit.replaceElements((element) =>
    decorated.includes(element as Decorated) ? decorateElement(edit, element as Decorated, state) : [element],
  );
  const runAdded = (list: string, self: ast.Expression): ast.Expression =>
    at.hook("runInitializers", at.member(at.name(state), list), self);
  if (decorated.some((element) => "kind" in element && !element.static))
    edit.elements.unshift(initializerStep(edit, false, runAdded("addedToInstances", at.this())));
  const application = at.hook("decorateClass", at.name(state), at.this());
  const opening = edit.isReplaceable
    ? [at.assign(at.name(binding), application), runAdded("addedToStatics", at.name(binding))]
    : [application, runAdded("addedToStatics", at.this())];
  edit.elements.unshift(at.staticBlock(opening));
  if (edit.isReplaceable) edit.after.push(at.statement(runAdded("addedToClass", at.name(binding))));
}
