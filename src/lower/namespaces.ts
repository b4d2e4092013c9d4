// Module namespace objects, and the uses of them that can name an export directly.
import type * as ast from "oxc-parser";
import type { Inst } from "../ir/ir.ts";
import { remember } from "../ir/remember.ts";
import type { Module } from "../modules/graph.ts";
import { exportedNames } from "../modules/link.ts";
import { constantText, withoutTypes } from "../modules/walk.ts";
import { byIndex } from "./accessors.ts";
import { readBinding } from "./bindings.ts";
import type { Builder } from "./builder.ts";
import { compileHelper, memoizedHelper } from "./functions.ts";
import { newArray } from "./literals.ts";
import { type Reference, setByKey } from "./references.ts";
import type { Binding } from "./scope.ts";

/** The function that gives the module's namespace. It is compiled only if it is wanted, since it lets every export escape. */
export function namespaceFunction(b: Builder, module: Module): Inst {
  const unit = b.unit.linker.unitOf(module);
  const create = (inner: Builder): Inst => {
    const exports = exportedNames(module)
      .toSorted()
      .flatMap((name) => {
        const binding = unit.linker.exportedBinding(module, name);
        return binding && !binding.members ? { name, binding } : [];
      });
    const bindings = exports.map(({ binding }) => binding);
    const reader = compileHelper(unit, unit.namer.fresh("readExport"), (each) =>
      byIndex(each, bindings, (binding) => readBinding(each, binding, 0)),
    );
    const names = newArray(
      inner,
      exports.map(({ name }) => inner.constant(name)),
    );
    return inner.callHook("createNamespace", names, inner.constant(reader));
  };
  return b.constant(memoizedHelper(unit, "namespace", create));
}

/** A function that gives one export. Unlike the namespace, it leaves the others out of the program. */
export function exportReader(b: Builder, module: Module, name: string): Inst {
  const unit = b.unit.linker.unitOf(module);
  const binding = unit.linker.exportedBinding(module, name);
  const read = (inner: Builder): Inst => (binding ? readBinding(inner, binding, 0) : inner.constant(undefined));
  return b.constant(
    remember(unit.helpers, `export ${name}`, () => compileHelper(unit, unit.namer.fresh("readExport"), read)),
  );
}

export function namespaceObject(b: Builder, module: Module): Inst {
  return b.emit("Call", [namespaceFunction(b, module), b.constant(undefined)]);
}

function ignoresThis({ holdsArrow, hoisted, isImmutable }: Binding): boolean {
  return holdsArrow || (isImmutable && hoisted?.bindings.get("this")!.used === false);
}

/** The export that `namespace.name` stands for. */
function memberOf(b: Builder, node: ast.MemberExpression): [namespace: Module, name: string, Binding] | undefined {
  const object = withoutTypes(node.object);
  const module = object.type === "Identifier" ? b.scope.lookUp(object.name)?.target?.namespaceOf : undefined;
  if (!module || node.property.type === "PrivateIdentifier") return undefined;
  const name = node.computed ? constantText(node.property) : node.property.name;
  const binding = name === undefined ? undefined : b.unit.linker.exportedBinding(module, name);
  return binding && [module, name!, binding];
}

export function namespaceMember(b: Builder, node: ast.MemberExpression): Reference | undefined {
  const member = memberOf(b, node);
  if (!member) return undefined;
  const [module, name, binding] = member;
  // The core library's functions take no namespace for `this`, and it has none to give.
  const needsReceiver = module.format !== "core" && !b.unit.isLibrary && !ignoresThis(binding);
  return {
    get: () => readBinding(b, binding, 0),
    set: (value) => setByKey(b, namespaceObject(b, module), b.constant(name), value),
    receiver: needsReceiver ? () => namespaceObject(b, module) : undefined,
  };
}
