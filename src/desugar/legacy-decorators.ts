// The decorators of `experimentalDecorators`, which run after the class is defined.
import type * as ast from "oxc-parser";
import { BuildError } from "../diagnostics/diagnostic.ts";
import { isTypeOnly } from "../modules/records.ts";
import { type ClassEdit, constructorOf } from "./class-edit.ts";
import { Metadata, parametersOf } from "./metadata.ts";
import { contains, Nodes } from "./nodes.ts";

/** Removes the decorators of a class or an element, and those of its parameters, and returns them in one list. */
function takeDecorators(node: { decorators: ast.Decorator[] }, method: ast.Function | undefined): ast.Expression[] {
  const ofParameters = parametersOf(method).flatMap((parameter, index) =>
    (parameter.decorators?.splice(0) ?? []).map(({ expression }) => {
      const at = new Nodes(expression);
      return at.hook("parameterDecorator", at.literal(index), expression);
    }),
  );
  return [...node.decorators.splice(0).map(({ expression }) => expression), ...ofParameters];
}

export function applyLegacyDecorators(edit: ClassEdit): void {
  const { at, node, binding } = edit;
  const metadata = edit.file.options?.emitDecoratorMetadata ? new Metadata(node, edit.file) : undefined;
  const ofClass = takeDecorators(node, constructorOf(node)?.value);
  if (metadata && ofClass.length > 0) ofClass.push(...metadata.ofConstructor(constructorOf(node)?.value));
  const ofInstance: ast.Expression[] = [];
  const ofStatics: ast.Expression[] = [];
  edit.replaceElements((element) => {
    if (!("decorators" in element)) return [element];
    const decorators = takeDecorators(element, element.type === "MethodDefinition" ? element.value : undefined);
    if (decorators.length === 0) return [element];
    if (element.key.type === "PrivateIdentifier") {
      const problem = "An experimental decorator cannot be applied to a private name";
      throw new BuildError("syntax-error", problem, { source: edit.file.source, span: element.key });
    }
    if (metadata) decorators.push(...metadata.ofElement(element));
    const name = edit.stableKey(element);
    const target = element.static ? at.name(binding) : at.member(at.name(binding), "prototype");
    const hook = element.type.endsWith("PropertyDefinition") ? "decorateLegacyField" : "decorateLegacyMethod";
    const call = new Nodes(element).hook(hook, at.array(decorators), target, edit.keyValue(name));
    (element.static ? ofStatics : ofInstance).push(call);
    return isTypeOnly(element) ? [] : [{ ...element, ...name }];
  });

  const calls = [...ofInstance, ...ofStatics];
  const usesPrivateName = calls.some((call) => contains(call, ({ type }) => type === "PrivateIdentifier"));
  if (usesPrivateName) edit.elements.push(at.staticBlock(calls));
  else edit.after.push(...calls.map((call) => at.statement(call)));
  if (ofClass.length > 0) {
    const decorated = at.hook("decorateLegacyClass", at.array(ofClass), at.name(binding));
    edit.after.push(at.statement(at.assign(at.name(binding), decorated)));
  }
  if (ofClass.length === 0 && !usesPrivateName) return;
  edit.isReplaceable = true;
  edit.elements.unshift(at.staticBlock([at.assign(at.name(binding), at.this())]));
}
